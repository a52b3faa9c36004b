"""Saying plainly why SQLite failed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.core.errors import LockedError, StorageError
from scorekeeper.store.location import damaged

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that and try again",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Make room and try again",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it and its folder may be written",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
}


@contextmanager
def translated(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into refusals that name the file and the cause."""
    try:
        yield
    except Exception as error:
        # SQLAlchemy wraps the driver's error. It is not named, since backups do without it.
        cause = getattr(error, "orig", error)
        if not isinstance(cause, sqlite3.Error):
            raise
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path) from error
        reason = _CAUSES.get(code, f"could not be used ({cause}). `check` may say more")
        if getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_ROLLBACK:
            reason = "was left in the middle of a change, and must be writable to recover from that"
        refusal = LockedError if code == sqlite3.SQLITE_BUSY else StorageError
        raise refusal(f"{path} {reason}. Nothing was changed.") from error
