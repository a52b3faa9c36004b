"""Saying plainly why SQLite failed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.core.errors import LockedError, StorageError
from scorekeeper.core.messages import Message
from scorekeeper.store.location import damaged

_CAUSES = {
    sqlite3.SQLITE_BUSY: Message("{path} is locked by another program. Close that and try again."),
    sqlite3.SQLITE_FULL: Message("{path} cannot grow: the disk is full. Make room and try again."),
    sqlite3.SQLITE_READONLY: Message("{path} is read-only, or its folder is."),
    sqlite3.SQLITE_READONLY_ROLLBACK: Message(
        "{path} was left in mid-change, and must be writable to recover."
    ),
    sqlite3.SQLITE_CANTOPEN: Message(
        "{path} cannot be opened. Check that it and its folder may be written."
    ),
    sqlite3.SQLITE_IOERR: Message("{path} cannot be read or written: the disk is full or failing."),
}
_UNKNOWN = Message("{path} could not be used ({why}). `check` may say more.")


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
        code = (exact := getattr(cause, "sqlite_errorcode", 0)) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path) from error
        text = (_CAUSES.get(exact) or _CAUSES.get(code, _UNKNOWN)).text
        refusal = LockedError if code == sqlite3.SQLITE_BUSY else StorageError
        raise refusal(text, Message("Nothing was changed."), path=path, why=cause) from error
