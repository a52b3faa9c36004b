"""Transposes a sheet that has its players down the side."""

from itertools import zip_longest

from scorekeeper.core.errors import Fault, FaultyFileError
from scorekeeper.core.messages import Message
from scorekeeper.exchange.spreadsheets.cells import Grid, Row, check_size, has_digit, within_limits
from scorekeeper.exchange.spreadsheets.columns import Column
from scorekeeper.exchange.spreadsheets.headings import is_player, words_of


def transposed(grid: Grid) -> Grid:
    """Make a row of each column. The row keeps the column's number, for messages."""
    rows = [row for row in grid.rows if len(row.filled) > 1]
    if loose := [row.line for row in rows if row.loose]:
        why = Message(
            "a cell is missing, and nothing shows which. Put - for a hand that was sat out."
        )
        raise FaultyFileError(Fault(line, why) for line in loose)
    check_size(1, len(rows), len(rows) * max((len(row.cells) for row in rows), default=0))
    columns = enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""))
    turned = within_limits(
        Row(at + 1, list(cells)) for at, cells in columns if at not in grid.hidden
    )
    tops = [row.cells[0] for row in turned[1:] if is_player(row.cells[0])]
    if _number_the_hands(tops):
        turned[0].cells[0] = "#"  # Whatever the corner says, it is over the hands' numbers.
    notes = [*grid.notes, Message("It was turned round, so a line's number here is a column's.")]
    if skipped := [row.line for row in grid.rows if len(row.filled) == 1]:
        notes.append(Message("Skipped, since it has one cell: row {skipped:and}.", skipped=skipped))
    if hidden := [at + 1 for at in sorted(grid.hidden) if any(row.cell(at) for row in rows)]:
        notes.append(Message("Hidden columns left out: {hidden:and}.", hidden=hidden))
    return Grid(turned, grid.file_kind, notes=tuple(notes))


def _number_the_hands(tops: list[str]) -> bool:
    """Tell whether the tops of the columns run 1, 2, 3, or R1, R2, R3."""
    if len(tops) < 2 or len(set(map(words_of, tops))) > 1:
        return False
    if words_of(tops[0]):
        return all(map(has_digit, tops))
    return tops[0].rstrip(".") == "1" and Column(0, "", tops).counts_hands
