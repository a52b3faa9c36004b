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
    """All that a partie holds, which an import can replace in one change."""

    setup: Setup
    entries: tuple[Entry, ...]
    stop: Stop | None

    @property
    def names(self) -> dict[int, str]:
        """Of everyone who sits down at any line, as they are called where they first do."""
        names = {seat.player: seat.name for seat in self.setup.seats}
        for entry in self.entries:
            for player, name in entry.arrivals.items():
                names.setdefault(player, name)
        return names

    def with_stored_names(self, stored_name: Callable[[str], str]) -> "Contents":
        """With a file's or a typist's names as they are stored."""
        names = {player: stored_name(name) for player, name in self.names.items()}
        seats = tuple(seat._replace(name=names[seat.player]) for seat in self.setup.seats)
        entries = tuple(entry.named(names) for entry in self.entries)
        return Contents(self.setup._replace(seats=seats), entries, self.stop)


class SetupChange(NamedTuple):
    action: Literal[Action.NEW, Action.AMEND]
    setup: Setup


class LineChange(NamedTuple):
    action: Action
    position: int
    """Which line, counted from 0."""
    label: str
    """What that line was called at the time."""
    entry: Entry | None = None
    """None for a deletion."""


class End(NamedTuple):
    stop: Stop | None
    action: Action = Action.END


class Replace(NamedTuple):
    contents: Contents
    action: Action = Action.REPLACE


class Reversal(NamedTuple):
    action: Literal[Action.UNDO, Action.REDO]


Edit = SetupChange | LineChange | End | Replace
Change = Edit | Reversal


class AppliedEdit(NamedTuple):
    """An edit that was made, with the one that would take it back."""

    change: Edit
    inverse: Edit
    number: int = 1


class Logged(NamedTuple):
    number: int
    made_at: datetime.datetime
    action: Action
    applied: AppliedEdit
    """For an undo or a redo, the step that was taken back or restored."""
    setup: Setup
    """As it was after the change."""
    seating: Seating
    """As it was at the line that changed."""
    sender: str | None = None
    """Set if it came from a phone. It is empty if the sender gave no name."""


@dataclass
class Journal:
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
        """Make a change. For an undo or a redo, the step is the one taken back or restored."""
        if not isinstance(change, Reversal):
            applied = AppliedEdit(change, self._edit(change), self.revision + 1)
            self.done.append(applied)
            self.undone.clear()
        elif change.action is Action.UNDO:
            if not self.done:
                raise IllegalError("There is nothing to undo.", "To drop the partie, `discard` it.")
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
        """Returns the inverse."""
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
    """These values are stored."""

    CHANGE = "change"
    START = "start"
    DISCARD = "discard"
    NIGHT_END = "night-end"


class LastDone(NamedTuple):
    activity: Activity
    subject: int
    """The ID of the partie, or of the night that was ended."""

    def is_to(self, partie: int) -> bool:
        return self.activity is not Activity.NIGHT_END and self.subject == partie
