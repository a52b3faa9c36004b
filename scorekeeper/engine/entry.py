"""What every line of a sheet provides, and the state of the partie that it is read in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.scoring import Item, Scored, Verb, Win
from scorekeeper.engine.table import Table

_T_co = TypeVar("_T_co", covariant=True)
Data = dict[str, Any]
Said = tuple[int | None, Sequence[str | Message]]
"""What one player did, in words. The player is None for what is nobody's, such as `blocked`."""


class Moment(NamedTuple):
    """The state of a partie between two lines."""

    table: Table
    scores: tuple[int, ...]
    """By side."""
    dealer: int
    hand: int = 1
    """The number of the hand in progress."""
    melds: tuple["Entry", ...] = ()
    """The `meld` lines of that hand so far."""
    marked: tuple[int, ...] = ()
    """What those lines earned, by side; empty if there are none."""
    win: Win | None = None
    marked_items: tuple[Item, ...] = ()


class Choice(NamedTuple, Generic[_T_co]):
    """One answer that a question offers."""

    label: str
    value: _T_co
    """What is entered if this answer is chosen."""
    keys: str = ""
    """The keys that choose it at the prompt. The first is shown."""


class Question(NamedTuple, Generic[_T_co]):
    """Something that must be asked before storing, because a guess could change the result."""

    text: Message
    choices: Sequence[Choice[_T_co]]
    hand: "UnfinishedHand | None" = None
    """The unfinished hand that raised the question, if one did."""


class Entry(ABC):
    """What happened on one line. Checking may refuse it; scoring never does."""

    __slots__ = ()
    type: ClassVar[str]
    """The stable key under which this class of entry is stored."""

    @property
    @abstractmethod
    def verb(self) -> Verb: ...

    @property
    @abstractmethod
    def players(self) -> set[int]:
        """Everyone whom the entry names."""

    @property
    def arrivals(self) -> dict[int, str]:
        """The players whom it seats. A name here counts only for one who has not sat before."""
        return {}

    def absent_players(self, table: Table) -> set[int]:
        """Those whom it needs at the table, and who are not."""
        return self.players.difference(table.players)

    def fits(self, table: Table) -> bool:
        """Whether it has a meaning at that table. If not it is skipped, and `check` refuses it."""
        return not self.absent_players(table)

    def seated(self, moment: Moment) -> Moment:
        """The moment with any change that the entry makes to who sits or deals."""
        return moment

    def named(self, names: Mapping[int, str]) -> "Entry":
        """With its arrivals called so."""
        return self

    @abstractmethod
    def renumbered(self, number: Callable[[int], int]) -> "Entry":
        """The same entry where the players have other numbers, in a form fit for comparing."""

    @abstractmethod
    def check(self, moment: Moment) -> None:
        """Raise IllegalError if this cannot have happened at that moment."""

    @abstractmethod
    def score(self, moment: Moment) -> Scored: ...

    @abstractmethod
    def write(self, table: Table) -> str:
        """The words after the verb, which read back as an equal entry."""

    @classmethod
    @abstractmethod
    def load(cls, data: Data) -> Self: ...

    @abstractmethod
    def to_data(self) -> Data:
        """The stored form. It is permanent once released."""

    def in_words(self, table: Table) -> list[Said]:
        """What was played, clause by clause and with whose it is, for `views` to put into words."""
        return []

    def question(self, moment: Moment) -> "Question[Entry] | None":
        return None

    def warning(self, moment: Moment) -> Message | None:
        """Why a legal entry deserves a second look."""
        return None

    def joined_to(self, winning: "Entry", win: Win) -> "Entry | None":
        """The two as one line, if this one belongs to the moment of the line that has just won."""
        return None

    def is_joined_from(self, earlier: "Entry") -> bool:
        """Whether `joined_to` made this of an earlier entry, so that it is no correction of it."""
        return False

    def overturns(self, table: Table) -> bool:
        """Whether the entry counts even straight after the winning line."""
        return False


class MisplacedError(IllegalError):
    """What an entry says belongs in the `earlier` entry of its hand, which should be `instead`."""

    def __init__(self, cause: Message, earlier: Entry, instead: Entry) -> None:
        super().__init__(cause)
        self.earlier, self.instead = earlier, instead


class PartWorth(NamedTuple):
    """What one side's part of an unfinished hand is worth."""

    side: int
    items: Sequence[Item]
    ending: str | Message = ""


class UnfinishedHand(ABC):
    """A hand that is entered one side at a time. Adding to it makes a new value."""

    @abstractmethod
    def plus(self, clauses: Sequence[Clause], table: Table) -> Self:
        """With the parts of one more line, which is refused only if it is wrong by itself."""

    @abstractmethod
    def with_number(self, side: int, word: str, table: Table) -> Self:
        """With the lone number that a side gave when it was asked."""

    def question(self, moment: Moment) -> "Question[UnfinishedHand] | None":
        return None

    def warning(self, table: Table) -> Message | None:
        """Say why the parts that are in already look like more than a hand can hold."""
        return None

    @property
    def replaced(self) -> Sequence[Clause]:
        """The parts that the last line took the place of."""
        return ()

    def check(self, table: Table) -> None:  # noqa: B027
        """Refuse parts that are each sound, but cannot stand together."""

    @abstractmethod
    def missing(self, moment: Moment) -> list[int]:
        """The sides that it still waits for."""

    @abstractmethod
    def so_far(self, table: Table) -> list[PartWorth]: ...

    @abstractmethod
    def finish(self, moment: Moment) -> Entry:
        """The whole hand, or a refusal that says what it lacks."""

    @property
    @abstractmethod
    def typed(self) -> list[Clause]:
        """The parts, as and in the order typed."""

    @abstractmethod
    def in_words(self, table: Table) -> list[Said]:
        """As `Entry.terms`."""

    @abstractmethod
    def to_data(self, table: Table) -> Data:
        """The stored form of each part, by its player's number. `blocked` is by its own name."""

    @abstractmethod
    def loaded(self, data: Data, table: Table) -> Self:
        """This empty hand, with those parts."""
