"""What an import is told, and what it tells."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.core.messages import Message
from scorekeeper.core.names import Newcomer
from scorekeeper.partie.standings import Standings

Progress = Callable[[Message, int, int], None]
"""Told what is going on, how much is done, and out of how much."""


class ImportOptions(NamedTuple):
    game: str | None = None
    rules: Sequence[str] = ()
    date: str | None = None
    players: str | None = None
    split_by: str | None = None
    cumulative: bool | None = None
    day_first: bool | None = None
    worksheet: str | None = None
    names: str | None = None
    points: str | None = None
    each_row: bool = False
    transpose: bool = False
    encoding: str | None = None
    rename: Sequence[str] = ()
    """As OLD=NEW."""


class Difference(NamedTuple):
    """The first line in which a file and the partie differ. One of them may have none there."""

    partie: int
    label: str | None
    here: str | None
    there: str | None
    is_corrected_here: bool = False
    """Whether the file has the partie as it was before a change that was made here."""


class OlderVersion(NamedTuple):
    """The file has only the beginning of this partie."""

    partie: int


class Verdict(StrEnum):
    NEW = "new"
    GROWN = "grown"
    REPLACED = "replaced"


class Imported(NamedTuple):
    verdict: Verdict
    partie: int | None
    """None where a dry run would make a new one."""
    standings: Standings
    lines_added: int


class Report(NamedTuple):
    notes: list[Message]
    parties: list[Imported]
    skipped: list[int]
    differing: list[Difference]
    """Those of the skipped parties that are not as the file has them."""
    newcomers: tuple[Newcomer, ...]
    dry_run: bool
    known: list[str]
    """The people in it who were taken for those of the same name here."""
    older: Sequence[int] = ()
    """Those of the skipped parties of which the file has only the beginning."""

    def having(self, verdict: Verdict) -> list[Imported]:
        return [partie for partie in self.parties if partie.verdict is verdict]


def unreported(stage: Message, done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""
