"""Brings a file's schema up to date. Alembic is loaded only when it is behind."""

import threading
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection
from sqlmodel import Session

from scorekeeper.core.errors import StorageError
from scorekeeper.store.connection import dangling_rows, driver, pragma
from scorekeeper.store.location import APPLICATION_ID, damaged, foreign
from scorekeeper.store.results import rebuild_missing
from scorekeeper.store.schema import PartieRow

REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006")
"""Every migration, oldest first. A test holds this to the scripts."""

_ONE_AT_A_TIME = threading.Lock()
"""The lock that keeps two threads from migrating at once, since Alembic's context is global."""


def scripts_folder() -> Path:
    """Find the migrations, which are inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    bundled = package / "_migrations"
    return bundled if bundled.is_dir() else package.parent / "migrations"


def revision_of(connection: Connection, path: Path) -> str | None:
    """Give a file's schema revision, or None if it is empty. One from the future is refused."""
    if pragma(connection, "application_id") != APPLICATION_ID:
        if connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
            raise foreign(path)
        return None
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    # SQLite notices missing pages, but not a last page that is cut short.
    if revision is None or path.stat().st_size % pragma(connection, "page_size"):
        raise damaged(path)
    if revision not in REVISIONS:
        raise StorageError(
            "{path} was written by a newer release of scorekeeper.",
            "Upgrade to open it. It was left as it is.",
            path=path,
        )
    return str(revision)


def is_current(connection: Connection, path: Path) -> bool:
    return revision_of(connection, path) == REVISIONS[-1]


def upgrade(connection: Connection, path: Path, safeguard: Callable[[], object]) -> None:
    """Apply every missing migration in one transaction, calling `safeguard` before the first."""
    with _ONE_AT_A_TIME:
        _upgrade(connection, path, safeguard)


def _upgrade(connection: Connection, path: Path, safeguard: Callable[[], object]) -> None:
    # With foreign keys on, rebuilding a table would delete the rows that refer to it.
    driver(connection).execute("PRAGMA foreign_keys = OFF")
    try:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        # Another process may have got here first.
        revision = revision_of(connection, path)
        if revision is None:
            _create(connection)
        elif revision != REVISIONS[-1]:
            safeguard()
            _migrate(connection)
            with Session(connection) as session:
                rebuild_missing(session)
            if dangling_rows(connection):
                raise damaged(path)
        connection.commit()
    finally:
        connection.rollback()
        driver(connection).execute("PRAGMA foreign_keys = ON")


def _create(connection: Connection) -> None:
    """Create the tables from the models, without Alembic. A test holds those to the migrations."""
    PartieRow.metadata.create_all(connection, checkfirst=False)
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (REVISIONS[-1],))


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts_folder()).replace("%", "%%"))
    command.upgrade(config, REVISIONS[-1])
