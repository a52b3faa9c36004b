"""The first format: players, parties, their changes, and the results that follow from them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_record()
    _create_results()


def _create_record() -> None:
    op.create_table(
        "player",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("merged_into", sa.Integer),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_player")),
        _refers("player", "merged_into", "player"),
        _check("player", "named", "name != ''"),
        _check("player", "alias", "merged_into != id"),
    )
    op.create_table(
        "partie",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("uid", sa.String, nullable=False),
        sa.Column("discarded", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_partie")),
        sa.UniqueConstraint("uid", name=op.f("uq_partie_uid")),
    )
    op.create_table(
        "current_partie",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("partie_id", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_current_partie")),
        _refers("current_partie", "partie_id", "partie"),
        _check("current_partie", "single", "id = 1"),
    )
    _create_by_partie(
        "change",
        ["number"],
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("made_at", sa.String, nullable=False),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("position", sa.Integer),
        sa.Column("label", sa.String),
        sa.Column("data", sa.String),
        _check("change", "new_first", "(number = 1) = (action = 'new')"),
        _check("change", "counts", "number >= 1 AND position >= 0"),
    )
    _create_by_partie(
        "source",
        [],
        sa.Column("identity", sa.String, nullable=False),
        sa.Column("players", sa.String, nullable=False),
        sa.Column("hands", sa.String, nullable=False),
        sa.Column("stop", sa.String),
    )
    op.create_index("ix_source_identity", "source", ["identity"])


def _create_results() -> None:
    _create_by_partie(
        "result",
        [],
        sa.Column("game", sa.String, nullable=False),
        sa.Column("date", sa.Date, nullable=False),
        sa.Column("note", sa.String),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("how", sa.String),
        sa.Column("hands", sa.Integer, nullable=False),
        sa.Column("hands_played", sa.Integer, nullable=False),
        sa.Column("dealer_seat", sa.Integer),
        sa.Column("fewer_is_better", sa.Boolean, nullable=False),
        _check("result", "state", "state IN ('open', 'finished', 'abandoned')"),
    )
    op.create_index("ix_result_date", "result", ["date", "partie_id"])
    _create_by_partie(
        "side",
        ["side"],
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("needs", sa.Integer),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("deficit", sa.Integer, nullable=False),
        _check("side", "place", "place >= 1"),
    )
    _create_by_partie(
        "seat",
        ["seat"],
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        _refers("seat", "player_id", "player"),
    )
    op.create_index("ix_seat_player_id", "seat", ["player_id"])
    _create_by_partie(
        "hand",
        ["side", "hand"],
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("hand", sa.Integer, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
    )
    _create_by_partie(
        "feat",
        ["seat", "kind"],
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("times", sa.Integer, nullable=False),
        _check("feat", "times", "times >= 1"),
    )


def _create_by_partie(table: str, key: list[str], *contents: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("partie_id", sa.Integer, nullable=False),
        *contents,
        sa.PrimaryKeyConstraint("partie_id", *key, name=op.f(f"pk_{table}")),
        _refers(table, "partie_id", "partie"),
        sqlite_with_rowid=not key,
    )


def _refers(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=op.f(f"fk_{table}_{column}"))


def _check(table: str, name: str, condition: str) -> sa.CheckConstraint:
    return sa.CheckConstraint(condition, name=op.f(f"ck_{table}_{name}"))
