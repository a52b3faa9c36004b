"""Shows what a line would do while it is still being typed. It stores nothing."""

from scorekeeper.core.errors import PartieOverError, ScorekeeperError
from scorekeeper.core.messages import listed, tr
from scorekeeper.engine.entry import Moment, UnfinishedHand
from scorekeeper.engine.table import Table
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.step import Waiting, step
from scorekeeper.table_mode.lines import EntryCommand, parse_entry_command
from scorekeeper.table_mode.mode import TableMode
from scorekeeper.views.terminal.doubts import doubt_lines
from scorekeeper.views.terminal.layout import GAP, Lines, prose
from scorekeeper.views.terminal.standings import item_lines
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.items import with_points


def preview_lines(mode: TableMode, text: str, width: int) -> Lines:
    """Lay out what the text would score, or why it would be refused."""
    try:
        if words := mode.read(text):
            command = parse_entry_command(mode, words)
            return _typed_lines(mode, command, width) if command else []
        return (
            _so_far_lines(mode.hand, mode.partie.sheet.moment(), width)
            if mode.hand and mode.partie
            else []
        )
    except PartieOverError as error:  # Its advice depends on the night, which Enter looks up.
        return prose(str(error.cause), width, "yellow")
    except ScorekeeperError as error:
        return prose(str(error), width, "yellow")


def _typed_lines(mode: TableMode, command: EntryCommand, width: int) -> Lines:
    meant, request = mode.at_table.which(command.options.partie), command.request
    partie = meant if isinstance(meant, Partie) else mode.book.partie(meant)
    sheet = partie.sheet
    moment = sheet.moment(sheet.position(request.label) if request.label else None)
    try:
        result = step(sheet, partie.hand, request._replace(is_unfinished=True))
    except ScorekeeperError as error:
        if not error.choices:
            raise
        hand = error.proposal if isinstance(error.proposal, UnfinishedHand) else None
        return _parts_lines(hand, moment.table, width) + prose(str(error.cause), width, "yellow")
    doubts = doubt_lines(result.doubts, width)
    if isinstance(result, Waiting):
        return _so_far_lines(result.hand, moment, width) + doubts
    # Where another line may be meant, the score depends on the answer.
    is_open = any(doubt.likelier for doubt in result.doubts)
    return doubts if is_open else _line_lines(result.line, width) + doubts


def _so_far_lines(hand: UnfinishedHand, moment: Moment, width: int) -> Lines:
    missing = listed(each.name for each in hand.awaited(moment))
    lines = _parts_lines(hand, moment.table, width)
    lines += [line for text in hand.summary(moment) for line in prose(str(text), width, rest=GAP)]
    return lines + prose(tr("Missing: {missing}.", missing=missing), width, "yellow")


def _parts_lines(hand: UnfinishedHand | None, table: Table, width: int) -> Lines:
    lines = []
    for side, items, ending, _ in hand.so_far(table) if hand else ():
        pieces = [*(with_points(item, table) for item in items), str(ending)]
        said = ", ".join(filter(None, pieces)) or tr("laid nothing")
        lines += prose(f"{table.side_names[side]}: {said}", width, rest=GAP)
    return lines


def _line_lines(line: Line, width: int) -> Lines:
    lines = item_lines(line, width, whole_hand=True)
    if (win := line.after.win) and line.counted:
        lines += prose(f"{phrases.who_wins(win, line.before.table)}.", width, "green")
    return lines
