"""Which columns are the sides, in a sheet with a row for each hand."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError, UnreadableError
from scorekeeper.core.text import listed
from scorekeeper.exchange.report import ImportOptions
from scorekeeper.exchange.spreadsheets import headings
from scorekeeper.exchange.spreadsheets.cells import (
    Row,
    has_digit,
)
from scorekeeper.exchange.spreadsheets.columns import (
    Column,
    columns_of,
    date_column,
    find_column,
    is_numbering,
    listed_players,
    number_of,
    side_name,
)
from scorekeeper.exchange.spreadsheets.headings import is_one_of, is_player
from scorekeeper.exchange.spreadsheets.row_kinds import find_header, is_units

_ONE_ROW_A_PLAYER = (
    "This sheet has a row for each player, a layout that is not supported. "
    "It needs a row for each hand and a column for each side."
)


class Layout(NamedTuple):
    header: Row | None
    body: list[Row]
    sides: dict[int, str]
    """The score columns in seat order, each with its side as `new` takes it."""
    numbering: int | None
    date: int | None
    split: int | None
    headless: list[int]
    """The columns in which a number would be a score without a name."""
    notes: list[str]


def find_layout(rows: Sequence[Row], options: ImportOptions) -> Layout:
    top = find_header(rows)
    if top is None:
        begin = next((index for index, row in enumerate(rows) if row.has_numbers), len(rows))
    else:
        begin = top + 1
    header = None if top is None else rows[top]
    body = [row for row in rows[begin:] if not is_units(row)]
    if not body:
        raise UnreadableError("The sheet has no hands: no row has a number for each side.")
    columns = columns_of(header, body)
    date = date_column(columns)
    split = find_column(options.split_by, columns, "--split-by") if options.split_by else None
    free = [column for column in columns if column not in (date, split)]
    numbering = next((column for column in free if is_numbering(column, columns)), None)
    names = listed_players(options.players)
    sides = _headed_sides(free, columns, names) if header else _headless_sides(free, names, body[0])
    rest = [column for column in columns if column.number not in sides]
    notes = [f"Score columns: {listed(sides.values())}."]
    if not names and columns[0].number in sides and len(body) > 2 and columns[0].counts_hands:
        notes.append(f"{columns[0].title} runs 1, 2, 3. If it is no player, use --players.")
    if titles := [row.line for row in rows[: begin if top is None else top]]:
        notes.append(f"Skipped as a title: line {listed(titles)}.")
    notes += _left_out([column for column in rest if column not in (date, split)])
    if numbering and numbering.number in sides:
        numbering = None
    unnamed = [c.number for c in free if not c.heading and c is not numbering and not names]
    return Layout(
        header, body, sides, number_of(numbering), number_of(date), number_of(split), unnamed, notes
    )


def _names_rows(column: Column, columns: Sequence[Column]) -> bool:
    """Whether this is a first column without a heading, in which each row has its own name."""
    names = {cell for cell in column.cells if not has_digit(cell)}
    return column is columns[0] and not column.heading and len(names) == len(column.cells) > 1


def _headed_sides(
    free: Sequence[Column], columns: Sequence[Column], names: Sequence[str]
) -> dict[int, str]:
    if names:
        chosen = [find_column(name, columns, "--players") for name in names]
    else:
        named = [column for column in free if is_player(column.heading)]
        last = max((column.number for column in named if column.has_scores), default=0)
        # A lone word among the score columns is likelier a mistyped score than a note.
        chosen = [c for c in named if c.has_scores or (c.number < last and c.is_one_word)]
        labels = [c for c in free if c.cells and not c.has_numbers and c not in chosen]
        if any(is_one_of(c.heading, headings.PLAYERS) or _names_rows(c, columns) for c in labels):
            raise UnreadableError(f"{_ONE_ROW_A_PLAYER} If it has, name them with --players.")
    if len({column.number for column in chosen}) < max(len(chosen), 2):
        found = listed(column.title for column in chosen) or "none"
        raise UnreadableError(
            f"Expected a different column of scores for each of two or more sides, found {found}. "
            f"The columns are {listed(column.title for column in columns)}: "
            "name them with --players."
        )
    return {column.number: side_name(column.heading) for column in chosen}


def _headless_sides(free: Sequence[Column], names: Sequence[str], first: Row) -> dict[int, str]:
    scores = [column for column in free if column.has_scores]
    if not names and any(_names_rows(column, free) for column in free):
        raise UnreadableError(f"{_ONE_ROW_A_PLAYER} If it has, name them with --players.")
    if not names:
        raise AmbiguousError(
            f"The sheet has no header of names above line {first.line}, where its numbers begin. "
            "Name the score columns in order with --players A,B."
        )
    if len(scores) == len(names) + 1 and scores[0].counts_hands:
        scores = scores[1:]
    if len(scores) != len(names):
        raise AmbiguousError(
            f"--players names {len(names)} sides, and the sheet has no header and "
            f"{len(scores)} columns of numbers. Name them all, or add a header."
        )
    return {column.number: name for column, name in zip(scores, names, strict=True)}


def _left_out(columns: Sequence[Column]) -> list[str]:
    kinds = {
        "Columns of numbers left out": [c for c in columns if c.has_numbers],
        "Other columns left out": [c for c in columns if c.heading and not c.has_numbers],
    }
    return [f"{kind}: {listed(c.title for c in found)}." for kind, found in kinds.items() if found]
