"""What table mode knows of the shell's commands, and tells them of itself."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.values import Outcome

if TYPE_CHECKING:
    from scorekeeper.scorebook.book import Scorebook


class Word(Enum):
    """What an argument is, for Tab and for the preview."""

    GAME = auto()
    KNOWN_PLAYER = auto()
    SEATED_PLAYER = auto()
    LINE = auto()
    ENTRY = auto()
    COMMAND = auto()


class Traits(NamedTuple):
    """Each command states these where it is defined."""

    takes: tuple[Word, ...] = (Word.SEATED_PLAYER,)
    """Its arguments, of which the last may repeat."""
    adds_line: bool = False
    """Whether its words are a line of the sheet."""
    yields_to_names: bool = False
    """Whether a player whom its name could mean comes first, as before the command existed."""
    corrects: bool = False
    """Whether it must not run on a partie that has changed unseen."""
    leaves_hand: bool = False
    """Whether a part-entered hand would be lost."""
    reloads: bool = False
    """Whether it may change or hide any partie, which must then be read again."""
    restores: bool = False
    quits: bool = False


class AtTable(NamedTuple):
    """What a command that is typed in table mode acts on."""

    partie: Partie | None
    seen: Partie | None
    """That partie, as far as the user has seen every change."""
    confirm: Callable[[str], bool] | None


class Shell(Protocol):
    @property
    def book(self) -> "Scorebook": ...

    @property
    def traits(self) -> Mapping[str, Traits]: ...

    def run(self, words: Sequence[str], at_table: AtTable) -> object:
        """Run a command. It returns the `Outcome` of its change, or the partie that it resumed."""

    def report(self, outcome: Outcome) -> Outcome: ...
