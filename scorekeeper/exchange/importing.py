"""An import reads a file, works out what is new in it, and stores all of that or nothing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from sqlmodel import Session

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import (
    AmbiguousError,
    Fault,
    FaultyFileError,
    IllegalError,
    NotFoundError,
    UnreadableError,
)
from scorekeeper.core.messages import Message, listed
from scorekeeper.core.names import check_distinct, parse_name
from scorekeeper.core.text import alphabetical, nearest, normalise
from scorekeeper.exchange import partie_file, source
from scorekeeper.exchange.doubts import file_doubts, miscoded_names, mistyped_names
from scorekeeper.exchange.draft import Draft, ReadFile
from scorekeeper.exchange.matching import KnownPartie, Matches, match, source_values
from scorekeeper.exchange.namesakes import with_known_names
from scorekeeper.exchange.night_import import second_nights, second_tables, store_nights
from scorekeeper.exchange.reimport import Update, has_nothing_new, reimport
from scorekeeper.exchange.report import (
    Difference,
    Imported,
    ImportOptions,
    OlderVersion,
    Progress,
    Report,
    Verdict,
    unreported,
)
from scorekeeper.exchange.spreadsheets import delimited, workbook
from scorekeeper.exchange.spreadsheets.reader import read_sheet
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.notation.seating import StoredName
from scorekeeper.partie.journal import Action, Reversal
from scorekeeper.partie.parts import StoredPart, hand_from_parts, parts_still_apply, whose
from scorekeeper.partie.sheet import sheet_of
from scorekeeper.partie.standings import standings
from scorekeeper.store import backups, changes, parts
from scorekeeper.store.games import catalogue, define
from scorekeeper.store.parties import NewParties, append, succeed_discarded
from scorekeeper.store.roster import Roster, names_by_id

_Plan = Draft | Update | Difference | OlderVersion | None
"""What to do with one draft: store it as new, change a known partie, or leave that alone."""


def read_file(
    path: Path, options: ImportOptions, games: Catalogue, progress: Progress = unreported
) -> ReadFile:
    """Read and check a partie file or a score sheet, without touching the database."""
    data = source.read_bytes(path)
    guessed = None
    # With --transpose the columns become rows, so the limit on rows applies to them.
    widest = source.MOST_LINES if options.transpose else source.MOST_COLUMNS
    if workbook.is_workbook(data):
        grid = workbook.read_rows(data, options.worksheet, widest)
        reading = read_sheet(grid, options, games, progress)
    else:
        lines, guessed = source.read_lines(data, options.encoding)
        if path.suffix.lower() == ".partie" or partie_file.is_partie_file(lines, games):
            reading = partie_file.read_parties(lines, options, games, progress)
        else:
            reading = read_sheet(delimited.read_rows(lines, widest), options, games, progress)
    if not reading.drafts:
        raise UnreadableError("{path} has no parties or hands in it.", path=path)
    renamed = _parse_renames(options.rename, reading.drafts)
    notes = [source.guess_note(guessed)] if guessed else []
    return reading._replace(notes=reading.notes + notes, renamed=renamed, guessed_encoding=guessed)


def _parse_renames(words: Sequence[str], drafts: Sequence[Draft]) -> dict[str, str]:
    people = {normalise(n): n for draft in drafts if words for n in draft.contents.names.values()}
    for night in (draft.place.night for draft in drafts if words and draft.place):
        people |= {normalise(n): n for n in (*night.present, *(n for _, n in night.sat_out))}
    renamed: dict[str, str] = {}
    for word in words:
        old, equals, new = word.partition("=")
        if not equals:
            raise UnreadableError("--rename takes OLD=NEW, not {word:q}.", word=word)
        if normalise(old) not in people:
            close = listed(nearest(old, people.values(), cutoff=0))
            raise NotFoundError(
                "Nobody in the file is called {old:q}.", "Nearest: {close}.", old=old, close=close
            )
        if renamed.setdefault(normalise(old), parse_name(new)) != parse_name(new):
            raise AmbiguousError("--rename gives {old:q} two names.", "Give one.", old=old)
    return renamed


def drafts_to_import(reading: ReadFile, *, as_new: bool, replace: bool) -> list[Draft]:
    """Give a file's parties, each once, or refuse an option that they cannot take."""
    drafts = [draft._replace(uid=None) for draft in reading.drafts] if as_new else reading.drafts
    drafts = _without_repeats(drafts)
    if replace and not any(draft.uid for draft in drafts):
        raise IllegalError(
            "--replace needs an exported partie file, whose uids say which parties it replaces.",
            "For any other file, `discard` the old partie and import it afresh.",
        )
    return drafts


