"""The parts of the hand in progress. They are no line of the sheet."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.engine.entry import Data, UnfinishedHand
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import game_of
from scorekeeper.partie.journal import Action, Edit, LineChange, Replace
from scorekeeper.partie.sheet import Sheet

_PARTS_KEPT_FOR_UNDO = 20
"""So many of the latest parts are kept even once they are replaced, so that `undo` can go back."""


class StoredPart(NamedTuple):
    """What one line gave of the hand."""

    number: int
    depth: int
    """How many changes could be undone when it came."""
    data: Data
    """Those parts of `UnfinishedHand.to_data` that it set."""
    sender: str | None = None


def hand_from_parts(parts: Sequence[StoredPart], table: Table) -> UnfinishedHand | None:
    merged: Data = {}
    for given in parts:
        merged = {key: kept for key, kept in merged.items() if key not in given.data} | given.data
    return game_of(table).notation.empty_hand.loaded(merged, table) if merged else None


def obsolete_parts(parts: Sequence[StoredPart]) -> list[StoredPart]:
    """Find the parts that later ones have replaced, and that are too far back to be undone to."""
    latest = {key: given.number for given in parts for key in given.data}
    return [given for given in parts[:-_PARTS_KEPT_FOR_UNDO] if given.number not in latest.values()]


def changed_parts(old: UnfinishedHand | None, new: UnfinishedHand, table: Table) -> Data:
    known = old.to_data(table) if old else {}
    return {k: part for k, part in new.to_data(table).items() if k not in known or known[k] != part}


def whose(parts: Iterable[StoredPart], table: Table) -> list[str]:
    """The sides that gave them. Nobody's, such as `blocked`, goes by its own name."""
    keys = dict.fromkeys(key for given in parts for key in given.data)
    return [table.side_names[table.side_of[int(k)]] if k.isdecimal() else k for k in keys]


def parts_still_apply(
    hand: UnfinishedHand, edits: Iterable[Edit], before: Sheet, after: Sheet
) -> bool:
    """Whether the parts still belong to the hand in progress, once those edits are made."""
    if after.is_over or after.table.seating != before.table.seating or any(map(_closes, edits)):
        return False
    try:
        hand.check(after.table)
    except ScorekeeperError:
        return False
    # Another dealer may leave nobody to wait for.
    return bool(hand.missing(after.moment()))


def _closes(edit: Edit) -> bool:
    if isinstance(edit, LineChange) and edit.entry:
        return edit.action is Action.ADD and edit.entry.verb is Verb.HAND
    return isinstance(edit, Replace)
