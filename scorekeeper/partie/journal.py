"""A partie's changes are only ever appended. Replaying them gives its state, and undo and redo."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self, cast

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.model import Stop
from scorekeeper.games.entry import Entry
from scorekeeper.games.table import Setup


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


Value = Setup | Entry | Stop | Contents | None


class Change(NamedTuple):
    action: Action
    value: Value = None
    position: int | None = None
    """Which line, counted from 0, for a change to the lines."""
    label: str | None = None
    """What that line was called at the time."""


class Step(NamedTuple):
    """A change that was applied, with what it replaced."""

    change: Change
    replaced: Value
    number: int = 1
    """The number of the change."""


@dataclass
class Journal:
    setup: Setup
    entries: list[Entry] = field(default_factory=list)
    stop: Stop | None = None
    revision: int = 1
    """The number of the last change. The first is the `new`."""
    done: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)

    def copy(self) -> Self:
        return replace(self, entries=[*self.entries], done=[*self.done], undone=[*self.undone])

    def apply(self, change: Change) -> Step:
        """Make a change. For an undo or a redo, the step is the one taken back or restored."""
        if change.action is Action.UNDO:
            if not self.done:
                raise IllegalError("There is nothing to undo. To drop the partie, `discard` it.")
            step = self.done.pop()
            self._swap(step.change, step.change.value, step.replaced)
            self.undone.append(step)
        elif change.action is Action.REDO:
            if not self.undone:
                raise IllegalError("There is nothing to redo. Only an `undo` can be redone.")
            step = self.undone.pop()
            self._swap(step.change, step.replaced, step.change.value)
            self.done.append(step)
        else:
            step = Step(change, self._present(change), self.revision + 1)
            self._swap(change, step.replaced, change.value)
            self.done.append(step)
            self.undone.clear()
        self.revision += 1
        return step

    def _present(self, change: Change) -> Value:
        if change.action is Action.REPLACE:
            return Contents(self.setup, tuple(self.entries), self.stop)
        if change.position is None:
            return self.setup if change.action is Action.AMEND else self.stop
        replaces = change.action in (Action.EDIT, Action.DELETE)
        return self.entries[change.position] if replaces else None

    def _swap(self, change: Change, old: Value, new: Value) -> None:
        if change.position is not None:
            end = change.position + (old is not None)
            self.entries[change.position : end] = [new] if isinstance(new, Entry) else []
        elif isinstance(new, Contents):
            self.setup, self.entries, self.stop = new.setup, [*new.entries], new.stop
        elif isinstance(new, Setup):
            self.setup = new
        else:
            self.stop = cast(Stop | None, new)
