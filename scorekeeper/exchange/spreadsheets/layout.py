"""Finds which columns are the sides, in a sheet with a row for each hand."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import AmbiguousError, Fault, FaultyFileError, UnreadableError
from scorekeeper.core.messages import Message, listed, tr
from scorekeeper.exchange.report import ImportOptions
from scorekeeper.exchange.spreadsheets import headings
from scorekeeper.exchange.spreadsheets.cells import (
    Grid,
    Row,
    is_blank,
    is_numeric,
    key_of,
    why_no_points,
)
from scorekeeper.exchange.spreadsheets.columns import (
    Column,
    columns_of,
    date_column,
    find_column,
    game_columns,
    is_numbering,
    listed_players,
    number_of,
    option,
    side_name,
    split_advice,
)
from scorekeeper.exchange.spreadsheets.headings import is_one_of, is_player
from scorekeeper.exchange.spreadsheets.other_layouts import refuse_other_layouts, repeats_headings
from scorekeeper.exchange.spreadsheets.row_kinds import (
    find_header,
    is_labelled_total,
    is_names,
    is_units,
    under_header,
)

_HEADER_WITHIN = 4
"""This many rows from the top are searched for a header that has numbers above it."""
_TOTAL = "Total"
_LAST_NUMBER = re.compile(r"\s([-+−]?\d+)$")


class Layout(NamedTuple):
    """The rows of a sheet, and what each of its columns holds."""

    header: Row | None
    body: list[Row]
    sides: dict[int, str]
    """The score columns in seat order, each with its side's name, such as `Ann+Cat`."""
    numbering: int | None
    date: int | None
    split: int | None
    """The column whose changes begin a new partie."""
    headless: list[int]
    """The columns in which a number would be a score without a name."""
    notes: Sequence[Message | Doubt]
    dated_by: Column | None
    as_players: str = "--players"
    """The option that names just the score columns."""
    split_advice: Message | None = None
    games: int = 0
    """The number of different values in a column such as Game. They may be hands or parties."""


def find_layout(grid: Grid, options: ImportOptions) -> Layout:
    """Find the header and the columns of a sheet, or refuse it with advice."""
    rows, top = grid.rows, find_header(grid.rows)
    if top is None:
        begin = next((index for index, row in enumerate(rows) if row.has_numbers), len(rows))
    else:
        begin = top + 1
    body = [row for row in under_header(rows, top, begin) if not is_units(row)]
    if not body:
        raise UnreadableError("The sheet has no hands: no row has a number for each side.")
    header = None if top is None else _over_an_index(rows[top], body)
    columns = columns_of(header, body)
    date = date_column(columns)
    split = find_column(options.split_by, columns, "--split-by") if options.split_by else None
    free = [column for column in columns if column not in (date, split)]
    numbering = next((column for column in free if is_numbering(column, columns)), None)
    shown = [column for column in free if column.number not in grid.hidden]
    _check_any_is_whole([c for c in shown if c.has_numbers and not c.is_no_points], body)
    if not (names := listed_players(options.players)):
        refuse_other_layouts(shown, columns, turned=options.transpose)
    if header:
        chosen = _headed_sides(shown, columns, names)
        sides = {column.number: side_name(column.heading) for column in chosen}
        body = [_with_totals_placed(row, header, chosen) for row in body]
        _check_totalled(() if names else chosen, columns, body)
    else:
        chosen = _headless_sides(shown, names, body)
        sides = {column.number: name for column, name in zip(chosen, names, strict=True)}
    notes: list[Message | Doubt] = [Message("Score columns: {values:and}.", values=sides.values())]
    if not names and columns[0] in chosen and columns[0].cells[:3] == ["1", "2", "3"]:
        said = Message(
            "{title} runs 1, 2, 3. If it is no player, use --players.", title=columns[0].title
        )
        notes.append(Doubt("numbering", said))
    if titles := [row.line for row in rows[: begin if top is None else top]]:
        notes.append(Message("Skipped as a title: line {titles:and}.", titles=titles))
    notes += left_out([column for column in free if column.number not in sides], grid.hidden)
    return Layout(
        header,
        body,
        sides,
        number_of(None if numbering in chosen else numbering),
        number_of(date),
        number_of(split),
        [c.number for c in shown if not c.heading and c is not numbering and not names],
        notes,
        date,
        option("--players", chosen, columns),
        split_advice(columns),
        games_named(columns),
    )


def _check_any_is_whole(scores: Sequence[Column], body: Sequence[Row]) -> None:
    """Refuse a sheet of money or of sums for that, since no option would read it."""
    if not any(all(map(is_numeric, column.cells)) for column in scores):
        cells = ((row.line, row.cell(column.number)) for row in body for column in scores)
        if faults := [Fault(line, why) for line, cell in cells if (why := why_no_points(cell))]:
            raise FaultyFileError(faults)


def games_named(columns: Sequence[Column]) -> int:
    """Count the different values in a column such as Game, or give 0 if there is none."""
    return min((len(set(column.cells)) for column in game_columns(columns)), default=0)


