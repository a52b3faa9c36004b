"""The sixth format: carried numbers of any game, pending taps, winnings, and a night's clock."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("DELETE FROM result")  # The upgrade then rebuilds what is derived.
    op.execute("DELETE FROM side")
    for table, old in (("result", "held"), ("side", "bags")):
        op.drop_column(table, old)
        op.add_column(table, sa.Column("carried", sa.String, nullable=True))
    op.add_column("result", sa.Column("stake", sa.String, nullable=True))
    op.add_column("result", sa.Column("is_even", sa.Boolean, nullable=True))
    op.create_table(
        "winnings",
        sa.Column("partie_id", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("units", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["partie_id"], ["partie.id"], name="fk_winnings_partie_id"),
        sa.PrimaryKeyConstraint("partie_id", "seat", name="pk_winnings"),
        sqlite_with_rowid=False,
    )
    op.add_column("night", sa.Column("ends_at", sa.String, nullable=True))
    op.add_column("part", sa.Column("submission", sa.String, nullable=True))
    with op.batch_alter_table("submission", table_kwargs={"sqlite_with_rowid": False}) as batch:
        batch.alter_column("partie_id", nullable=True)
        batch.add_column(sa.Column("phone", sa.String, nullable=True))
        batch.add_column(sa.Column("change", sa.Integer, nullable=True))
    op.create_table(
        "pending",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("came_at", sa.String, nullable=False),
        sa.Column("is_asked", sa.Boolean, nullable=False),
        sa.Column("data", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_pending"),
        sa.UniqueConstraint("id", name="uq_pending_id"),
    )
