"""The sixth format: what a hand leaves to the next is stored in one way for every game."""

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
