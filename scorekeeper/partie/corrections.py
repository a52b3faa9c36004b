"""Finds which lines have been corrected, by whom, and what they said before."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeeper.engine.entry import Entry
from scorekeeper.partie.journal import Action, AppliedEdit, LineChange, Replace
from scorekeeper.partie.partie import Partie


class Correction(NamedTuple):
    """The latest `edit` of a line that is still on the sheet."""

    position: int
    """Where the line is now, counted from 0."""
    was: Entry
    sender: str | None
    """The name of whoever sent it from a phone, or None if it was made at the laptop."""
    number: int
    """The number of the change that made it."""


def corrections(partie: Partie) -> dict[int, Correction]:
    """Find the corrected lines, by their position on the sheet."""
    found = {}
    for position, (_, inverse, number) in lines_written(partie.done, _is_edit).items():
        assert isinstance(inverse, LineChange)
        assert inverse.entry
        sender = partie.record[number - 1].sender
        if not partie.sheet.lines[position].entry.is_joined_from(inverse.entry):
            found[position] = Correction(position, inverse.entry, sender, number)
    return found


def lines_written(
    edits: Sequence[AppliedEdit], is_wanted: Callable[[AppliedEdit], bool]
) -> dict[int, AppliedEdit]:
    """Find where the lines that the wanted edits wrote are now, by their position on the sheet.

    A line that has been deleted is left out, and one that was written twice has its later edit.
    """
    found: dict[int, AppliedEdit] = {}
    for applied in edits:
        change = applied.change
        if isinstance(change, Replace):
            found = {}
        elif isinstance(change, LineChange):
            at = change.position
            if change.action is Action.DELETE:
                found = {old - (old > at): each for old, each in found.items() if old != at}
            elif change.action is Action.INSERT:
                found = {old + (old >= at): each for old, each in found.items()}
            if is_wanted(applied):
                found[at] = applied
    return found


def _is_edit(applied: AppliedEdit) -> bool:
    return applied.change.action is Action.EDIT
