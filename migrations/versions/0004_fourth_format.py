"""The fourth format: what was done last, when a submission came, and more of a result's rules."""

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
    op.add_column("result", sa.Column("hand_rules", sa.String, nullable=False, server_default=""))
    op.add_column("result", sa.Column("has_an_end", sa.Boolean, nullable=False, server_default="1"))
    op.add_column("result", sa.Column("scoring", sa.String))
    op.add_column("result", sa.Column("team", sa.Integer, nullable=False, server_default="1"))
    op.add_column("result", sa.Column("cards", sa.Integer))
    op.add_column("result", sa.Column("held", sa.Integer))
    op.add_column("side", sa.Column("bags", sa.Integer))
    # Only a Tally has other values in those columns, so only its results are worked out afresh.
    op.execute("DELETE FROM result WHERE kind = 'tally'")
