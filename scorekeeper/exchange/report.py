"""These values are the options of an import, and its report."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.names import Newcomer
from scorekeeper.partie.standings import Standings

Progress = Callable[[Message, int, int], None]
"""A function that is told the stage of the work, how much of it is done, and how much there is."""


class ImportOptions(NamedTuple):
    """The options of `import`, as they were typed."""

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
    """The names to replace, each as OLD=NEW."""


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
    """The things that an import can do with a partie."""

    NEW = "new"
    GROWN = "grown"
    REPLACED = "replaced"


class Imported(NamedTuple):
    """One partie that an import made or changed."""

    verdict: Verdict
    partie: int | None
    """Its ID, which is None if a dry run would make it."""
    standings: Standings
    lines_added: int


class Report(NamedTuple):
    """What an import did, or in a dry run would do."""

    notes: list[Message]
    parties: list[Imported]
    skipped: list[int]
    differing: list[Difference]
    """The first difference in each skipped partie that is not as the file has it."""
    newcomers: tuple[Newcomer, ...]
    dry_run: bool
    known: list[str]
    """The players in the file who were taken for those of the same name here."""
    older: Sequence[int] = ()
    """The skipped parties of which the file has only the beginning."""
    doubts: Sequence[Doubt] = ()
    """The doubts that were accepted, or in a dry run would be asked."""
    discarded: Sequence[int] = ()
    """The skipped parties that were discarded here, and stay so."""

    def having(self, verdict: Verdict) -> list[Imported]:
        return [partie for partie in self.parties if partie.verdict is verdict]


def unreported(stage: Message, done: int, total: int) -> None:
    """Do nothing. This is the `Progress` of a caller that shows none."""
