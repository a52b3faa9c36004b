"""The questions that review takes, and the answers that it gives."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

FEW_PARTIES = 5
"""A rating that rests on fewer parties than this is provisional."""


class Filter(NamedTuple):
    """Which parties are meant, as typed. An empty filter means all."""

    game: str | None = None
    player: str | None = None
    since: str | None = None
    until: str | None = None
    ids: Sequence[int | range] = ()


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
    label: str
    times: int
    hands: int
    """How many hands were entered fully enough to show it."""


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


class Ranked(NamedTuple):
    game: str
    rank: int
    players: tuple[str, ...]
    rating: float
    parties: int
    wins: int

    @property
    def provisional(self) -> bool:
        return self.parties < FEW_PARTIES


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

    @property
    def label(self) -> str:
        return self.key.replace("-", " ").capitalize()
