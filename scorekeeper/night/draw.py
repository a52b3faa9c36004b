"""Draws a round of tables, so that people meet those whom they have not met today."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from scorekeeper.core.errors import IllegalError
from scorekeeper.engine.game import Game
from scorekeeper.night.seats import SideSeats, meetings, neighbours, sides_of
from scorekeeper.night.swiss import swiss_order
from scorekeeper.partie.standings import Standings

_USUAL_TABLE, _LARGEST_TABLE = 4, 12
_PARTNER_AGAIN = 1000
"""The cost of having a partner again, which is worse than any number of opponents."""
_SWAPS, _SWAPS_AT_A_TABLE = 20_000, 60


class DrawOrder(StrEnum):
    """The ways in which a draw can decide who sits where."""

    MIXED = "mixed"
    STANDINGS = "standings"
    SWISS = "swiss"
    AS_GIVEN = "as-given"


class EarlierRounds(NamedTuple):
    """What has happened at a night before this draw."""

    parties: Sequence[Standings]
    sat_out: Counter[str]
    first_deals: Counter[str]


class DrawnTables(NamedTuple):
    """The result of a draw."""

    tables: list[list[str]]
    """The names at each table, in order of play. A pair is one name, such as `Ann+Cat`."""
    sitting_out: list[str]


class Drawer(NamedTuple):
    """Draws one round, in one order and after some earlier rounds."""

    game: Game
    order: DrawOrder
    size: int | None
    """The number of players that a table should have, if that is not the game's usual one."""
    so_far: EarlierRounds
    ranks: Mapping[str, int]
    rng: Random

    def of_players(self, players: Sequence[str]) -> DrawnTables:
        """Seat single players, at tables as near to the size as the game allows."""
        layouts, usual, playing = (
            _layouts(self.game),
            self.game.plan.usual_size,
            self.game.rules.playing,
        )
        # A game that a set number play needs that many at a table, if so many have come.
        fewest = 0 if self.size or usual else min(playing or 0, len(players))
        allowed = [each for each in layouts if each >= min(fewest, _LARGEST_TABLE)]
        sizes = _table_sizes(len(players), self.size or usual or playing or _USUAL_TABLE, allowed)
        if not sizes:
            raise IllegalError(
                "A table needs at least {least} players, not {count}.",
                least=min(layouts),
                count=len(players),
            )
        return self._seat(players, [layouts[each] for each in sizes])

    def of_pairs(self, pairs: Sequence[Sequence[str]]) -> DrawnTables:
        """Seat pairs that stay together, two at a table unless the size and the game allow more."""
        if len(pairs) < 2:
            raise IllegalError(
                "A table needs two pairs, and there is only {pair}.", pair="+".join(pairs[0])
            )
        self.game.seat([list(pair) for pair in pairs[:2]])
        most = max((self.size or 0) // len(pairs[0]), 2)
        allowed = [count for count in _counts_of_pairs(self.game, pairs[0]) if count <= most]
        sizes = _table_sizes(len(pairs), allowed[-1], allowed)
        # Each pair is drawn as one of its players: the one who would deal.
        deals, is_given = self.so_far.first_deals, self.order is DrawOrder.AS_GIVEN
        ordered = [pair if is_given else sorted(pair, key=deals.__getitem__) for pair in pairs]
        by_first = {pair[0]: pair for pair in ordered}
        tables, out = self._seat(list(by_first), [[[seat] for seat in range(n)] for n in sizes])
        return DrawnTables(
            [["+".join(by_first[name]) for name in table] for table in tables],
            sorted(name for first in out for name in by_first[first]),
        )

    def _seat(self, players: Sequence[str], layouts: Sequence[SideSeats]) -> DrawnTables:
        sizes = [sum(map(len, layout)) for layout in layouts]
        in_order = self._first_to_play(players)
        seated = self._arranged(in_order[: sum(sizes)], layouts)
        tables = [seated[start:end] for start, end in pairwise([0, *accumulate(sizes)])]
        if self.order is DrawOrder.SWISS:
            tables.sort(key=lambda table: min(map(self._rank, table)))
        for table, layout in zip(tables, layouts, strict=True):
            if self.order is DrawOrder.STANDINGS:
                self.rng.shuffle(table)
                _mix(table, [layout], self.so_far.parties, self.rng, _SWAPS_AT_A_TABLE)
            if self.order is not DrawOrder.AS_GIVEN:
                # The first seat deals, and turning the table round keeps its partnerships.
                dealer = table.index(min(table, key=self.so_far.first_deals.__getitem__))
                table[:] = table[dealer:] + table[:dealer]
        return DrawnTables(tables, sorted(in_order[len(seated) :]))

    def _first_to_play(self, players: Sequence[str]) -> list[str]:
        """Put the players in the order of their claim to a seat. The last may have to sit out."""
        if self.order is DrawOrder.AS_GIVEN:
            return list(players)
        shuffled, sat_out = self.rng.sample(players, len(players)), self.so_far.sat_out
        if self.order is DrawOrder.SWISS:
            return sorted(shuffled, key=lambda name: (-sat_out[name], self._rank(name)))
        sat = Counter(
            name for now in self.so_far.parties for side in sides_of(now) for name in side
        )
        return sorted(shuffled, key=lambda name: (-sat_out[name], sat[name]))

    def _arranged(self, players: list[str], layouts: Sequence[SideSeats]) -> list[str]:
        """Put those who play in the order of the room's seats."""
        if self.order is DrawOrder.AS_GIVEN:
            return players
        seated, earlier = self.rng.sample(players, len(players)), self.so_far.parties
        if self.order is DrawOrder.MIXED:
            _mix(seated, layouts, earlier, self.rng, _SWAPS)
            return seated
        seated.sort(key=self._rank)
        if self.order is DrawOrder.SWISS:
            return swiss_order(seated, layouts, meetings(seated, earlier), self.rng)
        return seated

    def _rank(self, name: str) -> float:
        """Give a player's rank. Someone who has none comes last."""
        return self.ranks.get(name, math.inf)


def check_size(game: Game, size: int, pairs: Sequence[Sequence[str]]) -> None:
    """Refuse a size of table that is more than a draw of the game can seat."""
    sizes = [*_layouts(game)]
    for pair in pairs[:1]:
        sizes += (count * len(pair) for count in _counts_of_pairs(game, pair))
    if size > max(sizes):
        raise IllegalError(
            "A table of this game is drawn for at most {most} players, so --size cannot be more.",
            most=max(sizes),
        )


def _counts_of_pairs(game: Game, pair: Sequence[str]) -> Iterator[int]:
    """Give each number of such pairs that a table can have."""
    for count in range(2, _LARGEST_TABLE + 1):
        with suppress(IllegalError):
            game.seat([list(pair)] * count)
            yield count


def _layouts(game: Game) -> dict[int, SideSeats]:
    """Give the sides of each size of table that the game allows."""
    layouts = {}
    for size in (
        [2 * game.plan.partners] if game.plan.partners > 1 else range(2, _LARGEST_TABLE + 1)
    ):
        with suppress(IllegalError):
            sides = game.seat([[str(seat)] for seat in range(size)])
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
    layouts: Sequence[SideSeats],
    earlier: Sequence[Standings],
    rng: Random,
    swaps: int,
) -> None:
    """Swap seats at random, keeping every swap that makes no more repeats."""
    (partners, opponents), company = meetings(seated, earlier), neighbours(layouts)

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
