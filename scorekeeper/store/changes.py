"""A partie's changes as rows, and back. What is written here is permanent once released."""

import datetime
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sqlmodel import Session, col, select

from scorekeeper.core.errors import DamagedError, ScorekeeperError, StorageError
from scorekeeper.core.model import Stop
from scorekeeper.games.counted import Counted
from scorekeeper.games.entry import Data, Entry
from scorekeeper.games.penalty import Penalty
from scorekeeper.games.registry import GAMES
from scorekeeper.games.table import Seat, Setup
from scorekeeper.partie.journal import Action, Change, Contents, Journal, Step, Value
from scorekeeper.store.location import RESTORE_ADVICE
from scorekeeper.store.roster import names_by_id
from scorekeeper.store.schema import ChangeRow, Values

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_SETTING_UP = (Action.NEW, Action.AMEND, Action.REPLACE)
_ENTRIES = {
    kind.type: kind
    for kinds in ((Counted, Penalty), *(game.notation.entries for game in GAMES.values()))
    for kind in kinds
}


class Stored(NamedTuple):
    """A change as it was read, before any decoding."""

    number: int
    made_at: str
    action: str
    position: int | None
    label: str | None
    data: str | None


class Logged(NamedTuple):
    number: int
    made_at: datetime.datetime
    action: Action
    step: Step
    """For an undo or a redo, the step that was taken back or restored."""
    setup: Setup
    """As it was after the change."""


def change_rows(
    partie: int, first: int, changes: Iterable[Change], player_id: Callable[[str], int]
) -> list[Values]:
    now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    return [
        {
            "partie_id": partie,
            "number": number,
            "made_at": now,
            "action": change.action.value,
            "position": change.position,
            "label": change.label,
            "data": None if change.value is None else _encode(_data(change.value, player_id)),
        }
        for number, change in enumerate(changes, first)
    ]


def fetch(session: Session, parties: Sequence[int]) -> dict[int, list[Stored]]:
    found: dict[int, list[Stored]] = {partie: [] for partie in parties}
    columns = [getattr(ChangeRow, name) for name in ("partie_id", *Stored._fields)]
    query = select(*columns).order_by(col(ChangeRow.partie_id), col(ChangeRow.number))
    for start in range(0, len(parties), 500):  # SQLite limits the parameters of one statement.
        batch = query.where(col(ChangeRow.partie_id).in_(parties[start : start + 500]))
        for row in session.connection().execute(batch):
            found[row[0]].append(Stored._make(row[1:]))
    return found


def fetch_one(session: Session, partie: int) -> tuple[list[Stored], dict[int, str]]:
    """One partie's changes, with the names of everyone who has had a seat in it."""
    rows = fetch(session, [partie])[partie]
    with _decoding(partie):
        setups = [json.loads(r.data or "") for r in rows if r.action in _SETTING_UP]
        players = {seat["player_id"] for setup in setups for seat in setup["seats"]}
    return rows, names_by_id(session, players)


def read_journal(partie: int, rows: Sequence[Stored], names: Mapping[int, str]) -> Journal:
    with _decoding(partie):
        if rows[-1].number != len(rows):
            raise LookupError("a change is missing")
        journal = Journal(_setup(json.loads(rows[0].data or ""), names))
        for row in rows[1:]:
            journal.apply(_change(row, names))
    return journal


def read_log(partie: int, rows: Sequence[Stored], names: Mapping[int, str]) -> list[Logged]:
    journal = read_journal(partie, rows[:1], names)
    log = []
    with _decoding(partie):
        for row in rows:
            change = _change(row, names)
            step = Step(change, None) if change.action is Action.NEW else journal.apply(change)
            made_at = datetime.datetime.fromisoformat(row.made_at)
            log.append(Logged(row.number, made_at, change.action, step, journal.setup))
    return log


@contextmanager
def _decoding(partie: int) -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except (ValueError, LookupError, TypeError, ScorekeeperError) as error:
        raise DamagedError(
            f"The stored record of partie {partie} cannot be read. {RESTORE_ADVICE}"
        ) from error


def _data(value: Setup | Entry | Stop | Contents, player_id: Callable[[str], int]) -> Data:
    if isinstance(value, Contents):
        entries = [_data(entry, player_id) for entry in value.entries]
        return _data(value.setup, player_id) | {"entries": entries, "stop": value.stop}
    if isinstance(value, Stop):
        return {"stop": value}
    if isinstance(value, Entry):
        return {"type": value.type} | value.to_data()
    return {
        "game": value.game,
        "seats": [
            {"player": seat.player, "player_id": player_id(seat.name), "side": seat.side}
            for seat in value.seats
        ],
        "dealer": value.dealer,
        "rules": value.rules.values(),
        "date": value.date.isoformat(),
        "note": value.note,
    }


def _change(row: Stored, names: Mapping[int, str]) -> Change:
    action = Action(row.action)
    value: Value = None
    if row.data is not None:
        data = json.loads(row.data)
        if action in (Action.NEW, Action.AMEND):
            value = _setup(data, names)
        elif action is Action.END:
            value = Stop(data["stop"])
        elif action is Action.REPLACE:
            entries = tuple(_entry(each) for each in data["entries"])
            value = Contents(_setup(data, names), entries, data["stop"] and Stop(data["stop"]))
        else:
            value = _entry(data)
    return Change(action, value, row.position, row.label)


def _entry(data: Data) -> Entry:
    return _ENTRIES[data["type"]].load(data)


def _setup(data: Data, names: Mapping[int, str]) -> Setup:
    if data["game"] not in GAMES:
        raise StorageError(f"This partie's game, {data['game']}, needs a newer release.")
    seats = (Seat(seat["player"], names[seat["player_id"]], seat["side"]) for seat in data["seats"])
    date = datetime.date.fromisoformat(data["date"])
    rules = GAMES[data["game"]].rules().having(data["rules"])
    return Setup(data["game"], tuple(seats), data["dealer"], rules, date, data["note"])
