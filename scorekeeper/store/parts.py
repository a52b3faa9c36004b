"""Stores the parts of each partie's hand in progress."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from sqlmodel import Session, bindparam, col, delete, select

from scorekeeper.engine.entry import Data
from scorekeeper.partie.journal import Activity
from scorekeeper.partie.parts import StoredPart
from scorekeeper.store import last_done
from scorekeeper.store.changes import decoding, to_json
from scorekeeper.store.schema import PartRow, insert_rows

_REMOVE = delete(PartRow).where(
    col(PartRow.partie_id) == bindparam("partie"), col(PartRow.number) == bindparam("part")
)


def fetch(session: Session, partie: int | None = None) -> dict[int, tuple[StoredPart, ...]]:
    """Read the parts of one partie, or of all, by the partie's ID."""
    query = select(PartRow).order_by(col(PartRow.partie_id), col(PartRow.number))
    rows = session.connection().execute(
        query.where(PartRow.partie_id == partie) if partie else query
    )
    found: dict[int, tuple[StoredPart, ...]] = defaultdict(tuple)
    for whose, own in groupby(rows, key=attrgetter("partie_id")):
        with decoding(whose):
            found[whose] = tuple(
                StoredPart(r.number, r.depth, json.loads(r.data), r.sender, r.submission)
                for r in own
            )
    return found


def as_stored(data: Data) -> Data:
    """Give a part's data as it will be read back, with lists for its tuples."""
    return dict(json.loads(to_json(data)))


def add(session: Session, partie: int, given: StoredPart) -> None:
    row = given._asdict() | {"partie_id": partie, "data": to_json(given.data)}
    insert_rows(session, PartRow, [row])
    last_done.note(session, Activity.CHANGE, partie)


def remove(session: Session, partie: int, parts: Iterable[StoredPart]) -> None:
    if which := [{"partie": partie, "part": each.number} for each in parts]:
        session.connection().execute(_REMOVE, which)
        last_done.note(session, Activity.CHANGE, partie)
