"""A scoring is a game's rules with the facts that it takes, and the function that scores them."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.engine.entry import Moment
from scorekeeper.engine.facts.declaration import Fact, Value, Word, facts_of, word
from scorekeeper.engine.game import Guide
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Carried
from scorekeeper.engine.table import Table

_F = TypeVar("_F")


class Owner(Enum):
    """Whom a game's facts belong to."""

    TABLE = auto()
    """A hand has one set of facts, which begins with the name of whoever played it."""
    SIDE = auto()
    """Each side has a clause, under the name of any of its players."""
    PLAYER = auto()
    """Each player gives their own, and they are stored as parts until the hand is complete."""


@dataclass(frozen=True)
class Hand(Generic[_F]):
    """A hand as a scorer sees it."""

    moment: Moment
    """The state before it, with its number, its dealer, and what earlier hands carried over."""
    facts: Mapping[int, _F]
    """The facts of each side or each player, by their number. The table's are under 0."""
    players: Sequence[int]
    """The players who did not sit it out."""

    @property
    def table(self) -> Table:
        return self.moment.table

    def side_of(self, player: int) -> int:
        return self.moment.table.side_of[player]


class Points(NamedTuple):
    """Some points that a side earns."""

    side: int
    kind: str
    """A permanent key, which the JSON shows."""
    label: Message
    points: int
    working: Sequence[Message] = ()
    """The steps by which they were worked out."""


class Contract(NamedTuple):
    """What some players undertook, and whether they made it. The statistics count these."""

    players: Sequence[int]
    is_made: bool


Result = Points | Contract | Carried
"""What a scorer yields."""


class Scoring(Rules, Generic[_F]):
    """The rules of a game that is scored from the facts of each hand."""

    declaration: ClassVar[Any]
    """The dataclass whose fields are the facts."""
    owner: ClassVar[Owner]
    guide: ClassVar[Guide]
    home: ClassVar[str | None] = None
    """The code of the game's own language, if it has one.

    Words of any other but English must then be typed in full, which keeps short forms short.
    """
    hand_size: ClassVar[range | None] = None
    """How many can play a hand, in a game where the dealer sits out if more are seated."""
    passing: ClassVar[Word | None] = None
    """The word for a hand that everyone passed, if the game has those."""
    counts_passed: ClassVar[bool] = False
    """Whether such a hand counts towards the house rule `hands`."""

    @property
    def facts(self) -> dict[str, Fact]:
        """The facts, by their keys."""
        return facts_of(self.declaration)

    @abstractmethod
    def score(self, hand: Hand[_F]) -> Iterator[Result]:
        """Score a hand. It never refuses, since a hand is scored before it is checked."""

    def check(self, hand: Hand[_F]) -> None:
        """Refuse facts that are each in range, but cannot stand together."""

    def check_each(self, key: str, values: Mapping[int, Value], table: Table) -> None:
        """Refuse the values of one fact, by their players, as far as they have been given."""


PASSED = word("passed", Message("all passed"), de="eingepasst", fr="passe", nl="gepast")


def scoring_of(table: Table) -> Scoring[Any] | None:
    """Give the table's rules if they take facts, or else None."""
    return table.rules if isinstance(table.rules, Scoring) else None


def each_alone(teams: list[list[str]], seats: range) -> list[list[str]]:
    """Refuse teams, or a number of players that is not among `seats`."""
    if len(teams) not in seats or any(team[1:] for team in teams):
        raise IllegalError(
            "This game takes {least} to {most} players, who each play alone.",
            least=seats[0],
            most=seats[-1],
        )
    return teams
