"""Opening an SQLite file safely, and saying plainly why it failed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from scorekeeper.errors import StorageError
from scorekeeper.store.location import damaged

PATIENCE_SECONDS = 10
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that and try again",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Make room and try again",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it and its folder may be written",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
}


def connect(path: Path | None) -> Connection:
    """A connection to a file, or to memory, on which the caller sends every BEGIN."""
    engine = create_engine(
        URL.create("sqlite", database=str(path) if path else None),
        poolclass=NullPool,
        connect_args={"isolation_level": None, "timeout": PATIENCE_SECONDS},
    )
    connection = engine.connect()
    try:
        # The default rollback journal leaves no side files for a copy to miss, as WAL would.
        driver(connection).executescript("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def driver(connection: Connection) -> sqlite3.Connection:
    raw = connection.connection.driver_connection
    assert isinstance(raw, sqlite3.Connection)
    return raw


def pragma(connection: Connection, name: str) -> int:
    return int(driver(connection).execute(f"PRAGMA {name}").fetchone()[0])


@contextmanager
def translated(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into refusals that name the file and the cause."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path) from error
        reason = _CAUSES.get(code, f"could not be used ({cause}). `check` may say more")
        raise StorageError(f"{path} {reason}. Nothing was changed.") from error


def integrity_faults(connection: Connection) -> list[str]:
    """What SQLite's own checks find wrong."""
    found = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
    return [fault for fault in found if fault != "ok"] + dangling_rows(connection)


def dangling_rows(connection: Connection) -> list[str]:
    rows = connection.exec_driver_sql("PRAGMA foreign_key_check").all()
    return sorted({f"a row of {row[0]} refers to a missing {row[2]}" for row in rows})
