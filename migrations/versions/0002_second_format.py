"""The second format: where an imported file's lines end on the sheet."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("source", sa.Column("last_line", sa.Integer))
