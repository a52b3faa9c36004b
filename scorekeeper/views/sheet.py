"""The whole score sheet, laid out as on paper."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import deciding_line, lead_changes
from scorekeeper.views import phrases
from scorekeeper.views.layout import GAP, NARROWEST_PROSE, WIDE_GAP, Lines, flow, pad, rule, size
from scorekeeper.views.standings import line_lines, marked_lines, standing_lines, title_lines

LEAD_CHANGE, DECIDING, NOT_COUNTED = "*", "!", "x"
MEANINGS = {LEAD_CHANGE: "new leader", DECIDING: "decided the partie", NOT_COUNTED: "not counted"}


class _Column(NamedTuple):
    """One side's column. Its first row is the start."""

    name: str
    changes: list[str]
    totals: list[str]

    def cells(self) -> list[Text]:
        total_size, change_size = (max(map(len, each)) for each in (self.totals, self.changes))
        cells = [
            Text.assemble((f"{change:>{change_size}} ", "dim"), f"{total:>{total_size}}")
            for change, total in zip(self.changes, self.totals, strict=True)
        ]
        width = max(size(self.name), size(cells[0]))
        return [pad(cell, width, right=True) for cell in (Text(self.name, "bold"), *cells)]


def sheet_lines(partie: int, sheet: Sheet, width: int, *, items: bool = False) -> Lines:
    lines = [*title_lines(partie, sheet.table, width), Text()]
    lines += _itemised(sheet, width) if items else _columns(sheet, width)
    return lines + standing_lines(sheet, width) + marked_lines(sheet, width)


def marks(sheet: Sheet) -> list[str]:
    """The marks of each line."""
    leads, deciding = lead_changes(sheet), deciding_line(sheet)
    return [
        LEAD_CHANGE * (position in leads)
        + DECIDING * (position == deciding)
        + NOT_COUNTED * (not line.counted)
        for position, line in enumerate(sheet.lines)
    ]


def _itemised(sheet: Sheet, width: int) -> Lines:
    lines: Lines = []
    for line, marked in zip(sheet.lines, marks(sheet), strict=True):
        lines += line_lines(line, width, [MEANINGS[m] for m in marked if m != NOT_COUNTED])
        totals = [
            f"{sheet.table.side_name(s)} {score}" for s, score in enumerate(line.after.scores)
        ]
        lines += [*flow((Text(total, "dim") for total in totals), width, WIDE_GAP, GAP), Text()]
    return lines


def _columns(sheet: Sheet, width: int) -> Lines:
    marked = marks(sheet)
    mark_size = max(map(len, marked), default=0)
    names = [
        f"{line.label}{mark:<{mark_size}}" for line, mark in zip(sheet.lines, marked, strict=True)
    ]
    label_size = max(map(len, ["Hand", *names]))
    labels = [Text(f"{name:>{label_size}}") for name in ("Hand", "", *names)]
    labels[0].stylize("bold")
    columns = [
        _Column(
            sheet.table.side_name(side),
            ["", *(phrases.change(line, side) for line in sheet.lines)],
            [
                str(start),
                *(str(line.after.scores[side]) if line.counted else "" for line in sheet.lines),
            ],
        )
        for side, start in enumerate(sheet.moment(0).scores)
    ]
    blocks = _blocks(columns, width - label_size)
    lines: Lines = []
    for gap, block in blocks:
        rows = [Text(gap).join(cells) for cells in zip(labels, *block, strict=True)]
        lines += _ruled(rows, sheet, width, with_entries=len(blocks) == 1)
    legend = [
        f"{mark} {meaning}" for mark, meaning in MEANINGS.items() if any(mark in m for m in marked)
    ]
    return lines + (flow((Text(each, "dim") for each in legend), width, WIDE_GAP) if legend else [])


def _blocks(columns: Sequence[_Column], room: int) -> list[tuple[str, list[list[Text]]]]:
    """The columns side by side, or in several blocks where they cannot all fit."""
    drawn = [column.cells() for column in columns]
    for gap in (WIDE_GAP, GAP):
        if sum(len(gap) + size(cells[0]) for cells in drawn) <= room:
            return [(gap, drawn)]
    return [(GAP, block) for block in _packed(drawn, room)]


def _packed(columns: Sequence[list[Text]], room: int) -> Iterator[list[list[Text]]]:
    block: list[list[Text]] = []
    for column in columns:
        if block and sum(len(GAP) + size(cells[0]) for cells in (*block, column)) > room:
            yield block
            block = []
        block.append(column)
    yield block


def _ruled(rows: Sequence[Text], sheet: Sheet, width: int, *, with_entries: bool) -> Lines:
    header, start, *rest = rows
    with_entries = with_entries and width - size(header) - len(WIDE_GAP) >= NARROWEST_PROSE
    body = [start] if sheet.table.game.counts_down or not rest else []
    for row, line in zip(rest, sheet.lines, strict=True):
        if with_entries and (entry := phrases.played(line)):
            clauses = (Text(clause, "dim") for clause in entry.replace(", ", ",\n").split("\n"))
            body += flow(clauses, width, first=Text.assemble(row, WIDE_GAP))
        else:
            body.append(row)
    ruled = rule(min(width, max(map(size, (header, *body)))))
    return [header, ruled, *body, ruled]
