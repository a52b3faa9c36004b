"""Describes a night and its rounds, and ranks the players of a night or a season."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import starmap
from typing import Any, NamedTuple

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.ranking import ranked
from scorekeeper.core.text import alphabetical
from scorekeeper.partie.standings import Finish, Standings, State

WINS = "wins"
POINTS = "points"
WAYS = (WINS, POINTS)
PLACES = "places"
SEASON_WAYS = (PLACES, POINTS)


class NightTable(NamedTuple):
    """One table of a round, with the ID of its partie."""

    number: int
    partie: int
    standings: Standings
    stand_ins: Sequence[str] = ()
    """Its players who sat at another table of the round first, and count only there."""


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

    @property
    def seats(self) -> list[tuple[str, NightTable]]:
        """Each player who has a seat and has not left it, with their table."""
        return [
            (name, table)
            for table in self.tables
            for side in table.standings.sides
            if not side.left
            for name in side.players
        ]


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
    """What this `ranking` goes by: `wins` or `points`."""
    rank: str = WINS
    """What the night's own result goes by."""
    fewer_is_better: bool = False
    leaders_are_partners: bool = False
    """Whether several lead, and played every partie on one side."""
    pairs: Sequence[Sequence[str]] = ()
    """Those who stay together all night."""
    size: int | None = None
    """The size of table that its draws aim at, if one was asked for."""
    present: Sequence[str] = ()
    rounds: Sequence[Round] = ()
    unfinished: Sequence[int] = ()
    """The IDs of its parties that are still open, even where its `rounds` have not been read."""
    rules: Sequence[str] = ()
    """The house rules that its draws give their parties, as `KEY=VALUE` words."""
    ends_at: datetime.datetime | None = None
    """When the round's time is up, if its clock has been started."""

    @property
    def leaders(self) -> list[str]:
        return [row.player for row in self.ranking if row.rank == 1 and row.parties]

    @property
    def shown_ranking(self) -> list[tuple[list[str], NightRank]]:
        """The ranking with each row's names. A fixed pair with the same figures shares a row."""
        pair_of = {name: tuple(pair) for pair in self.pairs for name in pair}
        names: dict[tuple[Sequence[str], NightRank], list[str]] = defaultdict(list)
        for row in self.ranking:
            names[pair_of.get(row.player, (row.player,)), row._replace(player="")].append(
                row.player
            )
        return [
            (names[pair, row], row._replace(rank=rank, player="+".join(names[pair, row])))
            for rank, (pair, row) in ranked(list(names), lambda each: -each[1].rank)
        ]

    @property
    def playing(self) -> list[NightTable]:
        """The tables of any round that have not finished."""
        return [table for each in self.rounds for table in each.playing]


class Earned(NamedTuple):
    """What one night gave a player in a season."""

    night: int
    date: datetime.date
    points: int | float
    counts: bool
    """Whether it is among their best nights, where only those count."""


class SeasonRank(NamedTuple):
    """One player's row in the season of one game."""

    game: str
    rank: int
    player: str
    nights: int
    points: int | float
    """It has a fraction only by points, where a round that was sat out counts at a mean."""
    by: str
    """What that season goes by: `places` or `points`."""
    mean: int | float
    """The points for each night that counts."""
    by_night: Sequence[Earned]
    """Their nights, the earliest first."""


def parse_ranking(word: str, ways: Sequence[str] = WAYS) -> str:
    """Parse the word that says what a night or a season is ranked by."""
    if word.lower() not in ways:
        raise UnreadableError("Rank by {ways:or}, not {word:q}.", ways=ways, word=word)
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


def are_partners(players: Collection[int], finished: Sequence[Finish]) -> bool:
    """Tell whether several players were on one side in every partie that any of them played."""
    sides = (set(side.players) for finish in finished for side in finish.sides)
    return len(players) > 1 and all(s >= set(players) for s in sides if not s.isdisjoint(players))


def season(
    nights: Sequence[Night], games: Sequence[str], best: int | None, by: str | None = None
) -> list[SeasonRank]:
    """Rank the players of each game over some nights, counting only their `best` few.

    Unless `by` says, a game's season goes by points if all its nights did, and else by places.
    """
    rows = []
    for game in games:
        own = [night for night in nights if night.game == game]
        usual = POINTS if all(night.rank == POINTS for night in own) else PLACES
        rows += _season_of(game, own, best, by or usual)
    return rows


def _season_of(game: str, nights: Sequence[Night], best: int | None, by: str) -> list[SeasonRank]:
    dates = {night.id: night.date for night in nights}
    earned: dict[str, dict[int, int | Fraction]] = defaultdict(dict)
    for night in sorted(nights, key=lambda night: (night.date, night.id)):
        for player, points in _earned(night, by).items():
            earned[player][night.id] = points
    is_lowest = by == POINTS and all(night.fewer_is_better for night in nights if night.leaders)
    counted = {
        name: set(sorted(own, key=own.__getitem__, reverse=not is_lowest)[:best])
        for name, own in earned.items()
    }
    totals = {name: sum(own[night] for night in counted[name]) for name, own in earned.items()}

    def row(rank: int, name: str) -> SeasonRank:
        own, total, counts = earned[name], totals[name], counted[name]
        each = [
            Earned(night, dates[night], as_number(n), night in counts) for night, n in own.items()
        ]
        mean = as_number(Fraction(total) / len(counts))
        return SeasonRank(game, rank, name, len(own), as_number(total), by, mean, each)

    names = sorted(totals, key=alphabetical)
    return list(starmap(row, ranked(names, lambda n: -totals[n] if is_lowest else totals[n])))


def _earned(night: Night, by: str) -> Mapping[str, int | Fraction]:
    """Give what a night earns each player. By places, that is 1 and 1 for each player below."""
    if by == POINTS:
        return {r.player: r.total if r.sat_out else r.points for r in night.ranking if r.parties}
    level = Counter(row.rank for row in night.ranking)
    return {r.player: 1 + len(night.ranking) - (r.rank - 1) - level[r.rank] for r in night.ranking}


def as_number(points: int | Fraction) -> int | float:
    """Give points as JSON has them: a whole number where they are one."""
    return int(points) if points == int(points) else float(points)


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
    rank: str = WINS
    size: int | None = None
    pairs: Sequence[Sequence[str]] = ()
    stand_ins: Mapping[int, Sequence[str]] = {}
    """The stand-ins by their partie's ID, which an export writes on its `new` line."""
    rules: Sequence[str] = ()
