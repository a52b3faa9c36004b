"""The questions that review takes, and the answers that it gives."""

import datetime
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import Literal, NamedTuple

from scorekeeper.core.dates import parse_period
from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.ranking import ranked
from scorekeeper.core.text import alphabetical
from scorekeeper.engine.scoring import Luck
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import Standings

FEW_PARTIES = 5
"""A rating that rests on fewer parties than this is provisional."""


ENOUGH_HANDS = 50
"""Chances rest on a game's own hands only if there are so many."""

LONGEST_STORY = 200
"""Only `chances` itself waits for the chances of a partie of more hands."""

Series = Sequence[Sequence[float | None]]
"""By side in seat order, and then by hand. None is for a side that was not at the table."""


class Filter(NamedTuple):
    """Which parties are meant, as typed. An empty filter means all."""

    game: str | None = None
    player: str | None = None
    since: str | None = None
    until: str | None = None
    ids: Sequence[int | range] = ()
    on: str | None = None
    others: Sequence[str] = ()
    """Players who must have sat in the partie too."""
    words: Sequence[str] = ()
    """What its note must hold."""
    night: int | None = None

    def days(self) -> tuple[datetime.date | None, datetime.date | None]:
        """The first and the last that are meant."""
        if self.on is not None:
            if (self.since, self.until) != (None, None):
                raise IllegalError("Give --on, or else --since and --until, but not both.")
            return parse_period(self.on, datetime.date.today())
        since = (
            None if self.since is None else parse_period(self.since, datetime.date.today()).first
        )
        until = None if self.until is None else parse_period(self.until, datetime.date.today()).last
        if since and until and since > until:
            raise IllegalError(
                "--since {since} is after --until {until}.", "Swap them.", since=since, until=until
            )
        return since, until


class Person(NamedTuple):
    player: str
    parties: int
    wins: int
    last_played: datetime.date


class HandFigures(NamedTuple):
    hands: int = 0
    points: int = 0
    best: int | None = None
    worst: int | None = None

    @property
    def mean(self) -> float | None:
        return self.points / self.hands if self.hands else None


class Rival(NamedTuple):
    """A partner with the parties won together, or an opponent with the times placed above."""

    player: str
    times: int
    parties: int


class FeatCount(NamedTuple):
    key: str
    label: Message
    times: int
    hands: int
    """How many hands were entered fully enough to show it."""


class Trend(NamedTuple):
    """The share of opponents beaten, in the last ten parties and in those before."""

    recent: float
    before: float
    trend: Literal["better", "worse", "steady"]


class GameStats(NamedTuple):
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


class Stats(NamedTuple):
    player: str
    games: list[GameStats]


class Meetings(NamedTuple):
    ahead: tuple[int, int]
    level: int
    as_partners: int
    won_as_partners: int

    @property
    def parties(self) -> int:
        """Finished parties as opponents."""
        return sum(self.ahead) + self.level


class Versus(NamedTuple):
    players: tuple[str, str]
    overall: Meetings
    games: dict[str, Meetings]
    last_ahead: tuple[tuple[int, datetime.date] | None, ...]
    """For each player, the last partie in which they placed above the other, with its date."""
    recent: dict[int, Standings]
    """The last few parties that they shared, the newest first."""


class RankBy(StrEnum):
    """What a leaderboard ranks."""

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
    game: str
    rank: int
    players: tuple[str, ...]
    rating: float
    parties: int
    wins: int
    points: int
    margin: int
    """How far ahead of the best other side, added up."""
    fewer_is_better: bool
    career: Sequence[tuple[int, datetime.date, float]] = ()
    """Each partie, with its date and the rating after it."""

    @property
    def provisional(self) -> bool:
        return self.parties < FEW_PARTIES

    def merit(self, by: RankBy) -> tuple[float, ...]:
        if by is RankBy.WINS:
            return self.wins, self.margin
        if by is RankBy.POINTS:
            return (-self.points if self.fewer_is_better else self.points,)
        return (self.rating,)


def rank_leaderboard(rows: Iterable[Ranked], by: RankBy) -> list[Ranked]:
    """Rows that come game by game, with the best of each first. Level rows share a rank."""
    result: list[Ranked] = []
    for _, game in groupby(rows, key=lambda row: row.game):
        by_name = sorted(game, key=lambda row: list(map(alphabetical, row.players)))
        result += (row._replace(rank=n) for n, row in ranked(by_name, lambda row: row.merit(by)))
    return result


class RatingAfter(NamedTuple):
    partie: int
    date: datetime.date
    rating: float


class Career(NamedTuple):
    player: str
    games: dict[str, list[RatingAfter]]


class Record(NamedTuple):
    game: str
    key: str
    value: int
    unit: str
    players: tuple[str, ...]
    partie: int
    date: datetime.date
    hand: int | None = None


class TurningPoint(NamedTuple):
    """What one hand did for a side's chance."""

    hand: int
    side: int
    """In seat order."""
    before: float
    after: float


class Chances(NamedTuple):
    partie: Partie
    basis: str
    hands: int
    """How many real ones a basis of history has."""
    times: int
    """How often the partie was played out from each hand."""
    sides: Series
    turn: TurningPoint | None


class Highlight(NamedTuple):
    kind: str
    game: str
    players: tuple[str, ...]
    partie: int
    value: float
    turn: TurningPoint | None = None
    record: Record | None = None


class Recap(NamedTuple):
    parties: int
    hands: int
    days: Sequence[datetime.date]
    highlights: list[Highlight]
