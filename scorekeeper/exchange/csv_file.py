"""This module writes CSV in which a spreadsheet takes numbers as numbers, and names as text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.core.errors import UnreadableError
from scorekeeper.notation.entries import write_entry
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie

Cell = str | int | None

# Without it, Excel reads UTF-8 as Windows-1252.
_BOM = "\ufeff"
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")
_SEPARATORS = {",": ",", ";": ";", "|": "|", "\t": "\t", "tab": "\t"}
LONG_HEADINGS = (
    "Partie",
    "Date",
    "Game",
    "Line",
    "Side",
    "Points",
    "Score",
    "Counted",
    "Entry",
    "Note",
)


def parse_separator(word: str) -> str:
    if word not in _SEPARATORS:
        raise UnreadableError("--separator is ',', ';', '|' or tab, not {word:q}.", word=word)
    return _SEPARATORS[word]


def write_sheet(partie: Partie, separator: str) -> Iterator[str]:
    """Write one partie as it would be on paper, with a column for each side."""
    sheet = partie.sheet
    table = sheet.table
    sides = table.by_seat(table.side_names)
    yield _BOM + _csv(
        [["Line", *sides, *(f"Total {side}" for side in sides), "Entry", "Counted"]], separator
    )
    rows: Iterator[Sequence[Cell]] = (
        [
            line.label,
            *table.by_seat(line.points),
            *table.by_seat(line.after.scores),
            _entry(line),
            _yes(line.counted),
        ]
        for line in sheet.lines
    )
    yield _csv(rows, separator)


def write_rows(parties: Iterable[Partie], separator: str) -> Iterator[str]:
    """Write several parties, with a row for each side in each line."""
    yield _BOM + _csv([LONG_HEADINGS], separator)
    for partie in parties:
        yield _csv(_long_rows(partie), separator)


def _long_rows(partie: Partie) -> Iterator[Sequence[Cell]]:
    setup = partie.sheet.setup
    for line in partie.sheet.lines:
        start = partie.id, setup.date.isoformat(), setup.game_name, line.label
        end = _yes(line.counted), _entry(line), setup.note
        table = line.after.table
        for side in table.order:
            yield *start, table.side_names[side], line.points[side], line.after.scores[side], *end


def _entry(line: Line) -> str:
    return write_entry(line.entry, line.before.table.in_english())


def _yes(counted: bool) -> str:
    return "yes" if counted else "no"


def _csv(rows: Iterable[Sequence[Cell]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: Cell) -> Cell:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
