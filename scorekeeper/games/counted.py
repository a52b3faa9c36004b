"""A hand given as the points that each side counted. Every game takes these."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from scorekeeper.core.errors import IllegalError, IncompleteError, UnreadableError
from scorekeeper.core.model import Item, Scored, Verb
from scorekeeper.core.points import is_number, plain_minus, read_points
from scorekeeper.core.text import listed, normalise, plural, quoted
from scorekeeper.games.protocol import Data, Doubt, Entry, Moment
from scorekeeper.games.table import Table

SITS_OUT = "-"
COUNTED = "counted"
_BEGINS_A_NUMBER = re.compile(r"[-+.\d]")


@dataclass(frozen=True, slots=True)
class Counted(Entry):
    type = COUNTED

    points: tuple[tuple[int, int], ...]
    """(a member of the side, its points) for each side that played."""

    @classmethod
    def of(cls, points: Sequence[int | None], table: Table) -> Self:
        """From a number for each side in seat order, or None for one that sat out."""
        pairs = zip(table.sides, points, strict=True)
        return cls(tuple((side[0], value) for side, value in pairs if value is not None))

    @classmethod
    def load(cls, data: Data) -> Self:
        return cls(tuple((player, points) for player, points in data["points"]))

    def to_data(self) -> Data:
        return {"points": self.points}

    @property
    def verb(self) -> Verb:
        return Verb.HAND

    @property
    def players(self) -> set[int]:
        return {player for player, _ in self.points}

    def renumbered(self, number: Callable[[int], int]) -> Self:
        return type(self)(tuple(sorted((number(player), value) for player, value in self.points)))

    def by_side(self, table: Table) -> list[int | None]:
        points: list[int | None] = [None] * len(table.sides)
        for player, value in self.points:
            points[table.side_of[player]] = value
        return points

    def check(self, moment: Moment) -> None:
        table = moment.table
        points = self.by_side(table)
        if None in points and not table.game.may_sit_out:
            raise IllegalError(
                f"{table.side_names[points.index(None)]} needs a number, 0 for nothing: "
                f"no side sits out ('{SITS_OUT}') in {table.game.title}."
            )
        if not self.points:
            raise IllegalError(f"Every side sits out ('{SITS_OUT}'). At least one needs a number.")
        table.game.check_counted([value or 0 for value in points], moment)

    def doubt(self, moment: Moment) -> Doubt | None:
        points = [value or 0 for value in self.by_side(moment.table)]
        return moment.table.game.doubt_counted(points, moment)

    def score(self, moment: Moment) -> Scored:
        items, sat_out = [], []
        for side, points in enumerate(self.by_side(moment.table)):
            first, *partners = moment.table.sides[side]
            if points is None:
                sat_out.append(side)
            else:
                items.append(Item(side, None if partners else first, COUNTED, "counted", points))
        return Scored(tuple(items), sat_out=tuple(sat_out))

    def write(self, table: Table) -> str:
        return " ".join(SITS_OUT if value is None else str(value) for value in self.by_side(table))


def looks_counted(words: Sequence[str], table: Table) -> bool:
    """Whether the words are meant as counted points, and not as the game's own notation."""
    if is_positional(words[0], table):
        return True
    named = (word.partition("=") for word in words)
    return all(
        equals and (normalise(name) not in table.game.keywords or table.seated(name) is not None)
        for name, equals, _ in named
    )


def read_counted(words: Sequence[str], table: Table) -> Counted:
    if not is_positional(words[0], table):
        return Counted.of(_read_named(words, table), table)
    points = [_read_value(word) for word in words]
    if len(points) != len(table.sides):
        sides = ", ".join(table.side_names)
        raise IllegalError(
            f"{quoted(' '.join(words))} is {plural(len(points), 'number')}, "
            f"and the hand needs {len(table.sides)}: {sides}."
        )
    return Counted.of(points, table)


def is_positional(word: str, table: Table) -> bool:
    if "=" in word or not _BEGINS_A_NUMBER.match(plain_minus(word)):
        return False
    return is_number(word) or not table.matching(word)


def _read_value(word: str) -> int | None:
    return None if plain_minus(word) == SITS_OUT else read_points(word)


def _read_named(words: Sequence[str], table: Table) -> list[int | None]:
    points: dict[int, int | None] = {}
    for word in words:
        names, _, value = word.partition("=")
        side, *others = {table.side_of[table.find(name)] for name in names.split("+")}
        if others:
            raise IllegalError(f"{quoted(names)} are not one side. Give each side its own points.")
        if side in points:
            raise IllegalError(f"{quoted(word)} gives {table.side_names[side]} points twice.")
        if not value:
            raise UnreadableError(f"{quoted(word)} needs its points, as in {names}=45.")
        points[side] = _read_value(value)
    sides = range(len(table.sides))
    if missing := [table.side_names[side] for side in sides if side not in points]:
        raise IncompleteError(
            f"No points for {listed(missing)}. Every side appears once, as in {missing[0]}=0.",
            missing,
            [f"{table.side_names[side]} {value or 0}" for side, value in points.items()],
        )
    return [points[side] for side in sides]
