"""The `Partie`, which is all that is known of one stored partie."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.engine.entry import Awaited, UnfinishedHand
from scorekeeper.engine.scoring import SCORING_VERBS, Verb
from scorekeeper.partie.journal import Action, AppliedEdit, LineChange
from scorekeeper.partie.line import Line
from scorekeeper.partie.parts import StoredPart, hand_from_parts
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings, standings


class StoredChange(NamedTuple):
    """One row of a partie's changes, before its JSON is decoded."""

    number: int
    made_at: str
    action: str
    position: int | None
    label: str | None
    data: str | None
    sender: str | None


def in_force(record: Sequence[StoredChange]) -> list[StoredChange]:
    """Give the changes of a record that have not been undone."""
    done: list[StoredChange] = []
    undone: list[StoredChange] = []
    for row in record:
        if row.action == Action.UNDO:
            undone.append(done.pop())
        else:
            done.append(undone.pop() if row.action == Action.REDO else row)
    return done


class NightPlace(NamedTuple):
    """A partie's place in its night."""

    night: int
    round: int
    """The round's stored number, which also counts rounds that have been discarded."""
    table: int


class Partie(NamedTuple):
    """One whole game at one table: its stored changes, its sheet, and the hand in progress."""

    id: int
    uid: str
    record: tuple[StoredChange, ...]
    """Every change as it is stored. After a restore, only these tell two versions apart."""
    sheet: Sheet
    parts: tuple[StoredPart, ...] = ()
    """The stored parts of the hand in progress."""
    drawn: NightPlace | None = None
    """Its place in a night, if it belongs to one."""
    done: Sequence[AppliedEdit] = ()
    """The edits that are in force. An undo would take back the last."""
    undone: Sequence[AppliedEdit] = ()
    """The edits that a redo could restore. The last was undone most recently."""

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
        """Tell whether it has the same changes and parts as another copy of the partie."""
        return (self.record, self.parts) == (other.record, other.parts)

    @property
    def hand(self) -> UnfinishedHand | None:
        """The hand in progress, if any part of it is in."""
        return hand_from_parts(self.parts, self.sheet.table)

    @property
    def awaited(self) -> list[Awaited]:
        """Those whom the hand in progress waits for."""
        return hand.awaited(self.sheet.moment()) if (hand := self.hand) else []

    @property
    def revision(self) -> int:
        """The number of its last change."""
        return len(self.record)

    @property
    def standings(self) -> Standings:
        """The sheet's standings, with the names that the hand in progress waits for."""
        table = self.sheet.table
        waiting = tuple(table.names[each.player] for each in self.awaited)
        return standings(self.sheet)._replace(waiting=waiting)
