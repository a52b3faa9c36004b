"""Stores nights, and which parties are theirs."""

import datetime
import uuid
from collections.abc import Mapping

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from scorekeeper.core.errors import NotFoundError
from scorekeeper.partie.partie import NightPlace
from scorekeeper.store.schema import (
    DrawnRow,
    NightRow,
    PartieRow,
    ResultRow,
    insert_rows,
    timestamp,
)

EVENING_LASTS = datetime.timedelta(hours=6)
"""The time for which an evening goes on after its last play, even past midnight."""

# A partie leaves its night while it is discarded, or is amended to another day or game.
_PARTIES_OF_NIGHTS = (
    select(DrawnRow.partie_id, DrawnRow.night_id, DrawnRow.round, DrawnRow.table_number)
    .join(NightRow, col(NightRow.id) == DrawnRow.night_id)
    .join(PartieRow, col(PartieRow.id) == DrawnRow.partie_id)
    .join(ResultRow, col(ResultRow.partie_id) == DrawnRow.partie_id)
    .where(~col(PartieRow.discarded), ResultRow.date == NightRow.date)
    .where(ResultRow.game == NightRow.game)
)


def drawn(session: Session, *where: ColumnElement[bool] | bool) -> dict[int, NightPlace]:
    """Give the place of each partie that is in a night, by round and then by table."""
    query = _PARTIES_OF_NIGHTS.where(*where).order_by(
        col(DrawnRow.round), col(DrawnRow.table_number)
    )
    return {partie: NightPlace(*place) for partie, *place in session.exec(query)}


def place_of(session: Session, partie: int | None) -> NightPlace | None:
    """Give a partie's place in its night, if it is in one."""
    return drawn(session, DrawnRow.partie_id == partie).get(partie or 0)


def rows(session: Session, *where: ColumnElement[bool] | bool) -> list[NightRow]:
    """Give the nights that still have any partie, the one that began last first."""
    live = _PARTIES_OF_NIGHTS.where(*where).subquery()
    query = select(NightRow).where(col(NightRow.id).in_(select(live.c.night_id)))
    return list(session.exec(query.order_by(col(NightRow.id).desc())))


def open_rows(session: Session) -> list[NightRow]:
    """Give the nights that are not over, the one that began last first."""
    on = session.exec(select(NightRow).where(~col(NightRow.ended)))
    return rows(session, col(NightRow.id).in_([row.id for row in on if is_open(row)]))


def is_open(row: NightRow) -> bool:
    is_on = row.date >= datetime.date.today() or (row.played_at or "") > timestamp(EVENING_LASTS)
    return is_on and not row.ended


def find(session: Session, night: int | None, partie: int | None = None) -> NightRow:
    """Find the night with that ID, or else that partie's night, or else the latest."""
    if night is None and (place := place_of(session, partie)):
        night = place.night
    if night is None:
        if not (
            found := open_rows(session) or sorted(rows(session), key=lambda r: r.date, reverse=True)
        ):
            raise NotFoundError("There has been no night yet.", "`draw GAME PLAYER...` begins one.")
    elif not (found := rows(session, NightRow.id == night) if 0 < night < 2**63 else []):
        raise NotFoundError("There is no night {night}.", "`night list` lists them.", night=night)
    return found[0]


def next_id(session: Session) -> int:
    return (session.exec(select(func.max(NightRow.id))).one() or 0) + 1


def begin(session: Session, game: str, date: datetime.date, uid: str | None = None) -> NightRow:
    """Store a new night."""
    row = NightRow(id=next_id(session), uid=uid or str(uuid.uuid4()), game=game, date=date)
    session.add(row)
    session.flush()
    return row


def next_round(session: Session, night: int) -> int:
    """Give the number under which a night's next round is stored."""
    query = select(func.max(DrawnRow.round)).where(DrawnRow.night_id == night)
    return (session.exec(query).one() or 0) + 1


def next_table(session: Session, night: int, round_: int) -> int:
    """Give the number for one more table of a round."""
    tables = drawn(session, DrawnRow.night_id == night, DrawnRow.round == round_).values()
    return max((place.table for place in tables), default=0) + 1


def seat(session: Session, places: Mapping[int, NightPlace]) -> None:
    """Store the places that parties have in their nights, by the parties' IDs."""
    columns = "partie_id", "night_id", "round", "table_number"
    drawn = [dict(zip(columns, (p, *place), strict=True)) for p, place in places.items()]
    insert_rows(session, DrawnRow, drawn)


def readmit(session: Session, partie: int) -> NightPlace | None:
    """Give the place of a partie that may have come back to its night.

    If another table has its number by now, it gets the next free one.
    """
    if not (place := place_of(session, partie)):
        return None
    same_round = DrawnRow.night_id == place.night, DrawnRow.round == place.round
    if list(drawn(session, *same_round).values()).count(place) > 1:
        place = place._replace(table=next_table(session, place.night, place.round))
        session.get_one(DrawnRow, partie).table_number = place.table
    return place
