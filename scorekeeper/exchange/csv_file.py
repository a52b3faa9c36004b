"""CSV for spreadsheets: numbers as numbers, and users' text as text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.notation.entries import write_entry
from scorekeeper.partie.stored import Partie

Cell = str | int | None

# Without it, Excel reads UTF-8 as Windows-1252.
_BOM = "\ufeff"
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")
_LONG_HEADINGS = (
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


def write_sheet(partie: Partie) -> Iterator[str]:
    """One partie, laid out as on paper."""
    sheet = partie.sheet
    table = sheet.table.in_english()
    sides = table.side_names
    yield _BOM + _csv([["Line", *sides, *(f"Total {side}" for side in sides), "Entry", "Counted"]])
    yield _csv(
        [
            line.label,
            *line.points,
            *line.after.scores,
            write_entry(line.entry, table),
            _yes(line.counted),
        ]
        for line in sheet.lines
    )


def write_rows(parties: Iterable[Partie]) -> Iterator[str]:
    """Several parties, with a row for each side in each line."""
    yield _BOM + _csv([_LONG_HEADINGS])
    for partie in parties:
        yield _csv(_long_rows(partie))


def _long_rows(partie: Partie) -> Iterator[Sequence[Cell]]:
    table = partie.sheet.table.in_english()
    setup = table.setup
    for line in partie.sheet.lines:
        start = partie.id, setup.date.isoformat(), setup.game, line.label
        end = _yes(line.counted), write_entry(line.entry, table), setup.note
        for cells in zip(table.side_names, line.points, line.after.scores, strict=True):
            yield *start, *cells, *end


def _yes(counted: bool) -> str:
    return "yes" if counted else "no"


def _csv(rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet takes what follows an apostrophe as text."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
