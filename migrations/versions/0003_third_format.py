"""The third format: a hand's parts, nights, what phones have sent, luck, and the time of play."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("change", sa.Column("sender", sa.String))
    op.add_column("partie", sa.Column("played_at", sa.String))
    op.add_column("partie", sa.Column("rematch_of", sa.Integer))
    op.add_column("result", sa.Column("on_paper", sa.Boolean, nullable=False, server_default="0"))
    op.create_index("ix_partie_played_at", "partie", ["played_at"])
    op.execute(
        "UPDATE partie SET played_at ="
        " (SELECT max(made_at) FROM change WHERE partie_id = partie.id AND number > 1)"
        " WHERE id NOT IN (SELECT partie_id FROM source)"
    )
    _create(
        "part",
        ["partie_id", "number"],
        _reference("part", "partie"),
        _required("number", sa.Integer),
        _required("depth", sa.Integer),
        _required("data", sa.String),
        sa.Column("sender", sa.String),
    )
    _create(
        "submission",
        ["id"],
        _required("id", sa.String),
        _required("digest", sa.String),
        _reference("submission", "partie"),
    )
    _create(
        "luck",
        ["partie_id", "seat"],
        _reference("luck", "partie"),
        *(_required(name, sa.Integer) for name in ("seat", "hands", "points")),
        *(_required(name, sa.Float) for name in ("expected", "variance")),
    )
    _add_nights()
    # These are worked out afresh: a `swap` back into a seat could undo a change of name, and
    # Romestecq's have no luck yet.
    swapped = "partie_id IN (SELECT partie_id FROM seat WHERE last_hand >= 0)"
    op.execute(f"DELETE FROM result WHERE kind = 'romestecq' OR {swapped}")


def _add_nights() -> None:
    op.create_table(
        "night",
        _required("id", sa.Integer),
        _required("uid", sa.String),
        _required("game", sa.String),
        _required("date", sa.Date),
        sa.Column("note", sa.String),
        sa.Column("played_at", sa.String),
        _required("ended", sa.Boolean),
        sa.PrimaryKeyConstraint("id", name="pk_night"),
        sa.UniqueConstraint("uid", name="uq_night_uid"),
    )
    op.create_table(
        "drawn",
        _reference("drawn", "partie"),
        _reference("drawn", "night"),
        _required("round", sa.Integer),
        _required("table_number", sa.Integer),
        sa.PrimaryKeyConstraint("partie_id", name="pk_drawn"),
    )
    op.create_index("ix_drawn_night_id", "drawn", ["night_id"])
    _create(
        "present",
        ["night_id", "player_id"],
        _reference("present", "night"),
        _reference("present", "player"),
    )
    _create(
        "sat_out",
        ["night_id", "round", "player_id"],
        _reference("sat_out", "night"),
        _required("round", sa.Integer),
        _reference("sat_out", "player"),
    )


def _create(table: str, key: list[str], *columns: sa.Column[Any]) -> None:
    primary = sa.PrimaryKeyConstraint(*key, name=f"pk_{table}")
    op.create_table(table, *columns, primary, sqlite_with_rowid=False)


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _reference(table: str, to: str) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{to}.id", name=f"fk_{table}_{to}_id")
    return sa.Column(f"{to}_id", sa.Integer, key, nullable=False)
