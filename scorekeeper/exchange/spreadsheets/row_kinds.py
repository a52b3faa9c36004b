"""Tells a sheet's header and its totals from its titles and its hands."""

import re
from collections.abc import Sequence

from scorekeeper.core.dates import possible_dates
from scorekeeper.core.text import normalise
from scorekeeper.exchange.spreadsheets import headings
from scorekeeper.exchange.spreadsheets.cells import Row, is_blank, is_numeric, looks_mistyped
from scorekeeper.exchange.spreadsheets.headings import is_one_of, is_player


def is_units(row: Row) -> bool:
    """Tell whether a row only says "points" under the names."""
    if row.has_numbers:
        return False
    units = (is_one_of(cell, headings.UNITS) for cell in row.filled)
    return sum(units) >= max(2, len(row.filled) - 1)


def is_labelled_total(row: Row) -> bool:
    """Tell whether a row is labelled as totals. Only its first cell may say more than that."""
    if not any(map(headings.is_total, row.cells)):
        return False
    first, *rest = row.filled
    return headings.is_total(first) or any(is_one_of(cell, headings.TOTALS) for cell in rest)


def is_names(row: Row) -> bool:
    """Tell whether a row could be a header. A row of mistyped scores could not."""
    if row.has_numbers or any(map(possible_dates, row.filled)) or is_units(row):
        return False
    words = {c for c in row.filled if not is_blank(c) and not looks_mistyped(c)}
    words |= {cell for cell in row.filled if re.fullmatch(r"[A-Z]\d", cell)}  # P1, P2
    return len(words) > 1


def find_header(rows: Sequence[Row]) -> int | None:
    """Give the index of the last row of names above the first row of scores."""
    top = None
    for index, row in enumerate(rows):
        if is_names(row):
            if top is None or not _outranks(rows[top], row):
                top = index
        elif sum(map(is_numeric, row.cells)) > 1:
            # A row that has `Player` in it is a header, even if it numbers some of its columns.
            is_header = top is None and any(normalise(c) in headings.PLAYERS for c in row.cells)
            return index if is_header else top
    return top


def under_header(rows: Sequence[Row], top: int | None, begin: int) -> list[Row]:
    """Give the rows from `begin` on, without a copy of the header below the last hand."""
    body = list(rows[begin:])
    if top is not None:
        header = {(at, normalise(cell)) for at, cell in enumerate(rows[top].cells)}
        for at, row in reversed(list(enumerate(body))):
            cells = {(column, normalise(cell)) for column, cell in enumerate(row.cells) if cell}
            if len(cells & header) >= max(2, len(cells) - 1) and not row.has_numbers:
                del body[at]
            elif row.has_numbers and not is_labelled_total(row):
                break
    return body


def _outranks(upper: Row, lower: Row) -> bool:
    """Tell whether the upper of two rows of words is the header, and the lower a faulty hand."""
    known = [any(not is_player(cell) for cell in row.filled) for row in (upper, lower)]
    return len(upper.filled) >= max(len(lower.filled), 3) and known == [True, False]
