"""Remembers what phones and scripts have sent, and keeps the taps that are pending."""

import datetime
from collections.abc import Sequence

from sqlmodel import Session, col, delete, func, select, update

from scorekeeper.store.schema import PendingRow, SubmissionRow, insert_rows, timestamp

_KEPT = datetime.timedelta(days=7)


def find(session: Session, submission: str) -> SubmissionRow | None:
    """Find a submission that has been dealt with."""
    return session.get(SubmissionRow, submission)


def note(
    session: Session,
    submission: str,
    partie: int | None = None,
    change: int | None = None,
    *,
    digest: str = "",
    phone: str | None = None,
) -> None:
    """Remember that a submission has been dealt with, and forget those that nobody still sends."""
    row = {"id": submission, "digest": digest, "partie_id": partie, "made_at": timestamp()}
    insert_rows(session, SubmissionRow, [row | {"phone": phone, "change": change}])
    connection, long_ago = session.connection(), timestamp(_KEPT)
    connection.execute(delete(SubmissionRow).where(col(SubmissionRow.made_at) < long_ago))
    is_done = (col(PendingRow.id) == submission) | (col(PendingRow.came_at) < long_ago)
    connection.execute(delete(PendingRow).where(is_done))


def maker_of(session: Session, partie: int, change: int) -> str | None:
    """Give the phone whose tap made a change, if one did."""
    is_it = SubmissionRow.partie_id == partie, SubmissionRow.change == change
    latest = col(SubmissionRow.made_at).desc()
    return session.exec(select(SubmissionRow.phone).where(*is_it).order_by(latest)).first()


def parties_started(session: Session, within: datetime.timedelta) -> int:
    """Count the parties that submissions have started lately."""
    lately = col(SubmissionRow.made_at) > timestamp(within)
    return session.exec(select(func.count()).where(lately, SubmissionRow.change == 1)).one()


def pending(session: Session) -> Sequence[PendingRow]:
    """Give the pending taps in the order in which they came."""
    rows = session.connection().execute(select(PendingRow).order_by(col(PendingRow.number)))
    return [PendingRow(**row) for row in rows.mappings()]


def keep_pending(session: Session, tap: str, data: str, came_at: str, *, is_asked: bool) -> None:
    """Store a tap as pending. One that is pending already keeps its place and its time."""
    values = {"data": data, "is_asked": is_asked}
    changing = update(PendingRow).where(col(PendingRow.id) == tap).values(values)
    if not session.connection().execute(changing).rowcount:
        insert_rows(session, PendingRow, [values | {"id": tap, "came_at": came_at}])
