"""Import: read a file, see what is new in it, and store all of that or nothing."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from sqlmodel import Session

from scorekeeper.errors import AmbiguousError, Fault, FaultyFileError, IllegalError, UnreadableError
from scorekeeper.exchange import partie_file, source
from scorekeeper.exchange.draft import Draft, ImportOptions, Progress, Reading, unreported
from scorekeeper.exchange.growth import Growth, plan_growth
from scorekeeper.exchange.matching import Known, match, source_row
from scorekeeper.exchange.sheets import delimited, workbook
from scorekeeper.exchange.sheets.reader import read_sheet
from scorekeeper.games.table import Table
from scorekeeper.notation.setups import check_distinct
from scorekeeper.partie.sheet import replay
from scorekeeper.partie.standings import Standings, standings
from scorekeeper.scorebook.partie import Newcomer
from scorekeeper.scorebook.players import newcomers
from scorekeeper.store import backups
from scorekeeper.store.database import Database
from scorekeeper.store.parties import NewParties
from scorekeeper.store.roster import Roster
from scorekeeper.store.tables import SourceRow, insert_rows
from scorekeeper.text import fold


class Verdict(StrEnum):
    NEW = "new"
    GROWN = "grown"


class Imported(NamedTuple):
    verdict: Verdict
    partie: int | None
    """None where a dry run would make a new one."""
    standings: Standings
    lines_added: int


class Report(NamedTuple):
    notes: list[str]
    parties: list[Imported]
    skipped: list[int]
    newcomers: tuple[Newcomer, ...]
    dry_run: bool

    def having(self, verdict: Verdict) -> list[Imported]:
        return [partie for partie in self.parties if partie.verdict is verdict]


def read_file(path: Path, options: ImportOptions, progress: Progress = unreported) -> Reading:
    data = source.read_bytes(path)
    if workbook.is_workbook(data):
        reading = read_sheet(workbook.read_rows(data, options.worksheet), options, progress)
    else:
        lines = source.read_lines(data)
        if path.suffix.lower() == ".partie" or partie_file.is_partie_file(lines):
            reading = partie_file.read_parties(lines, options, progress)
        else:
            reading = read_sheet(delimited.read_rows(lines), options, progress)
    if not reading.drafts:
        raise UnreadableError(f"{path} has no parties or hands in it.")
    return reading


def import_reading(
    database: Database,
    reading: Reading,
    *,
    as_new: bool = False,
    dry_run: bool = False,
    progress: Progress = unreported,
) -> Report:
    drafts = [draft._replace(uid=None) for draft in reading.drafts] if as_new else reading.drafts
    drafts = _without_repeats(drafts)
    with database.reading() if dry_run else database.writing(create=True) as session:
        roster = Roster(session)
        plans = _plan(
            session, roster, drafts, [None] * len(drafts) if as_new else match(session, drafts)
        )
        tables = [d.table for d, plan in zip(drafts, plans, strict=True) if plan is None]
        tables += [plan.after.table for plan in plans if isinstance(plan, Growth)]
        names = {fold(name): name for table in reversed(tables) for name in table.names.values()}
        new = newcomers(roster, sorted(map(roster.spell, names.values()), key=fold))
        if tables and not dry_run:
            backups.take(database.path, backups.Reason.IMPORT)
        parties = _carry_out(session, roster, drafts, plans, dry_run, progress)
    skipped = sorted(plan.partie for plan in plans if isinstance(plan, Known))
    return Report(reading.notes, parties, skipped, new, dry_run)


def _without_repeats(drafts: Sequence[Draft]) -> list[Draft]:
    """Exports joined end to end may have a partie twice."""
    first: dict[str | int, Draft] = {}
    for draft in drafts:
        other = first.setdefault(draft.uid or draft.line, draft)
        if other.entries != draft.entries:
            message = f"The partie on line {other.line} has this uid too, with other lines."
            raise FaultyFileError([Fault(draft.line, message)])
    return list(first.values())


def _plan(
    session: Session, roster: Roster, drafts: Sequence[Draft], matches: Sequence[Known | None]
) -> list[Known | Growth | None]:
    """For each draft: the partie that it repeats, how it extends one, or None if it is new."""
    plans: list[Known | Growth | None] = []
    faults = []
    for draft, known in zip(drafts, matches, strict=True):
        try:
            if known is None:
                check_distinct([roster.spell(name) for name in draft.table.names.values()])
            grown = known is not None and known.has_grown_into(draft)
            plans.append(plan_growth(session, roster, known, draft) if known and grown else known)
        except (IllegalError, AmbiguousError) as error:
            faults.append(Fault(draft.line, str(error)))
    if faults:
        raise FaultyFileError(faults)
    return plans


def _carry_out(
    session: Session,
    roster: Roster,
    drafts: Sequence[Draft],
    plans: Sequence[Known | Growth | None],
    dry_run: bool,
    progress: Progress,
) -> list[Imported]:
    store, sources, imported = NewParties(session, roster), [], []
    for done, (draft, plan) in enumerate(zip(drafts, plans, strict=True), 1):
        progress("Storing", done, len(drafts))
        if isinstance(plan, Growth):
            if not dry_run:
                plan.store(session, roster)
            added = len(plan.after.lines) - len(plan.before.lines)
            imported.append(Imported(Verdict.GROWN, plan.partie, standings(plan.after), added))
        elif plan is None:
            table = Table(draft.table.game, roster.spelt(draft.table.setup))
            sheet = replay(table, draft.entries, draft.stop)
            partie = None if dry_run else store.add(sheet, draft.uid)
            sources += [source_row(partie, draft)] if partie else []
            imported.append(Imported(Verdict.NEW, partie, standings(sheet), len(sheet.lines)))
    store.flush()
    insert_rows(session, SourceRow, sources)
    return imported
