"""Encodes a partie's changes as rows, and decodes them. The encoding is permanent."""

import datetime
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from sqlmodel import Session, col, select

from scorekeeper.core.errors import DamagedError, GameError, ScorekeeperError, StorageError
from scorekeeper.engine.bock import Bock
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Data, Entry, Moment
from scorekeeper.engine.final import Final
from scorekeeper.engine.penalty import Bonus, Penalty
from scorekeeper.engine.scoring import Stop
from scorekeeper.engine.seating import SEATING_ENTRIES
from scorekeeper.engine.seats import Seat
from scorekeeper.engine.table import Setup, Table
from scorekeeper.games.built_in import title
from scorekeeper.games.registry import SCORING, game_with, key_of, like_of, with_scoring
from scorekeeper.partie.journal import (
    Action,
    AppliedEdit,
    Change,
    Contents,
    End,
    Journal,
    LineChange,
    Logged,
    Replace,
    Reversal,
    SetupChange,
)
from scorekeeper.partie.line import opening
from scorekeeper.partie.partie import StoredChange, in_force
from scorekeeper.store.location import RESTORE_ADVICE
from scorekeeper.store.roster import names_by_id
from scorekeeper.store.schema import ChangeRow, Values, timestamp

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_PLAYER_ID = re.compile(r'"player_id": ?(\d{1,18})')
_IN_EVERY_GAME: tuple[type[Entry], ...] = (Counted, Penalty, Bonus, Bock, Final, *SEATING_ENTRIES)


def encode(
    first: int,
    changes: Iterable[Change],
    player_id: Callable[[str], int],
    sender: str | None = None,
) -> list[StoredChange]:
    """Encode changes as they are stored, numbered from `first`."""
    now = timestamp()
    record = []
    for number, change in enumerate(changes, first):
        at, label = (
            (change.position, change.label) if isinstance(change, LineChange) else (None, None)
        )
        data = _data(change, player_id)
        text = to_json(data) if data else None
        record.append(StoredChange(number, now, change.action.value, at, label, text, sender))
    return record


def change_rows(partie: int, record: Iterable[StoredChange]) -> list[Values]:
    return [{"partie_id": partie, **change._asdict()} for change in record]


def fetch(session: Session, parties: Sequence[int]) -> dict[int, list[StoredChange]]:
    """Read the changes of some parties, by their IDs."""
    found: dict[int, list[StoredChange]] = {partie: [] for partie in parties}
    columns = [getattr(ChangeRow, name) for name in ("partie_id", *StoredChange._fields)]
    query = select(*columns).order_by(col(ChangeRow.partie_id), col(ChangeRow.number))
    for start in range(0, len(parties), 500):  # SQLite limits the parameters of one statement.
        batch = query.where(col(ChangeRow.partie_id).in_(parties[start : start + 500]))
        for row in session.connection().execute(batch).all():
            found[row[0]].append(StoredChange._make(row[1:]))
    return found


def fetch_one(session: Session, partie: int) -> tuple[list[StoredChange], dict[int, str]]:
    """Read one partie's changes, and the names of everyone who has had a seat in it."""
    rows = fetch(session, [partie])[partie]
    players = set(map(int, _PLAYER_ID.findall("".join([row.data or "" for row in rows]))))
    return rows, names_by_id(session, players)


def read_journal(partie: int, rows: Sequence[StoredChange], names: Mapping[int, str]) -> Journal:
    """Decode and replay a partie's changes. `names` has the players by their IDs."""
    with decoding(partie):
        if rows[-1].number != len(rows):
            raise LookupError("a change is missing")
        decoder = _Decoder(names)
        journal = Journal(decoder.setup(json.loads(rows[0].data or "")))
        for row in rows[1:]:
            journal.apply(decoder.change(row))
    return journal


def first_seats(session: Session, partie: int) -> list[str]:
    """Name those whom a partie's set-up seats. It needs no game, which may be missing."""
    rows, names = fetch_one(session, partie)
    with decoding(partie):
        setups = (json.loads(row.data or "{}") for row in in_force(rows) if row.position is None)
        *_, seats = (setup["seats"] for setup in setups if "seats" in setup)
        return [names[seat["player_id"]] for seat in seats]