def import_drafts(
    session: Session,
    database: Path,
    reading: ReadFile,
    *,
    drafts: Sequence[Draft],
    may_store: Callable[[Sequence[Doubt]], bool],
    as_new: bool = False,
    replace: bool = False,
    progress: Progress = unreported,
) -> Report:
    """Store what is new in a file, after a backup, and report on it.

    It is a dry run unless `may_store` agrees, which is told the doubts first.
    """
    roster = Roster(session)
    matches, altered = Matches([None] * len(drafts)) if as_new else match(session, drafts)
    discarded = {known.partie for known in matches if known and known.is_discarded}
    matched = list(zip(drafts, matches, strict=True))
    reading, unsure = with_known_names(
        session, reading, matched, roster.stored_name, replace=replace
    )

    def stored_name(name: str) -> str:
        return roster.stored_name(reading.called(name))

    planned = _plan(session, stored_name, matched, replace)
    plans = [plan for _, _, plan in planned]
    updates = [plan for plan in plans if isinstance(plan, Update)]
    stored = [each for each in planned if _stores(each[2])]
    casts = [_cast(plan, stored_name) for _, _, plan in stored]
    names = {normalise(name): name for cast in reversed(casts) for name in cast}
    people = sorted(names.values(), key=alphabetical)
    new = roster.newcomers(people)
    typed = {
        n for (d, _, _), cast in zip(stored, casts, strict=True) if not d.is_exported for n in cast
    }
    dropped = _dropped_parts(session, updates)
    tables = [
        (d.place, known.partie if known else None, list(map(stored_name, d.sheet.table.present)))
        for d, known, _ in stored
        if d.place and not as_new
    ]
    doubts = [
        *file_doubts(reading, [(d, len(known.digests) if known else 0) for d, known, _ in stored]),
        *mistyped_names([each for each in new if each.name in typed]),
        *unsure,
        *miscoded_names(reading.guessed_encoding, (each.name for each in new)),
        *altered,
        *_update_doubts(updates, dropped),
        *second_nights(session, (place.night for place, _, _ in tables)),
        *second_tables(session, tables),
    ]
    dry_run = not may_store(doubts)
    if not dry_run:
        if stored or (replace and any(draft.place for draft in drafts)):
            backups.take(database, backups.BackupReason.IMPORT)
        for game in reading.games:
            # Another terminal may have defined it, as another kind, while the file was read.
            define(session, catalogue(session).defining(game.name, game.like, game.rule_words))
        for partie, given in dropped.items():
            parts.remove(session, partie, given)
    imported = _carry_out(session, roster, stored_name, plans, dry_run, progress)
    if as_new:
        copies = zip(reading.drafts, imported, strict=True)
        succeed_discarded(session, {d.uid: new.partie for d, new in copies if d.uid and new.partie})
    if not dry_run and any(draft.place for draft in drafts):
        new_ids = (each.partie for each in imported if each.verdict is Verdict.NEW)
        ids = [known.partie if known else next(new_ids) for known in matches]
        places = {
            p: d.place
            for p, d in zip(ids, drafts, strict=True)
            if p and d.place and p not in discarded
        }
        store_nights(
            session,
            places,
            lambda name: roster.enrol(stored_name(name)),
            as_new=as_new,
            replace=replace,
        )
    changed, new_names = {each.partie for each in imported}, {each.name for each in new}
    return Report(
        reading.notes,
        imported,
        sorted(known.partie for known in matches if known and known.partie not in changed),
        [plan for plan in plans if isinstance(plan, Difference)],
        new,
        dry_run,
        [name for name in people if name not in new_names],
        sorted(plan.partie for plan in plans if isinstance(plan, OlderVersion)),
        doubts,
        sorted(discarded),
    )


def _stores(plan: _Plan) -> bool:
    return isinstance(plan, Draft) or (isinstance(plan, Update) and bool(plan.changes))


def _cast(plan: _Plan, stored_name: StoredName) -> list[str]:
    """Name everyone who sits in the partie that a plan stores."""
    if isinstance(plan, Draft):
        return list(map(stored_name, plan.contents.names.values()))
    return list(plan.after.contents.names.values()) if isinstance(plan, Update) else []


