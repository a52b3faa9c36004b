"""What table mode knows of the shell's commands, and tells them of itself."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from scorekeeper.core.errors import NotFoundError
from scorekeeper.partie.partie import Partie
from scorekeeper.scorebook.values import Outcome, PartsOutcome

if TYPE_CHECKING:
    from scorekeeper.scorebook.book import Scorebook


class ArgumentKind(Enum):
    """What an argument is, for Tab and for the preview."""

    GAME = auto()
    KNOWN_PLAYER = auto()
    SEATED_PLAYER = auto()
    LINE = auto()
    ENTRY = auto()
    COMMAND = auto()


class CommandTraits(NamedTuple):
    """Each command states these where it is defined."""

    takes: tuple[ArgumentKind, ...] = (ArgumentKind.SEATED_PLAYER,)
    """Its arguments, of which the last may repeat."""
    is_entry: bool = False
    """Whether it puts a line on the sheet, which table mode then does without the shell."""
    yields_to_names: bool = False
    """Whether a player whom its name could mean comes first, as before the command existed."""
    corrects: bool = False
    """Whether it must not run on a partie that has changed unseen."""
    depends_on_parts: bool = False
    """Whether a part that came unseen counts as such a change."""
    leaves_hand: bool = False
    """Whether it turns away from the hand in progress."""


class AtTable(NamedTuple):
    """What table mode tells a command that is typed at its prompt."""

    partie: Partie | None
    """The partie that table mode is at, which need not be the database's current one."""
    seen: Partie | None
    """That partie as it stood on the screen when the line was begun."""
    confirm: Callable[[str], bool] | None
    """Asks a yes-or-no question. It is None where nobody is there to answer."""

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


class Moved(NamedTuple):
    """A command has made another partie current, or none."""

    partie: Partie | None


CommandResult = Outcome | PartsOutcome | Moved | None
"""What a command returns, so that table mode can follow it."""


class Shell(Protocol):
    """What table mode needs of the command line, which lies in the layer above it."""

    @property
    def traits(self) -> Mapping[str, CommandTraits]: ...

    def open(self, *, to_record: bool) -> "Scorebook": ...

    def run(self, words: Sequence[str], at_table: AtTable) -> CommandResult:
        """Run a command as if it had been typed in the shell."""

    def without_options(self, words: Sequence[str]) -> tuple[list[str], int | None, bool]:
        """Give an entry's own words, its --partie, and whether it has --json."""

    def report(self, outcome: Outcome | PartsOutcome, as_json: bool, at_table: AtTable) -> None:
        """Show a change that has been stored."""
