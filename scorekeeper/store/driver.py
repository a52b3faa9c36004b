"""Python's own SQLite connections, for what happens to a database as a whole file."""

import sqlite3
from pathlib import Path

from scorekeeper.store.location import uri

PATIENCE_SECONDS = 10
"""How long to wait for another connection's lock."""
_WATCHERS_PATIENCE_SECONDS = 1


def open_file(path: Path | str, *, read_only: bool = False) -> sqlite3.Connection:
    """A connection whose commits are on disk, and on which the caller sends every BEGIN."""
    file = sqlite3.connect(
        uri(Path(path), "mode=rw") if read_only else path,
        uri=read_only,
        timeout=_WATCHERS_PATIENCE_SECONDS if read_only else PATIENCE_SECONDS,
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
