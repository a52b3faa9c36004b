"""A partie that has been read from a file and checked, but not yet stored."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from scorekeeper.core.text import normalise
from scorekeeper.games.catalogue import NamedGame
from scorekeeper.games.table import Table
from scorekeeper.partie.journal import Change, Contents
from scorekeeper.partie.sheet import Sheet, changes_of
from scorekeeper.partie.standings import Results, results_of


class Draft(NamedTuple):
    line: int
    changes: list[Change]
    contents: Contents
    results: Results
    """Kept instead of the sheet, which would fill the memory or have to be scored again."""
    own_date: str | None
    """The date that the file itself gave, whatever the options digests."""
    digests: list[str]
    """A `digest` of what the file said of each line, whatever the options made of it."""
    uid: str | None = None
    dated: bool = False
    """Whether the file or an option gave the date, which is otherwise today's."""

    @classmethod
    def of(cls, line: int, sheet: Sheet, own_date: str | None, digests: list[str]) -> Self:
        return cls(line, changes_of(sheet), sheet.contents, results_of(sheet), own_date, digests)

    @property
    def table(self) -> Table:
        """As the partie began."""
        return Table(self.contents.setup)

    @property
    def identity(self) -> str:
        """Shared by a partie and the same partie grown longer."""
        opening = self.digests[:1] or sorted(self.contents.names.values())
        return digest(json.dumps([self.own_date, opening]))


class Reading(NamedTuple):
    """What was understood of a file."""

    drafts: list[Draft]
    notes: list[str]
    games: Sequence[NamedGame] = ()
    """Those that it defines, and that were not known."""
    renamed: Mapping[str, str] = {}
    """What some of its people are to be called here, by their normalised names."""

    def called(self, name: str) -> str:
        return self.renamed.get(normalise(name), name)


def digest(text: str) -> str:
    """Permanent once released, since stored parties are recognised by it."""
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
