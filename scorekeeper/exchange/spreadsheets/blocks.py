"""Reads a sheet's rows as numbers, and gathers them into one block for each partie."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.core.errors import Fault, ScorekeeperError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import quoted
from scorekeeper.exchange.spreadsheets import headings
from scorekeeper.exchange.spreadsheets.cells import (
    Row,
    has_digit,
    is_blank,
    is_numeric,
    key_of,
    parse_number,
)
from scorekeeper.exchange.spreadsheets.dates import in_date_column
from scorekeeper.exchange.spreadsheets.layout import Layout
from scorekeeper.exchange.spreadsheets.row_kinds import is_labelled_total, is_names
from scorekeeper.exchange.spreadsheets.workbook_xml import UNCOMPUTED

_START_LABELS = frozenset({"start", "anfang", "depart", "debut", "begin"})


class ScoreRow(NamedTuple):
    """The numbers of one row, which is a hand or a row of totals."""

    line: int
    values: tuple[int | None, ...]
    """Each side's number, or None for a blank."""
    labelled: bool = True
    """Whether the row has a hand number, a date or a partie of its own."""
    seats: tuple[int, ...] = ()
    """The score columns in this row's own seat order, if it has one."""


@dataclass(slots=True)
class Block:
    """The rows of one partie."""

    date: str | None = None
    hands: list[ScoreRow] = field(default_factory=list)
    totals: list[tuple[int, ScoreRow]] = field(default_factory=list)
    """Each row of totals, with how many hands came before it."""
    unscored: list[int] = field(default_factory=list)
    """The numbers of the lines that have a hand's number but no scores."""
    sound: bool = True
    """Whether every row could be read. If not, checking the sums would only mislead."""


