"""The values that describe what a line scored, in any game."""

from collections.abc import Mapping
from enum import StrEnum
from operator import add
from typing import NamedTuple

from scorekeeper.core.cards import Cards
from scorekeeper.core.messages import Message, Phrase

ON_POINTS = "points"
BY_FORFEIT = "forfeit"
CONTRACT, CONTRACT_MADE = "contract", "contract-made"
"""The keys under which the statistics count a player's contracts, and those that were made."""


class Verb(StrEnum):
    """The kinds of line that a sheet can have, each named by the command that enters it."""

    HAND = "hand"
    MELD = "meld"
    PENALTY = "penalty"
    BONUS = "bonus"
    BOCK = "bock"
    JOIN = "join"
    LEAVE = "leave"
    SWAP = "swap"
    DEALER = "dealer"
    FINAL = "final"


PART = "part"
"""The command that gives one side's part of a hand."""
SCORING_VERBS = (Verb.HAND, Verb.MELD, Verb.PENALTY, Verb.BONUS, Verb.BOCK)
"""The kinds of line that keep the score as the partie is played."""
MOVING_VERBS = (Verb.HAND, Verb.MELD, Verb.PENALTY, Verb.BONUS, Verb.FINAL)
"""The kinds of line that move the score."""
SEATING_VERBS = (Verb.JOIN, Verb.LEAVE, Verb.SWAP, Verb.DEALER)


class Stop(StrEnum):
    """The ways in which a table can stop before anyone has won."""

    ENDED = "ended"
    ABANDONED = "abandoned"


class Item(NamedTuple):
    """Some points that a side earned, and the reason for them."""

    side: int
    player: int | None
    """The player who earned them, if one did."""
    kind: str
    """A permanent key, which the JSON shows."""
    points: int
    label: str | Message
    """What a reader is told that it is. It may have a place for the `{cards}`."""
    whose: int | None = None
    """The player whose meld or offence it is, where that needs saying."""
    cards: Cards = ()
    rank: int | None = None
    """The rank of a meld such as a triche of kings."""
    notes: tuple[str | Message, ...] = ()
    """Remarks that are shown after it, such as what its ace was worth."""
    is_fixed: bool = False
    """Whether Bock leaves it as it is."""


class Win(NamedTuple):
    """The sides that won a partie, and how they did."""

    sides: tuple[int, ...]
    how: str
    """A stable key: `points`, `ended`, or a game's own such as `virlique`."""
    item: Item | None = None
    """The item that decided it, if a single one did."""


class Luck(NamedTuple):
    """The meld points that a player was dealt in some hands, beside what chance would give."""

    hands: int = 0
    points: int = 0
    expected: float = 0
    variance: float = 0

    def plus(self, other: "Luck") -> "Luck":
        return Luck(*map(add, self, other))


class Offence(NamedTuple):
    """A penalty that a game's rules name."""

    key: str
    meaning: Message
    by_dealer: bool = False
    forfeits: bool = False


class Carry(NamedTuple):
    """A number that one hand leaves to the next. It begins at 0."""

    key: str
    """A permanent key, which the JSON shows."""
    label: Phrase
    is_by_side: bool = False
    """Whether each side has its own. Otherwise the table has one, which ends with the partie."""

    def of(self, value: int, *, player: int | None = None) -> "Carried":
        """Give the number that it has from now on, for the table or for a player's side."""
        self.check_whose(player)
        return Carried(self, value, player)

    def check_whose(self, player: int | None) -> None:
        """Refuse a player for the table's number, and nobody for a side's."""
        if self.is_by_side == (player is None):
            raise TypeError(f"{self.key} needs a player just if it is declared with is_by_side")


class Carried(NamedTuple):
    """The new number of a `Carry`."""

    carry: Carry
    value: int
    player: int | None


CarriedOver = Mapping[tuple[str, int | None], int]
"""The numbers that earlier hands have left, by their `Carry`'s key and their side."""
NOTHING_CARRIED: CarriedOver = {}


class Scored(NamedTuple):
    """What one entry is worth."""

    items: tuple[Item, ...]
    feats: tuple[tuple[int, str], ...] = ()
    """A player and a key for each thing that the statistics count."""
    win: Win | None = None
    """The win, if the entry decides the partie by itself, as a forfeit does."""
    sat_out: tuple[int, ...] = ()
    ending: tuple[int | None, Message] | None = None
    """How the hand ended: who was out, or nobody and that it was blocked."""
    luck: tuple[tuple[int, Luck], ...] = ()
    """Each player with their luck in this hand, in a game whose odds are known."""
    carried: CarriedOver = NOTHING_CARRIED
    """The numbers that it changes, of those that are carried over."""
    is_passed: bool = False
    winners: tuple[int, ...] | None = None
    """The sides that win the partie on points with it, if the usual rule does not decide that."""
    is_dealt_again: bool = False
    """Whether it is a hand that does not count towards the house rule `hands`."""
