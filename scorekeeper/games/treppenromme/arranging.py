"""The search for a way in which some lay-offs can all have gone on the melds of a hand.

Nobody types which meld a card was laid on, or when, or (often) its suit.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Self, TypeVar

from scorekeeper.core.cards import ACE, KING, RANKS, SUITS, Card, Cards
from scorekeeper.core.errors import AmbiguousError
from scorekeeper.games.treppenromme.melds import Part, Place, step

_UP, _DOWN = 1, -1
_END_PLACES = {_UP: Place.HIGH, _DOWN: Place.LOW}
_ANYONE = -1
# Dozens of lay-offs without suits could take minutes. A real hand takes a few hundred steps.
_MOST_STEPS = 100_000
_T = TypeVar("_T")


class _Run(NamedTuple):
    bottom: int
    length: int
    suit: str


class Loose(NamedTuple):
    """A lay-off that has yet to find its meld."""

    card: Card
    place: Place | None
    player: int


class Layout(NamedTuple):
    runs: tuple[_Run, ...]
    open_sets: frozenset[int]
    """The ranks of the sets that have room for a fourth card."""
    elsewhere: frozenset[Card]
    """The cards that are in no run."""
    loose: tuple[Loose, ...]

    @classmethod
    def of(cls, parts: Sequence[Part]) -> Self:
        runs: list[_Run] = []
        sets: list[Cards] = []
        loose: list[Loose] = []
        for part in parts:
            for meld in part.melds:
                if meld.is_set:
                    sets.append(meld.cards)
                else:
                    suit = max([card.suit for card in meld.cards])
                    runs.append(_Run(meld.cards[0].rank, len(meld.cards), suit))
            for card, place in part.lay_offs:
                # Whose card it is matters only round the corner. Forgetting keeps the search small.
                owner = part.player if card.rank in (KING, ACE, 2) else _ANYONE
                loose.append(Loose(card, place, owner))
        return cls(
            tuple(sorted(runs)),
            frozenset([cards[0].rank for cards in sets if len(cards) < len(SUITS)]),
            frozenset().union(*sets, *[part.left for part in parts]),
            tuple(loose),
        )

    @property
    def suits_suffice(self) -> bool:
        """Whether every run can have a suit of which it alone holds those cards."""
        return _can_suit(sorted(self.runs, key=lambda run: not run.suit), self.elsewhere)


class Search:
    def __init__(self) -> None:
        self._steps = 0
        self._dead_ends: set[Layout] = set()

    def fits(self, layout: Layout) -> bool:
        if not layout.loose:
            return layout.suits_suffice
        if layout not in self._dead_ends and any(map(self.fits, self._fewest_moves(layout))):
            return True
        self._dead_ends.add(layout)
        return False

    def moves(self, layout: Layout, lay_off: Loose) -> Iterator[Layout]:
        """Every way to place one lay-off, together with any that it needs to reach its meld."""
        card = lay_off.card
        if card.rank in layout.open_sets and lay_off.place in (None, Place.SET):
            yield layout._replace(
                open_sets=layout.open_sets - {card.rank},
                elsewhere=layout.elsewhere | {card},
                loose=_without(layout.loose, lay_off),
            )
        for run in dict.fromkeys(layout.runs):
            if run.suit and card.suit and run.suit != card.suit:
                continue
            above = (card.rank - run.bottom - run.length) % len(RANKS)
            below = (run.bottom - 1 - card.rank) % len(RANKS)
            for direction, gap in ((_UP, above), (_DOWN, below)):
                if gap >= len(layout.loose):
                    continue  # There are too few other lay-offs to bridge it.
                for longer, loose in self._extensions(run, direction, layout.loose, lay_off):
                    runs = tuple(sorted((*_without(layout.runs, run), longer)))
                    yield Layout(runs, layout.open_sets, layout.elsewhere, loose)

    def _fewest_moves(self, layout: Layout) -> list[Layout]:
        """Placing the card with the fewest choices first finds a dead end soonest."""
        choices = []
        for lay_off in dict.fromkeys(layout.loose):
            choices.append(list(self.moves(layout, lay_off)))
            if len(choices[-1]) <= 1:
                break
        return min(choices, key=len)

    def _extensions(
        self,
        run: _Run,
        direction: int,
        loose: tuple[Loose, ...],
        goal: Loose | None,
        owner: int = _ANYONE,
    ) -> Iterator[tuple[_Run, tuple[Loose, ...]]]:
        """Lengthen a run until it has `goal`. After a corner ace, its `owner` lays the next."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise AmbiguousError(
                "There are too many lay-offs to work out where they went.",
                "Give what one player laid as a number, such as Ann=57, and each ace's place.",
            )
        if goal is None and owner == _ANYONE:
            yield run, loose
            return
        if run.length == len(RANKS):
            return
        rank = step(run.bottom, run.length if direction == _UP else -1)
        for each in dict.fromkeys([each for each in loose if each.card.rank == rank]):
            suit = run.suit or each.card.suit
            if (
                each.card.suit in ("", suit)
                and each.place in (None, Place.CORNER, _END_PLACES[direction])
                and owner in (_ANYONE, each.player)
            ):
                yield from self._extensions(
                    _Run(run.bottom if direction == _UP else rank, run.length + 1, suit),
                    direction,
                    _without(loose, each),
                    None if each == goal else goal,
                    each.player if each.place is Place.CORNER else _ANYONE,
                )


def _can_suit(runs: Sequence[_Run], taken: frozenset[Card]) -> bool:
    return not runs or any(
        taken.isdisjoint(cards) and _can_suit(runs[1:], taken | cards)
        for cards in _cards_in_each_suit(runs[0])
    )


@cache
def _cards_in_each_suit(run: _Run) -> list[frozenset[Card]]:
    ranks = [step(run.bottom, steps) for steps in range(run.length)]
    return [frozenset(Card(rank, suit) for rank in ranks) for suit in run.suit or SUITS]


def _without(values: tuple[_T, ...], value: _T) -> tuple[_T, ...]:
    index = values.index(value)
    return values[:index] + values[index + 1 :]
