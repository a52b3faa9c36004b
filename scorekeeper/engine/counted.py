"""Every game takes a hand as the points that each side counted, which is parsed and scored here."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, starmap
from operator import itemgetter
from typing import ClassVar, Self

from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.keywords import Keyword
from scorekeeper.core.messages import Message, Plural, listed
from scorekeeper.core.points import is_number, is_points, parse_points, plain_minus
from scorekeeper.core.text import normalise
from scorekeeper.core.words import quote
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.entry import (
    Data,
    Entry,
    Moment,
    PartWorth,
    Said,
    UnfinishedHand,
)
from scorekeeper.engine.scoring import Item, Scored, Verb
from scorekeeper.engine.table import Table

SITS_OUT = "-"
REST = "rest"
"""The word that stands for the points which remain of a hand's fixed sum."""
COUNTED = "counted"
SAT_OUT = Message("sat out")
_COUNTED_LABEL = Message("counted")
_BEGINS_A_NUMBER = re.compile(r"[-+.\d]|/(?![^\W\d])")


@dataclass(frozen=True, slots=True)
class NumberForEachSide(Entry):
    """An entry that is one number for each side, which it knows by any of its members."""

    key: ClassVar[str]
    """The key under which the numbers are stored."""

    points: tuple[tuple[int, int | None], ...]
    """Each pair is a member of a side and its number. A side that sat out has None, or no pair."""

    @classmethod
    def load(cls, data: Data) -> Self:
        return cls(tuple((player, points) for player, points in data[cls.key]))

    def to_data(self) -> Data:
        return {self.key: self.points}

    @property
    def players(self) -> set[int]:
        return {player for player, _ in self.points}

    def absent_players(self, table: Table) -> set[int]:
        return {p for p, _ in self.points if table.side_of.get(p) not in table.playing}

    def renumbered(self, number: Callable[[int], int]) -> Self:
        pairs = ((number(player), value) for player, value in self.points)
        return type(self)(tuple(sorted(pairs, key=itemgetter(0))))


class Counted(NumberForEachSide):
    """A hand given as the points that each side counted."""

    __slots__ = ()
    type, key = COUNTED, "points"

    @classmethod
    def of(cls, points: Sequence[int | None], table: Table) -> Self:
        """Make a hand from a number for each side in seat order, or None for one that sat out."""
        pairs, keep = zip(table.playing, points, strict=True), not table.format.blank_sits_out
        return cls(
            tuple([(table.first_players[side], n) for side, n in pairs if keep or n is not None])
        )

    @property
    def verb(self) -> Verb:
        return Verb.HAND

    def by_side(self, table: Table) -> dict[int, int | None]:
        """Give the points of each side that is at the table, in seat order.

        A side that sat out has None.
        """
        points: dict[int, int | None] = dict.fromkeys(table.playing)
        for player, value in self.points:
            points[table.side_of[player]] = value
        return points

    def check(self, moment: Moment) -> None:
        table = moment.table
        points = self.by_side(table)
        if len(self.points) < len(points) and not table.format.blank_sits_out:
            named = {table.side_of[player] for player in self.players}
            raise says_nothing_of([side for side in points if side not in named], table)
        if idle := [side for side, value in points.items() if value is None]:
            check_playing(len(points) - len(idle), table.side_names[idle[0]], table)
        table.format.check_counted([value or 0 for value in points.values()], moment)

    def of_those_playing(self, table: Table) -> dict[int, int]:
        """Give the points of each side that did not sit out, in seat order."""
        return {side: n for side, n in self.by_side(table).items() if n is not None}

    def as_meant(self, table: Table) -> Entry:
        typed = self.of_those_playing(table)
        meant = table.format.counted_meaning(typed, table)
        return self if meant is typed else self.of(list(map(meant.get, table.playing)), table)

    def score(self, moment: Moment) -> Scored:
        items, sat_out = [], []
        for side, points in self.by_side(moment.table).items():
            members = moment.table.sides[side]
            if points is None:
                sat_out.append(side)
            else:
                items.append(
                    Item(
                        side,
                        members[0] if len(members) == 1 else None,
                        COUNTED,
                        points,
                        _COUNTED_LABEL,
                    )
                )
        by_side = {item.side: item.points for item in items}
        ending = moment.table.format.counted_ending(by_side, moment.table)
        ending = ending and (moment.table.sides[ending[0]][0], ending[1])
        return Scored(tuple(items), sat_out=tuple(sat_out), ending=ending)

    def write(self, table: Table) -> str:
        return " ".join([SITS_OUT if n is None else str(n) for n in self.by_side(table).values()])


