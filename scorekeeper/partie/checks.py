"""Whether a sheet may be changed in some way. A change is refused only for faults that it adds."""

from scorekeeper.core.errors import IllegalError, ScorekeeperError
from scorekeeper.core.model import Stop
from scorekeeper.games.counted import Counted
from scorekeeper.games.entry import Entry, Moment
from scorekeeper.games.table import Setup, Table
from scorekeeper.partie.line import Line, next_line, opening
from scorekeeper.partie.sheet import Sheet


class SheetWriter:
    """Builds a sheet from a file, scoring and checking each entry once."""

    def __init__(self, table: Table) -> None:
        self._first = opening(table)
        self.lines: list[Line] = []

    @property
    def moment(self) -> Moment:
        return self.lines[-1].after if self.lines else self._first

    def add(self, entry: Entry) -> Line:
        line = validated(next_line(self._first, self.lines[-1] if self.lines else None, entry))
        self.lines.append(line)
        return line

    def sheet(self, stop: Stop | None) -> Sheet:
        return Sheet(self._first, tuple(self.lines), stop)


def validated(line: Line) -> Line:
    """The one check of a line, for the table, the preview, corrections and files."""
    line.entry.check(line.before)
    return line


def check_open(sheet: Sheet) -> None:
    if sheet.is_over:
        raise IllegalError(
            "This partie is over. Start another with `rematch` or `new`, "
            "or correct this one with `undo` or `edit`."
        )


def check_addition(sheet: Sheet, entry: Entry) -> Line:
    """The line that an entry makes at the end of the sheet, if it may go there."""
    line = sheet.trying(entry)
    if not (sheet.moment().win and line.counted):
        check_open(sheet)
    return validated(line)


def check_correction(before: Sheet, after: Sheet) -> None:
    old_lines = {id(line.entry): line for line in before.lines}
    for line in after.lines:
        old = old_lines.get(id(line.entry))
        if old is line or not (fault := _fault(line)):
            continue
        if old is None:
            raise fault
        # A line that an earlier, laxer release accepted must not lock its partie.
        if not _fault(old):
            raise _impossible(old, str(fault))


def check_seating(sheet: Sheet, setup: Setup) -> None:
    """Refuse new seats at which the sheet's lines would have no meaning."""
    old, table = sheet.opening.table, Table(setup)
    sides = [set(side) for side in table.sides]
    for line in sheet.lines:
        if gone := line.entry.players - set(table.players):
            name = old.names[min(gone)]
            raise _impossible(
                line, f"It is {name}'s. Keep {name}, or put one new name in that place."
            )
        if isinstance(line.entry, Counted) and any(
            set(old.sides[old.side_of[player]]) not in sides for player in line.entry.players
        ):
            raise _impossible(line, "Partnerships cannot change under counted points.")


def _fault(line: Line) -> ScorekeeperError | None:
    try:
        validated(line)
    except ScorekeeperError as error:
        return error
    return None


def _impossible(line: Line, why: str) -> IllegalError:
    return IllegalError(f"That would make line {line.label} impossible. {why}")
