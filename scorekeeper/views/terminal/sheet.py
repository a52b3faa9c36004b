"""Lays out the whole score sheet as it would be on paper."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from rich.cells import chop_cells
from rich.text import Text

from scorekeeper.core.messages import tr
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.scoring import Verb
from scorekeeper.notation.localised import localised, show_entry
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.sheet import Sheet
from scorekeeper.views.terminal.layout import (
    GAP,
    NARROWEST_PROSE,
    WIDE_GAP,
    Lines,
    Piece,
    commas,
    flow,
    pad,
    prose,
    size,
)
from scorekeeper.views.terminal.standings import (
    line_lines,
    marked_lines,
    standing_lines,
    title_lines,
)
from scorekeeper.views.wording import phrases

_NARROWEST_NAME = 8
_BAR = " │ "


def sheet_lines(partie: Partie, width: int, *, items: bool = False) -> Lines:
    """Lay out a partie's sheet in columns, or with `items` as where every point came from."""
    sheet, marks = partie.sheet, phrases.marks(partie)
    lines = [*title_lines(partie.id, sheet.table, width), Text()]
    if items:
        lines += chain(*map(partial(_itemised, width), sheet.lines, marks))
    else:
        lines += _columns(sheet, marks, width)
    return lines + standing_lines(sheet, width) + marked_lines(sheet, width)


def one_line_lines(partie: Partie, position: int, width: int) -> Lines:
    """Lay out one line of a sheet: what happened, where its points came from, and the totals."""
    line = partie.sheet.lines[position]
    heading, *working, _ = _itemised(width, line, phrases.marks(partie)[position])
    said = prose(show_entry(line.entry, line.before.table), width, "cyan", GAP)
    return [heading, *said, *working]


def _itemised(width: int, line: Line, marks: str) -> Lines:
    lines = line_lines(line, width, [str(phrases.MARKS[m]) for m in marks if line.counted])
    table = line.after.table
    totals = [f"{table.side_names[side]} {line.after.scores[side]}" for side in table.playing]
    return [*lines, *flow((Text(total, "dim") for total in totals), width, WIDE_GAP, GAP), Text()]


def _columns(sheet: Sheet, marked: Sequence[str], width: int) -> Lines:
    labels, columns, top_rows = _headed(sheet, marked, width)
    room = width - size(labels[0])
    roomy = sum(len(_BAR) + size(column[0]) for column in columns) <= room
    bar = _BAR if roomy else _BAR.strip()
    blocks = list(_blocks(columns, room, bar))
    lines: Lines = []
    for block in blocks:
        rows = [Text(bar).join(cells) for cells in zip(labels, *block, strict=True)]
        ruled = ["─" * size(column[0]) for column in (labels, *block)]
        joint = bar.replace(" ", "─")
        top, foot = (Text(joint.replace("│", cross).join(ruled)) for cross in "┼┴")
        lines += [
            *rows[:top_rows],
            top,
            *_body(rows[top_rows:], sheet, width if len(blocks) == 1 else 0),
            foot,
        ]
    used = "".join(marked)
    legend = [
        Text(f"{mark} {meaning}", "dim") for mark, meaning in phrases.MARKS.items() if mark in used
    ]
    lines += flow(legend, width, WIDE_GAP) if legend else []
    are_hidden = blocks[1:] or not _has_room_for_entries(foot, width)
    if are_hidden and not all(isinstance(line.entry, Counted) for line in sheet.lines):
        lines += prose(tr("`show --items` says what happened in each line."), width, "dim")
    return lines