@dataclass(frozen=True)
class NamedPoints(UnfinishedHand):
    """A hand of counted points that is being put together from `NAME=POINTS` words."""

    keywords: ClassVar[tuple[str, ...]] = ()
    """The words that may stand for a side's points."""

    points: dict[int, int | str | None] = field(default_factory=dict)
    words: tuple[str, ...] = ()
    asks_everyone: bool = False
    """Whether it waits for every side, even where the rules score one that is not named."""
    last_replaced: tuple[Clause, ...] = ()

    def plus(self, clauses: Sequence[Clause], table: Table) -> Self:
        words = [word for clause in clauses for word in clause]
        points: dict[int, int | str | None] = {}
        for word in words:
            names, _, value = word.partition("=")
            is_keyword = normalise(value) in self.keywords
            side, number = parse_named_points(f"{names}=0" if is_keyword else word, table)
            if side in points:
                raise IllegalError(
                    "{word:q} gives {side} points twice.", word=word, side=table.side_names[side]
                )
            points[side] = normalise(value) if is_keyword else number
        replaced = tuple(
            [f"{table.side_names[side]}={SITS_OUT if old is None else old}"]
            for side, old in self.points.items()
            if points.get(side, old) != old
        )
        return replace(
            self, points=self.points | points, words=(*self.words, *words), last_replaced=replaced
        )

    def with_prompted_number(self, side: int, word: str, table: Table) -> Self:
        return self.plus([[f"{table.names[table.sides[side][0]]}={word}"]], table)

    def missing(self, moment: Moment) -> list[int]:
        return [side for side in moment.table.playing if side not in self.points]

    def without(self, entry: Entry, table: Table) -> Self:
        whole = entry.by_side(table) if isinstance(entry, Counted) else {}
        others = {s: n for s, n in self.points.items() if s not in whole or whole[s] != n}
        return replace(self, points=others)

    def so_far(self, table: Table) -> list[PartWorth]:
        return [
            PartWorth(side, [], Keyword(n))
            if isinstance(n, str)
            else PartWorth(side, [Item(side, None, COUNTED, n or 0, _COUNTED_LABEL)])
            for side, n in self.points.items()
        ]

    def finish(self, moment: Moment) -> Counted:
        table = moment.table
        if missing := [table.side_names[side] for side in self.missing(moment)]:
            raise IllegalError(
                "No points for {missing:and}.",
                "Every side appears once, as in `{side}=0`.",
                missing=missing,
                side=quote(missing[0]),
            )
        points = self.worked_out(moment)
        return Counted.of([points[side] for side in table.playing], table)

    def worked_out(self, moment: Moment) -> Mapping[int, int | None]:
        """Give each side's points, once no side is missing."""
        return {side: n for side, n in self.points.items() if not isinstance(n, str)}

    @property
    def typed(self) -> list[Clause]:
        return [[word] for word in self.words]

    @property
    def replaced(self) -> Sequence[Clause]:
        return self.last_replaced

    def in_words(self, table: Table) -> list[Said]:
        return [
            (table.sides[side][0], [SAT_OUT if n is None else Keyword(str(n))])
            for side, n in self.points.items()
        ]

    def to_data(self, table: Table) -> Data:
        return {str(table.sides[side][0]): n for side, n in self.points.items()}

    def loaded(self, data: Data, table: Table) -> Self:
        return replace(self, points={table.side_of[int(player)]: n for player, n in data.items()})


def check_playing(playing: int, sitting_out: str, table: Table) -> None:
    """Refuse a hand that only this many are `playing`. `sitting_out` names one who is not."""
    fewest, title = table.format.fewest_in_a_hand, table.game.title
    if fewest is None:
        raise IllegalError(
            "{sitting_out} needs a number, 0 for nothing: no side sits out ('-') in {title}.",
            sitting_out=sitting_out,
            title=title,
        )
    if not playing:
        raise IllegalError("Every side sits out ('-').", "At least one needs a number.")
    if playing < fewest:
        raise IllegalError(
            "At least {fewest_in_a_hand} must play a hand of {title}.",
            fewest_in_a_hand=fewest,
            title=title,
        )


def says_nothing_of(sides: Sequence[int], table: Table) -> IllegalError:
    """Make the refusal of a hand that leaves some sides out."""
    names = listed(table.side_names[side] for side in sides)
    return IllegalError(
        "The hand says nothing of {names}.", "Give a clause for every player.", names=names
    )


