"""A part is one side's share of the hand in progress. It is stored apart from the sheet."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.keywords import local_word
from scorekeeper.core.text import digest
from scorekeeper.engine.entry import Data, UnfinishedHand
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.partie.journal import Action, Edit, LineChange, Replace
from scorekeeper.partie.sheet import Sheet

_PARTS_KEPT_FOR_UNDO = 20
"""This many of the latest parts are kept even once replaced, so that `undo` can go back."""


class StoredPart(NamedTuple):
    """What one typed or sent line added to the hand in progress."""

    number: int
    depth: int
    """The number of edits that were in force when it came, which tells `undo` what was last."""
    data: Data
    """The items of `UnfinishedHand.to_data` that it set."""
    sender: str | None = None
    submission: str | None = None
    """The ID of the submission that it came with, if it came from a phone."""

    @property
    def id(self) -> str:
        """What a submission calls it, to say that it replaces it."""
        return self.submission or digest(ascii(self))


def hand_from_parts(parts: Sequence[StoredPart], table: Table) -> UnfinishedHand | None:
    """Put stored parts together into the hand in progress, or give None if there are none."""
    merged: Data = {}
    for given in parts:
        merged = {key: kept for key, kept in merged.items() if key not in given.data} | given.data
    return table.format.load_parts(merged, table) if merged else None


def obsolete_parts(parts: Sequence[StoredPart]) -> list[StoredPart]:
    """Find the parts that later ones have replaced, and that are too far back to be undone to."""
    latest = {key: given.number for given in parts for key in given.data}
    return [given for given in parts[:-_PARTS_KEPT_FOR_UNDO] if given.number not in latest.values()]


def changed_parts(old: UnfinishedHand | None, new: UnfinishedHand, table: Table) -> Data:
    """Give the stored form of the parts that are new or different in the `new` hand."""
    known = old.to_data(table) if old else {}
    return {k: part for k, part in new.to_data(table).items() if k not in known or known[k] != part}


def whose(parts: Iterable[StoredPart], table: Table) -> list[str]:
    """Name the sides that some parts are for. Nobody's part, such as `blocked`, goes by its key."""
    keys = (key for given in parts for key in given.data)
    return list(dict.fromkeys(_owner(key, table) for key in keys))


def _owner(key: str, table: Table) -> str:
    fact, _, player = key.rpartition("-")
    if not player.isdecimal():
        return local_word(key)
    return table.names[int(player)] if fact else table.side_names[table.side_of[int(player)]]


def parts_still_apply(
    hand: UnfinishedHand, edits: Iterable[Edit], before: Sheet, after: Sheet
) -> bool:
    """Tell whether the parts still belong to the hand in progress after some edits."""
    if after.is_over or after.table.seating != before.table.seating or any(map(_closes, edits)):
        return False
    try:
        hand.check(after.moment())
    except ScorekeeperError:
        return False
    # Another dealer may leave nobody to wait for.
    return bool(hand.missing(after.moment()))


def _closes(edit: Edit) -> bool:
    if isinstance(edit, LineChange) and edit.entry:
        return edit.action is Action.ADD and edit.entry.verb is Verb.HAND
    return isinstance(edit, Replace)
