"""An entry is what happened on one line of a sheet. Every kind of entry provides what is here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from scorekeeper.core.doubts import Choice
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message, Phrase
from scorekeeper.core.words import split
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.scoring import NOTHING_CARRIED, CarriedOver, Item, Scored, Verb, Win
from scorekeeper.engine.table import Table

_T = TypeVar("_T")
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
    carried: CarriedOver = NOTHING_CARRIED
    dealt_again: int = 0
    """The number of hands so far that do not count towards the house rule `hands`."""


class Entry(ABC):
    """What happened on one line of the sheet, such as a hand, a penalty or a change of seats.

    It refers to players by their numbers in the partie. Checking it may refuse it, but scoring it
    never does.
    """

    __slots__ = ()
    type: ClassVar[str]
    """The stable key under which this class of entry is stored."""
    depends_on_the_deal: ClassVar[bool] = False
    """Whether another dealer or another number of cards can make it impossible."""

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

    def as_choice(self, table: Table, label: str | Message = "", keys: str = "") -> Choice:
        """Offer the entry as the line that may have been meant."""
        return Choice([self.verb, *split(self.write(table))], label, keys)

    def as_meant(self, table: Table) -> "Entry":
        """Give what a person means by this entry, where that is not what it says."""
        return self

    def remainder_of(self, old: Self, moment: Moment) -> "Remainder | None":
        """Find the facts or melds of an `old` entry that this one neither has nor changes."""
        return None

    def corrected_by(self, words: Sequence[str], table: Table) -> "Self | None":
        """Read a correction that passed for counted points as an entry of this class, if it can."""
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


class Remainder(NamedTuple):
    """What a correction leaves out of the line that it corrects."""

    written: str
    together: Entry | None
    """The correction with the remainder in it, if the two make a line. It need not be legal."""


def dropped(old: Sequence[tuple[int, _T]], new: Sequence[tuple[int, _T]]) -> list[tuple[int, _T]]:
    """Give the `old` melds that a correction drops. Each is a pair of a player and a meld.

    A meld that goes to another player is not dropped, and nor is one that a new meld of the same
    player takes the place of.
    """
    gone, come = list(old), list(new)
    likenesses: list[Callable[[tuple[int, _T]], object]] = [tuple, itemgetter(1), itemgetter(0)]
    for likeness in likenesses:
        for meld in list(gone):
            if match := next((each for each in come if likeness(each) == likeness(meld)), None):
                gone.remove(meld)
                come.remove(match)
    return gone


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
    given_away: int = 0
    """The points among those that another side will get."""


class Awaited(NamedTuple):
    """Someone whom an unfinished hand waits for."""

    side: int
    player: int
    name: str
    """The name of the side, or of the player where partners each have a part."""
    fact: str = ""
    """The key of the fact that they owe, in a game of facts."""
    label: Phrase | None = None
    """What that fact is called."""
    waiting: Message | None = None
    """The sentence that says which `{names}` still owe it."""


class UnfinishedHand(ABC):
    """A hand that is being entered one side at a time. Adding to it makes a new value."""

    has_steps: ClassVar[bool] = False
    """Whether its parts come before and after the play, as bids and tricks do, and so must wait."""

    @abstractmethod
    def plus(self, clauses: Sequence[Clause], table: Table) -> Self:
        """Add the parts of one more line, which is refused only if it is wrong by itself."""

    @abstractmethod
    def with_prompted_number(self, side: int, word: str, table: Table) -> Self:
        """Add the lone number that a side gave when the prompt asked it."""

    @abstractmethod
    def without(self, entry: Entry, table: Table) -> Self:
        """Give the parts that a whole entry does not repeat."""

    def as_it_stands(self, moment: Moment) -> Entry | None:
        """Give the hand that the parts make by themselves, if nobody else may have any to give."""
        return None

    @property
    def replaced(self) -> Sequence[Clause]:
        """The parts that the last line took the place of."""
        return ()

    def check(self, moment: Moment) -> None:  # noqa: B027
        """Refuse parts that are each sound, but cannot stand together or leave a question.

        Each choice that a refusal offers, here or in `finish`, is one more part.
        """

    @abstractmethod
    def missing(self, moment: Moment) -> list[int]:
        """Give the sides that it still waits for."""

    def awaited(self, moment: Moment) -> list[Awaited]:
        """Give those whom it still waits for, in seat order."""
        table = moment.table
        return [Awaited(s, table.sides[s][0], table.side_names[s]) for s in self.missing(moment)]

    def check_replacement(self, entry: Entry, table: Table) -> None:  # noqa: B027
        """Refuse a whole entry that must not take the place of these parts."""

    def announced(self, table: Table) -> Mapping[int, str]:
        """Give what each player has said before the play, such as a bid."""
        return {}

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


Played = Entry | UnfinishedHand
"""What a game is asked for its doubts about: a line's entry, or a hand as it was typed."""


class PlayedAt(NamedTuple):
    """Something that was played, with the moment before it."""

    played: Played
    moment: Moment
