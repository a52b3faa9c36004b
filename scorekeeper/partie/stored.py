"""A partie as it was read from the database."""

from collections.abc import Hashable
from typing import NamedTuple

from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings, standings


class Partie(NamedTuple):
    id: int
    uid: str
    record: tuple[Hashable, ...]
    """Every change as stored. After a restore, only these tell two versions of one length apart."""
    sheet: Sheet

    @property
    def revision(self) -> int:
        """The number of its last change."""
        return len(self.record)

    @property
    def standings(self) -> Standings:
        return standings(self.sheet)
