"""The third format: results that name whoever came back to a seat as they are called now."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # A `swap` back into a seat could undo a change of name, so these are worked out afresh.
    op.execute(
        "DELETE FROM result WHERE partie_id IN (SELECT partie_id FROM seat WHERE last_hand >= 0)"
    )
