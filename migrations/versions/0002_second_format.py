"""The second format: named games, who left or was swapped, and where an imported file ends."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("source", sa.Column("last_line", sa.Integer))
    op.add_column("side", sa.Column("gone", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("seat", sa.Column("first_hand", sa.Integer, nullable=False, server_default="1"))
    op.add_column("seat", sa.Column("last_hand", sa.Integer))
    op.create_table(
        "game",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("rules", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_game"),
    )
    op.add_column("result", sa.Column("kind", sa.String, nullable=False, server_default=""))
    op.execute("UPDATE result SET kind = game")
    op.add_column("side", sa.Column("points", sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE side SET points = score")
    # Only its record says where a countdown began, so these results are worked out afresh.
    op.execute("DELETE FROM result WHERE game = 'romestecq'")