def read_log(partie: int, rows: Sequence[StoredChange], names: Mapping[int, str]) -> list[Logged]:
    """Decode a partie's changes for the `log` command."""
    journal = read_journal(partie, rows[:1], names)
    moments = [opening(Table(journal.setup))]  # Before each line, as far as they are known.
    new, log, decoder = SetupChange(Action.NEW, journal.setup), [], _Decoder(names)
    with decoding(partie):
        for row in rows:
            change = decoder.change(row)
            applied = AppliedEdit(new, new) if row.number == 1 else journal.apply(change)
            made_at = datetime.datetime.fromisoformat(row.made_at)
            position = getattr(applied.change, "position", 0)
            del moments[position + 1 :]
            if isinstance(applied.change, SetupChange | Replace):
                moments = [opening(Table(journal.setup))]
            for entry in journal.entries[len(moments) - 1 : position]:
                moments.append(_seated(entry, moments[-1]))
            seating = moments[-1].table.seating
            log.append(
                Logged(
                    row.number, made_at, change.action, applied, journal.setup, seating, row.sender
                )
            )
    return log


def _seated(entry: Entry, moment: Moment) -> Moment:
    is_seating = isinstance(entry, SEATING_ENTRIES)
    return entry.seated(moment) if is_seating and entry.fits(moment.table) else moment


@contextmanager
def decoding(partie: int) -> Iterator[None]:
    """Report any failure to decode a partie's rows as damage to the database."""
    try:
        yield
    except (StorageError, GameError):
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ScorekeeperError) as error:
        raise DamagedError(
            "The stored record of partie {partie} cannot be read.", RESTORE_ADVICE, partie=partie
        ) from error


def _data(change: Change, player_id: Callable[[str], int]) -> Data | None:
    match change:
        case LineChange(entry=Entry() as entry):
            return _entry_data(entry, player_id)
        case SetupChange(_, setup):
            return _setup_data(setup, player_id)
        case End(stop):
            return {"stop": stop}
        case Replace((setup, entries, stop)):
            lines = {"entries": [_entry_data(entry, player_id) for entry in entries], "stop": stop}
            return _setup_data(setup, player_id) | lines
    return None


def _entry_data(entry: Entry, player_id: Callable[[str], int]) -> Data:
    data: Data = {"type": entry.type, **entry.to_data()}
    for seat in data.get("seats", ()):
        seat["player_id"] = player_id(seat.pop("name"))
    return data


def _setup_data(value: Setup, player_id: Callable[[str], int]) -> Data:
    name, game = value.game_name, value.game
    return {
        "game": name,
        **({} if name == like_of(game.key) else {"like": like_of(game.key)}),
        "seats": [
            {"player": seat.player, "player_id": player_id(seat.name), "side": seat.side}
            for seat in value.seats
        ],
        "dealer": value.dealer,
        "rules": with_scoring(game.key, game.rules.recorded()),
        "date": value.date.isoformat(),
        "note": value.note,
    }


class _Decoder:
    """Decodes the changes of one partie, in their order."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names
        self._entries = {kind.type: kind for kind in _IN_EVERY_GAME}
        """The classes of entry that the partie's games have had so far, by their stored keys."""

    def change(self, row: StoredChange) -> Change:
        action, data = Action(row.action), json.loads(row.data or "null")
        if row.position is not None:
            entry = None if action is Action.DELETE else self._entry(data)
            return LineChange(action, row.position, row.label or "", entry)
        if action is Action.NEW or action is Action.AMEND:
            return SetupChange(action, self.setup(data))
        if action is Action.UNDO or action is Action.REDO:
            return Reversal(action)
        if action is Action.END:
            return End(Stop(data["stop"]))
        setup, entries = self.setup(data), tuple(map(self._entry, data["entries"]))
        return Replace(Contents(setup, entries, data["stop"] and Stop(data["stop"])))

    def setup(self, data: Data) -> Setup:
        name: str = data["game"]
        rules, names = data["rules"], self._names
        game = game_with(key_of(data.get("like", name), rules.get(SCORING)), rules, title(name))
        self._entries |= {kind.type: kind for kind in game.format.entries}
        seats = (Seat(s["player"], names[s["player_id"]], s["side"]) for s in data["seats"])
        date = datetime.date.fromisoformat(data["date"])
        return Setup(name, tuple(seats), data["dealer"], game, date, data["note"])

    def _entry(self, data: Data) -> Entry:
        for seat in data.get("seats", ()):
            seat["name"] = self._names[seat["player_id"]]
        return self._entries[data["type"]].load(data)
