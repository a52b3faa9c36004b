"""Plays made-up hands, for the chances of a table that has too few real ones.

docs/review.md says how its players play.
"""

from collections.abc import Iterable
from functools import cache
from random import Random

from scorekeeper.core.cards import ACE, RANKS, SUITS, TEN
from scorekeeper.engine.simulation import HandPool
from scorekeeper.games.treppenromme.melds import AcePlace, rank_after
from scorekeeper.games.treppenromme.rules import TreppenrommeRules

_HANDS = 500
_DEALT, _DEEPEST, _MOST_TURNS = 7, 4, 200
_PACK = [(rank, suit) for rank in RANKS for suit in SUITS]
_ACE_IN_A_RUN = AcePlace.LOW, AcePlace.CORNER, AcePlace.HIGH

_Card = tuple[int, str]


def deal(rules: TreppenrommeRules, players: int, rng: Random) -> HandPool:
    """Play some hands for a table of this size."""
    return HandPool([[_Hand(rules, players, rng).play()] for _ in range(_HANDS)])


class _Hand:
    def __init__(self, rules: TreppenrommeRules, players: int, rng: Random) -> None:
        self._rules, self._rng = rules, rng
        self._stock = rng.sample(_PACK, len(_PACK))
        self._held = [[self._stock.pop() for _ in range(_DEALT)] for _ in range(players)]
        self._stairs = [self._stock.pop()]
        self._laid: list[int | None] = [None] * players
        self._fits: dict[_Card, AcePlace] = {}
        """The cards that could be laid off, each with the place that an ace would have there."""

    def play(self) -> list[int]:
        for turn in range(_MOST_TURNS):
            seat = turn % len(self._held)
            if not self._draw(held := self._held[seat]):
                break
            self._lay(seat, held)
            if held:
                self._stairs.append(held.pop(self._rng.randrange(len(held))))
            if not held:
                return self._points(out=seat)
        return self._points(out=None)

    def _draw(self, held: list[_Card]) -> bool:
        for depth, card in enumerate(self._stairs[: -_DEEPEST - 1 : -1], 1):
            if _meld(card, {card, *held}):
                held += self._stairs[-depth:]
                del self._stairs[-depth:]
                return True
        held += self._stock[-1:]
        return bool(self._stock and self._stock.pop())

    def _lay(self, seat: int, held: list[_Card]) -> None:
        cards = set(held)
        for card in [*held]:
            if card in cards and (meld := _meld(card, cards)):
                cards -= set(meld)
                if meld[0][0] == meld[1][0]:
                    self._fits |= {(card[0], suit): AcePlace.SET for suit in SUITS}
                    self._score(seat, meld, AcePlace.SET)
                else:
                    self._fits |= {
                        _next(meld[0], -1): AcePlace.LOW,
                        _next(meld[-1], 1): AcePlace.HIGH,
                    }
                    aces = (
                        at for at, each in zip(_ACE_IN_A_RUN, meld, strict=True) if each[0] == ACE
                    )
                    self._score(seat, meld, next(aces, AcePlace.LOW))
        while fitting := [card for card in held if card in cards and card in self._fits]:
            cards.remove(card := fitting[0])
            if (place := self._fits[card]) is not AcePlace.SET:
                self._fits[_next(card, 1 if place is AcePlace.HIGH else -1)] = place
            self._score(seat, [card], place)
        held[:] = [card for card in held if card in cards]

    def _score(self, seat: int, cards: Iterable[_Card], place: AcePlace) -> None:
        self._laid[seat] = (self._laid[seat] or 0) + self._worth(cards, place)

    def _worth(self, cards: Iterable[_Card], place: AcePlace) -> int:
        return sum(self._rules.aces[place] if rank == ACE else min(rank, TEN) for rank, _ in cards)

    def _points(self, out: int | None) -> list[int]:
        points = [laid or 0 for laid in self._laid]
        if out is not None:
            points[out] += sum(
                self._worth(held, AcePlace.LEFT) * (self._rules.unmelded if laid is None else 1)
                for held, laid in zip(self._held, self._laid, strict=True)
            )
        return points


def _meld(card: _Card, cards: set[_Card]) -> tuple[_Card, ...] | None:
    for meld in _melds_with(card):
        if cards.issuperset(meld):
            return meld
    return None


@cache
def _melds_with(card: _Card) -> list[tuple[_Card, ...]]:
    """Give the melds of three cards that have this card. A fourth would be laid off."""
    rank, own = card
    sets = [
        tuple((rank, suit) for suit in SUITS if suit != other) for other in SUITS if other != own
    ]
    return sets + [tuple(_next(card, first + n) for n in range(3)) for first in (0, -1, -2)]


def _next(card: _Card, steps: int) -> _Card:
    return rank_after(card[0], steps), card[1]
