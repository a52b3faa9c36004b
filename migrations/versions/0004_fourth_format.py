"""The fourth format: what was done last, a night's settings and pairs, and more of a result."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "last_done",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("deed", sa.String, nullable=False),
        sa.Column("subject", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_last_done"),
        sa.CheckConstraint("id = 1", name=op.f("ck_last_done_single")),
    )
    op.add_column("submission", sa.Column("made_at", sa.String, nullable=False, server_default=""))
    op.execute("UPDATE submission SET made_at = strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now')")
    op.create_index("ix_submission_made_at", "submission", ["made_at"])
    op.add_column("night", sa.Column("rank", sa.String, nullable=False, server_default="wins"))
    op.add_column("night", sa.Column("size", sa.Integer))
    op.create_table(
        "paired",
        sa.Column("night_id", sa.Integer, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.Column("pair", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("night_id", "player_id", name="pk_paired"),
        sa.ForeignKeyConstraint(["night_id"], ["night.id"], name="fk_paired_night_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_paired_player_id"),
        sqlite_with_rowid=False,
    )
    op.add_column("result", sa.Column("hand_rules", sa.String, nullable=False, server_default=""))
    op.add_column("result", sa.Column("has_an_end", sa.Boolean, nullable=False, server_default="1"))
    op.add_column("result", sa.Column("scoring", sa.String))
    op.add_column("result", sa.Column("team", sa.Integer, nullable=False, server_default="1"))
    op.add_column("result", sa.Column("cards", sa.Integer))
    op.add_column("result", sa.Column("held", sa.Integer))
    op.add_column("side", sa.Column("bags", sa.Integer))
    # Only a Tally has other values in those columns, so only its results are worked out afresh.
    op.execute("DELETE FROM result WHERE kind = 'tally'")
