"""Opens and copies SQLite files without SQLAlchemy, and words SQLite's errors."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.core.errors import LockedError, StorageError
from scorekeeper.core.messages import Message
from scorekeeper.store.location import damaged, uri

TIMEOUT_SECONDS = 10
"""The time to wait for another connection's lock."""
_READ_ONLY_TIMEOUT_SECONDS = 1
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


def open_file(path: Path | str, *, read_only: bool = False) -> sqlite3.Connection:
    """Open a connection whose commits reach the disk. The caller sends every BEGIN."""
    file = sqlite3.connect(
        uri(Path(path), "mode=rw") if read_only else path,
        uri=read_only,
        timeout=_READ_ONLY_TIMEOUT_SECONDS if read_only else TIMEOUT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        # The default rollback journal leaves no side files for a copy to miss, as WAL would.
        # Without fullfsync, macOS leaves a commit in the drive's cache.
        file.executescript(
            "PRAGMA fullfsync = ON; PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON"
        )
        # With `mode=ro` it could not roll back the journal of a writer that was killed.
        file.execute(f"PRAGMA query_only = {read_only}")
    except BaseException:
        file.close()
        raise
    return file


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Replace the target's contents in one transaction, respecting other connections' locks."""

    def give_up_when_busy(status: int, remaining: int, total: int) -> None:
        # Python's backup would otherwise retry a locked file for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise error

    source.backup(target, progress=give_up_when_busy)


@contextmanager
def sqlite_errors(path: Path) -> Iterator[None]:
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
