"""What a line would do, worked out from the sheet in memory while it is still being typed."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.errors import IncompleteError, ScorekeeperError
from scorekeeper.core.text import listed
from scorekeeper.core.words import split
from scorekeeper.notation.entries import VERBS, read_entry
from scorekeeper.notation.parts import is_part
from scorekeeper.partie.checks import check_addition
from scorekeeper.partie.sheet import Line
from scorekeeper.table.mode import TableMode
from scorekeeper.views import phrases
from scorekeeper.views.layout import GAP, Lines, prose
from scorekeeper.views.standings import item_lines

_PLACING = ("edit", "insert")


class Trial(NamedTuple):
    command: list[str]
    """The words before the entry, as in `edit 3`."""
    line: Line


def try_line(mode: TableMode, words: Sequence[str]) -> Trial | None:
    """The line that these words would put on the sheet, or None if they are some other command."""
    if not mode.partie or not words or any(word.startswith("--") for word in words):
        return None
    sheet, first = mode.partie.sheet, words[0].lower()
    if first in _PLACING and len(words) > 2:
        position = sheet.position(words[1])
        line = sheet.trying(read_entry(words[2:], sheet.moment(position)), position)
        line.entry.check(line.before)
        return Trial(list(words[:2]), line)
    if first not in VERBS:
        if mode.is_command(first):
            return None
        mode.check_beginning(words[0])
        if is_part(words, sheet.table):
            words = mode.parts.plus(words, sheet.table).words
    return Trial([], check_addition(sheet, read_entry(words, sheet.moment())))


def preview_lines(mode: TableMode, text: str, width: int) -> Lines:
    try:
        trial = try_line(mode, split(text) or mode.parts.words)
    except IncompleteError as unfinished:
        lines = [line for part in unfinished.so_far for line in prose(part, width, rest=GAP)]
        return lines + prose(f"Missing: {listed(unfinished.missing)}.", width, "yellow")
    except ScorekeeperError as error:
        return prose(str(error), width, "yellow")
    if trial is None:
        return []
    line = trial.line
    lines = item_lines(line, width)
    if (win := line.after.win) and line.counted:
        table = line.before.table
        winners = [player for side in win.sides for player in table.sides[side]]
        names = listed(table.side_names[side] for side in win.sides)
        lines += prose(f"{names} {phrases.agree(winners, 'win')} {win.reason}.", width, "green")
    if (doubt := line.entry.doubt(line.before)) and not doubt.readings:
        lines += prose(doubt.question, width, "yellow")
    return lines
