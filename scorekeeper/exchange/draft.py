"""A partie that has been read from a file and checked, but not yet stored."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeeper.core.model import Stop
from scorekeeper.games.entry import Entry
from scorekeeper.games.table import Table

Progress = Callable[[str, int, int], None]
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


class Draft(NamedTuple):
    line: int
    table: Table
    entries: Sequence[Entry]
    stop: Stop | None
    own_date: str | None
    """The date that the file itself gave, whatever the options digests."""
    digests: list[str]
    """A `digest` of what the file said of each line, whatever the options made of it."""
    uid: str | None = None
    dated: bool = False
    """Whether the file or an option gave the date, which is otherwise today's."""

    @property
    def identity(self) -> str:
        """Shared by a partie and the same partie grown longer."""
        opening = self.digests[:1] or sorted(self.table.names.values())
        return digest(json.dumps([self.own_date, opening]))


class Reading(NamedTuple):
    """What was understood of a file."""

    drafts: list[Draft]
    notes: list[str]


def digest(text: str) -> str:
    """Permanent once released, since stored parties are recognised by it."""
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def unreported(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""
