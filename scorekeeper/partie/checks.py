"""Whether a sheet may be changed in some way. A change is refused only for faults that it adds."""

from scorekeeper.core.errors import IllegalError
from scorekeeper.games.counted import Counted
from scorekeeper.games.entry import Entry
from scorekeeper.games.table import Setup, Table
from scorekeeper.partie.sheet import Line, Sheet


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
    entry.check(line.before)
    return line


def check_correction(before: Sheet, after: Sheet) -> None:
    old_lines = {id(line.entry): line for line in before.lines}
    for line in after.lines:
        old = old_lines.get(id(line.entry))
        if old is line or not (fault := line.fault()):
            continue
        if old is None:
            raise fault
        # A line that an earlier, laxer release accepted must not lock its partie.
        if not old.fault():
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


def _impossible(line: Line, why: str) -> IllegalError:
    return IllegalError(f"That would make line {line.label} impossible. {why}")
