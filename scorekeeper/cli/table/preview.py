"""What a line would do, worked out from the sheet in memory while it is still being typed."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.cli.table.session import Session
from scorekeeper.errors import IncompleteError, ScorekeeperError
from scorekeeper.notation.entries import VERBS, read_entry
from scorekeeper.notation.parts import is_part
from scorekeeper.partie.checks import check_addition
from scorekeeper.partie.sheet import Line
from scorekeeper.text import listed
from scorekeeper.views import phrases
from scorekeeper.views.layout import GAP, Lines, prose
from scorekeeper.views.standings import item_lines
from scorekeeper.words import split

_PLACING = ("edit", "insert")


class Trial(NamedTuple):
    command: list[str]
    """The words before the entry, as in `edit 3`."""
    line: Line


def try_line(session: Session, words: Sequence[str]) -> Trial | None:
    """The line that these words would put on the sheet, or None if they are some other command."""
    if not session.partie or not words or any(word.startswith("--") for word in words):
        return None
    sheet, first = session.partie.sheet, words[0].lower()
    if first in _PLACING and len(words) > 2:
        position = sheet.position(words[1])
        line = sheet.trying(read_entry(words[2:], sheet.moment(position)), position)
        line.entry.check(line.before)
        return Trial(list(words[:2]), line)
    if first not in VERBS:
        if session.is_command(first):
            return None
        session.check_beginning(words[0])
        if is_part(words, sheet.table):
            words = session.parts.plus(words, sheet.table).words
    return Trial([], check_addition(sheet, read_entry(words, sheet.moment())))


def preview_lines(session: Session, text: str, width: int) -> Lines:
    try:
        trial = try_line(session, split(text) or session.parts.words)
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