class BlockReader:
    """Sorts a sheet's rows one by one into hands, totals and remarks, and notes their faults."""

    def __init__(self, layout: Layout, *, each_row: bool = False) -> None:
        self._each_row = each_row
        self.blocks: list[Block] = []
        self.faults: list[Fault] = []
        self.dates: dict[str, int] = {}
        """Each date as written, with the first line that has it."""
        self.remarks: list[int] = []
        """The numbers of the lines that have words but no scores."""
        self._layout = layout
        self._key: Hashable = None
        self._date: str | None = None
        self._label_words = ""
        self._last_scores = next(
            (row.line for row in reversed(layout.body) if self._has_scores(row)), 0
        )

    def read(self, row: Row) -> None:
        layout = self._layout
        if self._is_remark(row):
            self.remarks.append(row.line)
        elif self._is_totals(row):
            block = self._block()
            totals = ScoreRow(row.line, self._values(self._without_label(row)))
            block.totals.append((len(block.hands), totals))
        elif layout.header and row.line < self._last_scores and self._heads_table(row):
            said = Message(
                "a second table begins here, which is not supported. Keep one header, number "
                "the parties in a column, and name that with --split-by."
            )
            self._fault(row, said)
        else:
            self._follow(row)
            if not all(map(is_blank, map(row.cell, layout.sides))):
                self._add_hand(row)
            elif is_numeric(row.cell(layout.numbering)):
                self._block().unscored.append(row.line)
            self._check_strays(row)

    def _block(self) -> Block:
        if not self.blocks:
            self.blocks.append(Block())
        return self.blocks[-1]

    def _fault(self, row: Row, message: Message, column: int = -1) -> None:
        self.faults.append(Fault(row.lines.get(column, row.line), message))
        self._block().sound = False

    def _has_scores(self, row: Row) -> bool:
        return any(is_numeric(row.cell(column)) for column in self._layout.sides)

    def _heads_table(self, row: Row) -> bool:
        cells = [row.cell(column) for column in self._layout.sides]
        are_words = all(cell[:1].isalpha() and not has_digit(cell) for cell in cells)
        return are_words and len(set(cells)) > 1 and is_names(row)

    def _is_remark(self, row: Row) -> bool:
        """Tell whether a row is a comment, or a sentence that is outside the scores."""
        filled = row.filled
        if len(filled) > 1 or " " not in filled[0] or row.cell(self._layout.split):
            return False
        text = filled[0]
        if not any(map(str.isalpha, text)) or in_date_column(text) or text == UNCOMPUTED:
            return False
        in_scores = any(row.cell(column) for column in self._layout.sides)
        # "about 70" is a mistyped score, and "Printed on 3 May" is not.
        footer = row.line > self._last_scores and (not has_digit(text) or text.count(" ") > 1)
        return text.startswith("# ") or footer or not in_scores

    def _is_totals(self, row: Row) -> bool:
        """Tell whether a row is labelled as totals. A numbered hand's note does not count."""
        layout = self._layout
        if any(
            map(headings.is_total, [row.cell(layout.date), *row.cells[: layout.numbering or 0]])
        ):
            return True
        return not is_numeric(row.cell(layout.numbering)) and is_labelled_total(row)

    def _without_label(self, row: Row) -> Row:
        """Take the word Total out of a row, where it may have pushed the numbers along."""
        sides, cells = self._layout.sides, row.cells
        if headings.is_total(row.cell(min(sides))) and row.cell(max(sides) + 1):
            cells = cells[1:]
        cells = ["" if headings.is_total(cell) or cell == UNCOMPUTED else cell for cell in cells]
        return row._replace(cells=cells)

    def _follow(self, row: Row) -> None:
        """Note the row's date, and begin a new partie where its column changes."""
        layout = self._layout
        if date := row.cell(layout.date):
            self.dates.setdefault(date, row.line)
            self._date = date
        if value := row.cell(layout.split):
            as_date = in_date_column(value) if layout.split == layout.date else None
            key = as_date or key_of(value)
            if self._key not in (None, key):
                self.blocks.append(Block())
            self._key = key

    def _add_hand(self, row: Row) -> None:
        if self._each_row and self._block().hands:
            self.blocks.append(Block())
        layout, block = self._layout, self._block()
        block.date = block.date or self._date
        label = row.cell(layout.numbering)
        if headings.is_one_of(row.filled[0], headings.AVERAGES) or (
            label and not has_digit(label) and not headings.is_one_of(label, _START_LABELS)
        ):
            found = quoted(label or row.filled[0])
            said = Message(
                "expected a hand's number or Total, found {found}. Remove a row that is neither.",
                found=found,
            )
            self._fault(row, said)
        elif row.loose and not all(row.cell(column) for column in layout.sides):
            said = Message(
                "a score is missing, and nothing shows whose. Put - for a side that sat out."
            )
            self._fault(row, said)
        else:
            # "Stand 22 Uhr" under 1, 2 and 3 is no hand's number, and may label the totals.
            was, self._label_words = self._label_words, "".join(filter(str.isalpha, label))
            is_number = label and (not block.hands or self._label_words in ("", was))
            labelled = bool(is_number or row.cell(layout.date) or row.cell(layout.split))
            block.hands.append(ScoreRow(row.line, self._values(row), labelled, row.seats))

    def _values(self, row: Row) -> tuple[int | None, ...]:
        values: list[int | None] = []
        for column, side in self._layout.sides.items():
            cell = row.cell(column)
            try:
                values.append(None if is_blank(cell) else parse_number(cell))
            except ScorekeeperError as error:
                self._fault(row, Message("{side}: {why}", side=side, why=error.said), column)
                values.append(0)
        return tuple(values)

    def _check_strays(self, row: Row) -> None:
        for column in self._layout.headless:
            if is_numeric(row.cell(column)):
                said = Message(
                    "{cell:q} is in column {column}, which has no heading. Give it one, or "
                    "leave it out with `{as_players}`.",
                    cell=row.cell(column),
                    column=column + 1,
                    as_players=self._layout.as_players,
                )
                self._fault(row, said)
