"""These values pass between table mode and the command line."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from scorekeeper.core.doubts import Answers
from scorekeeper.core.errors import NotFoundError
from scorekeeper.partie.partie import Partie
from scorekeeper.scorebook.values import Outcome, PartsOutcome

if TYPE_CHECKING:
    from scorekeeper.scorebook.book import Scorebook


class ArgumentKind(Enum):
    """The things that a command's argument can be, which tell Tab what to offer."""

    GAME = auto()
    KNOWN_PLAYER = auto()
    SEATED_PLAYER = auto()
    LINE = auto()
    ENTRY = auto()
    COMMAND = auto()


class CommandTraits(NamedTuple):
    """What table mode needs to know of a command. Each states these where it is defined."""

    takes: tuple[ArgumentKind, ...] = (ArgumentKind.SEATED_PLAYER,)
    """The kinds of its arguments, of which the last may repeat."""
    is_entry: bool = False
    """Whether it puts a line on the sheet, which table mode then does without Typer."""
    corrects: bool = False
    """Whether it is refused if the partie has changed since the user last saw it."""
    depends_on_parts: bool = False
    """Whether a new part counts as such a change."""
    leaves_hand: bool = False
    """Whether it leaves the hand in progress, by ending the partie or going to another."""


class AtTable(NamedTuple):
    """What table mode tells a command that is typed at its prompt."""

    partie: Partie | None
    """The partie that table mode is at, which need not be the database's current one."""
    seen: Partie | None
    """That partie as it stood on the screen when the line was begun."""

    def which(self, partie: int | None) -> Partie | int:
        """Give the partie that a command means: the one that it names, or else table mode's."""
        if (meant := self.partie if partie is None else partie) is None:
            raise NotFoundError(
                "No partie is being played.", "Start one with `new`, or `resume ID`."
            )
        return meant

    def as_seen(self, partie: int | None) -> Partie | None:
        """Give the partie that a command means as the user saw it, if that is known."""
        return self.seen if self.seen and partie in (None, self.seen.id) else None


class EntryOptions(NamedTuple):
    """The options that any entry may have at the prompt."""

    partie: int | None = None
    as_json: bool = False
    yes: bool = False


class Moved(NamedTuple):
    """A command has made another partie current, or none."""

    partie: Partie | None


class SheetShown(NamedTuple):
    """A command has shown the sheet of the partie with this ID."""

    partie: int


CommandResult = Outcome | PartsOutcome | Moved | SheetShown | None
"""What a command returns, so that table mode can follow it."""


class Shell(Protocol):
    """What table mode needs of the command line, which lies in the layer above it."""

    @property
    def traits(self) -> Mapping[str, CommandTraits]: ...

    def open(self, *, to_record: bool) -> "Scorebook": ...

    def run(self, words: Sequence[str], at_table: AtTable, answers: Answers) -> CommandResult:
        """Run a command as if it had been typed in the shell."""

    def without_options(self, words: Sequence[str]) -> tuple[list[str], EntryOptions]:
        """Give an entry's own words, and its options."""

    def report(
        self, outcome: Outcome | PartsOutcome, as_json: bool, at_table: AtTable, answers: Answers
    ) -> None:
        """Show a change that has been stored."""
