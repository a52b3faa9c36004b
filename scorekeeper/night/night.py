"""A night: one game's rounds, who is there, and how they rank."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.text import alphabetical
from scorekeeper.partie.standings import Standings, State

WINS = "wins"
POINTS = "points"
WAYS = (WINS, POINTS)

_T = TypeVar("_T")


class NightTable(NamedTuple):
    number: int
    partie: int
    standings: Standings


class Round(NamedTuple):
    number: int
    drawn_as: int
    """As `Drawn.round`."""
    tables: list[NightTable]
    sitting_out: list[str]

    @property
    def playing(self) -> list[NightTable]:
        return [table for table in self.tables if table.standings.state is State.OPEN]


class Share(NamedTuple):
    """What one finished partie gave one player."""

    player: str
    won: bool
    points: int
    fewer_is_better: bool


class NightRank(NamedTuple):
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
        """With each round that was sat out at the player's own mean."""
        return self.points + self.sat_out * self.mean


class Night(NamedTuple):
    id: int
    uid: str
    game: str
    date: datetime.date
    note: str | None
    is_open: bool
    ranking: Sequence[NightRank] = ()
    by: str = WINS
    present: Sequence[str] = ()
    rounds: Sequence[Round] = ()

    @property
    def leaders(self) -> list[str]:
        return [row.player for row in self.ranking if row.rank == 1 and row.parties]

    @property
    def playing(self) -> list[NightTable]:
        return [table for each in self.rounds for table in each.playing]


class SeasonRank(NamedTuple):
    game: str
    rank: int
    player: str
    nights: int
    points: int


def parse_ranking(word: str) -> str:
    if word.lower() not in WAYS:
        raise UnreadableError("Rank by {ways:or}, not {word:q}.", ways=WAYS, word=word)
    return word.lower()


def ranking(shares: Sequence[Share], sat_out: Mapping[str, int], by: str = WINS) -> list[NightRank]:
    parties, wins, points = Counter[str](), Counter[str](), Counter[str]()
    for share in shares:
        parties[share.player] += 1
        wins[share.player] += share.won
        points[share.player] += share.points
    sign = -1 if all(share.fewer_is_better for share in shares) else 1

    def merit(row: NightRank) -> tuple[Any, ...]:
        # Someone who has only sat out has no mean, which must not pass for a good one.
        if by == POINTS:
            return bool(row.parties), sign * row.total
        return 2 * row.wins + row.sat_out, bool(row.parties), sign * row.mean

    rows = [
        NightRank(0, name, parties[name], wins[name], sat_out.get(name, 0), points[name])
        for name in sorted({*parties, *sat_out}, key=alphabetical)
    ]
    return [row._replace(rank=rank) for rank, row in _ranked(rows, merit)]


def season(nights: Iterable[Night], games: Sequence[str], best: int | None) -> list[SeasonRank]:
    """A night gives each player 1 point, and 1 more for each player who is ranked below."""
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
        table += [row._replace(rank=rank) for rank, row in _ranked(rows, lambda row: row.points)]
    return table


def _ranked(rows: Iterable[_T], merit: Callable[[_T], Any]) -> Iterator[tuple[int, _T]]:
    """The best first. Level rows share a rank, and keep their order."""
    rank, last = 0, None
    judged = sorted(((merit(row), row) for row in rows), key=itemgetter(0), reverse=True)
    for place, (own, row) in enumerate(judged, 1):
        rank, last = rank if own == last else place, own
        yield rank, row
