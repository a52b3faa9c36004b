"""Writes CSV in which a spreadsheet takes numbers as numbers, and names as text."""

import csv
import io
from collections.abc import Iterable, Sequence

from scorekeeper.core.errors import UnreadableError

Cell = str | int | float | None
BOM = "\ufeff"
"""What a file begins with. Without it, Excel reads UTF-8 as Windows-1252."""
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")
_SEPARATORS = {",": ",", ";": ";", "|": "|", "\t": "\t", "tab": "\t"}


def parse_separator(word: str) -> str:
    if word not in _SEPARATORS:
        raise UnreadableError("--separator is ',', ';', '|' or tab, not {word:q}.", word=word)
    return _SEPARATORS[word]


def as_csv(rows: Iterable[Sequence[Cell]], separator: str) -> str:
    text = io.StringIO()
    cells = ([_written(cell, separator) for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(cells)
    return text.getvalue()


def _written(cell: Cell, separator: str) -> Cell:
    """Guard text that would run as a formula. Where `;` parts the cells, decimals have a comma."""
    if isinstance(cell, float):
        return f"{cell:.2f}".replace(".", "," if separator == ";" else ".")
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
