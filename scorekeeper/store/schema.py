"""These are the SQL tables. `change` is the record of what happened.

`result`, `side`, `seat`, `hand`, `feat`, `luck` and `winnings` are derived from it.
"""

import datetime
from collections.abc import Sequence
from typing import Any

from sqlmodel import CheckConstraint, Field, Index, Session, SQLModel, insert

# A batch migration can keep only the constraints that have names.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
    "ix": "ix_%(table_name)s_%(column_0_name)s",
}
# These rows are found by partie, so the key itself is the best order on disk.
_WITHOUT_ROWID = {"sqlite_with_rowid": False}

Values = dict[str, Any]
"""A row by its columns' names, for inserting in bulk."""


def _partie_key() -> Any:
    return Field(foreign_key="partie.id", primary_key=True)


class PlayerRow(SQLModel, table=True):
    """A player. One who was merged into another stays as an alias."""

    __tablename__ = "player"
    __table_args__ = (
        CheckConstraint("name != ''", name="named"),
        CheckConstraint("merged_into != id", name="alias"),
    )

    id: int = Field(primary_key=True)
    name: str
    merged_into: int | None = Field(default=None, foreign_key="player.id")


class GameRow(SQLModel, table=True):
    """A game that the user has defined."""

    __tablename__ = "game"

    name: str = Field(primary_key=True)
    kind: str
    rules: str


class PartieRow(SQLModel, table=True):
    """A partie's identity. What happened in it is in `change`."""

    __tablename__ = "partie"

    id: int = Field(primary_key=True)
    uid: str = Field(unique=True)
    discarded: bool = False
    played_at: str | None = Field(default=None, index=True)
    """The time when it was last played, or corrected on that same evening."""
    rematch_of: int | None = None
    """The partie that it plays again, so that two phones start only one rematch."""


class CurrentRow(SQLModel, table=True):
    """The one row that says which partie commands act on by default."""

    __tablename__ = "current_partie"
    __table_args__ = (CheckConstraint("id = 1", name="single"),)

    id: int = Field(default=1, primary_key=True)
    partie_id: int = Field(foreign_key="partie.id")


class LastDoneRow(SQLModel, table=True):
    """The last thing that was done, so that `undo` can ask if it would take back another."""

    __tablename__ = "last_done"
    __table_args__ = (CheckConstraint("id = 1", name="single"),)

    id: int = Field(default=1, primary_key=True)
    deed: str
    subject: int
    """The ID of the partie, or of the night that was ended."""


class ChangeRow(SQLModel, table=True):
    """One change to a partie. These rows are only ever appended."""

    __tablename__ = "change"
    __table_args__ = (
        CheckConstraint("(number = 1) = (action = 'new')", name="new_first"),
        CheckConstraint("number >= 1 AND position >= 0", name="counts"),
        _WITHOUT_ROWID,
    )

    partie_id: int = _partie_key()
    number: int = Field(primary_key=True)
    made_at: str
    action: str
    position: int | None = None
    label: str | None = None
    data: str | None = None
    sender: str | None = None
    """The name that a phone's sender gave, which may be empty. It is None for the laptop."""


class PartRow(SQLModel, table=True):
    """What one line added to a partie's hand in progress."""

    __tablename__ = "part"
    __table_args__ = _WITHOUT_ROWID

    partie_id: int = _partie_key()
    number: int = Field(primary_key=True)
    depth: int
    """The number of edits that were in force when it came, which tells `undo` what was last."""
    data: str
    sender: str | None = None
    submission: str | None = None


class SubmissionRow(SQLModel, table=True):
    """Something that a phone has sent, kept so that sending it again changes nothing."""

    __tablename__ = "submission"
    __table_args__ = _WITHOUT_ROWID

    id: str = Field(primary_key=True)
    digest: str
    partie_id: int | None = Field(foreign_key="partie.id")
    """The partie that it changed or started. One that was withdrawn has none."""
    made_at: str = Field(index=True)
    phone: str | None = None
    change: int | None = None
    """The number of the change that it made, if it made one."""


class PendingRow(SQLModel, table=True):
    """A tap that the server has taken, and that waits for its hand or for an answer."""

    __tablename__ = "pending"

    number: int = Field(primary_key=True)
    id: str = Field(unique=True)
    came_at: str
    is_asked: bool
    data: str


class NightRow(SQLModel, table=True):
    """One night of a club."""

    __tablename__ = "night"

    id: int = Field(primary_key=True)
    uid: str = Field(unique=True)
    game: str
    date: datetime.date
    note: str | None = None
    played_at: str | None = None
    """The time of its last draw or new line."""
    ended: bool = False
    rank: str = "wins"
    """What it is ranked by, `wins` or `points`, until a draw says otherwise."""
    size: int | None = None
    """The size of table that its draws aim at, until one asks for another."""
    ends_at: str | None = None
    """When the round's time is up, if its clock has been started."""


