"""What a line would do, worked out from the sheet in memory while it is still being typed."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.text import listed
from scorekeeper.core.words import split
from scorekeeper.games.entry import UnfinishedHand
from scorekeeper.games.table import Table
from scorekeeper.notation.entries import read_entry, read_line, with_part
from scorekeeper.partie.checks import addition, validated
from scorekeeper.partie.line import Line
from scorekeeper.partie.sheet import Sheet
from scorekeeper.table.commands import Word
from scorekeeper.table.mode import TableMode
from scorekeeper.views import phrases
from scorekeeper.views.items import how_won, with_points
from scorekeeper.views.layout import GAP, Lines, prose
from scorekeeper.views.standings import item_lines


class Trial(NamedTuple):
    command: list[str]
    """The words before the entry, as in `edit 3`."""
    line: Line


def try_line(mode: TableMode, words: Sequence[str]) -> Trial | UnfinishedHand | None:
    """The line that these words would put on the sheet, or None if they are some other command."""
    if not mode.partie or any(word.startswith("--") for word in words):
        return None
    if not words:
        return mode.hand and _finished(mode.hand, mode.partie.sheet)
    sheet, traits = mode.partie.sheet, mode.traits_of(words[0])
    if traits and traits.takes == (Word.LINE, Word.ENTRY) and len(words) > 2:
        position = sheet.position(words[1])
        line = sheet.trying(read_entry(words[2:], sheet.moment(position)), position)
        return Trial(list(words[:2]), validated(line))
    if traits and not traits.adds_line:
        return None
    mode.check_beginning(words[0])
    read = with_part(mode.hand, words, sheet.table) or read_line(words, sheet.moment())
    return (
        _finished(read, sheet)
        if isinstance(read, UnfinishedHand)
        else Trial([], addition(sheet, read)[1])
    )


def _finished(hand: UnfinishedHand, sheet: Sheet) -> Trial | UnfinishedHand:
    if hand.missing(sheet.table):
        hand.check(sheet.table)
        return hand
    return Trial([], addition(sheet, hand.finish(sheet.table))[1])


def _unfinished_lines(hand: UnfinishedHand, table: Table, width: int) -> Lines:
    lines = []
    for side, items, ending in hand.so_far(table):
        pieces = ", ".join([*(with_points(item, table) for item in items), *filter(None, [ending])])
        lines += prose(f"{table.side_names[side]}: {pieces or 'laid nothing'}", width, rest=GAP)
    missing = listed(table.side_names[side] for side in hand.missing(table))
    return lines + prose(f"Missing: {missing}.", width, "yellow")


def preview_lines(mode: TableMode, text: str, width: int) -> Lines:
    try:
        trial = try_line(mode, split(text))
    except ScorekeeperError as error:
        return prose(str(error), width, "yellow")
    if trial is None or mode.partie is None:
        return []
    if isinstance(trial, UnfinishedHand):
        return _unfinished_lines(trial, mode.partie.sheet.table, width)
    line = trial.line
    lines = item_lines(line, width)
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
