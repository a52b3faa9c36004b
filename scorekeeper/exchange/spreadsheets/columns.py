"""Describes a sheet's columns, and finds one by its heading or by what it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from scorekeeper.core.dates import possible_dates
from scorekeeper.core.errors import AmbiguousError, NotFoundError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise, quoted
from scorekeeper.core.words import quote
from scorekeeper.exchange.spreadsheets import headings
from scorekeeper.exchange.spreadsheets.cells import Row, has_digit, is_blank, looks_mistyped
from scorekeeper.exchange.spreadsheets.headings import is_one_of
from scorekeeper.exchange.spreadsheets.row_kinds import is_labelled_total

_TEAM_SIGN = re.compile(r"\s*[&+]\s*")


class Column(NamedTuple):
    """One column of a sheet."""

    number: int
    """Its place, counted from 0."""
    heading: str
    cells: list[str]
    """The filled cells of the rows that are hands."""

    @property
    def title(self) -> str | Message:
        """What a message calls it: its heading, or else its number."""
        numbered = Message("column {number}", number=self.number + 1)
        return quoted(self.heading) if self.heading else numbered

    @property
    def has_numbers(self) -> bool:
        return Row(0, self.cells).has_numbers

    @property
    def has_dates(self) -> bool:
        if self.has_numbers:
            return False
        dates = sum(times for cell, times in Counter(self.cells).items() if possible_dates(cell))
        return dates * 2 > len(self.cells)

    @property
    def has_scores(self) -> bool:
        """Whether it holds scores. One number is enough, so that a typo does not lose it."""
        mistyped = (looks_mistyped(c) and not possible_dates(c) for c in self.cells)
        return self.has_numbers or (bool(self.cells) and all(mistyped))

    @property
    def is_one_word(self) -> bool:
        return len(self.cells) == 1 and self.cells[0].isalpha()

    @property
    def counts_hands(self) -> bool:
        """Whether it runs 1, 2, 3, perhaps starting again."""
        if not self.cells or not all(re.fullmatch(r"\d{1,7}\.?", cell) for cell in self.cells):
            return False
        numbers = [int(cell.rstrip(".")) for cell in self.cells]
        return all(
            now in (0, 1, last + 1) for last, now in zip([0, *numbers], numbers, strict=False)
        )

    @property
    def is_no_points(self) -> bool:
        """Whether it holds IDs, dates or places, in a sheet with names in its cells."""
        if headings.is_label(self.heading) or is_one_of(self.heading, headings.UNITS):
            return headings.is_label(self.heading)
        runs = [(cell, len(list(same))) for cell, same in groupby(self.cells)]
        numbers = [int(cell) for cell, _ in runs if cell.isdecimal() and len(cell) < 20]
        climbs = len(numbers) == len(runs) > 1 and numbers == sorted(numbers)
        return climbs and (self.heading.lower().endswith("id") or min(n for _, n in runs) > 1)


def number_of(column: Column | None) -> int | None:
    return None if column is None else column.number


def columns_of(header: Row | None, body: Sequence[Row]) -> list[Column]:
    """Give the columns that have a heading or any cell."""
    hands = [row for row in body if not is_labelled_total(row)]
    width = max(len(row.cells) for row in ([header, *body] if header else body))
    columns = [Column(n, header.cell(n) if header else "", []) for n in range(width)]
    for row in hands:
        for column, cell in zip(columns, row.cells, strict=False):
            if not is_blank(cell):
                column.cells.append(cell)
    return [column for column in columns if column.heading or column.cells]


def date_column(columns: Sequence[Column]) -> Column | None:
    headed = [c for c in columns if not headings.DATES.isdisjoint(headings.words_of(c.heading))]
    return next(iter(headed), None) or next((c for c in columns if c.has_dates), None)


def game_columns(columns: Sequence[Column]) -> list[Column]:
    """Find the columns such as Game or `session_id`, unless they are the same throughout."""
    return [
        column
        for column in columns
        if is_one_of(headings.identified(column.heading) or column.heading, headings.PARTIES)
        and len(set(column.cells)) > 1
    ]


def split_advice(columns: Sequence[Column]) -> Message:
    """Advise how this sheet could be divided into several parties."""
    games, date = game_columns(columns), date_column(columns)
    if len(games) == 1:
        return Message(
            "If these are several parties, `{split}` begins one wherever that column changes.",
            split=option("--split-by", games, columns),
        )
    if date and not games:
        return Message(
            "If these are several parties, `{option}` makes one of all the hands of a day, and "
            "`--each-row` makes one of each hand.",
            option=option("--split-by", [date], columns),
        )
    return Message("If these are several parties, give `--split-by COLUMN` or `--each-row`.")


def is_numbering(column: Column, columns: Sequence[Column]) -> bool:
    """Tell whether a column numbers the hands."""
    if is_one_of(column.heading, headings.NUMBERING):
        return sum(map(has_digit, column.cells)) * 2 >= len(column.cells) > 0
    return not column.heading and column is columns[0] and column.counts_hands


@lru_cache(maxsize=4096)
def side_name(heading: str) -> str:
    """Turn a heading such as `Ann & Cat` into a side's name, as `new` takes it."""
    # Our own CSV guards a name that begins like a formula.
    return _TEAM_SIGN.sub("+", " ".join(re.sub(r"^'(?=@)", "", heading).split()))


def option(flag: str, chosen: Sequence[Column], columns: Sequence[Column]) -> str:
    """Write an option that names the `chosen` columns, as it would be typed."""
    headed = Counter(normalise(column.heading) for column in columns)

    def word(column: Column) -> str:
        is_clear = column.heading and headed[normalise(column.heading)] == 1
        return column.heading if is_clear and "," not in column.heading else str(column.number + 1)

    return f"{flag} {quote(','.join(map(word, chosen)))}"


def listed_players(players: str | None) -> list[str]:
    """Split the value of --players into the names of sides."""
    return [side_name(name) for name in (players or "").split(",") if name.strip()]


def find_column(name: str, columns: Sequence[Column], option: str) -> Column:
    """Find the column that the user names by heading or number, as the value of an `option`."""
    wanted = normalise(side_name(name))
    found = [column for column in columns if normalise(side_name(column.heading)) == wanted]
    if len(found) > 1:
        raise AmbiguousError(
            "Two columns are headed {name:q}.", "Give its number instead.", name=name
        )
    if not found and not any(column.heading for column in columns):
        date = date_column(columns) if normalise(name) in headings.DATES else None
        found = [date] if date else []
    found = found or [column for column in columns if name.strip() == str(column.number + 1)]
    if not found:
        said = Message("{option}: no column is headed {name:q}.", option=option, name=name)
        raise NotFoundError(said, "There are {titles:and}.", titles=(c.title for c in columns))
    return found[0]
