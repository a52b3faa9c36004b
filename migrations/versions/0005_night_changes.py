"""The fifth format: a night's people and pairs follow from its changes."""

import json
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    changes = op.create_table(
        "night_change",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("night_id", sa.Integer, nullable=False),
        sa.Column("data", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_night_change"),
        sa.ForeignKeyConstraint(["night_id"], ["night.id"], name="fk_night_change_night_id"),
    )
    op.create_index("ix_night_change_night_id", "night_change", ["night_id"])
    made: list[tuple[int, dict[str, object]]] = []
    out = _grouped("SELECT night_id, round, player_id FROM sat_out")
    for (night, round_), parties in _grouped(
        "SELECT night_id, round, partie_id FROM drawn"
    ).items():
        made.append(
            (night, {"parties": parties, "round": round_, "sitting_out": out[night, round_]})
        )
    # Which draw brought whom was not stored, so these two stand whatever is discarded.
    for (night,), players in _grouped("SELECT night_id, player_id FROM present").items():
        made.append((night, {"present": players}))
    for (night, _), pair in _grouped("SELECT night_id, pair, player_id FROM paired").items():
        made.append((night, {"pairs": [pair]}))
    op.bulk_insert(changes, [{"night_id": night, "data": json.dumps(data)} for night, data in made])
    for table in ("sat_out", "present", "paired"):
        op.drop_table(table)


def _grouped(query: str) -> dict[tuple[int, ...], list[int]]:
    """Group a query's last column by the columns before it, in their order."""
    groups = defaultdict(list)
    for *key, value in op.get_bind().exec_driver_sql(f"{query} ORDER BY 1, 2"):
        groups[tuple(key)].append(value)
    return groups
