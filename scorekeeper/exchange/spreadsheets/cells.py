"""Rows of cells, and whole numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import (
    AmbiguousError,
    Fault,
    FaultyFileError,
    ScorekeeperError,
    UnreadableError,
)
from scorekeeper.core.messages import Message
from scorekeeper.core.points import MOST_DIGITS, is_number, plain_minus
from scorekeeper.core.text import normalise
from scorekeeper.engine.counted import SITS_OUT
from scorekeeper.exchange.source import MOST_CELLS, MOST_COLUMNS

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])(\d{3})")
_SPACED = re.compile(r"[-+(]?[1-9]\d{0,2}[ '’\xa0\u2009\u202f]\d{3}[-)]?")
_ACCOUNTED = re.compile(r"\((\d[\d.,]*)\)|(\d[\d.,]*)-")
_BLANKS = frozenset({"", SITS_OUT, "NA", "N/A", "n/a", "NULL", "null"})
# Short, and with a digit at one end or a spreadsheet's error sign: 4o, l5, (15, #REF!
_MISTYPED_NUMBER = re.compile(r"[-+(~]?\d[^\s:]{0,7}|[^\W\d]\d{1,5}|[OolI]{1,3}|[#=].+")
_MONEY = re.compile(r"(?=.*\d)[-+−(]?[\d., ]{0,15}[$£€¥][-+−\d., )]{0,15}")
_SUM = re.compile(r"(?=\d|.*\d\d)[^\W\d]{0,3}\d+(?: ?\+ ?[^\W\d]{0,3}\d+)+")
_SHORT_EXPONENT = re.compile(r"[^eE]{1,40}(?:[eE][-+]?\d{1,3})?")


class Row(NamedTuple):
    """One row of a sheet, with the number of its line in the file."""

    line: int
    cells: list[str]
    loose: bool = False
    """Whether cells are missing, and nothing shows from which columns."""
    seats: tuple[int, ...] = ()
    """Its score columns in seat order, where that is not their own order."""
    lines: Mapping[int, int] = {}
    """The line of each cell that came from another, by its column."""

    def cell(self, column: int | None) -> str:
        """Give the text in a column, which is empty if the row is too short or `column` is None."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def has_numbers(self) -> bool:
        return any(map(is_numeric, self.cells)) or any(map(why_no_points, self.cells))


def within_limits(rows: Iterable[Row], widest: int = MOST_COLUMNS) -> list[Row]:
    """Give the rows that are not empty, and refuse too large a sheet before reading more."""
    kept, cells = [], 0
    for row in rows:
        if any(row.cells):
            kept.append(row)
            cells += len(row.cells)
            check_size(row.line, len(row.cells), cells, widest)
    return kept


def check_size(line: int, columns: int, cells: int, widest: int = MOST_COLUMNS) -> None:
    """Refuse a sheet that has too many columns or cells by this line."""
    if columns > widest:
        said = Message("The sheet is over the limit of {widest:,} columns.", widest=widest)
        raise FaultyFileError([Fault(line, said)])
    if cells > MOST_CELLS:
        said = Message("The sheet is over the limit of {most:,} cells.", most=MOST_CELLS)
        raise FaultyFileError([Fault(line, said)])


class Grid(NamedTuple):
    """A file's rows of text cells, whatever kind of file it was."""

    rows: list[Row]
    """The rows that are not empty, with their cells stripped."""
    file_kind: Message
    """The kind of file that it turned out to be, for the report."""
    hidden: frozenset[int] = frozenset()
    """The columns that a spreadsheet does not show."""
    notes: tuple[Message | Doubt, ...] = ()


@lru_cache(maxsize=4096)
def is_numeric(cell: str) -> bool:
    return cell.isdecimal() or is_number(_plain(cell))


@lru_cache(maxsize=4096)
def why_no_points(cell: str) -> Message | None:
    """Say what is wrong with a score that is written as money or as a sum, if the cell is one."""
    if _MONEY.fullmatch(cell[:40]):
        return Message("{cell:q} has a currency sign. Write whole pence or cents.", cell=cell)
    said = Message("{cell:q} has several scores. Write one number in a cell.", cell=cell)
    return said if _SUM.fullmatch(cell[:40]) else None


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Tell whether a cell means "no score", as an empty one, `-` and `N/A` do."""
    return plain_minus(cell) in _BLANKS


def looks_mistyped(cell: str) -> bool:
    """Tell whether a cell is likely to be a faulty number, such as `4o` or `#REF!`."""
    return _MISTYPED_NUMBER.fullmatch(cell) is not None


@lru_cache(maxsize=4096)
def has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


@lru_cache(maxsize=4096)
def parse_number(cell: str) -> int:
    if cell.isdecimal() and len(cell) <= MOST_DIGITS:
        return int(cell)
    text = _plain(cell)
    if grouped := _GROUPED.fullmatch(text):
        digits = text.replace(grouped[1], "")
        if grouped[2] != "000":
            return int(digits)
        raise AmbiguousError(
            "{cell:q} may be a decimal or {digits}.",
            "Write it without the separator.",
            cell=cell,
            digits=digits,
        )
    if is_number(text) and _SHORT_EXPONENT.fullmatch(text):
        value = Decimal(text.replace(",", "."))
        if abs(value) >= 10**MOST_DIGITS:
            raise UnreadableError("expected at most six digits, found {cell:q}.", cell=cell)
        if value == value.to_integral_value():
            return int(value)
    said = Message("expected a whole number such as 45 or -30, found {cell:q}.", cell=cell)
    raise UnreadableError(why_no_points(cell) or said)


@lru_cache(maxsize=4096)
def key_of(cell: str) -> int | str:
    """Give the form in which labels are compared, so that `1` and `1.0` are the same hand."""
    try:
        return parse_number(cell)
    except ScorekeeperError:
        return normalise(cell)


def mark_in(cell: str) -> tuple[str, bool | None] | None:
    """Give a number's point or comma, and whether it marks thousands: None for `1,000`."""
    if "." not in cell and "," not in cell:
        return None
    if grouped := _GROUPED.fullmatch(_plain(cell)):
        return grouped[1], grouped[2] != "000" or None
    return ("." if "." in cell else ",", False) if is_numeric(cell) else None


def _plain(cell: str) -> str:
    if not cell.isascii():
        # Full-width signs and digits are numbers; a superscript footnote is not.
        wide = (unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in cell)
        cell = plain_minus("".join(wide))
    if _SPACED.fullmatch(cell):
        cell = re.sub(r"[^-+()\d]", "", cell)
    negative = _ACCOUNTED.fullmatch(cell)
    return f"-{negative[1] or negative[2]}" if negative else cell
