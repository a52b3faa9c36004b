"""Opens one database file, upgrades it, and runs transactions on it."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlmodel import Session

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.files import file_errors
from scorekeeper.store import backups, migrate
from scorekeeper.store.connection import connect, driver, pragma
from scorekeeper.store.driver import copy_pages, sqlite_errors
from scorekeeper.store.location import check_header
from scorekeeper.store.schema import PartieRow

_READ = "BEGIN"


class Database:
    """One database file. While it is missing or has no bytes, it reads as an empty database."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._read_only = read_only
        self._copied: tuple[int, ...] | None = None
        """The state of the file, while the connection is to an upgraded copy of it."""
        self._connection: Connection | None = None
        self._inode: int | None = None
        self._openings = 0
        self._known: tuple[int, ...] | None = None
        """The state of the file after this connection last used it."""
        self._turn = threading.RLock()
        """The lock by which threads take turns, since they share the one connection."""

    def reading(self) -> AbstractContextManager[Session]:
        """Begin a transaction that reads. Keep it short, since it blocks every writer's commit."""
        return self._transaction(_READ, create=False)

    def writing(self, *, create: bool = False) -> AbstractContextManager[Session]:
        """Begin a transaction that writes, and `create` the file if asked to.

        It locks before its first read, since a reader cannot wait to become a writer.
        """
        return self._transaction("BEGIN IMMEDIATE", create=create)

    def version(self, session: Session) -> tuple[int, ...]:
        """Give a value that differs whenever anyone, here or elsewhere, has changed the data."""
        connection = session.connection()
        return self._openings, pragma(connection, "data_version"), driver(connection).total_changes

    def poll_version(self) -> tuple[int, ...]:
        """Give, outside any transaction, a value that differs once others change the data."""
        with self._turn, sqlite_errors(self.path), file_errors("open", self.path):
            connection = self._connect(create=False)
            return self._openings, pragma(connection, "data_version")

    def close(self) -> None:
        with self._turn:
            if self._connection:
                self._connection.close()
            self._connection = self._copied = None

    @contextmanager
    def _transaction(self, begin: str, *, create: bool) -> Iterator[Session]:
        with self._turn, sqlite_errors(self.path):
            try:
                connection = self._begin(begin, create)
                with Session(connection) as session:
                    yield session
                    session.flush()
                    connection.commit()
                if begin != _READ and self._inode is not None:
                    with suppress(OSError):
                        self._known = _state(self.path.stat())
            except ScorekeeperError:
                if self._connection:
                    self._connection.rollback()
                raise
            except BaseException:
                self.close()
                raise

    def _begin(self, begin: str, create: bool) -> Connection:
        with file_errors("open", self.path):
            self._copied = self._copied if begin == _READ else None
            connection = self._connect(create)
            connection.exec_driver_sql(begin)
            if self._inode is not None and not migrate.is_current(connection, self.path):
                connection.rollback()
                if begin == _READ and not self._is_writable():
                    return self._upgraded_in_memory(connection)
                migrate.upgrade(
                    connection,
                    self.path,
                    lambda: backups.take(self.path, backups.BackupReason.MIGRATION),
                )
                connection.exec_driver_sql(begin)
        return connection

    def _is_writable(self) -> bool:
        paths = self.path, self.path.parent
        return not self._read_only and all(os.access(path, os.W_OK) for path in paths)

    def _upgraded_in_memory(self, old: Connection) -> Connection:
        """Upgrade a copy in memory, so that an older file can be read but not written."""
        copy, copied = connect(None), _state(self.path.stat())
        copy_pages(driver(old), driver(copy))
        self.close()
        self._connection, self._inode = copy, None
        migrate.upgrade(copy, self.path, safeguard=lambda: None)
        self._copied = copied
        return copy

    def _connect(self, create: bool) -> Connection:
        if create and not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            sqlite3.connect(self.path).close()  # Only SQLite may open it: see `marks_of`.
        # A file that was replaced under a long-lived connection must be opened again.
        status = self.path.stat() if self.path.exists() else None
        if self._connection and status and self._copied == _state(status):
            return self._connection
        inode = status.st_ino if status and (create or status.st_size) else None
        # SQLite would trust its cache after a file with the same change counter was copied over it.
        known, self._known = self._known, status and _state(status)
        if self._connection is None or inode != self._inode or known != self._known:
            self.close()
            if inode is None:
                self._connection = connect(None)
                PartieRow.metadata.create_all(self._connection, checkfirst=False)
            else:
                check_header(self.path)
                self._connection = connect(self.path, read_only=self._read_only)
            self._inode = inode
            self._openings += 1
        return self._connection


def _state(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns
