"""Connects SQLAlchemy to an SQLite file, and runs SQLite's own checks."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sqlalchemy import Connection, NullPool
from sqlmodel import Session, create_engine

from scorekeeper.core.messages import Message
from scorekeeper.store.driver import open_file

_OPENING: ContextVar[tuple[Path | None, bool]] = ContextVar("opening")
"""The file that `connect` is opening, and whether it is to be read-only."""


def connect(path: Path | None, *, read_only: bool = False) -> Connection:
    """Connect to a file, or to memory if there is no path. The caller sends every BEGIN."""
    _OPENING.set((path, read_only))
    return _ENGINE.connect()


def _open() -> sqlite3.Connection:
    path, read_only = _OPENING.get()
    return open_file(path or ":memory:", read_only=read_only)


_ENGINE = create_engine("sqlite://", poolclass=NullPool, creator=_open)
"""The one engine for all files, since an engine remembers the statements that it has compiled."""


def driver(connection: Connection) -> sqlite3.Connection:
    """Give Python's own SQLite connection that lies under SQLAlchemy's."""
    raw = connection.connection.driver_connection
    assert isinstance(raw, sqlite3.Connection)
    return raw


def pragma(connection: Connection, name: str) -> int:
    """Read a PRAGMA whose value is a number."""
    return int(driver(connection).execute(f"PRAGMA {name}").fetchone()[0])


def integrity_faults(connection: Connection) -> list[Message]:
    """Run SQLite's own checks, and give what they find wrong."""
    found = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
    return [Message("{why}", why=fault) for fault in found if fault != "ok"] + dangling_rows(
        connection
    )


def dangling_rows(connection: Connection) -> list[Message]:
    """Find the tables that have a row whose foreign key leads nowhere."""
    rows = connection.exec_driver_sql("PRAGMA foreign_key_check").all()
    return [
        Message("a row of {table} refers to a missing {other}", table=table, other=other)
        for table, other in sorted({(row[0], row[2]) for row in rows})
    ]


@contextmanager
def savepoint(session: Session, *, keeps: bool = True) -> Iterator[None]:
    """Take back what a block has written if it raises, or in any case unless it `keeps` that."""
    session.flush()
    connection, is_kept = session.connection(), False
    connection.exec_driver_sql("SAVEPOINT attempt")
    try:
        yield
        session.flush()
        is_kept = keeps
    finally:
        if not is_kept:
            session.expunge_all()
            connection.exec_driver_sql("ROLLBACK TO attempt")
        connection.exec_driver_sql("RELEASE attempt")
