"""These values hold what has been read from a file and checked, but not yet stored."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.text import digest, normalise
from scorekeeper.exchange.night_lines import PlaceDraft
from scorekeeper.games.named import NamedGame
from scorekeeper.partie.checks import RowDoubt
from scorekeeper.partie.journal import Contents
from scorekeeper.partie.sheet import Sheet


class Draft(NamedTuple):
    """A partie that has been read from a file."""

    line: int
    """The number of the file's line at which it begins."""
    sheet: Sheet
    own_date: str | None
    """The date in the file itself, even if --date gave the partie another."""
    digests: list[str]
    """A `digest` of each line as the file has it, by which a later import knows the partie."""
    uid: str | None = None
    dated: bool = False
    """Whether the file or an option gave the date, which is otherwise today's."""
    place: PlaceDraft | None = None
    doubts: Sequence[RowDoubt] = ()
    is_exported: bool = False
    """Whether the file gave it a uid, so that its lines and names have been accepted already."""

    @property
    def contents(self) -> Contents:
        return self.sheet.contents

    @property
    def identity(self) -> str:
        """A digest of how it begins, which stays the same when the file grows longer."""
        opening = self.digests[:1] or sorted(self.contents.names.values())
        return digest(json.dumps([self.own_date, opening]))


class ReadFile(NamedTuple):
    """All that was understood of a file."""

    drafts: list[Draft]
    notes: list[Message]
    games: Sequence[NamedGame] = ()
    """The games that the file defines, and that were not known here."""
    renamed: Mapping[str, str] = {}
    """The names that some of its players have here, by their normalised names in the file."""
    doubts: Sequence[Doubt] = ()
    """The reasons to think that the file as a whole was read otherwise than it was meant."""
    guessed_encoding: str | None = None

    def called(self, name: str) -> str:
        """Give the name that a player in the file is to have here."""
        return self.renamed.get(normalise(name), name)
