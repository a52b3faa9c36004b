"""Works out how likely each meld is, and deals made-up hands for the chances."""

from collections import Counter
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import comb, prod
from random import Random
from typing import NamedTuple

from scorekeeper.core.cards import JACK, QUEEN, SUITS, Card
from scorekeeper.engine.simulation import HandPool
from scorekeeper.games.romestecq.melds import (
    HAND_SIZE,
    PACK,
    Meld,
    MeldKind,
    melds_in,
)
from scorekeeper.games.romestecq.rules import RomestecqRules

_CARDS = [Card(rank, suit) for rank in PACK for suit in SUITS]
_HANDS = comb(len(_CARDS), HAND_SIZE)
_DEALS = 3000


class Odds(NamedTuple):
    """The mean and variance of one player's meld points in one hand. A virlique has no points."""

    mean: float
    variance: float


@cache
def odds(rules: RomestecqRules) -> Odds:
    """Work out the exact odds under these house rules."""
    ways = [
        (sum(rules.points.get(meld.rule, 0) for meld in melds), n)
        for melds, n in _holdings().items()
    ]
    mean = sum(points * n for points, n in ways) / _HANDS
    return Odds(mean, sum((points - mean) ** 2 * n for points, n in ways) / _HANDS)


def deal(rules: RomestecqRules, players: int, rng: Random) -> HandPool:
    """Deal some hands. Their melds come in any order, and the last trick goes to either side."""
    hands = []
    for _ in range(_DEALS):
        cards = rng.sample(_CARDS, HAND_SIZE * players)
        items = [
            (seat % 2, rules.points.get(meld.rule, 0))
            for seat in range(players)
            for meld in melds_in(cards[seat::players])
        ]
        rng.shuffle(items)
        items += [(0, 0)] * (2 * players - len(items)) + [(rng.randrange(2), rules.stecq)]
        sums = [accumulate([points * (side == own) for side, points in items]) for own in (0, 1)]
        hands.append(list(zip(*sums, strict=True)))
    virliques = sum(
        n for melds, n in _holdings().items() if melds and melds[0].kind is MeldKind.VIRLIQUE
    )
    return HandPool(hands, 1 - (1 - virliques / _HANDS) ** players)


@cache
def _holdings() -> Counter[tuple[Meld, ...]]:
    """Count in how many of all the hands of five cards each set of melds is held."""
    found: Counter[tuple[Meld, ...]] = Counter()
    for ranks in combinations_with_replacement(PACK, HAND_SIZE):
        counts = Counter(ranks)
        if ways := prod(comb(len(SUITS), count) for count in counts.values()):
            # One in six pairs of jacks has the suits of the queens.
            villages = ways // comb(len(SUITS), 2) if counts[QUEEN] == counts[JACK] == 2 else 0
            found[Meld(MeldKind.VILLAGE),] += villages
            found[melds_in([Card(rank) for rank in ranks])] += ways - villages
    return found
