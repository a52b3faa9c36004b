"""A partie's changes are only ever appended. Replaying them gives its state, and undo and redo."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, NamedTuple, Self

from scorekeeper.core.errors import IllegalError
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.scoring import Stop
from scorekeeper.engine.table import Seating, Setup


class Action(StrEnum):
    """The kinds of change. Their values are stored."""

    NEW = "new"
    AMEND = "amend"
    ADD = "add"
    INSERT = "insert"
    EDIT = "edit"
    DELETE = "delete"
    END = "end"
    REPLACE = "replace"
    UNDO = "undo"
    REDO = "redo"


class Contents(NamedTuple):
    """All that a partie holds: its set-up, its entries, and how it was stopped."""

    setup: Setup
    entries: tuple[Entry, ...]
    stop: Stop | None

    @property
    def names(self) -> dict[int, str]:
        """The name of everyone who sits down at any line, by their number."""
        names = {seat.player: seat.name for seat in self.setup.seats}
        for entry in self.entries:
            for player, name in entry.arrivals.items():
                names.setdefault(player, name)
        return names

    def with_stored_names(self, stored_name: Callable[[str], str]) -> "Contents":
        """Give the contents with each name in the spelling that is stored for that player."""
        names = {player: stored_name(name) for player, name in self.names.items()}
        seats = tuple(seat._replace(name=names[seat.player]) for seat in self.setup.seats)
        entries = tuple(entry.named(names) for entry in self.entries)
        return Contents(self.setup._replace(seats=seats), entries, self.stop)


class SetupChange(NamedTuple):
    """A change that starts a partie, or amends its set-up."""

    action: Literal[Action.NEW, Action.AMEND]
    setup: Setup


class LineChange(NamedTuple):
    """A change that adds, inserts, edits or deletes one line."""

    action: Action
    position: int
    """The line's index on the sheet."""
    label: str
    """The label that the line had at the time, such as `3a`."""
    entry: Entry | None = None
    """The new entry, which is None for a deletion."""


class End(NamedTuple):
    """A change that stops a partie early."""

    stop: Stop | None
    action: Action = Action.END


class Replace(NamedTuple):
    """A change by which an import replaces all that a partie holds."""

    contents: Contents
    action: Action = Action.REPLACE


class Reversal(NamedTuple):
    """An undo or a redo."""

    action: Literal[Action.UNDO, Action.REDO]


Edit = SetupChange | LineChange | End | Replace
Change = Edit | Reversal


class AppliedEdit(NamedTuple):
    """An edit that was made, with the edit that would take it back and its change's number."""

    change: Edit
    inverse: Edit
    number: int = 1


class Logged(NamedTuple):
    """One change as the `log` command shows it."""

    number: int
    made_at: datetime.datetime
    action: Action
    applied: AppliedEdit
    """The edit. For an undo or a redo, it is the one that was taken back or restored."""
    setup: Setup
    """The set-up after the change."""
    seating: Seating
    """The seats at the line that changed."""
    sender: str | None = None
    """The sender's name if it came from a phone, which is empty if they gave none."""


@dataclass
class Journal:
    """A partie's contents after its changes so far, with the edits to undo and to redo."""

    setup: Setup
    entries: list[Entry] = field(default_factory=list)
    stop: Stop | None = None
    revision: int = 1
    """The number of the last change. The first is the `new`."""
    done: list[AppliedEdit] = field(default_factory=list)
    undone: list[AppliedEdit] = field(default_factory=list)

    @property
    def contents(self) -> Contents:
        return Contents(self.setup, tuple(self.entries), self.stop)

    def copy(self) -> Self:
        return replace(self, entries=[*self.entries], done=[*self.done], undone=[*self.undone])

    def apply(self, change: Change) -> AppliedEdit:
        """Make a change, and give the edit that it made, took back or restored."""
        if not isinstance(change, Reversal):
            applied = AppliedEdit(change, self._edit(change), self.revision + 1)
            self.done.append(applied)
            self.undone.clear()
        elif change.action is Action.UNDO:
            if not self.done:
                raise IllegalError(
                    "There is nothing to undo.", "`discard ID` drops a whole partie."
                )
            self.undone.append(applied := self.done.pop())
            self._edit(applied.inverse)
        else:
            if not self.undone:
                raise IllegalError("There is nothing to redo.", "Only an `undo` can be redone.")
            self.done.append(applied := self.undone.pop())
            self._edit(applied.change)
        self.revision += 1
        return applied

    def _edit(self, edit: Edit) -> Edit:
        """Make an edit, and give the edit that would take it back."""
        inverse: Edit
        match edit:
            case LineChange(_, at, label, None):
                inverse = LineChange(Action.INSERT, at, label, self.entries.pop(at))
            case LineChange(Action.EDIT, at, label, Entry() as entry):
                inverse, self.entries[at] = edit._replace(entry=self.entries[at]), entry
            case LineChange(_, at, label, Entry() as entry):
                self.entries.insert(at, entry)
                inverse = LineChange(Action.DELETE, at, label)
            case SetupChange(_, setup):
                inverse, self.setup = edit._replace(setup=self.setup), setup
            case End(stop):
                inverse, self.stop = End(self.stop), stop
            case Replace((setup, entries, stop)):
                inverse = Replace(self.contents)
                self.setup, self.entries, self.stop = setup, [*entries], stop
        return inverse


class Activity(StrEnum):
    """The kinds of thing that can have been done last. Their values are stored."""

    CHANGE = "change"
    START = "start"
    DISCARD = "discard"
    NIGHT_END = "night-end"
    ATTENDANCE = "attendance"
    RENAME = "rename"


class LastDone(NamedTuple):
    """The last thing that was done to any partie or night, which people expect `undo` to undo."""

    activity: Activity
    subject: int
    """The ID of the partie, the night or the player that it was done to."""

    def is_to(self, partie: int) -> bool:
        """Tell whether it was done to this partie."""
        is_to_a_partie = self.activity in (Activity.CHANGE, Activity.START, Activity.DISCARD)
        return is_to_a_partie and self.subject == partie