class NightChangeRow(SQLModel, table=True):
    """One change to a night. These rows are only ever appended."""

    __tablename__ = "night_change"

    id: int = Field(primary_key=True)
    night_id: int = Field(foreign_key="night.id", index=True)
    data: str
    """A `NightChange` as JSON, with IDs for its players."""


class DrawnRow(SQLModel, table=True):
    """A partie's place in its night."""

    __tablename__ = "drawn"

    partie_id: int = _partie_key()
    night_id: int = Field(foreign_key="night.id", index=True)
    round: int
    """The round's stored number, which also counts rounds that have been discarded."""
    table_number: int


class SourceRow(SQLModel, table=True):
    """What a file said of an imported partie, so that the same partie is not imported twice."""

    __tablename__ = "source"

    partie_id: int = _partie_key()
    identity: str = Field(index=True)
    players: str
    hands: str
    stop: str | None
    last_line: int | None
    """The number of the change that made the file's last line. The first format did not note it."""


class ResultRow(SQLModel, table=True):
    """Where one partie stands."""

    __tablename__ = "result"
    __table_args__ = (
        CheckConstraint("state IN ('open', 'finished', 'abandoned')", name="state"),
        Index("ix_result_date", "date", "partie_id"),
    )

    partie_id: int = _partie_key()
    game: str
    date: datetime.date
    note: str | None
    state: str
    how: str | None
    hands: int
    hands_played: int
    dealer_seat: int | None
    fewer_is_better: bool
    kind: str
    """The kind of game: romestecq, treppenromme or tally."""
    on_paper: bool
    hand_rules: str
    """The house rules that shape a hand's points, as one text."""
    has_an_end: bool
    """Whether it has a target or a number of hands."""
    scoring: str | None
    """The key of its game, if that is none of the kinds."""
    team: int
    """The number of players that its house rules put in a side."""
    cards: int | None
    carried: str | None
    """What earlier hands have left to the table, as a JSON object, in a game that has any."""
    stake: str | None
    is_even: bool | None
    """Whether all its sides are of one size."""


class SideRow(SQLModel, table=True):
    """Where one side of a partie stands."""

    __tablename__ = "side"
    __table_args__ = (CheckConstraint("place >= 1", name="place"), _WITHOUT_ROWID)

    partie_id: int = _partie_key()
    side: int = Field(primary_key=True)
    score: int
    needs: int | None
    place: int
    won: bool
    deficit: int
    """The furthest that the side has been behind the leader."""
    gone: bool
    """Whether the side left, and so has no part in the result."""
    points: int
    """What the side earned in all: in a countdown, what it counted off."""
    carried: str | None
    """What earlier hands have left to the side, as a JSON object, in a game that has any."""


class SeatRow(SQLModel, table=True):
    """A player's seat in a partie, and the hands for which they had it."""

    __tablename__ = "seat"
    __table_args__ = _WITHOUT_ROWID

    partie_id: int = _partie_key()
    seat: int = Field(primary_key=True)
    side: int
    player_id: int = Field(foreign_key="player.id", index=True)
    first_hand: int
    last_hand: int | None
    """The last hand of a player who was swapped out. One who came back has another row."""


class HandRow(SQLModel, table=True):
    """One side's share of a hand. A side that sat out has no row."""

    __tablename__ = "hand"
    __table_args__ = _WITHOUT_ROWID

    partie_id: int = _partie_key()
    side: int = Field(primary_key=True)
    hand: int = Field(primary_key=True)
    points: int
    score: int


class FeatRow(SQLModel, table=True):
    """How often the player in a seat did one thing that the statistics count."""

    __tablename__ = "feat"
    __table_args__ = (CheckConstraint("times >= 1", name="times"), _WITHOUT_ROWID)

    partie_id: int = _partie_key()
    seat: int = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    times: int


class LuckRow(SQLModel, table=True):
    """The meld points that the player in a seat was dealt, beside what chance would give."""

    __tablename__ = "luck"
    __table_args__ = _WITHOUT_ROWID

    partie_id: int = _partie_key()
    seat: int = Field(primary_key=True)
    hands: int
    points: int
    expected: float
    variance: float


class WinningsRow(SQLModel, table=True):
    """What the player in a seat has won from the others, unless that is nothing."""

    __tablename__ = "winnings"
    __table_args__ = _WITHOUT_ROWID

    partie_id: int = _partie_key()
    seat: int = Field(primary_key=True)
    units: int
    """A point has `partie.winnings.UNITS` of them."""


def timestamp(ago: datetime.timedelta = datetime.timedelta()) -> str:
    """Give the time now, or so long `ago`, as it is stored. These sort as text."""
    return (datetime.datetime.now(datetime.UTC) - ago).isoformat(timespec="seconds")


def insert_rows(session: Session, model: type[SQLModel], rows: Sequence[Values]) -> None:
    if rows:
        session.connection().execute(insert(model), rows)
