"""Says who would sit with whom in a draw, and how often they have met before."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from scorekeeper.partie.standings import Standings

SideSeats = list[list[int]]
"""The seats of each side at one table, counted from 0."""


class Neighbours(NamedTuple):
    """The other seats at a seat's table, counted through the whole room."""

    partners: list[int]
    opponents: list[int]


class TimesMet(NamedTuple):
    """How often each two players have been partners, and opponents."""

    partners: Counter[tuple[str, str]]
    opponents: Counter[tuple[str, str]]


def sides_of(now: Standings) -> list[tuple[str, ...]]:
    """Give everyone who has sat on each side of a partie."""
    return [(*side.players, *side.former) for side in now.sides]


def meetings(players: Sequence[str], earlier: Sequence[Standings]) -> TimesMet:
    """Count how often these players have met in the earlier parties."""
    met, here = TimesMet(Counter(), Counter()), set(players)
    for everyone in map(sides_of, earlier):
        sides = [here.intersection(side) for side in everyone]
        met.partners.update(pair for side in sides for pair in permutations(side, 2))
        met.opponents.update(
            (a, b) for us, them in permutations(sides, 2) for a in us for b in them
        )
    return met


def neighbours(layouts: Sequence[SideSeats]) -> dict[int, Neighbours]:
    """Give each seat in a room with these tables its neighbours."""
    found: dict[int, Neighbours] = {}
    for layout in layouts:
        sides = [[len(found) + seat for seat in side] for side in layout]
        for side in sides:
            against = [seat for other in sides if other is not side for seat in other]
            found |= {s: Neighbours([each for each in side if each != s], against) for s in side}
    return found
