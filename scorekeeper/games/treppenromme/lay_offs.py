"""Checks that the lay-offs of a hand fit its melds, and finds where its aces went.

Nobody types which meld a card was laid on, or when, or often its suit. So it searches for a way.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple, Self, TypeVar

from scorekeeper.core.cards import ACE, KING, RANKS, SUITS, Card, Cards
from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.messages import listed
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.melds import LAID_PLACES, AcePlace, LayOff, Part, rank_after
from scorekeeper.games.treppenromme.rules import TreppenrommeRules

_UP, _DOWN = 1, -1
_END_PLACES = {_UP: AcePlace.HIGH, _DOWN: AcePlace.LOW}
_ANYONE = -1
# Dozens of lay-offs without suits could take minutes. A real hand takes a few hundred steps.
_MOST_STEPS = 100_000
_T = TypeVar("_T")


class _Run(NamedTuple):
    bottom: int
    length: int
    suit: str


class LooseCard(NamedTuple):
    """A lay-off that the search has not yet put on a meld."""

    card: Card
    place: AcePlace | None
    player: int


class Arrangement(NamedTuple):
    """A state of the search: the melds as they have grown, and the lay-offs that are left."""

    runs: tuple[_Run, ...]
    open_sets: frozenset[int]
    """The ranks of the sets that have room for a fourth card."""
    elsewhere: frozenset[Card]
    """The cards that are in no run."""
    loose: tuple[LooseCard, ...]

    @classmethod
    def of(cls, parts: Sequence[Part]) -> Self:
        runs: list[_Run] = []
        sets: list[Cards] = []
        loose: list[LooseCard] = []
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
                loose.append(LooseCard(card, place, owner))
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
    """A search for a way to put every lay-off on a meld. It gives up after very many steps."""

    def __init__(self) -> None:
        self._steps = 0
        self._dead_ends: set[Arrangement] = set()

    def fits(self, arrangement: Arrangement) -> bool:
        """Tell whether all the loose cards can be placed."""
        if not arrangement.loose:
            return arrangement.suits_suffice
        if arrangement not in self._dead_ends and any(
            map(self.fits, self._fewest_moves(arrangement))
        ):
            return True
        self._dead_ends.add(arrangement)
        return False

    def moves(self, arrangement: Arrangement, lay_off: LooseCard) -> Iterator[Arrangement]:
        """Give every way to place one lay-off, with any others that it needs to reach its meld."""
        card = lay_off.card
        if card.rank in arrangement.open_sets and lay_off.place in (None, AcePlace.SET):
            yield arrangement._replace(
                open_sets=arrangement.open_sets - {card.rank},
                elsewhere=arrangement.elsewhere | {card},
                loose=_without(arrangement.loose, lay_off),
            )
        for run in dict.fromkeys(arrangement.runs):
            if run.suit and card.suit and run.suit != card.suit:
                continue
            above = (card.rank - run.bottom - run.length) % len(RANKS)
            below = (run.bottom - 1 - card.rank) % len(RANKS)
            for direction, gap in ((_UP, above), (_DOWN, below)):
                if gap >= len(arrangement.loose):
                    continue  # There are too few other lay-offs to bridge it.
                for longer, loose in self._extensions(run, direction, arrangement.loose, lay_off):
                    runs = tuple(sorted((*_without(arrangement.runs, run), longer)))
                    yield Arrangement(runs, arrangement.open_sets, arrangement.elsewhere, loose)

    def _fewest_moves(self, arrangement: Arrangement) -> list[Arrangement]:
        """Give the moves of the card that has the fewest, which finds a dead end soonest."""
        choices = []
        for lay_off in dict.fromkeys(arrangement.loose):
            choices.append(list(self.moves(arrangement, lay_off)))
            if len(choices[-1]) <= 1:
                break
        return min(choices, key=len)

    def _extensions(
        self,
        run: _Run,
        direction: int,
        loose: tuple[LooseCard, ...],
        goal: LooseCard | None,
        owner: int = _ANYONE,
    ) -> Iterator[tuple[_Run, tuple[LooseCard, ...]]]:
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
        rank = rank_after(run.bottom, run.length if direction == _UP else -1)
        for each in dict.fromkeys([each for each in loose if each.card.rank == rank]):
            suit = run.suit or each.card.suit
            if (
                each.card.suit in ("", suit)
                and each.place in (None, AcePlace.CORNER, _END_PLACES[direction])
                and owner in (_ANYONE, each.player)
            ):
                yield from self._extensions(
                    _Run(run.bottom if direction == _UP else rank, run.length + 1, suit),
                    direction,
                    _without(loose, each),
                    None if each == goal else goal,
                    each.player if each.place is AcePlace.CORNER else _ANYONE,
                )


def _can_suit(runs: Sequence[_Run], taken: frozenset[Card]) -> bool:
    return not runs or any(
        taken.isdisjoint(cards) and _can_suit(runs[1:], taken | cards)
        for cards in _cards_in_each_suit(runs[0])
    )


@cache
def _cards_in_each_suit(run: _Run) -> list[frozenset[Card]]:
    ranks = [rank_after(run.bottom, steps) for steps in range(run.length)]
    return [frozenset(Card(rank, suit) for rank in ranks) for suit in run.suit or SUITS]


def _without(values: tuple[_T, ...], value: _T) -> tuple[_T, ...]:
    index = values.index(value)
    return values[:index] + values[index + 1 :]


def check_fit(parts: Sequence[Part], table: Table) -> None:
    """Refuse a hand whose lay-offs cannot all have gone on its melds."""
    if not Search().fits(_to_arrange(parts)):
        raise _misfit(parts, table)


class LooseAce(NamedTuple):
    """An ace that was laid off as a bare `+A`, and whose value the melds do not settle."""

    player: int
    at: int
    """Its index among the player's lay-offs."""
    places: list[AcePlace]


