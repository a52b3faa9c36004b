"""What table mode knows of the shell's commands, and tells them of itself."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from scorekeeper.engine.table import Table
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


class AtTable(Protocol):
    """What a command that is typed in table mode may ask of it."""

    partie: Partie | None

    @property
    def table(self) -> Table | None: ...

    @property
    def can_ask(self) -> bool:
        """Whether anyone is there to answer a question."""

    def which(self, partie: int | None) -> Partie | int: ...

    def as_seen(self, partie: int | None) -> Partie | None: ...

    def confirm(self, question: str) -> bool: ...

    def follow(self, outcome: Outcome | PartsOutcome) -> None: ...

    def move_to(self, partie: Partie | None) -> None: ...


class Shell(Protocol):
    at_table: AtTable | None

    @property
    def traits(self) -> Mapping[str, CommandTraits]: ...

    def open(self, *, to_record: bool) -> "Scorebook": ...

    def run(self, words: Sequence[str]) -> None: ...

    def without_options(self, words: Sequence[str]) -> tuple[list[str], int | None, bool]:
        """An entry's own words, its --partie, and whether it has --json."""

    def report(self, outcome: Outcome | PartsOutcome, as_json: bool = False) -> None: ...
