"""A hand given as the points that each side counted. Every game takes these."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self

from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.model import Item, Scored, Verb
from scorekeeper.core.points import is_number, plain_minus, read_points
from scorekeeper.core.text import listed, normalise, plural, quoted
from scorekeeper.games.clauses import Clause
from scorekeeper.games.entry import Data, Entry, Moment, SoFar, UnfinishedHand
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
        pairs = zip(table.playing, points, strict=True)
        return cls(tuple([(table.founders[side], n) for side, n in pairs if n is not None]))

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

    def strangers(self, table: Table) -> set[int]:
        return {p for p, _ in self.points if table.side_of.get(p) not in table.playing}

    def renumbered(self, number: Callable[[int], int]) -> Self:
        return type(self)(tuple(sorted((number(player), value) for player, value in self.points)))

    def by_side(self, table: Table) -> dict[int, int | None]:
        """For each side that is playing, in seat order."""
        points: dict[int, int | None] = dict.fromkeys(table.playing)
        for player, value in self.points:
            points[table.side_of[player]] = value
        return points

    def check(self, moment: Moment) -> None:
        table, rules = moment.table, moment.table.rules
        points = self.by_side(table)
        if len(self.points) < len(points) and not rules.may_sit_out:
            idle = next(side for side, value in points.items() if value is None)
            raise IllegalError(
                f"{table.side_names[idle]} needs a number, 0 for nothing: "
                f"no side sits out ('{SITS_OUT}') in {rules.title}."
            )
        if not self.points:
            raise IllegalError(f"Every side sits out ('{SITS_OUT}'). At least one needs a number.")
        scores = None if moment.win else moment.scores
        rules.check_counted([value or 0 for value in points.values()], scores)

    def warning(self, moment: Moment) -> str | None:
        table = moment.table
        points = [value or 0 for value in self.by_side(table).values()]
        return table.rules.counted_warning(points, moment.marked, len(table.players))

    def score(self, moment: Moment) -> Scored:
        items, sat_out = [], []
        for side, points in self.by_side(moment.table).items():
            members = moment.table.sides[side]
            if points is None:
                sat_out.append(side)
            else:
                items.append(Item(side, members[0] if len(members) == 1 else None, COUNTED, points))
        return Scored(tuple(items), sat_out=tuple(sat_out))

    def write(self, table: Table) -> str:
        return " ".join([SITS_OUT if n is None else str(n) for n in self.by_side(table).values()])


@dataclass(frozen=True)
class NamedPoints(UnfinishedHand):
    """Counted points as `NAME=POINTS` words."""

    points: dict[int, int | None] = field(default_factory=dict)
    words: tuple[str, ...] = ()

    def plus(self, clauses: Sequence[Clause], table: Table) -> Self:
        words = [word for clause in clauses for word in clause]
        points: dict[int, int | None] = {}
        for word in words:
            side, value = read_named(word, table)
            if side in points:
                raise IllegalError(f"{quoted(word)} gives {table.side_names[side]} points twice.")
            points[side] = value
        return type(self)(self.points | points, (*self.words, *words))

    def missing(self, table: Table) -> list[int]:
        return [side for side in table.playing if side not in self.points]

    def so_far(self, table: Table) -> list[SoFar]:
        return [SoFar(s, [Item(s, None, COUNTED, n or 0)]) for s, n in self.points.items()]

    def finish(self, table: Table) -> Counted:
        if missing := [table.side_names[side] for side in self.missing(table)]:
            raise IllegalError(
                f"No points for {listed(missing)}. Every side appears once, as in {missing[0]}=0."
            )
        return Counted.of([self.points[side] for side in table.playing], table)

    @property
    def typed(self) -> list[Clause]:
        return [[word] for word in self.words]


def looks_named(words: Sequence[str], table: Table, keywords: Sequence[str]) -> bool:
    """Whether the words are all `NAME=POINTS`, and not the game's own notation."""
    named = (word.partition("=") for word in words)
    return "=" in words[0] and all(
        equals and (normalise(name) not in keywords or table.seated(name) is not None)
        for name, equals, _ in named
    )


def read_in_seat_order(words: Sequence[str], table: Table) -> Counted:
    points = [_read_value(word) for word in words]
    if len(points) != len(table.playing):
        sides = ", ".join(table.side_names[side] for side in table.playing)
        raise IllegalError(
            f"{quoted(' '.join(words))} is {plural(len(points), 'number')}, "
            f"and the hand needs {len(table.playing)}: {sides}."
        )
    return Counted.of(points, table)


def is_positional(word: str, table: Table) -> bool:
    if "=" in word or not _BEGINS_A_NUMBER.match(plain_minus(word)):
        return False
    return is_number(word) or not table.matching(word)


def _read_value(word: str) -> int | None:
    return None if len(word) == 1 and plain_minus(word) == SITS_OUT else read_points(word)


def read_named(word: str, table: Table) -> tuple[int, int | None]:
    """The side and the points of `Ann=45` or `Ann+Cat=-`."""
    names, _, value = word.partition("=")
    side, *others = {table.side_of[table.find(name)] for name in names.split("+")}
    if others:
        raise IllegalError(f"{quoted(names)} are not one side. Give each side its own points.")
    if not value:
        raise UnreadableError(f"{quoted(word)} needs its points, as in {names}=45.")
    return side, _read_value(value)
