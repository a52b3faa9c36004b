"""An import reads a file, works out what is new in it, and stores all of that or nothing."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sqlmodel import Session

from scorekeeper.core.errors import (
    AmbiguousError,
    Fault,
    FaultyFileError,
    IllegalError,
    NotFoundError,
    UnreadableError,
)
from scorekeeper.core.messages import Message, listed
from scorekeeper.core.names import parse_name
from scorekeeper.core.text import alphabetical, nearest, normalise
from scorekeeper.exchange import partie_file, source
from scorekeeper.exchange.draft import Draft, ReadFile
from scorekeeper.exchange.matching import KnownPartie, match, source_values
from scorekeeper.exchange.night_lines import second_nights, store_nights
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
from scorekeeper.notation.setups import check_distinct
from scorekeeper.partie.journal import Action, Reversal
from scorekeeper.partie.parts import hand_from_parts, parts_still_apply, whose
from scorekeeper.partie.sheet import sheet_of
from scorekeeper.partie.standings import standings
from scorekeeper.store import backups, changes, parts
from scorekeeper.store.database import Database
from scorekeeper.store.games import catalogue, define
from scorekeeper.store.parties import NewParties, append
from scorekeeper.store.roster import Roster, names_by_id

_Plan = Draft | Update | Difference | OlderVersion | None
"""What to do with one draft: store it as new, change a known partie, or leave that alone."""


def read_file(
    path: Path, options: ImportOptions, games: Catalogue, progress: Progress = unreported
) -> ReadFile:
    """Read and check a partie file or a score sheet, without touching the database."""
    data = source.read_bytes(path)
    notes: list[Message] = []
    # With --transpose the columns become rows, so the limit on rows applies to them.
    widest = source.MOST_LINES if options.transpose else source.MOST_COLUMNS
    if workbook.is_workbook(data):
        grid = workbook.read_rows(data, options.worksheet, widest)
        reading = read_sheet(grid, options, games, progress)
    else:
        lines, notes = source.read_lines(data, options.encoding)
        if path.suffix.lower() == ".partie" or partie_file.is_partie_file(lines, games):
            reading = partie_file.read_parties(lines, options, games, progress)
        else:
            reading = read_sheet(delimited.read_rows(lines, widest), options, games, progress)
    if not reading.drafts:
        raise UnreadableError("{path} has no parties or hands in it.", path=path)
    renamed = _parse_renames(options.rename, reading.drafts)
    return reading._replace(notes=reading.notes + notes, renamed=renamed)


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


def import_drafts(
    database: Database,
    reading: ReadFile,
    *,
    as_new: bool = False,
    replace: bool = False,
    dry_run: bool = False,
    progress: Progress = unreported,
) -> Report:
    """Store what is new in a file in one transaction, after a backup, and report on it."""
    drafts = [draft._replace(uid=None) for draft in reading.drafts] if as_new else reading.drafts
    drafts = _without_repeats(drafts)
    if replace and not any(draft.uid for draft in drafts):
        raise IllegalError(
            "--replace needs an exported partie file, whose uids say which parties it replaces.",
            "For any other file, `discard` the old partie and import it afresh.",
        )
    with database.reading() if dry_run else database.writing(create=True) as session:
        roster = Roster(session)
        matches = [None] * len(drafts) if as_new else match(session, drafts)

        def stored_name(name: str) -> str:
            return roster.stored_name(reading.called(name))

        plans = _plan(session, stored_name, drafts, matches, replace)
        updates = [plan for plan in plans if isinstance(plan, Update)]
        casts: list[Iterator[str]] = [
            map(stored_name, p.contents.names.values()) for p in plans if isinstance(p, Draft)
        ]
        casts += [iter(u.after.contents.names.values()) for u in updates if u.changes]
        names = {normalise(name): name for cast in reversed(casts) for name in cast}
        people = sorted(names.values(), key=alphabetical)
        new = roster.newcomers(people)
        new_names = {each.name for each in new}
        namesakes = [name for name in people if name not in new_names]
        if (casts or (replace and any(draft.place for draft in drafts))) and not dry_run:
            backups.take(database.path, backups.BackupReason.IMPORT)
        for game in () if dry_run else reading.games:
            # Another terminal may have defined it, as another kind, while the file was read.
            define(session, catalogue(session).defining(game.name, game.like, game.rule_words))
        dropped = _drop_parts(session, updates, dry_run)
        doubled = second_nights(session, (d.place.night for d in drafts if d.place and not as_new))
        imported = _carry_out(session, roster, stored_name, plans, dry_run, progress)
        if not dry_run and any(draft.place for draft in drafts):
            new_ids = (each.partie for each in imported if each.verdict is Verdict.NEW)
            ids = [known.partie if known else next(new_ids) for known in matches]
            places = {p: d.place for p, d in zip(ids, drafts, strict=True) if p and d.place}
            store_nights(
                session,
                places,
                lambda name: roster.enrol(stored_name(name)),
                as_new=as_new,
                replace=replace,
            )
    changed = {each.partie for each in imported}
    skipped = sorted(known.partie for known in matches if known and known.partie not in changed)
    differing = [plan for plan in plans if isinstance(plan, Difference)]
    notes = [
        Message(
            "Partie {partie} also has what was typed here as line {only_here:and}, which the file "
            "does not. If that is one of the file's hands, `delete` it.",
            partie=each.partie,
            only_here=each.only_here,
        )
        for each in updates
        if each.only_here and each.changes
    ]
    older = sorted(plan.partie for plan in plans if isinstance(plan, OlderVersion))
    notes = reading.notes + notes + dropped + doubled
    return Report(notes, imported, skipped, differing, new, dry_run, namesakes, older)


def _drop_parts(session: Session, updates: Sequence[Update], dry_run: bool) -> list[Message]:
    """Drop the parts of each hand in progress that the file closes, and give a note on each."""
    begun, notes = parts.fetch(session), []
    for each in updates:
        given, edits = begun[each.partie], (c for c in each.changes if not isinstance(c, Reversal))
        hand = hand_from_parts(given, each.before.table)
        if hand and not parts_still_apply(hand, edits, each.before, each.after):
            notes.append(
                Message(
                    "The file goes on with partie {partie}, which drops the parts of {names:and}.",
                    partie=each.partie,
                    names=whose(given, each.before.table),
                )
            )
            parts.remove(session, each.partie, () if dry_run else given)
    return notes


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
    drafts: Sequence[Draft],
    matches: Sequence[KnownPartie | None],
    replace: bool,
) -> list[_Plan]:
    pairs = [
        (d, k) for d, k in zip(drafts, matches, strict=True) if not (k and has_nothing_new(k, d))
    ]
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
    return plans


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
