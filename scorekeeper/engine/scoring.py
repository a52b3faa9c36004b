"""The values that every game shares. They are facts, and `views` puts them into words."""

from enum import StrEnum
from operator import add
from typing import NamedTuple

from scorekeeper.core.cards import Cards

ON_POINTS = "points"
BY_FORFEIT = "forfeit"


class Verb(StrEnum):
    HAND = "hand"
    MELD = "meld"
    PENALTY = "penalty"
    JOIN = "join"
    LEAVE = "leave"
    SWAP = "swap"
    DEALER = "dealer"
    FINAL = "final"


SCORING_VERBS = (Verb.HAND, Verb.MELD, Verb.PENALTY)
MOVING_VERBS = (*SCORING_VERBS, Verb.FINAL)
"""Those whose lines move the score."""
SEATING_VERBS = (Verb.JOIN, Verb.LEAVE, Verb.SWAP, Verb.DEALER)


class Stop(StrEnum):
    """How a table stopped before anyone had won."""

    ENDED = "ended"
    ABANDONED = "abandoned"


class Aces(NamedTuple):
    """What the aces among an item's cards are worth where they lie."""

    place: str | None
    each: int
    number: int


class Multiplied(NamedTuple):
    """The hand of a player who laid nothing."""

    factor: int
    base: int


class Reason(NamedTuple):
    """A table's own words for a penalty."""

    text: str


class Remark(StrEnum):
    AFTER_THE_WIN = "after-the-win"
    FORFEIT = "forfeit"
    HIGHEST_WINS = "highest-wins"
    BEATEN = "beaten"


Note = Aces | Multiplied | Reason | Remark


class Item(NamedTuple):
    """Some points, and why."""

    side: int
    player: int | None
    kind: str
    points: int
    whose: int | None = None
    """The player whose meld, hand or offence it is, where that needs saying."""
    cards: Cards = ()
    rank: int | None = None
    notes: tuple[Note, ...] = ()


class Win(NamedTuple):
    sides: tuple[int, ...]
    how: str
    """A stable key: `points`, `ended`, or a game's own such as `virlique`."""
    item: Item | None = None
    """What decided it, where a single item did."""


class Luck(NamedTuple):
    """The points that a player was dealt, and what the pack gives in as many hands."""

    hands: int = 0
    points: int = 0
    expected: float = 0
    variance: float = 0

    def plus(self, other: "Luck") -> "Luck":
        return Luck(*map(add, self, other))


class Scored(NamedTuple):
    """What one entry is worth."""

    items: tuple[Item, ...]
    feats: tuple[tuple[int, str], ...] = ()
    """(player, kind) for each thing that the statistics count."""
    win: Win | None = None
    """Set where the entry decides the partie by itself."""
    sat_out: tuple[int, ...] = ()
    ending: tuple[int | None, str] | None = None
    """How the hand ended, as a feat: who was `out`, or nobody and `blocked`."""
    by_order: bool = False
    """Whether the order of the items decided the partie."""
    luck: tuple[tuple[int, Luck], ...] = ()
    """By player, in a game whose odds are known."""
