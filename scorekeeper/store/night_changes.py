"""Stores the changes to nights, and reads each night's state from them."""

import json
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from scorekeeper.night.changes import NightChange, NightState
from scorekeeper.store.schema import NightChangeRow, NightRow, Values, insert_rows

_LISTS_OF_PLAYERS = ("sitting_out", "present", "come", "gone", "seated")


def append(
    session: Session, changes: Iterable[tuple[int, NightChange]], enrol: Callable[[str], int]
) -> None:
    """Store changes, each with its night's ID. Players are stored by their IDs."""
    rows = []
    for night, change in changes:
        said = {
            key: value
            for key, value in change._asdict().items()
            if value != NightChange._field_defaults[key]
        }
        rows.append({"night_id": night, "data": json.dumps(_with_players(said, enrol))})
    insert_rows(session, NightChangeRow, rows)


def states(
    session: Session,
    names: Mapping[int, str],
    parties: Container[int],
    *where: ColumnElement[bool] | bool,
) -> dict[int, NightState]:
    """Give the state of some nights by their IDs. `parties` are those that are in a night now."""
    changes = defaultdict(list)
    query = select(NightChangeRow.night_id, NightChangeRow.data).join(NightRow).where(*where)
    for night, data in session.exec(query.order_by(col(NightChangeRow.id))):
        changes[night].append(NightChange(**_with_players(json.loads(data), names.__getitem__)))
    nights = session.exec(select(NightRow.id, NightRow.rank, NightRow.size).where(*where))
    return {night: NightState(rank, size, changes[night], parties) for night, rank, size in nights}


def _with_players(change: Values, converted: Callable[[Any], Any]) -> Values:
    """Turn each player in a change from a name into an ID, or back."""
    for key in _LISTS_OF_PLAYERS:
        if key in change:
            change[key] = list(map(converted, change[key]))
    if "pairs" in change:
        change["pairs"] = [list(map(converted, pair)) for pair in change["pairs"]]
    return change
