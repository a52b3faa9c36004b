"""A round of Bock doubles the next few hands that are played, and counts itself down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Self

from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message, Plural
from scorekeeper.core.points import parse_points
from scorekeeper.engine.entry import Data, Entry, Moment, Said
from scorekeeper.engine.guide import Section
from scorekeeper.engine.scoring import CarriedOver, Carry, Item, Scored, Verb
from scorekeeper.engine.table import Table

BOCK = Carry("bock", Message("Bock hands left"))
"""A game has Bock if this is among its carries."""
BOCK_SECTION = Section(
    Message("Bock"),
    Message(
        "The line `bock` doubles the next hands that are played, one for each who is seated, and "
        "`bock 6` the next six."
    ),
)
"""What the guide of such a game says of it."""
MOST_HANDS, MOST_AT_ONCE = 99, 8


@dataclass(frozen=True, slots=True)
class Bock(Entry):
    """The start of a round of Bock."""

    type = "bock"

    hands: int

    @classmethod
    def parse(cls, words: Sequence[str], table: Table) -> Self:
        """Parse the words after `bock`. With none, it lasts a hand for each who is seated."""
        if words[1:]:
            raise UnreadableError("`bock` takes at most the number of its hands.")
        return cls(parse_points(words[0]) if words else len(table.players))

    @classmethod
    def load(cls, data: Data) -> Self:
        return cls(data["hands"])

    def to_data(self) -> Data:
        return {"hands": self.hands}

    @property
    def verb(self) -> Verb:
        return Verb.BOCK

    @property
    def players(self) -> set[int]:
        return set()

    def renumbered(self, number: Callable[[int], int]) -> Self:
        return self

    def fits(self, table: Table) -> bool:
        return BOCK in table.game.carries

    def check(self, moment: Moment) -> None:
        if not self.fits(moment.table):
            raise IllegalError("{title} has no Bock.", title=moment.table.game.title)
        if not 1 <= self.hands <= MOST_HANDS:
            raise IllegalError(
                "A round of Bock has 1 to {most} hands.",
                "To stop one early, `edit` its line.",
                most=MOST_HANDS,
            )
        if len(_rounds(moment)) >= MOST_AT_ONCE:
            raise IllegalError("At most {most} rounds of Bock can run at once.", most=MOST_AT_ONCE)

    def score(self, moment: Moment) -> Scored:
        rounds = [*_rounds(moment), self.hands]
        is_stacked = moment.table.rules.bocks == "stack"
        return Scored((), carried=_carried(rounds if is_stacked else [sum(rounds)]))

    def write(self, table: Table) -> str:
        return str(self.hands)

    def in_words(self, table: Table) -> list[Said]:
        return [(None, [Plural("Bock for {count} hand", "Bock for {count} hands", self.hands)])]


def doubled(hand: Scored, moment: Moment) -> Scored:
    """Double a hand once for each round of Bock that is running, and count those down."""
    if hand.is_passed or not moment.carried or not (rounds := _rounds(moment)):
        return hand
    times = 2 ** len(rounds)

    def multiplied(item: Item) -> Item:
        if item.is_fixed or not item.points:
            return item
        note = Message("times {times} for Bock", times=times)
        return item._replace(points=item.points * times, notes=(*item.notes, note))

    carried = {**hand.carried, **_carried([left - 1 for left in rounds])}
    return hand._replace(items=tuple(map(multiplied, hand.items)), carried=carried)


def _rounds(moment: Moment) -> list[int]:
    """Give the hands that are left of each round that is running, the longest first."""
    return list(takewhile(bool, (moment.carried.get(_key(at), 0) for at in count())))


def _carried(rounds: Sequence[int]) -> CarriedOver:
    return {_key(at): left for at, left in enumerate(sorted(rounds, reverse=True))}


def _key(at: int) -> tuple[str, None]:
    """Give the key of a round. The longest is `BOCK`, which is the one that is shown."""
    return f"{BOCK.key} {at}" if at else BOCK.key, None
