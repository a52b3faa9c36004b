"""These values are the filter that a question about past parties takes, and the answers."""

import datetime
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import Literal, NamedTuple

from scorekeeper.core.dates import parse_end, parse_period
from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.ranking import ranked
from scorekeeper.core.text import alphabetical
from scorekeeper.engine.scoring import Luck
from scorekeeper.night.night import Night
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import Standings

FEW_PARTIES = 5
"""A rating that rests on fewer parties than this is provisional."""


ENOUGH_HANDS = 50
"""Chances rest on a game's own hands only if there are this many."""

LONGEST_STORY = 200
"""The most hands of a partie whose chances a page or a recap waits for."""

Series = Sequence[Sequence[float | None]]
"""A figure for each side in seat order and each hand. It is None while a side is away."""


class Filter(NamedTuple):
    """A choice of parties, as it was typed. An empty filter means all."""

    game: str | None = None
    player: str | None = None
    since: str | None = None
    until: str | None = None
    ids: Sequence[int | range] = ()
    on: str | None = None
    others: Sequence[str] = ()
    """Players who must have sat in the partie too."""
    words: Sequence[str] = ()
    """Words that its note must all have."""
    night: int | None = None

    def days(self) -> tuple[datetime.date | None, datetime.date | None]:
        """Give the first and the last day that are meant. Either is None if it is left open."""
        if self.on is not None:
            if (self.since, self.until) != (None, None):
                raise IllegalError("Give --on, or else --since and --until, but not both.")
            return parse_period(self.on, datetime.date.today())
        since = (
            None if self.since is None else parse_period(self.since, datetime.date.today()).first
        )
        until = None if self.until is None else parse_end(self.until, since, datetime.date.today())
        if since and until and since > until:
            raise IllegalError(
                "--since {since} is after --until {until}.", "Swap them.", since=since, until=until
            )
        return since, until


class Person(NamedTuple):
    """One row of the list of players."""

    player: str
    parties: int
    wins: int
    last_played: datetime.date


class HandFigures(NamedTuple):
    """A player's number of hands, their points in all, and their best and worst hand."""

    hands: int = 0
    points: int = 0
    best: int | None = None
    worst: int | None = None

    @property
    def mean(self) -> float | None:
        return self.points / self.hands if self.hands else None


class Rival(NamedTuple):
    """A partner with the parties won together, or an opponent with the times they placed above."""

    player: str
    times: int
    parties: int


class FeatCount(NamedTuple):
    """How often a player did one thing that the statistics count."""

    key: str
    label: Message
    times: int
    hands: int
    """The number of hands that were entered fully enough to show it."""


class Trend(NamedTuple):
    """The share of opponents that a player beat in the last ten parties, and in those before."""

    recent: float
    before: float
    trend: Literal["better", "worse", "steady"]


class Contracts(NamedTuple):
    """How many contracts a player undertook in hands of facts, and how many were made."""

    played: int
    made: int


class GameStats(NamedTuple):
    """One player's figures in one game."""

    game: str
    parties: int
    wins: int
    current_streak: int
    longest_streak: int
    hands: HandFigures
    best_partner: Rival | None
    toughest_opponent: Rival | None
    feats: list[FeatCount]
    penalties: dict[str, int]
    trend: Trend | None = None
    luck: Luck | None = None
    contracts: Contracts | None = None


class Stats(NamedTuple):
    """One player's figures in every game that they have played."""

    player: str
    games: list[GameStats]


class Meetings(NamedTuple):
    """How two players have fared against each other and together."""

    ahead: tuple[int, int]
    """The number of parties in which the first placed above the second, and the other way."""
    level: int
    as_partners: int
    won_as_partners: int

    @property
    def parties(self) -> int:
        """The number of finished parties in which they were opponents."""
        return sum(self.ahead) + self.level


class Versus(NamedTuple):
    """The comparison of two players."""

    players: tuple[str, str]
    overall: Meetings
    games: dict[str, Meetings]
    last_ahead: tuple[tuple[int, datetime.date] | None, ...]
    """For each player, the last partie in which they placed above the other, with its date."""
    recent: dict[int, Standings]
    """The last few parties that they shared, the newest first."""


class RankBy(StrEnum):
    """The things that a leaderboard can rank by."""

    RATING = "rating"
    WINS = "wins"
    POINTS = "points"

    @classmethod
    def parse(cls, word: str) -> "RankBy":
        try:
            return cls(word.lower())
        except ValueError:
            raise UnreadableError("Rank by {ways:or}, not {word:q}.", ways=cls, word=word) from None


class Ranked(NamedTuple):
    """One row of a leaderboard, for a player or a partnership."""

    game: str
    rank: int
    players: tuple[str, ...]
    rating: float
    parties: int
    wins: int
    points: int
    margin: int
    """The sum of its leads over the best other side, in which a loss is negative."""
    fewer_is_better: bool
    career: Sequence[tuple[int, datetime.date, float]] = ()
    """Each partie, with its date and the rating after it."""

    @property
    def provisional(self) -> bool:
        """Whether the rating rests on too few parties to be trusted."""
        return self.parties < FEW_PARTIES

    def merit(self, by: RankBy) -> tuple[float, ...]:
        """Give a sort key that is greater for the better row."""
        if by is RankBy.WINS:
            return self.wins, self.margin
        if by is RankBy.POINTS:
            return (-self.points if self.fewer_is_better else self.points,)
        return (self.rating,)


def rank_leaderboard(rows: Iterable[Ranked], by: RankBy) -> list[Ranked]:
    """Sort and rank the rows of each game, which must stand together. Level rows share a rank."""
    result: list[Ranked] = []
    for _, game in groupby(rows, key=lambda row: row.game):
        by_name = sorted(game, key=lambda row: list(map(alphabetical, row.players)))
        result += (row._replace(rank=n) for n, row in ranked(by_name, lambda row: row.merit(by)))
    return result


class RatingAfter(NamedTuple):
    """A player's rating after one partie."""

    partie: int
    date: datetime.date
    rating: float


class Career(NamedTuple):
    """A player's ratings over time, by game."""

    player: str
    games: dict[str, list[RatingAfter]]


class Record(NamedTuple):
    """One record of a game, such as its biggest hand, and who holds it."""

    game: str
    key: str
    value: int
    unit: str
    players: tuple[str, ...]
    partie: int
    date: datetime.date
    hand: int | None = None


class TurningPoint(NamedTuple):
    """The hand that did most for a side, with its chance before and after."""

    hand: int
    side: int
    """The side's index in seat order."""
    before: float
    after: float


class Chances(NamedTuple):
    """Each side's chance of winning a partie, at its start and after each hand."""

    partie: Partie
    basis: str
    """Where the simulated hands came from: `pack`, `model` or `history`."""
    hands: int
    """The number of recorded hands that the forecast drew on."""
    times: int
    """The number of times that the partie was played out from each hand."""
    sides: Series
    turn: TurningPoint | None


class Highlight(NamedTuple):
    """One thing that a recap tells, such as who won most."""

    kind: str
    game: str
    players: tuple[str, ...]
    partie: int
    value: float
    turn: TurningPoint | None = None
    record: Record | None = None
    night: Night | None = None
    sides: Sequence[Sequence[str]] = ()
    """Its players by their sides, where it sets several sides against each other."""


class Recap(NamedTuple):
    """A summary of an evening, a month or a year."""

    parties: int
    hands: int
    days: Sequence[datetime.date]
    highlights: list[Highlight]
