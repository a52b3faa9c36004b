"""Stores the last thing that was done, so that `undo` can doubt a surprise."""

from sqlmodel import Session, select, update

from scorekeeper.partie.journal import Activity, LastDone
from scorekeeper.store.schema import LastDoneRow, insert_rows

_UPDATE = update(LastDoneRow)


def note(session: Session, activity: Activity, subject: int) -> None:
    """Note what has just been done, and the ID of the partie or night that it was done to."""
    # SQLite writes no page for an update that changes nothing, as from one hand to the next.
    row = {"deed": activity.value, "subject": subject}
    if not session.connection().execute(_UPDATE, row).rowcount:
        insert_rows(session, LastDoneRow, [{"id": 1, **row}])


def fetch(session: Session) -> LastDone | None:
    row = session.exec(select(LastDoneRow.deed, LastDoneRow.subject)).first()
    return LastDone(Activity(row[0]), row[1]) if row else None