def place_aces(parts: Sequence[Part], table: Table) -> list[Part]:
    """Give each bare `+A` its place, provided that the table leaves it one value."""
    possible = _ways(parts)
    if not possible:
        raise _misfit(parts, table)
    if ace := _loose_ace(parts, possible, table):
        raise where_the_ace_went(ace, table)
    return list(possible[0])


def where_the_ace_went(ace: LooseAce, table: Table) -> AmbiguousError:
    """Make the refusal of a bare `+A` that could have several values."""
    aces = table.rules_as(TreppenrommeRules).aces
    return AmbiguousError(
        "Where did {name}'s ace go?",
        "Write {forms:or}.",
        name=table.names[ace.player],
        forms=[f"+A:{place} ({aces[place]})" for place in ace.places],
    )


def loose_ace(parts: Sequence[Part], table: Table) -> LooseAce | None:
    """Find an ace whose place must be asked for."""
    bare = any(lay_off.unplaced for part in parts for lay_off in part.lay_offs)
    return _loose_ace(parts, _ways(parts), table) if bare else None


def _ways(parts: Sequence[Part]) -> list[tuple[Part, ...]]:
    search = Search()
    return [way for way in product(*map(_placings, parts)) if search.fits(_to_arrange(way))]


def _loose_ace(
    parts: Sequence[Part], ways: Sequence[Sequence[Part]], table: Table
) -> LooseAce | None:
    aces = table.rules_as(TreppenrommeRules).aces
    for at, part in enumerate(parts):
        chosen = [_chosen_places(part, way[at]) for way in ways]
        if len({sum(aces[place] for place in places) for places in chosen}) > 1:
            first = next(index for index, each in enumerate(part.lay_offs) if each.unplaced)
            places = [place for place in LAID_PLACES if any(place in each for each in chosen)]
            return LooseAce(part.player, first, places)
    return None


def _to_arrange(parts: Sequence[Part]) -> Arrangement:
    """Begin the search. If someone's melds are only a number, any lay-off may be on them."""
    arrangement = Arrangement.of(parts)
    return (
        arrangement._replace(loose=()) if any(part.laid_points for part in parts) else arrangement
    )


def _placings(part: Part) -> list[Part]:
    choices = [
        [LayOff(each.card, place) for place in LAID_PLACES] if each.unplaced else [each]
        for each in part.lay_offs
    ]
    return [part._replace(lay_offs=lay_offs) for lay_offs in product(*choices)]


def _chosen_places(typed: Part, placed: Part) -> list[AcePlace]:
    pairs = zip(typed.lay_offs, placed.lay_offs, strict=True)
    return [new.place for old, new in pairs if old.unplaced and new.place]


def _misfit(parts: Sequence[Part], table: Table) -> IllegalError:
    arrangement, search = Arrangement.of(parts), Search()
    if not arrangement.suits_suffice:
        return IllegalError("A run needs a card of its suit that appears elsewhere in the hand.")
    stuck = [each for each in arrangement.loose if not any(search.moves(arrangement, each))]
    # An ace in the wrong place strands the cards beyond it, so it is the likelier fault.
    stuck.sort(key=lambda each: each.place is None)
    words = listed(
        f"'+{table.cards.spell([card])}{f':{place}' if place else ''}'"
        for card, place, _ in stuck[:1] or arrangement.loose
    )
    if stuck or len(arrangement.loose) == 1:
        return IllegalError(
            "The lay-off {words} fits no meld on the table.", "Is a meld missing?", words=words
        )
    return IllegalError("The lay-offs {words} cannot all fit the melds on the table.", words=words)
