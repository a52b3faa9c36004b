"""This module draws a round of tables, so that people meet those whom they have not met today."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise, permutations
from random import Random
from typing import NamedTuple

from scorekeeper.core.errors import IllegalError
from scorekeeper.engine.rules import Rules
from scorekeeper.partie.standings import Standings

_USUAL_TABLE, _LARGEST_TABLE = 4, 12
_PARTNER_AGAIN = 1000
"""The cost of having a partner again, which is worse than any number of opponents."""
_SWAPS, _SWAPS_AT_A_TABLE = 20_000, 60

_Sides = list[list[int]]
"""The seats of each side at one table, counted from 0."""


class EarlierRounds(NamedTuple):
    """What has happened at a night before this draw."""

    parties: Sequence[Standings]
    sat_out: Counter[str]
    first_deals: Counter[str]


class DrawnTables(NamedTuple):
    """The result of a draw."""

    tables: list[list[str]]
    """The names at each table, in order of play."""
    sitting_out: list[str]


def draw(
    rules: Rules,
    players: Sequence[str],
    size: int | None,
    so_far: EarlierRounds,
    rng: Random,
    ranks: Mapping[str, int] | None = None,
) -> DrawnTables:
    """Seat the players at tables as near to `size` as the game allows.

    With `ranks`, the tables are filled in that order, and players who have no rank come last.
    """
    layouts, earlier = _layouts(rules), so_far.parties
    sat = Counter(name for now in earlier for side in _everyone(now) for name in side)
    # A game that a set number play needs that many at a table, if so many have come.
    fewest = 0 if size else min(rules.playing or 0, rules.usual_table or 0, len(players))
    allowed = [each for each in layouts if each >= min(fewest, _LARGEST_TABLE)]
    sizes = _table_sizes(len(players), size or rules.usual_table or _USUAL_TABLE, allowed)
    if not sizes:
        raise IllegalError(
            "A table needs at least {least} players, not {count}.",
            least=min(layouts),
            count=len(players),
        )
    rested_first = rng.sample(players, len(players))
    rested_first.sort(key=lambda name: (-so_far.sat_out[name], sat[name]))
    seated = rng.sample(rested_first[: sum(sizes)], sum(sizes))
    if ranks is None:
        _mix(seated, [layouts[each] for each in sizes], earlier, rng, _SWAPS)
    else:
        seated.sort(key=lambda name: (name not in ranks, ranks.get(name)))
    tables = [seated[start:end] for start, end in pairwise([0, *accumulate(sizes)])]
    for table in tables:
        if ranks is not None:
            rng.shuffle(table)
            _mix(table, [layouts[len(table)]], earlier, rng, _SWAPS_AT_A_TABLE)
        # The first seat deals, and turning the table round keeps its partnerships.
        dealer = table.index(min(table, key=so_far.first_deals.__getitem__))
        table[:] = table[dealer:] + table[:dealer]
    return DrawnTables(tables, sorted(rested_first[len(seated) :]))


def _everyone(now: Standings) -> list[tuple[str, ...]]:
    return [(*side.players, *side.former) for side in now.sides]


def _layouts(rules: Rules) -> dict[int, _Sides]:
    """Give the sides of each size of table that the game allows."""
    layouts = {}
    for size in [2 * rules.partners] if rules.partners > 1 else range(2, _LARGEST_TABLE + 1):
        with suppress(IllegalError):
            sides = rules.make_sides([[str(seat)] for seat in range(size)])
            layouts[size] = [list(map(int, side)) for side in sides]
    return layouts


def _table_sizes(players: int, wanted: int, allowed: Sequence[int]) -> list[int]:
    """Seat as many as can be, at tables as near the wanted size as can be, and then at few."""
    best: dict[int, tuple[int, int, list[int]]] = {0: (0, 0, [])}
    for count in range(1, players + 1):
        options = [
            (off + (size - wanted) ** 2, tables + 1, [*sizes, size])
            for size in allowed
            if count - size in best
            for off, tables, sizes in [best[count - size]]
        ]
        if options:
            best[count] = min(options)
    return best[max(best)][2]


def _mix(
    seated: list[str],
    layouts: Sequence[_Sides],
    earlier: Sequence[Standings],
    rng: Random,
    swaps: int,
) -> None:
    """Swap seats at random, keeping every swap that makes no more repeats."""
    partners: Counter[tuple[str, str]] = Counter()
    opponents: Counter[tuple[str, str]] = Counter()
    here = set(seated)
    for everyone in map(_everyone, earlier):
        sides = [here.intersection(side) for side in everyone]
        partners.update(pair for side in sides for pair in permutations(side, 2))
        opponents.update((a, b) for us, them in permutations(sides, 2) for a in us for b in them)
    company = _company(layouts)

    def repeats(seat: int) -> int:
        name, (beside, against) = seated[seat], company[seat]
        return _PARTNER_AGAIN * sum(partners[name, seated[other]] for other in beside) + sum(
            opponents[name, seated[other]] for other in against
        )

    for _ in range(swaps if earlier else 0):
        one, other = rng.randrange(len(seated)), rng.randrange(len(seated))
        before = repeats(one) + repeats(other)
        seated[one], seated[other] = seated[other], seated[one]
        if repeats(one) + repeats(other) > before:
            seated[one], seated[other] = seated[other], seated[one]


def _company(layouts: Sequence[_Sides]) -> dict[int, tuple[list[int], list[int]]]:
    """Give each seat in the room the seats of its partners, and those of its opponents."""
    company: dict[int, tuple[list[int], list[int]]] = {}
    for layout in layouts:
        sides = [[len(company) + seat for seat in side] for side in layout]
        for side in sides:
            against = [seat for other in sides if other is not side for seat in other]
            company |= {seat: ([each for each in side if each != seat], against) for seat in side}
    return company
