"""An entry is what happened on one line of a sheet. This module says what every entry provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.scoring import Carried, Item, Scored, Verb, Win
from scorekeeper.engine.table import Table

_T_co = TypeVar("_T_co", covariant=True)
Data = dict[str, Any]
Said = tuple[int | None, Sequence[str | Message]]
"""What one player did, in words. The player is None for what is nobody's, such as `blocked`."""


class Moment(NamedTuple):
    """The state of a partie between two lines: who sits where, the scores, and who deals."""

    table: Table
    scores: tuple[int, ...]
    """Each side's score, by the side's number."""
    dealer: int
    hand: int = 1
    """The number of the hand in progress."""
    melds: tuple["Entry", ...] = ()
    """The `meld` lines that the hand in progress has had so far."""
    marked: tuple[int, ...] = ()
    """The points that each side has earned with those lines. It is empty if there are none."""
    win: Win | None = None
    """Who has won the partie, once somebody has."""
    marked_items: tuple[Item, ...] = ()
    """The items of those `meld` lines."""
    carried: Carried = Carried()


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
    """What happened on one line of the sheet, such as a hand, a penalty or a change of seats.

    It refers to players by their numbers in the partie. Checking it may refuse it, but scoring it
    never does.
    """

    __slots__ = ()
    type: ClassVar[str]
    """The stable key under which this class of entry is stored."""

    @property
    @abstractmethod
    def verb(self) -> Verb:
        """The command that enters this kind of line."""

    @property
    @abstractmethod
    def players(self) -> set[int]:
        """Everyone whom the entry names."""

    @property
    def arrivals(self) -> dict[int, str]:
        """The names of the players whom it seats, by their numbers.

        A name here counts only for a player who has not sat in the partie before.
        """
        return {}

    def absent_players(self, table: Table) -> set[int]:
        """Give the players whom it needs at the table, and who are not there."""
        return self.players.difference(table.players)

    def fits(self, table: Table) -> bool:
        """Tell whether it has a meaning at that table. If not it scores nothing, and is refused."""
        return not self.absent_players(table)

    def seated(self, moment: Moment) -> Moment:
        """Give the moment with any change that the entry makes to who sits or deals."""
        return moment

    def named(self, names: Mapping[int, str]) -> "Entry":
        """Give the entry with the players whom it seats called by these names."""
        return self

    @abstractmethod
    def renumbered(self, number: Callable[[int], int]) -> "Entry":
        """Give the entry with each player's number replaced, in a form fit for comparing."""

    @abstractmethod
    def check(self, moment: Moment) -> None:
        """Raise IllegalError if this cannot have happened at that moment."""

    @abstractmethod
    def score(self, moment: Moment) -> Scored:
        """Work out what the entry is worth at that moment."""

    @abstractmethod
    def write(self, table: Table) -> str:
        """Write the words after the verb, which parse back to an equal entry."""

    @classmethod
    @abstractmethod
    def load(cls, data: Data) -> Self:
        """Make an entry from what `to_data` gave."""

    @abstractmethod
    def to_data(self) -> Data:
        """Give the form in which it is stored as JSON, which is permanent once released."""

    def in_words(self, table: Table) -> list[Said]:
        """Say what each player did, as a reader is told it."""
        return []

    def question(self, moment: Moment) -> "Question[Entry] | None":
        """Ask what was meant, if the words leave open something that changes the result."""
        return None

    def warning(self, moment: Moment) -> Message | None:
        """Say why a legal entry deserves a second look, if it does."""
        return None

    def warning_in_place_of(self, old: "Entry", table: Table) -> Message | None:
        """Say what may be lost by mistake if it corrects the `old` entry."""
        return None

    def joined_to(self, winning: "Entry", win: Win) -> "Entry | None":
        """Give one entry for this and the `winning` one before it, if they happened together.

        Two virliques on one trick may be typed apart, but the higher of them wins.
        """
        return None

    def is_joined_from(self, earlier: "Entry") -> bool:
        """Tell whether `joined_to` made this from an earlier entry, so that it is no correction."""
        return False

    def can_overturn_a_win(self, table: Table) -> bool:
        """Tell whether the entry counts even straight after the winning line, as a forfeit does."""
        return False


class MisplacedError(IllegalError):
    """What an entry says belongs in an `earlier` line, which should say `instead`."""

    def __init__(self, cause: Message, earlier: Entry, instead: Entry) -> None:
        super().__init__(cause)
        self.earlier, self.instead = earlier, instead


class PartWorth(NamedTuple):
    """What one side's part of an unfinished hand is worth so far."""

    side: int
    items: Sequence[Item]
    ending: str | Message = ""


class Awaited(NamedTuple):
    """Someone whom an unfinished hand waits for."""

    side: int
    player: int
    name: str
    """The name of the side, or of the player where partners each have a part."""
    fact: str = ""
    """The key of the fact that they owe, in a game of facts."""
    label: Message | None = None
    """What that fact is called."""
    waiting: Message | None = None
    """The sentence that says which `{names}` still owe it."""


class UnfinishedHand(ABC):
    """A hand that is being entered one side at a time. Adding to it makes a new value."""

    @abstractmethod
    def plus(self, clauses: Sequence[Clause], table: Table) -> Self:
        """Add the parts of one more line, which is refused only if it is wrong by itself."""

    @abstractmethod
    def with_prompted_number(self, side: int, word: str, table: Table) -> Self:
        """Add the lone number that a side gave when the prompt asked it."""

    def question(self, moment: Moment) -> "Question[UnfinishedHand] | None":
        """Ask what was meant, if the parts leave open something that changes the result."""
        return None

    def warning(self, moment: Moment) -> Message | None:
        """Say why the parts that are in already deserve a second look, if they do."""
        return None

    @property
    def replaced(self) -> Sequence[Clause]:
        """The parts that the last line took the place of."""
        return ()

    def check(self, moment: Moment) -> None:  # noqa: B027
        """Refuse parts that are each sound, but cannot stand together."""

    @abstractmethod
    def missing(self, moment: Moment) -> list[int]:
        """Give the sides that it still waits for."""

    def awaited(self, moment: Moment) -> list[Awaited]:
        """Give those whom it still waits for, in seat order."""
        table = moment.table
        return [Awaited(s, table.sides[s][0], table.side_names[s]) for s in self.missing(moment)]

    def check_replacement(self, entry: Entry, table: Table) -> None:  # noqa: B027
        """Refuse a whole entry that must not take the place of these parts."""

    def summary(self, moment: Moment) -> list[Message]:
        """Say what the whole table should see of the parts while the hand is played."""
        return []

    @abstractmethod
    def so_far(self, table: Table) -> list[PartWorth]:
        """Work out what each part is worth so far, for the preview."""

    @abstractmethod
    def finish(self, moment: Moment) -> Entry:
        """Give the whole entry, or raise a refusal that says what the hand lacks."""

    @property
    @abstractmethod
    def typed(self) -> list[Clause]:
        """The clauses of the parts, as they were typed and in that order."""

    @abstractmethod
    def in_words(self, table: Table) -> list[Said]:
        """Say what each player has given, as a reader is told it."""

    @abstractmethod
    def to_data(self, table: Table) -> Data:
        """Give the stored form of each part, by its player's number as text.

        A part that is nobody's, such as `blocked`, has a word for its key.
        """

    @abstractmethod
    def loaded(self, data: Data, table: Table) -> Self:
        """Give this empty hand with the parts that `to_data` stored."""