def _over_an_index(header: Row, body: Sequence[Row]) -> Row:
    """Add a heading over the row numbers, which R and pandas can write without one."""
    width = max(at for at, cell in enumerate(header.cells, 1) if cell)
    hands = [row for row in body if not is_labelled_total(row)]
    if not any(row.cell(width) for row in hands) or not all(
        len(row.cells) > width and not any(row.cells[width + 1 :]) for row in hands
    ):
        return header
    first = hands[0].cells[0]
    start = int(first) if first.isdecimal() and len(first) < 10 else -1
    counts = all(row.cells[0] == str(number) for number, row in enumerate(hands, start))
    is_index = counts and header.cells[0] and start >= 0 and (hands[1:] or start < 2)
    # If the first heading already names the hands' numbers, no heading is missing.
    is_headed = is_one_of(header.cells[0], headings.NUMBERING) and not is_numeric(
        hands[0].cell(width)
    )
    return header._replace(cells=["#", *header.cells]) if is_index and not is_headed else header


def _with_totals_placed(row: Row, header: Row, chosen: Sequence[Column]) -> Row:
    """Put the numbers of a short row of totals under the columns that they add up.

    If the sums do not show which those are, one number for each side goes under the sides.
    """
    if (len(row.cells) >= len(header.cells) and not row.loose) or not is_labelled_total(row):
        return row
    numbers = list(filter(is_numeric, row.cells))
    in_the_label = _LAST_NUMBER.findall(row.filled[0])
    readings = [numbers, in_the_label + numbers]
    ways: list[tuple[list[str], Sequence[Column]]]
    ways = [(each, _adding_up_to(each, chosen)) for each in reversed(readings)]
    ways += [(each, chosen) for each in readings]
    for totals, columns in ways:
        if len(totals) == len(columns) > 1:
            placed = {column.number: total for column, total in zip(columns, totals, strict=True)}
            return Row(row.line, [*(placed.get(n, "") for n in range(len(header.cells))), _TOTAL])
    return row._replace(loose=True)


def _adding_up_to(totals: Sequence[str], columns: Sequence[Column]) -> list[Column]:
    """Find columns, in their order, whose sums are those totals. Some may not be found."""
    sums = ((c, sum(n for n in map(key_of, c.cells) if isinstance(n, int))) for c in columns)
    found = (next((column for column, n in sums if n == key_of(total)), None) for total in totals)
    return list(filter(None, found))


def _check_totalled(
    chosen: Sequence[Column], columns: Sequence[Column], body: Sequence[Row]
) -> None:
    totals = [row for row in body if is_labelled_total(row) and not row.loose]
    added = [c for c in chosen if any(not is_blank(row.cell(c.number)) for row in totals)]
    if sum(any(is_numeric(row.cell(c.number)) for row in totals) for c in added) < 2:
        return
    if left := [column.title for column in chosen if column not in added]:
        raise AmbiguousError(
            "The totals on line {line} leave out {left:and}.",
            "If that is no player, give `{option}`. If it is, name it there too.",
            line=totals[-1].line,
            left=left,
            option=option("--players", added, columns),
        )


def _headed_sides(
    free: Sequence[Column], columns: Sequence[Column], names: Sequence[str]
) -> list[Column]:
    if names:
        chosen = [find_column(name, columns, "--players") for name in names]
    else:
        named = [c for c in free if is_player(c.heading) and not repeats_headings(c, columns)]
        last = max((column.number for column in named if column.has_scores), default=0)
        # A lone word among the score columns is likelier a mistyped score than a note.
        chosen = [c for c in named if c.has_scores or (c.number < last and c.is_one_word)]
    if len({column.number for column in chosen}) < max(len(chosen), 2):
        found = listed(column.title for column in chosen) or tr("none")
        raise UnreadableError(
            "Expected a different column of scores for each of two or more sides, found {found}.",
            "The columns are {titles:and}: name them with --players. For other layouts, see "
            "--names and --transpose.",
            found=found,
            titles=(column.title for column in columns),
        )
    return chosen


def _headless_sides(
    free: Sequence[Column], names: Sequence[str], body: Sequence[Row]
) -> list[Column]:
    scores, first = [column for column in free if column.has_scores], body[0]
    words = [cell for cell in first.filled if cell.isalpha()]
    if not names and (header := next(filter(is_names, body[:_HEADER_WITHIN]), None)):
        raise UnreadableError(
            "Line {header} looks like the header, but line {line} above it has numbers.",
            "Remove the rows above the header.",
            header=header.line,
            line=first.line,
        )
    if not names and words[1:] and not all(map(is_player, words)):
        raise UnreadableError(
            "This layout cannot be read: line {line} has both headings and numbers.",
            line=first.line,
        )
    if not names:
        raise AmbiguousError(
            "The sheet has no header of names above line {line}, where its numbers begin.",
            "Name the score columns in order with --players A,B.",
            line=first.line,
        )
    if len(scores) == len(names) + 1 and scores[0].counts_hands:
        scores = scores[1:]
    if len(scores) != len(names):
        raise AmbiguousError(
            "--players names {count} sides, and the sheet has no header and {other} columns of "
            "numbers.",
            "Name them all, or add a header.",
            count=len(names),
            other=len(scores),
        )
    return scores


def left_out(rest: Sequence[Column], hidden: Container[int] = ()) -> Iterator[Message]:
    """Make the notes that say which columns were not read."""
    shown = [column for column in rest if column.number not in hidden and column.heading != "#"]
    if titles := [column.title for column in rest if column.number in hidden]:
        yield Message("Hidden columns left out: {titles:and}.", titles=titles)
    if titles := [column.title for column in shown if column.has_numbers]:
        yield Message("Columns of numbers left out: {titles:and}.", titles=titles)
    if titles := [column.title for column in shown if column.heading and not column.has_numbers]:
        yield Message("Other columns left out: {titles:and}.", titles=titles)
