"""Finds, creates and changes parties, and keeps which of them is current."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from sqlmodel import Session, col, delete, func, select, update

from scorekeeper.core.errors import GameError, NotFoundError
from scorekeeper.core.messages import Message
from scorekeeper.partie.journal import Activity, Change
from scorekeeper.partie.partie import Partie, StoredChange
from scorekeeper.partie.sheet import Sheet, changes_of, sheet_of
from scorekeeper.partie.standings import State, results_of
from scorekeeper.store import last_done, nights, parts, results
from scorekeeper.store.changes import change_rows, encode, fetch, read_journal
from scorekeeper.store.connection import pragma
from scorekeeper.store.nights import EVENING_LASTS
from scorekeeper.store.roster import names_by_id
from scorekeeper.store.schema import (
    ChangeRow,
    CurrentRow,
    DrawnRow,
    PartieRow,
    ResultRow,
    SourceRow,
    Values,
    insert_rows,
    timestamp,
)

_ROWS_IN_A_BATCH = 20_000


def current(session: Session) -> int | None:
    """Give the ID of the partie that commands act on by default, if there is one."""
    return session.exec(select(CurrentRow.partie_id)).first()


def make_current(session: Session, partie: int | None) -> None:
    session.exec(delete(CurrentRow))
    if partie is not None:
        insert_rows(session, CurrentRow, [{"id": 1, "partie_id": partie}])


def is_open_tonight(session: Session, partie: int | None) -> bool:
    """Tell whether a partie is open, and has been played this evening."""
    row = session.get(PartieRow, partie) if partie and 0 < partie < 2**31 else None
    is_recent = row and not row.discarded and (row.played_at or "") > timestamp(EVENING_LASTS)
    return bool(row and is_recent and is_open(session, row.id))


def is_open(session: Session, partie: int) -> bool:
    """Tell whether a partie is still being played."""
    state = session.exec(select(ResultRow.state).where(ResultRow.partie_id == partie)).first()
    return state == State.OPEN


def epoch(session: Session) -> int:
    """Give a number that every restore changes, even to a backup with the very same parties."""
    return pragma(session.connection(), "user_version")


def rematch_of(session: Session, partie: int) -> int | None:
    """Give the ID of the rematch that has been started for a partie, if any."""
    query = select(PartieRow.id).where(PartieRow.rematch_of == partie, ~col(PartieRow.discarded))
    return session.exec(query).first()


def mark_played(session: Session, partie: int, *, only_again: bool = False) -> None:
    """Make a partie the latest of tonight's. With `only_again`, it must be one of them already."""
    query = update(PartieRow).where(col(PartieRow.id) == partie).values(played_at=timestamp())
    if only_again:
        query = query.where(col(PartieRow.played_at) > timestamp(nights.EVENING_LASTS))
    session.connection().execute(query)


def last_id(session: Session) -> int:
    return session.exec(select(func.max(PartieRow.id))).one() or 0


def find(session: Session, partie: int | None, *, discarded: bool = False) -> PartieRow:
    """Find the partie with that ID, or else the current one.

    Unless `discarded`, such a one is refused.
    """
    if partie is None and (partie := current(session)) is None:
        advice = Message("Start one with `new` or `play`.")
        if last_id(session):
            advice = Message(
                "Start one with `new` or `play`, or pick one from `history` with `resume ID`."
            )
        raise NotFoundError("No partie is being played.", advice)
    row = session.get(PartieRow, partie) if 0 < partie < 2**63 else None
    if row is None:
        raise NotFoundError("There is no partie {partie}.", "`history` lists them.", partie=partie)
    if row.discarded and not discarded:
        raise NotFoundError(
            "Partie {partie} was discarded.", "`resume {partie}` brings it back.", partie=partie
        )
    return row


def ids_in(session: Session, ranges: Iterable[range], *, discarded: bool = False) -> list[int]:
    """List every ID in some ranges, whose ends must exist. A range may span discarded parties."""
    ids: set[int] = set()
    for each in ranges:
        for end in (each[0], each[-1]):
            find(session, end, discarded=discarded or each[0] != each[-1])
        ids.update(each)
    return sorted(ids)


