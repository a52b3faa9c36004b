"""Defines sets, runs and lay-offs, and the places that an ace can take in them."""

from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.core.cards import ACE, KING, RANKS, Card, Cards

SHORTEST_MELD = 3


class AcePlace(StrEnum):
    """The places that an ace can have, each of which gives it another value."""

    SET = "set"
    HIGH = "high"
    CORNER = "corner"
    LOW = "low"
    LEFT = "left"


LAID_PLACES = (AcePlace.SET, AcePlace.HIGH, AcePlace.CORNER, AcePlace.LOW)


class Flaw(Enum):
    """The reasons why some cards make no meld."""

    TOO_SHORT = auto()
    NO_SEQUENCE = auto()
    MIXED_SUITS = auto()


class Meld(NamedTuple):
    """A set or a run."""

    cards: Cards
    """Its cards. Those of a run are in order, from the bottom."""

    @property
    def is_set(self) -> bool:
        return self.cards[0].rank == self.cards[1].rank

    @property
    def ace_place(self) -> AcePlace:
        """The place of its ace, if it has one."""
        if self.is_set:
            return AcePlace.SET
        if self.cards[0].rank == ACE:
            return AcePlace.LOW
        return AcePlace.HIGH if self.cards[-1].rank == ACE else AcePlace.CORNER


class LayOff(NamedTuple):
    """A card that was added to a meld on the table."""

    card: Card
    place: AcePlace | None = None
    """The place of an ace. It is None for other cards, and for an ace that is not yet placed."""

    @property
    def unplaced(self) -> bool:
        return self.card.rank == ACE and self.place is None


class Part(NamedTuple):
    """What one player laid in a hand, and whether they went out or had cards left."""

    player: int
    melds: tuple[Meld, ...] = ()
    lay_offs: tuple[LayOff, ...] = ()
    laid_points: int = 0
    """The points that were laid, where they are given instead of the melds and lay-offs."""
    out: bool = False
    left: Cards = ()
    left_points: int | None = None
    """The points that were left, where they are given instead of the cards."""

    @property
    def cards(self) -> list[Card]:
        melded = (card for meld in self.melds for card in meld.cards)
        return [*melded, *(lay_off.card for lay_off in self.lay_offs), *self.left]

    @property
    def laid_anything(self) -> bool:
        return bool(self.melds or self.lay_offs or self.laid_points)

    @property
    def has_ending(self) -> bool:
        """Whether it says that the player is out, or what they had left."""
        return self.out or bool(self.left) or self.left_points is not None


def rank_after(rank: int, steps: int) -> int:
    """Give the rank this many above this one, or below it, going round the corner."""
    return (rank - 2 + steps) % 13 + 2


@lru_cache(maxsize=4096)
def make_meld(cards: Cards) -> Meld | Flaw:
    """Give the set or run that the cards make in any order, or else why they make none."""
    by_rank = {card.rank: card for card in cards}
    if len(cards) < SHORTEST_MELD:
        return Flaw.TOO_SHORT
    if len(by_rank) == 1:
        return Meld(cards)
    bottoms = [rank for rank in by_rank if rank_after(rank, -1) not in by_rank]
    if len(by_rank) < len(cards) or len(bottoms) > 1:
        return Flaw.NO_SEQUENCE
    if len({card.suit for card in cards if card.suit}) > 1:
        return Flaw.MIXED_SUITS
    bottom = bottoms[0] if bottoms else _bottom_of_whole_suit([card.rank for card in cards])
    return Meld(tuple(by_rank[rank_after(bottom, steps)] for steps in range(len(cards))))


def _bottom_of_whole_suit(ranks: list[int]) -> int:
    """Give the bottom of a run of 13 cards, which the ace's place as typed decides."""
    if ranks[0] == ACE:
        return RANKS[0] if ranks[1] == KING else ACE
    if ranks[-1] == ACE:
        return ACE if ranks[-2] == RANKS[0] else RANKS[0]
    return KING if ranks[0] == RANKS[0] else ranks[0]