def _dropped_parts(session: Session, updates: Sequence[Update]) -> dict[int, Sequence[StoredPart]]:
    """Find the parts of each hand in progress that the file closes, by their partie's ID."""
    begun, dropped = parts.fetch(session), dict[int, Sequence[StoredPart]]()
    for each in updates:
        given, edits = begun[each.partie], (c for c in each.changes if not isinstance(c, Reversal))
        hand = hand_from_parts(given, each.before.table)
        if hand and not parts_still_apply(hand, edits, each.before, each.after):
            dropped[each.partie] = given
    return dropped


def _update_doubts(
    updates: Sequence[Update], dropped: Mapping[int, Sequence[StoredPart]]
) -> Iterator[Doubt]:
    """Doubt going on with a partie that has lines or parts here which the file lacks."""
    for each in updates:
        if each.only_here and each.changes:
            said = Message(
                "Partie {partie} also has what was typed here as line {only_here:and}, which the "
                "file does not. If that is one of the file's hands, `delete` it first.",
                partie=each.partie,
                only_here=each.only_here,
            )
            yield Doubt("only-here", said)
        if given := dropped.get(each.partie):
            said = Message(
                "The file goes on with partie {partie}, which drops the parts of {names:and}.",
                partie=each.partie,
                names=whose(given, each.before.table),
            )
            yield Doubt("drops-parts", said)


def _without_repeats(drafts: Sequence[Draft]) -> list[Draft]:
    """Drop the second copy of a partie, which exports that were joined end to end may have."""
    first: dict[str | int, Draft] = {}
    for draft in drafts:
        other = first.setdefault(draft.uid or draft.line, draft)
        if other.contents != draft.contents:
            message = Message(
                "The partie on line {line} has this uid too, and is not the same.", line=other.line
            )
            raise FaultyFileError([Fault(draft.line, message)])
    return list(first.values())


def _plan(
    session: Session,
    stored_name: StoredName,
    matched: Sequence[tuple[Draft, KnownPartie | None]],
    replace: bool,
) -> list[tuple[Draft, KnownPartie | None, _Plan]]:
    """Decide what to do with each draft that may have something new."""
    pairs = [(d, k) for d, k in matched if not (k and (k.is_discarded or has_nothing_new(k, d)))]
    records = changes.fetch(session, [known.partie for _, known in pairs if known])
    names = names_by_id(session)
    plans: list[_Plan] = []
    faults = []
    for draft, known in pairs:
        try:
            if known is None:
                check_distinct([stored_name(name) for name in draft.contents.names.values()])
                plans.append(draft)
            else:
                journal = changes.read_journal(known.partie, records.pop(known.partie), names)
                plans.append(reimport(known, journal, draft, stored_name, replace=replace))
        except (IllegalError, AmbiguousError) as error:
            faults.append(Fault(draft.line, error.said))
    if faults:
        raise FaultyFileError(faults)
    return [(*pair, plan) for pair, plan in zip(pairs, plans, strict=True)]


def _carry_out(
    session: Session,
    roster: Roster,
    stored_name: StoredName,
    plans: Sequence[_Plan],
    dry_run: bool,
    progress: Progress,
) -> list[Imported]:
    store, imported = NewParties(session, roster.enrol), []
    for done, plan in enumerate(plans, 1):
        progress(Message("Storing"), done, len(plans))
        if isinstance(plan, Draft):
            lines = len(plan.sheet.lines)
            sheet = sheet_of(plan.contents.with_stored_names(stored_name), known=plan.sheet)
            partie = None if dry_run else store.add(sheet, plan.uid)
            if partie:
                store.add_source(source_values(partie, plan, 1 + lines))
            imported.append(Imported(Verdict.NEW, partie, standings(sheet), lines))
        elif isinstance(plan, Update):
            partie, number, made, before, after, source, _ = plan
            if source and not dry_run:
                session.merge(source)
            if not made:
                continue
            if not dry_run:
                append(session, partie, number, made, before, after, roster.enrol)
            verdict = Verdict.REPLACED if made[0].action is Action.REPLACE else Verdict.GROWN
            added = max(len(after.lines) - len(before.lines), 0)
            imported.append(Imported(verdict, partie, standings(after), added))
    store.flush()
    return imported