def _headed(
    sheet: Sheet, marked: Sequence[str], width: int
) -> tuple[list[Text], list[list[Text]], int]:
    """Make the column of labels and the sides' columns, and count the rows of their headings.

    Where that keeps the sides on one sheet, a team's names stand one under another.
    """
    order = sheet.table.order
    names = [sheet.table.side_names[side] for side in order]
    room = width - size(_labels(sheet, marked, 1)[0]) - len(order)
    headings = [[name] for name in names]
    if sum(map(size, names)) > room and len(order) < len(sheet.table.seats):
        share = max(room // len(order), _NARROWEST_NAME)
        members = (name.replace("+", "+\n").split("\n") for name in names)
        headings = [[row for name in team for row in chop_cells(name, share)] for team in members]
    rows = max(map(len, headings))
    columns = [
        _side_column(sheet, side, [""] * (rows - len(heading)) + heading)
        for side, heading in zip(order, headings, strict=True)
    ]
    return _labels(sheet, marked, rows), columns, rows


def _labels(sheet: Sheet, marked: Sequence[str], top_rows: int) -> list[Text]:
    """Make the first column: a heading, a cell for the start, and one for each line."""
    digits = len(str(sheet.moment().hand))
    labels = [
        " " * (digits - len(str(line.before.hand))) + line.label + mark
        for line, mark in zip(sheet.lines, marked, strict=True)
    ]
    cells: list[Piece] = [*[""] * (top_rows - 1), Text(tr("Hand"), "bold"), "", *labels]
    column = max(map(size, cells))
    return [pad(cell, column) for cell in cells]


def _side_column(sheet: Sheet, side: int, heading: Sequence[str]) -> list[Text]:
    """Make a side's column: its name, its start, and each line's points beside the new total."""
    changes = ["", *(phrases.change(line, side) for line in sheet.lines)]
    moments = [sheet.opening, *(line.after if line.counted else None for line in sheet.lines)]
    totals = [str(at.scores[side]) if at and side in at.table.playing else "" for at in moments]
    change_size, total_size = max(map(len, changes)), max(map(len, totals))
    cells = [
        Text.assemble((f"{change:>{change_size}} ", "dim"), f"{total:>{total_size}}")
        for change, total in zip(changes, totals, strict=True)
    ]
    cells = [*(Text(row, "bold") for row in heading), *cells]
    column = max(map(size, cells[: len(heading) + 1]))
    return [pad(cell, column, right=True) for cell in cells]


def _blocks(columns: Sequence[list[Text]], room: int, bar: str) -> Iterator[list[list[Text]]]:
    """Put the columns side by side, or into several blocks if they cannot all fit."""
    block: list[list[Text]] = []
    for column in columns:
        if block and sum(len(bar) + size(cells[0]) for cells in (*block, column)) > room:
            yield block
            block = []
        block.append(column)
    yield block


def _has_room_for_entries(row: Text, width: int) -> bool:
    return width - size(row) - len(GAP) >= NARROWEST_PROSE


def _body(rows: Sequence[Text], sheet: Sheet, width: int) -> Lines:
    """Give the rows, each with its entry beside it if the width leaves room."""
    start, *rest = rows
    with_entries = _has_room_for_entries(start, width)
    body = [start] if sheet.setup.game.goal.start or not rest else []
    indent = "".join("│" if letter == "│" else " " for letter in start.plain) + GAP
    for row, line in zip(rest, sheet.lines, strict=True):
        if with_entries and not isinstance(line.entry, Counted):
            entry = line.entry.write(line.before.table)
            entry = (
                entry if line.entry.verb in (Verb.HAND, Verb.MELD) else f"{line.entry.verb} {entry}"
            )
            entry = localised(entry, line.before.table)
            clauses = (Text(clause, "dim") for clause in commas(entry.split(", ")))
            body += flow(clauses, width, first=Text.assemble(row, GAP), rest=indent)
        elif isinstance(line.entry, Counted) and (ending := phrases.ending(line)):
            said = [Text(ending, "dim")]
            own_row = [] if with_entries else [row]
            first = Text.assemble(row, GAP) if with_entries else GAP
            body += own_row + flow(
                said, width or size(row), first=first, rest=indent if with_entries else GAP
            )
        else:
            body.append(row)
    return body
