"""Defines Romestecq's melds, and finds those that some cards hold."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from scorekeeper.core.cards import ACE, JACK, KING, QUEEN, RANK_NAMES, TEN, Card, Cards
from scorekeeper.core.messages import tr

HAND_SIZE = 5
PACK = range(6, ACE + 1)
NINGRE_RANKS = frozenset({ACE, KING, TEN})
STECQ = "stecq"
HIGH_TRICHE = "high-triche"


class MeldKind(StrEnum):
    VIRLIQUE = "virlique"
    DOUBLE_NINGRE = "double-ningre"
    TRICHE = "triche"
    VILLAGE = "village"
    DOUBLE_ROME = "double-rome"
    ROME = "rome"


SIZES = {
    MeldKind.VIRLIQUE: 4,
    MeldKind.DOUBLE_NINGRE: 4,
    MeldKind.TRICHE: 3,
    MeldKind.VILLAGE: 4,
    MeldKind.DOUBLE_ROME: 2,
    MeldKind.ROME: 2,
}
NEED_A_RANK = (MeldKind.TRICHE, MeldKind.VIRLIQUE)
"""The melds whose rank matters, and so must be said."""


class Meld(NamedTuple):
    """A meld of some kind, such as a triche of kings."""

    kind: MeldKind
    rank: int | None = None
    """Its rank, or None for a meld of two ranks, or a pair whose rank was not given."""

    @property
    def rule(self) -> str:
        """The key of the house rule that gives its points."""
        high = self.kind is MeldKind.TRICHE and self.rank in (ACE, KING)
        return HIGH_TRICHE if high else str(self.kind)

    @property
    def name(self) -> str:
        """The meld's name, which is the same in every language."""
        return self.kind.replace("-", " ")

    def __str__(self) -> str:
        name = self.name
        return (
            name
            if self.rank is None
            else tr("{meld} of {ranks}", meld=name, ranks=RANK_NAMES[self.rank])
        )


QUEENS_AND_JACKS = (Meld(MeldKind.ROME, QUEEN), Meld(MeldKind.ROME, JACK))
"""The two romes that are a village instead if their suits match."""


class Announcement(NamedTuple):
    """What one player announced at once: a meld by its name, or all the melds in some cards."""

    player: int
    melds: tuple[Meld, ...]
    cards: Cards = ()
    """The cards, which are missing only where a meld was named without its ranks."""

    @property
    def size(self) -> int:
        """The number of cards that it takes."""
        return len(self.cards) or SIZES[self.melds[0].kind]


def melds_in(cards: Sequence[Card]) -> tuple[Meld, ...]:
    """Find the melds in up to five cards, the best first. A card serves in one meld only."""
    melds = _melds_of_ranks(tuple(sorted([card.rank for card in cards])))
    return (Meld(MeldKind.VILLAGE),) if melds == QUEENS_AND_JACKS and _married(cards) else melds


@cache
def _melds_of_ranks(ranks: tuple[int, ...]) -> tuple[Meld, ...]:
    counts = Counter(ranks)
    if sum(counts[rank] == 2 for rank in NINGRE_RANKS) == 2:
        return (Meld(MeldKind.DOUBLE_NINGRE),)
    groups = sorted(((count, rank) for rank, count in counts.items() if count > 1), reverse=True)
    return tuple(Meld(kind_of(count, rank), rank) for count, rank in groups)


def kind_of(count: int, rank: int) -> MeldKind:
    """Give the kind of meld that this many cards of one rank make."""
    if count == 2:
        return MeldKind.DOUBLE_ROME if rank >= KING else MeldKind.ROME
    return MeldKind.TRICHE if count == 3 else MeldKind.VIRLIQUE


def court_suits(cards: Sequence[Card]) -> list[str]:
    """Give the suits that were typed for the queens and jacks."""
    return [card.suit for card in cards if card.rank in (QUEEN, JACK) and card.suit]


def _married(cards: Sequence[Card]) -> bool:
    suits = court_suits(cards)
    return len(suits) == 4 and len(set(suits)) == 2
