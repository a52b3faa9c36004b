"""Notes and reads the last thing that was done."""

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, select

from scorekeeper.partie.journal import Activity, LastDone
from scorekeeper.store.schema import LastDoneRow

_INSERT = insert(LastDoneRow)
# SQLite writes no page for an update that changes nothing, as this does from one hand to the next.
_NOTE = _INSERT.on_conflict_do_update(
    index_elements=["id"], set_={"deed": _INSERT.excluded.deed, "subject": _INSERT.excluded.subject}
)


def note(session: Session, deed: Activity, subject: int) -> None:
    session.connection().execute(_NOTE, {"id": 1, "deed": deed.value, "subject": subject})


def fetch(session: Session) -> LastDone | None:
    row = session.exec(select(LastDoneRow.deed, LastDoneRow.subject)).first()
    return LastDone(Activity(row[0]), row[1]) if row else None
