"""A partie as it was read from the database."""

from collections.abc import Hashable
from typing import NamedTuple

from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings, standings


class Partie(NamedTuple):
    id: int
    uid: str
    record: tuple[Hashable, ...]
    """Every change as stored. Their number can repeat after a restore, but they cannot."""
    sheet: Sheet

    @property
    def revision(self) -> int:
        """The number of its last change."""
        return len(self.record)

    def changes_shared(self, other: "Partie") -> int:
        """How many changes the two have in common, counted from the first."""
        pairs = enumerate(zip(self.record, other.record, strict=False))
        differing = (count for count, (ours, theirs) in pairs if ours != theirs)
        return next(differing, min(self.revision, other.revision))

    @property
    def standings(self) -> Standings:
        return standings(self.sheet)
