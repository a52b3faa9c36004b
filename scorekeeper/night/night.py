"""This module describes a night and its rounds, and ranks the players of a night or a season."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.ranking import ranked
from scorekeeper.core.text import alphabetical
from scorekeeper.partie.standings import Finish, Standings, State

WINS = "wins"
POINTS = "points"
WAYS = (WINS, POINTS)


class NightTable(NamedTuple):
    """One table of a round, with the ID of its partie."""

    number: int
    partie: int
    standings: Standings


class Round(NamedTuple):
    """One round of a night."""

    number: int
    drawn_as: int
    """The number that it is stored under, which also counts rounds that have been discarded."""
    tables: list[NightTable]
    sitting_out: list[str]

    @property
    def playing(self) -> list[NightTable]:
        return [table for table in self.tables if table.standings.state is State.OPEN]


class NightRank(NamedTuple):
    """One player's row in the ranking of a night."""

    rank: int
    player: str
    parties: int
    wins: int
    sat_out: int
    points: int

    @property
    def mean(self) -> Fraction:
        return Fraction(self.points, self.parties or 1)

    @property
    def total(self) -> Fraction:
        """The player's points, with each round that was sat out counted at their own mean."""
        return self.points + self.sat_out * self.mean


class Night(NamedTuple):
    """One evening's play of one game at a club, in rounds of tables."""

    id: int
    uid: str
    game: str
    date: datetime.date
    note: str | None
    is_open: bool
    ranking: Sequence[NightRank] = ()
    by: str = WINS
    """What it is ranked by: `wins` or `points`."""
    present: Sequence[str] = ()
    rounds: Sequence[Round] = ()

    @property
    def leaders(self) -> list[str]:
        return [row.player for row in self.ranking if row.rank == 1 and row.parties]

    @property
    def playing(self) -> list[NightTable]:
        """The tables of any round that have not finished."""
        return [table for each in self.rounds for table in each.playing]


class SeasonRank(NamedTuple):
    """One player's row in the season of one game."""

    game: str
    rank: int
    player: str
    nights: int
    points: int


def parse_ranking(word: str) -> str:
    """Parse the word that says what a night is ranked by."""
    if word.lower() not in WAYS:
        raise UnreadableError("Rank by {ways:or}, not {word:q}.", ways=WAYS, word=word)
    return word.lower()


def ranking(
    finished: Sequence[Finish], names: Mapping[int, str], sat_out: Mapping[str, int], by: str = WINS
) -> list[NightRank]:
    """Rank everyone who finished a partie or sat out a round. `names` has them by their IDs."""
    parties, wins, points = Counter[str](), Counter[str](), Counter[str]()
    for side in (side for finish in finished for side in finish.sides):
        for name in map(names.__getitem__, side.players):
            parties[name] += 1
            wins[name] += side.won
            points[name] += side.points
    sign = -1 if all(finish.fewer_is_better for finish in finished) else 1

    def merit(row: NightRank) -> tuple[Any, ...]:
        # Someone who has only sat out has no mean, which must not pass for a good one.
        if by == POINTS:
            return bool(row.parties), sign * row.total
        return 2 * row.wins + row.sat_out, bool(row.parties), sign * row.mean

    rows = [
        NightRank(0, name, parties[name], wins[name], sat_out.get(name, 0), points[name])
        for name in sorted({*parties, *sat_out}, key=alphabetical)
    ]
    return [row._replace(rank=rank) for rank, row in ranked(rows, merit)]


def season(nights: Iterable[Night], games: Sequence[str], best: int | None) -> list[SeasonRank]:
    """Rank the players of each game over some nights, counting only their `best` few.

    A night gives a player 1 point, and 1 more for each player who is ranked below.
    """
    earned: dict[str, dict[str, list[int]]] = {game: defaultdict(list) for game in games}
    for night in nights:
        level = Counter(row.rank for row in night.ranking)
        for row in night.ranking:
            below = len(night.ranking) - (row.rank - 1) - level[row.rank]
            earned[night.game][row.player].append(1 + below)
    table = []
    for game, players in earned.items():
        rows = [
            SeasonRank(game, 0, name, len(players[name]), sum(sorted(players[name])[::-1][:best]))
            for name in sorted(players, key=alphabetical)
        ]
        table += [row._replace(rank=rank) for rank, row in ranked(rows, lambda row: row.points)]
    return table


class NightHeading(NamedTuple):
    """What a partie file's `night` line says of a night, which is all but its tables."""

    uid: str
    game: str
    date: datetime.date
    note: str | None
    is_over: bool
    present: list[str]
    sat_out: list[tuple[int, str]]
    """The round and the name of each player who sat one out."""