def hide(session: Session, parties: range) -> list[int]:
    """Discard some parties, and say which of them were not discarded already."""
    which = col(PartieRow.id).between(parties[0], parties[-1]), ~col(PartieRow.discarded)
    changed = list(session.exec(select(PartieRow.id).where(*which)))
    session.exec(update(PartieRow).where(*which).values(discarded=True))
    if changed:
        last_done.note(session, Activity.DISCARD, changed[-1])
    return changed


def new_uid() -> str:
    return str(uuid.uuid4())


def holder_of(session: Session, uid: str) -> int | None:
    """Give the ID of the partie that has this uid, even if it is discarded."""
    return session.exec(select(PartieRow.id).where(col(PartieRow.uid) == uid)).first()


def succeed_discarded(session: Session, copies: Mapping[str, int]) -> None:
    """Give each uid of a discarded partie to its copy, which a later import then finds instead."""
    for row in session.exec(select(PartieRow).where(col(PartieRow.discarded))).all():
        if copy := copies.get(uid := row.uid):
            row.uid = new_uid()
            session.flush()
            session.get_one(PartieRow, copy).uid = uid


def append(
    session: Session,
    partie: int,
    number: int,
    changes: Sequence[Change],
    before: Sheet,
    after: Sheet,
    enrol: Callable[[str], int],
    sender: str | None = None,
) -> list[StoredChange]:
    """Store changes, numbered from `number`, with the results that they lead to."""
    record = encode(number, changes, enrol, sender)
    insert_rows(session, ChangeRow, change_rows(partie, record))
    results.update(session, partie, results_of(before), results_of(after), enrol)
    last_done.note(session, Activity.CHANGE, partie)
    return record


class NewParties:
    """Stores whole parties in batches. Call `flush` after the last."""

    def __init__(self, session: Session, enrol: Callable[[str], int]) -> None:
        self._session = session
        self._enrol = enrol
        self._last_id = last_id(session)
        self._rows: results.Rows = defaultdict(list)

    def add(self, sheet: Sheet, uid: str | None = None, sender: str | None = None) -> int:
        """Add a partie with all its lines, and give its new ID."""
        partie = self._last_id = self._last_id + 1
        self._rows[PartieRow].append({"id": partie, "uid": uid or new_uid(), "discarded": False})
        self._rows[ChangeRow] += change_rows(
            partie, encode(1, changes_of(sheet), self._enrol, sender)
        )
        for model, rows in results.derive(partie, results_of(sheet), self._enrol).items():
            self._rows[model] += rows
        if len(self._rows[ChangeRow]) > _ROWS_IN_A_BATCH:
            self.flush()
        return partie

    def add_source(self, source: Values) -> None:
        """Note what a file said of a partie that has been added."""
        self._rows[SourceRow].append(source)

    def flush(self) -> None:
        # The parties come first, since all the other rows refer to them.
        for model in sorted(self._rows, key=lambda model: model is not PartieRow):
            insert_rows(self._session, model, self._rows[model])
        if self._rows:
            last_done.note(self._session, Activity.START, self._last_id)
        self._rows.clear()


def load_many(
    session: Session, ids: Sequence[int], left_out: dict[int, GameError] | None = None
) -> Iterator[Partie]:
    """Read some parties now, but replay each only when it is taken, which may be later.

    One whose game is missing or broken is skipped, and is noted in `left_out`.
    """
    stored = fetch(session, ids)
    names, given = names_by_id(session), parts.fetch(session)
    first, last = min(ids, default=0), max(ids, default=0)
    drawn = nights.drawn(session, col(DrawnRow.partie_id).between(first, last))
    among = select(PartieRow.id, PartieRow.uid).where(col(PartieRow.id).between(first, last))
    uids = dict(session.exec(among).all())

    def load(partie: int) -> Partie | None:
        record = tuple(stored.pop(partie))
        try:
            journal = read_journal(partie, record, names)
            sheet = sheet_of(journal, cards=None)
        except GameError as error:
            if left_out is not None:
                left_out[partie] = error
            return None
        begun, place = given.get(partie, ()), drawn.get(partie)
        return Partie(
            partie, uids[partie], record, sheet, begun, place, journal.done, journal.undone
        )

    return filter(None, map(load, ids))
