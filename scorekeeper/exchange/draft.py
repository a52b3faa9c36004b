"""A partie that has been read from a file and checked, but not yet stored."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.core.messages import Message
from scorekeeper.core.text import digest, normalise
from scorekeeper.exchange.night_lines import PlaceDraft
from scorekeeper.games.catalogue import NamedGame
from scorekeeper.partie.journal import Contents
from scorekeeper.partie.sheet import Sheet


class Draft(NamedTuple):
    line: int
    sheet: Sheet
    own_date: str | None
    """The date in the file itself, even if --date gave the partie another."""
    digests: list[str]
    """A `digest` of each line as the file has it, by which a later import knows the partie."""
    uid: str | None = None
    dated: bool = False
    """Whether the file or an option gave the date, which is otherwise today's."""
    place: PlaceDraft | None = None

    @property
    def contents(self) -> Contents:
        return self.sheet.contents

    @property
    def identity(self) -> str:
        """Shared by a partie and the same partie grown longer."""
        opening = self.digests[:1] or sorted(self.contents.names.values())
        return digest(json.dumps([self.own_date, opening]))


class ReadFile(NamedTuple):
    """What was understood of a file."""

    drafts: list[Draft]
    notes: list[Message]
    games: Sequence[NamedGame] = ()
    """Those that it defines, and that were not known."""
    renamed: Mapping[str, str] = {}
    """What some of its people are to be called here, by their normalised names."""

    def called(self, name: str) -> str:
        return self.renamed.get(normalise(name), name)