def is_one_number_each(clauses: Sequence[Clause], table: Table, *, of_all: bool = True) -> bool:
    """Tell whether a line is like `Ann 57, Ben 30`. Unless `of_all`, sides may be left out."""
    if not all(len(c) == 2 and (is_points(c[1]) or c[1] == SITS_OUT) for c in clauses):
        return False
    named = [table.matching(name) for name, _ in clauses]
    sides = [table.side_of[players[0]] for players in named if len(players) == 1]
    return len(set(sides)) == len(clauses) and (len(sides) == len(table.playing) or not of_all)


def points_or_melds(clauses: Sequence[Clause], meld: str, table: Table) -> AmbiguousError:
    """Make the refusal of a line in which the number `meld` could also be cards."""
    named = " ".join(f"{table.typed(table.find(name))}={number}" for name, number in clauses)
    return AmbiguousError(
        "{meld:q} could be points or a meld.",
        "For counted points write `{named}`. For cards, give each player's in full.",
        meld=meld,
        named=named,
    )


def looks_named(words: Sequence[str], table: Table, keywords: Sequence[str]) -> bool:
    """Tell whether the words are all `NAME=POINTS`, and so not the game's own notation."""
    named = (word.partition("=") for word in words)
    return "=" in words[0] and all(
        equals
        and "/" not in value
        and (normalise(name) not in keywords or table.seated(name) is not None)
        for name, equals, value in named
    )


def parse_in_seat_order(words: Sequence[str], table: Table) -> Counted:
    """Parse a hand that is one number for each side, such as `45 -30 0`."""
    points = [_parse_value(word, table) for word in words]
    check_one_for_each(words, table)
    return Counted.of(points, table)


def check_commas(words: Sequence[str], table: Table) -> None:
    """Refuse a bare comma that may be inside one number, as in `64,5 62` or `Ann 25,5`.

    Numbers in seat order may be parted by bare commas, provided that all of them are.
    """
    groups = [word.strip(",") for word in " ".join(words).split()]
    if not any("," in group for group in groups):
        return
    numbers = [group for group in groups if group and is_in_seat_order(group.split(",")[0], table)]
    in_seat_order = bool(numbers) and numbers[0] == groups[0]

    def is_in_doubt(one: str, other: str) -> bool:
        if in_seat_order:  # No one number has two slashes, so `61/2,80/4` is in no doubt.
            return len(numbers) > 1 and ("/" not in one or "/" not in other)
        is_a_name = table.matching(one) or table.matching(other.partition("=")[0])
        return one[-1:].isdecimal() and other[:1].isdecimal() and not is_a_name

    for group in numbers if in_seat_order else groups:
        if "," in group and any(starmap(is_in_doubt, pairwise(group.split(",")))):
            raise AmbiguousError(
                "{word:q} could be one number or several.",
                "Write whole numbers with no comma inside, and put a space between them.",
                word=group,
            )


def check_one_for_each(words: Sequence[str], table: Table) -> None:
    """Refuse more or fewer words than there are sides at the table."""
    if len(words) != len(table.playing):
        sides = ", ".join(table.side_names[side] for side in table.playing)
        raise IllegalError(
            Plural(
                "{words:q} is {count} number, and the hand needs {needed}: {sides}.",
                "{words:q} is {count} numbers, and the hand needs {needed}: {sides}.",
                len(words),
                words=" ".join(words),
                needed=len(table.playing),
                sides=sides,
            )
        )


def is_in_seat_order(word: str, table: Table) -> bool:
    """Tell from a line's first word whether it is numbers in seat order, and not names."""
    if word.lower() == REST:
        return not table.matching(word)
    if "=" in word or not _BEGINS_A_NUMBER.match(plain_minus(word)):
        return False
    return is_number(word) or not table.matching(word)


def _parse_value(word: str, table: Table) -> int | None:
    if word.lower() == REST:
        title = table.game.title
        raise IllegalError(
            "A hand of {title} has no fixed sum, so `rest` means nothing.", title=title
        )
    return None if len(word) == 1 and plain_minus(word) == SITS_OUT else parse_points(word)


def parse_named_points(word: str, table: Table) -> tuple[int, int | None]:
    """Parse `Ann=45` or `Ann+Cat=-` into the side and its points, which are None for `-`."""
    names, _, value = word.partition("=")
    side, *others = {table.side_of[table.find(name)] for name in names.split("+")}
    if others:
        raise IllegalError(
            "{names:q} are not one side.", "Give each side its own points.", names=names
        )
    if not value:
        raise UnreadableError(
            "{word:q} needs its points, as in `{names}=45`.", word=word, names=quote(names)
        )
    return side, _parse_value(value, table)
