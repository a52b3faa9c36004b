"""The values that every game shares."""

import datetime
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

RuleValue = int | str | None
Rules = Mapping[str, RuleValue]

ON_POINTS = "points"


class Verb(StrEnum):
    HAND = "hand"
    MELD = "meld"
    PENALTY = "penalty"


class Stop(StrEnum):
    """How a table stopped before anyone had won."""

    ENDED = "ended"
    ABANDONED = "abandoned"


class Seat(NamedTuple):
    player: int
    """The number by which this partie's entries know the player, wherever they come to sit."""
    name: str
    side: int


class Setup(NamedTuple):
    game: str
    seats: tuple[Seat, ...]
    """In order of play."""
    dealer: int
    """The player who deals first."""
    rules: Rules
    date: datetime.date
    note: str | None = None


class Item(NamedTuple):
    """Some points, and why."""

    side: int
    player: int | None
    kind: str
    label: str
    points: int
    note: str = ""

    @property
    def reason(self) -> str:
        return self._noted(self.label)

    def __str__(self) -> str:
        return self._noted(f"{self.label} {self.points}")

    def _noted(self, text: str) -> str:
        return f"{text} ({self.note})" if self.note else text


class Win(NamedTuple):
    sides: tuple[int, ...]
    how: str
    """A stable key: `points`, `ended`, or a game's own such as `virlique`."""
    reason: str
    """Completes the sentence "Ann wins ..."."""


class Scored(NamedTuple):
    """What one entry is worth."""

    items: tuple[Item, ...]
    feats: tuple[tuple[int, str], ...] = ()
    """(player, kind) for each thing that the statistics count."""
    win: Win | None = None
    """Set where the entry decides the partie by itself."""
    sat_out: tuple[int, ...] = ()
    headline: str = ""
    remark: str = ""
