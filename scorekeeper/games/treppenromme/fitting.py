"""Whether the lay-offs of a hand fit its melds, and where that leaves a bare ace."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.messages import listed
from scorekeeper.games.table import Table
from scorekeeper.games.treppenromme.arranging import Layout, Search
from scorekeeper.games.treppenromme.melds import LAID_PLACES, LayOff, Part, Place
from scorekeeper.games.treppenromme.rules import TreppenrommeRules


def check_fit(parts: Sequence[Part], table: Table) -> None:
    if not Search().fits(_to_arrange(parts)):
        raise _misfit(parts, table)


class LooseAce(NamedTuple):
    """A bare `+A` whose value the table does not settle."""

    player: int
    at: int
    """Among the player's lay-offs."""
    places: list[Place]


def place_aces(parts: Sequence[Part], table: Table) -> list[Part]:
    """Give each bare `+A` its place, provided that the table leaves it one value."""
    possible = _ways(parts)
    if not possible:
        raise _misfit(parts, table)
    if ace := _loose_ace(parts, possible, table):
        aces = table.rules_as(TreppenrommeRules).aces
        forms = listed((f"+A:{place} ({aces[place]})" for place in ace.places), "or")
        raise AmbiguousError(
            "Say where {name}'s '+A' went: {forms}.", name=table.names[ace.player], forms=forms
        )
    return list(possible[0])


def loose_ace(parts: Sequence[Part], table: Table) -> LooseAce | None:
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


def _to_arrange(parts: Sequence[Part]) -> Layout:
    """Where someone's melds are only a number, any lay-off may have gone on them."""
    layout = Layout.of(parts)
    return layout._replace(loose=()) if any(part.laid_points for part in parts) else layout


def _placings(part: Part) -> list[Part]:
    choices = [
        [LayOff(each.card, place) for place in LAID_PLACES] if each.unplaced else [each]
        for each in part.lay_offs
    ]
    return [part._replace(lay_offs=lay_offs) for lay_offs in product(*choices)]


def _chosen_places(typed: Part, placed: Part) -> list[Place]:
    pairs = zip(typed.lay_offs, placed.lay_offs, strict=True)
    return [new.place for old, new in pairs if old.unplaced and new.place]


def _misfit(parts: Sequence[Part], table: Table) -> IllegalError:
    layout, search = Layout.of(parts), Search()
    if not layout.suits_suffice:
        return IllegalError("A run needs a card of its suit that appears elsewhere in the hand.")
    stuck = [each for each in layout.loose if not any(search.moves(layout, each))]
    # An ace in the wrong place strands the cards beyond it, so it is the likelier fault.
    stuck.sort(key=lambda each: each.place is None)
    words = listed(
        f"'+{table.cards.spell([card])}{f':{place}' if place else ''}'"
        for card, place, _ in stuck[:1] or layout.loose
    )
    if stuck or len(layout.loose) == 1:
        return IllegalError(
            "The lay-off {words} fits no meld on the table.", "Is a meld missing?", words=words
        )
    return IllegalError("The lay-offs {words} cannot all fit the melds on the table.", words=words)
