"""Whether the lay-offs of a hand can all have gone somewhere, and where its aces went.

Nobody types which meld a card was laid on, or when, so this searches for an arrangement.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple, TypeVar

from scorekeeper.cards import ACE, KING, RANKS, SUITS, Card, Cards
from scorekeeper.errors import AmbiguousError, IllegalError
from scorekeeper.games.table import Table
from scorekeeper.games.treppenromme.melds import LAID_PLACES, LayOff, Part, Place, step
from scorekeeper.text import listed

_UP, _DOWN = 1, -1
_END_PLACES = {_UP: Place.HIGH, _DOWN: Place.LOW}
_ANYONE = -1
_T = TypeVar("_T")


class _Run(NamedTuple):
    bottom: int
    length: int
    suit: str


class _Loose(NamedTuple):
    """A lay-off that has yet to find its meld."""

    card: Card
    place: Place | None
    player: int


class _Layout(NamedTuple):
    runs: tuple[_Run, ...]
    open_sets: frozenset[int]
    """The ranks of the sets that have room for a fourth card."""
    elsewhere: frozenset[Card]
    """The cards that are in no run."""
    loose: tuple[_Loose, ...]


def check_fit(parts: Sequence[Part], table: Table) -> None:
    layout = _layout(parts)
    if not _fits(layout if _melds_known(parts) else layout._replace(loose=())):
        raise _misfit(parts, table)


def place_aces(parts: Sequence[Part], table: Table) -> list[Part]:
    """Give each bare `+A` its place, provided that the table leaves it one value."""
    ways = product(*map(_placings, parts))
    possible = [way for way in ways if not _melds_known(way) or _fits(_layout(way))]
    if not possible:
        raise _misfit(parts, table)
    for index, part in enumerate(parts):
        chosen = [
            [new.place for old, new in zip(part.lay_offs, way[index].lay_offs, strict=True)
             if old.unplaced and new.place]
            for way in possible
        ]  # fmt: skip
        if len({sum(table.value(place.rule) for place in places) for places in chosen}) > 1:
            places = [place for place in LAID_PLACES if any(place in each for each in chosen)]
            forms = listed((f"+A:{place} ({table.value(place.rule)})" for place in places), "or")
            raise AmbiguousError(f"Say where {table.names[part.player]}'s '+A' went: {forms}.")
    return list(possible[0])


def _placings(part: Part) -> list[Part]:
    choices = [
        [LayOff(each.card, place) for place in LAID_PLACES] if each.unplaced else [each]
        for each in part.lay_offs
    ]
    return [part._replace(lay_offs=lay_offs) for lay_offs in product(*choices)]


def _melds_known(parts: Sequence[Part]) -> bool:
    return not any(part.laid_points for part in parts)


def _misfit(parts: Sequence[Part], table: Table) -> IllegalError:
    layout = _layout(parts)
    if not _suits_suffice(layout.runs, layout.elsewhere):
        return IllegalError("A run needs a card of its suit that appears elsewhere in the hand.")
    stuck = [each for each in layout.loose if not any(_moves(layout, each))]
    # An ace in the wrong place strands the cards beyond it, so it is the likelier fault.
    stuck.sort(key=lambda each: each.place is None)
    words = listed(
        f"'+{table.cards.spell([card])}{f':{place}' if place else ''}'"
        for card, place, _ in stuck[:1] or layout.loose
    )
    if stuck or len(layout.loose) == 1:
        return IllegalError(f"The lay-off {words} fits no meld on the table. Is a meld missing?")
    return IllegalError(f"The lay-offs {words} cannot all fit the melds on the table.")


def _layout(parts: Sequence[Part]) -> _Layout:
    runs: list[_Run] = []
    sets: list[Cards] = []
    loose: list[_Loose] = []
    for part in parts:
        for meld in part.melds:
            if meld.is_set:
                sets.append(meld.cards)
            else:
                suit = max(card.suit for card in meld.cards)
                runs.append(_Run(meld.cards[0].rank, len(meld.cards), suit))
        # Whose card it is matters only round the corner; forgetting it keeps the search small.
        loose += (
            _Loose(card, place, part.player if card.rank in (KING, ACE, 2) else _ANYONE)
            for card, place in part.lay_offs
        )
    return _Layout(
        tuple(sorted(runs)),
        frozenset(cards[0].rank for cards in sets if len(cards) < len(SUITS)),
        frozenset(card for cards in (*sets, *(part.left for part in parts)) for card in cards),
        tuple(loose),
    )


def _fits(start: _Layout) -> bool:
    dead_ends: set[_Layout] = set()

    def search(layout: _Layout) -> bool:
        if not layout.loose:
            return _suits_suffice(layout.runs, layout.elsewhere)
        if layout not in dead_ends and any(map(search, _fewest_moves(layout))):
            return True
        dead_ends.add(layout)
        return False

    return search(start)


def _fewest_moves(layout: _Layout) -> list[_Layout]:
    """Placing the card with the fewest choices first finds a dead end soonest."""
    choices = []
    for lay_off in layout.loose:
        choices.append(list(_moves(layout, lay_off)))
        if len(choices[-1]) <= 1:
            break
    return min(choices, key=len)


def _moves(layout: _Layout, lay_off: _Loose) -> Iterator[_Layout]:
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
        for direction in (_UP, _DOWN):
            for longer, loose in _extensions(run, direction, layout.loose, lay_off):
                runs = tuple(sorted((*_without(layout.runs, run), longer)))
                yield _Layout(runs, layout.open_sets, layout.elsewhere, loose)


def _extensions(
    run: _Run, direction: int, loose: tuple[_Loose, ...], goal: _Loose | None, owner: int = _ANYONE
) -> Iterator[tuple[_Run, tuple[_Loose, ...]]]:
    """Lengthen a run until it has `goal`. After a corner ace, its `owner` must lay the next."""
    if goal is None and owner == _ANYONE:
        yield run, loose
        return
    if run.length == len(RANKS):
        return
    rank = step(run.bottom, run.length if direction == _UP else -1)
    for each in {each for each in loose if each.card.rank == rank}:
        suit = run.suit or each.card.suit
        if (
            each.card.suit in ("", suit)
            and each.place in (None, Place.CORNER, _END_PLACES[direction])
            and owner in (_ANYONE, each.player)
        ):
            yield from _extensions(
                _Run(run.bottom if direction == _UP else rank, run.length + 1, suit),
                direction,
                _without(loose, each),
                None if each == goal else goal,
                each.player if each.place is Place.CORNER else _ANYONE,
            )


def _suits_suffice(runs: Sequence[_Run], taken: frozenset[Card]) -> bool:
    """Whether every run can have a suit of which it alone holds those cards."""
    if not runs:
        return True
    run, *others = sorted(runs, key=lambda run: not run.suit)
    return any(
        taken.isdisjoint(cards) and _suits_suffice(others, taken | cards)
        for cards in _cards_in_each_suit(run)
    )


@cache
def _cards_in_each_suit(run: _Run) -> list[frozenset[Card]]:
    ranks = [step(run.bottom, steps) for steps in range(run.length)]
    return [frozenset(Card(rank, suit) for rank in ranks) for suit in run.suit or SUITS]


def _without(values: tuple[_T, ...], value: _T) -> tuple[_T, ...]:
    index = values.index(value)
    return values[:index] + values[index + 1 :]
