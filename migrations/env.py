"""Runs the migrations on the connection, and inside the transaction, that the program hands in.

Without one, as under `alembic revision --autogenerate`, it uses SCOREKEEPER_DB.
"""

from alembic import context
from sqlalchemy import Connection

from scorekeeper.store.connection import connect
from scorekeeper.store.location import database_path
from scorekeeper.store.schema import PartieRow


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=PartieRow.metadata,
        render_as_batch=True,
        transactional_ddl=True,
    )
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    # Never committed: only the program itself migrates a database, after a backup.
    with connect(database_path()) as own:
        own.exec_driver_sql("BEGIN")
        run(own)
