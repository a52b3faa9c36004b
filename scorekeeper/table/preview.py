"""What a line would do, worked out from the sheet in memory while it is still being typed."""

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.text import listed
from scorekeeper.core.words import split
from scorekeeper.games.entry import UnfinishedHand
from scorekeeper.games.table import Table
from scorekeeper.notation.entries import ReadLine
from scorekeeper.partie.line import Line
from scorekeeper.table.mode import TableMode
from scorekeeper.table.typed import Typed, read_typed
from scorekeeper.views import phrases
from scorekeeper.views.items import how_won, with_points
from scorekeeper.views.layout import GAP, Lines, prose
from scorekeeper.views.standings import item_lines


def preview_lines(mode: TableMode, text: str, width: int) -> Lines:
    try:
        if words := split(text):
            typed = read_typed(mode, words)
        elif mode.partie and mode.hand and mode.has_parts:
            typed = Typed(ReadLine(mode.hand, is_part=True), mode.partie.sheet)
        else:
            typed = None
        return _typed_lines(typed, width) if typed else []
    except ScorekeeperError as error:
        return prose(str(error), width, "yellow")


def _typed_lines(typed: Typed, width: int) -> Lines:
    (value, is_part), table = typed.reading, typed.moment.table
    if isinstance(value, UnfinishedHand):
        value.check(table)
        missing = listed(table.side_names[side] for side in value.missing(typed.moment))
        question = value.question(typed.moment) if is_part or not missing else None
        if question or missing:
            last = question.text if question else f"Missing: {missing}."
            return _so_far_lines(value, table, width) + prose(last, width, "yellow")
    return _line_lines(typed.line(typed.reading.finished(typed.moment)), width)


def _so_far_lines(hand: UnfinishedHand, table: Table, width: int) -> Lines:
    lines = []
    for side, items, ending in hand.so_far(table):
        pieces = ", ".join([*(with_points(item, table) for item in items), *filter(None, [ending])])
        lines += prose(f"{table.side_names[side]}: {pieces or 'laid nothing'}", width, rest=GAP)
    return lines


def _line_lines(line: Line, width: int) -> Lines:
    lines = item_lines(line, width, whole_hand=True)
    if (win := line.after.win) and line.counted:
        table = line.before.table
        winners = [player for side in win.sides for player in table.sides[side]]
        names = listed(table.side_names[side] for side in win.sides)
        lines += prose(
            f"{names} {phrases.agree(winners, 'win')} {how_won(win, table)}.", width, "green"
        )
    if warning := line.entry.warning(line.before):
        lines += prose(warning, width, "yellow")
    return lines
