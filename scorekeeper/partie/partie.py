"""A partie as it was read from the database."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.engine.entry import UnfinishedHand
from scorekeeper.engine.scoring import SCORING_VERBS, Verb
from scorekeeper.partie.journal import Action, AppliedEdit, LineChange
from scorekeeper.partie.line import Line
from scorekeeper.partie.parts import StoredPart, hand_from_parts
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings, standings


class StoredChange(NamedTuple):
    """A change as it was read, before any decoding."""

    number: int
    made_at: str
    action: str
    position: int | None
    label: str | None
    data: str | None
    sender: str | None


class NightPlace(NamedTuple):
    """A partie's place in its night."""

    night: int
    round: int
    """Counted with the rounds that have been discarded."""
    table: int


class Partie(NamedTuple):
    id: int
    uid: str
    record: tuple[StoredChange, ...]
    """Every change as stored. After a restore, only these tell two versions of one length apart."""
    sheet: Sheet
    parts: tuple[StoredPart, ...] = ()
    drawn: NightPlace | None = None
    """Set if it is one of a night's."""
    done: Sequence[AppliedEdit] = ()
    """The steps that are in force. An undo would take back the last."""
    undone: Sequence[AppliedEdit] = ()
    """The steps that a redo could restore. The last was undone most recently."""

    @property
    def last_part(self) -> StoredPart | None:
        """The latest part, unless a change has come after it."""
        is_last = self.parts and self.parts[-1].depth >= len(self.done)
        return self.parts[-1] if is_last else None

    @property
    def last_scored(self) -> Line | None:
        """The hand, meld or penalty that was last entered, or corrected from a phone.

        There is none if anything else has happened since.
        """
        if self.last_part or not self.done:
            return None
        change, _, number = self.done[-1]
        if not isinstance(change, LineChange):
            return None
        is_in_reach = change.action is Action.ADD or self.record[number - 1].sender is not None
        is_scored = is_in_reach and change.entry and change.entry.verb in SCORING_VERBS
        return self.sheet.lines[change.position] if is_scored else None

    @property
    def hand_taken_back(self) -> str | None:
        """The label of the hand that the latest undo removed, unless a change has come since."""
        change = self.undone[-1].change if self.undone else None
        if isinstance(change, LineChange) and change.action is Action.ADD and change.entry:
            return change.label if change.entry.verb is Verb.HAND else None
        return None

    def is_as(self, other: "Partie") -> bool:
        return (self.record, self.parts) == (other.record, other.parts)

    @property
    def hand(self) -> UnfinishedHand | None:
        """The hand in progress, if any part of it is in."""
        return hand_from_parts(self.parts, self.sheet.table)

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
