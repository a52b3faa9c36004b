"""The parts of each partie's hand in progress."""

import json
from collections import defaultdict
from collections.abc import Iterable

from sqlmodel import Session, col, delete, select

from scorekeeper.partie.parts import Given
from scorekeeper.store.changes import decoding, to_json
from scorekeeper.store.schema import PartRow, insert_rows


def fetch(session: Session, partie: int | None = None) -> dict[int, tuple[Given, ...]]:
    """Of one partie, or of all. Few have any."""
    query = select(PartRow).order_by(col(PartRow.partie_id), col(PartRow.number))
    found: dict[int, tuple[Given, ...]] = defaultdict(tuple)
    for row in session.exec(query.where(PartRow.partie_id == partie) if partie else query):
        with decoding(row.partie_id):
            given = Given(row.number, row.depth, json.loads(row.data), row.sender)
        found[row.partie_id] += (given,)
    return found


def add(session: Session, partie: int, given: Given) -> None:
    row = given._asdict() | {"partie_id": partie, "data": to_json(given.data)}
    insert_rows(session, PartRow, [row])


def remove(session: Session, partie: int, parts: Iterable[Given]) -> None:
    which = col(PartRow.partie_id) == partie, col(PartRow.number).in_([p.number for p in parts])
    session.connection().execute(delete(PartRow).where(*which))
