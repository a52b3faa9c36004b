"""A partie as it was read from the database."""

from collections.abc import Hashable
from typing import NamedTuple

from scorekeeper.games.entry import UnfinishedHand
from scorekeeper.partie.night import Drawn
from scorekeeper.partie.parts import Given, hand_of
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings, standings


class Partie(NamedTuple):
    id: int
    uid: str
    record: tuple[Hashable, ...]
    """Every change as stored. After a restore, only these tell two versions of one length apart."""
    sheet: Sheet
    parts: tuple[Given, ...] = ()
    drawn: Drawn | None = None
    """Set if it is one of a night's."""

    def is_as(self, other: "Partie") -> bool:
        return (self.record, self.parts) == (other.record, other.parts)

    @property
    def hand(self) -> UnfinishedHand | None:
        """The hand in progress, if any part of it is in."""
        return hand_of(self.parts, self.sheet.table)

    @property
    def missing(self) -> list[int]:
        """The sides that it waits for."""
        return hand.missing(self.sheet.moment()) if (hand := self.hand) else []

    @property
    def revision(self) -> int:
        """The number of its last change."""
        return len(self.record)

    @property
    def standings(self) -> Standings:
        table = self.sheet.table
        waiting = tuple(table.names[table.sides[side][0]] for side in self.missing)
        return standings(self.sheet)._replace(waiting=waiting)
