"""Writes parties as CSV."""

from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.core.csv import BOM, Cell, as_csv
from scorekeeper.notation.entries import write_entry
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie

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


def write_sheet(partie: Partie, separator: str) -> Iterator[str]:
    """Write one partie as it would be on paper, with a column for each side."""
    sheet = partie.sheet
    table = sheet.table
    sides = table.by_seat(table.side_names)
    yield BOM + as_csv(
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
    yield as_csv(rows, separator)


def write_rows(parties: Iterable[Partie], separator: str) -> Iterator[str]:
    """Write several parties, with a row for each side in each line."""
    yield BOM + as_csv([LONG_HEADINGS], separator)
    for partie in parties:
        yield as_csv(_long_rows(partie), separator)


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
