"""The second format: who left or was swapped, and where an imported file's lines end."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("source", sa.Column("last_line", sa.Integer))
    op.add_column("side", sa.Column("gone", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("seat", sa.Column("first_hand", sa.Integer, nullable=False, server_default="1"))
    op.add_column("seat", sa.Column("last_hand", sa.Integer))
