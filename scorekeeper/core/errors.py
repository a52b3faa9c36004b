"""These errors are all the ways in which the scorekeeper refuses something."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, Self

from scorekeeper.core.doubts import Choice, Doubt, in_one_message
from scorekeeper.core.messages import Message

_SHOWN_ALIKE = 3


class ScorekeeperError(Exception):
    """A refusal, after which nothing has been stored.

    It has a `cause`, and may have `advice` on what would work. Both are translated when they are
    shown, and the keyword arguments fill the named places of both.
    """

    def __init__(
        self, cause: str | Message = "", advice: str | Message | None = None, /, **places: Any
    ) -> None:
        self.cause = Message(cause, **places) if isinstance(cause, str) else cause
        if isinstance(advice, str):
            advice = Message(advice, **places | self.cause.places)
        self.advice = advice
        self.suggested_line: str | None = None
        """The line that was most likely meant, if there is just one."""
        self.choices: Sequence[Choice] = ()
        """The lines that answer it, if its cause is a question."""
        self.proposal: object = None
        """What had been made of the request, for a front end to show with the question."""

    def offering(self, choices: Sequence[Choice]) -> Self:
        """Make it a question with these answers. Its advice is for whoever cannot be asked."""
        self.choices = choices
        return self

    @property
    def said(self) -> Message:
        """The cause and the advice as one message."""
        return self.cause + self.advice

    def __str__(self) -> str:
        return str(self.said)


class UnreadableError(ScorekeeperError):
    """The words are not the notation."""


class IllegalError(ScorekeeperError):
    """The words are clear, but the rules do not allow it."""


class IncompleteError(IllegalError):
    """The words are right as far as they go, and more must be added to them."""


class ImpossibleError(IllegalError):
    """No cards can make this hand. One that a release has stored keeps its score all the same."""


class PartieOverError(IllegalError):
    """The line would play on in a partie that is over."""


class AmbiguousError(ScorekeeperError):
    """The words could mean two things."""


class DoubtError(ScorekeeperError):
    """The change is legal, but has `doubts` that have not been accepted."""

    def __init__(self, doubts: Sequence[Doubt], situation: str, proposal: object = None) -> None:
        super().__init__(in_one_message(doubts) or "")
        self.doubts, self.proposal = list(doubts), proposal
        self.keys = frozenset([situation, *(doubt.key for doubt in doubts)])
        """What a yes accepts: these doubts, in the situation that they were found in."""
        self.choices = [
            choice._replace(accepts=frozenset([situation, doubt.key])) if choice.settles else choice
            for doubt in doubts
            for choice in doubt.likelier
        ]


class NotFoundError(ScorekeeperError):
    """There is no such game, player, partie or line."""


class GameError(ScorekeeperError):
    """A game is not installed, or its code has failed. Nothing is wrong with the database.

    Its place `name` is the game's name.
    """

    @property
    def for_visitors(self) -> Message:
        """The cause without the paths and details that only the scorekeeper should see."""
        name = self.cause.places["name"]
        return Message(
            "The game {name:q} is missing or has failed. Tell the scorekeeper.", name=name
        )


class StaleError(ScorekeeperError):
    """The partie changed after the caller last saw it."""


class OutOfReachError(ScorekeeperError):
    """A phone has sent something for a partie that is not on the board."""


class TooManyError(ScorekeeperError):
    """Phones have done more than they may in some time."""


class StorageError(ScorekeeperError):
    """A file cannot be read or written."""


class LockedError(StorageError):
    """Another program has held the database's lock for too long."""


class DamagedError(StorageError):
    """The database file is corrupt, or no database at all."""


class Fault(NamedTuple):
    """One thing that is wrong with a file, and the number of its line."""

    line: int
    message: Message


class FaultyFileError(ScorekeeperError):
    """A file cannot be imported. It lists every fault, so that all can be fixed at once."""

    def __init__(self, faults: Iterable[Fault], *, turned: bool = False) -> None:
        """Collect the faults. If the sheet was transposed (`turned`), they are in columns."""
        super().__init__(Message("Nothing was imported."))
        self.faults = sorted(faults, key=lambda fault: fault.line)
        self._turned = turned

    def __str__(self) -> str:
        where, more = (
            Message("line {line}: {fault}"),
            Message("... and {count:,} more like that, up to line {line}."),
        )
        if self._turned:
            where, more = (
                Message("column {line}: {fault}"),
                Message("... and {count:,} more like that, up to column {line}."),
            )
        alike: dict[object, dict[str, int]] = defaultdict(dict)
        for line, message in self.faults:
            alike[message.kind][where.format(line=line, fault=message)] = line
        shown = []
        for group in (list(each.items()) for each in alike.values()):
            shown += group if len(group) <= _SHOWN_ALIKE + 1 else group[:_SHOWN_ALIKE]
            if (count := len(group) - _SHOWN_ALIKE) > 1:
                shown.append((more.format(count=count, line=group[-1][1]), shown[-1][1]))
        return "\n".join([str(self.cause), *(text for text, _ in sorted(shown, key=itemgetter(1)))])
