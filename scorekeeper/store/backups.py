"""Copies of the database, kept in a folder beside it."""

import datetime
import re
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from scorekeeper.errors import StorageError
from scorekeeper.files import PARTIAL, explained, replacing
from scorekeeper.store.failures import PATIENCE_SECONDS, translated
from scorekeeper.store.location import check_header

KEPT = 10
"""How many automatic backups are kept for each reason."""
_STAMP = "%Y-%m-%d-%H%M%S.%f"
_LARGE_BYTES = 4 * 2**20
_DAY_IN_SECONDS = 24 * 60 * 60


class Reason(StrEnum):
    DAILY = "daily"
    MIGRATION = "migration"
    IMPORT = "import"
    MERGE = "merge"
    RESTORE = "restore"
    REBUILD = "rebuild"
    MANUAL = "manual"
    DAMAGED = "damaged"


_KEPT_FOR_GOOD = (Reason.MANUAL, Reason.DAMAGED)
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}}\.\d{{6}})-({'|'.join(Reason)})\.db")


class Backup(NamedTuple):
    path: Path
    taken: datetime.datetime
    reason: Reason
    size: int


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def listing(database: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with explained("read", folder(database)):
        for path in sorted(folder(database).glob("*.db"), reverse=True):
            # Another process may be pruning, and a stranger's file may look like ours.
            with suppress(FileNotFoundError, ValueError):
                if match := _NAME.fullmatch(path.name):
                    taken = datetime.datetime.strptime(match[1], _STAMP)
                    found.append(Backup(path, taken, Reason(match[2]), path.stat().st_size))
    return found


def take(database: Path, reason: Reason) -> Path:
    path = _new_path(database, reason)
    save(database, path)
    if reason not in _KEPT_FOR_GOOD:
        _prune(database, reason, path)
    return path


def take_daily(database: Path) -> None:
    if not any(folder(database).glob(f"{datetime.date.today()}-*-{Reason.DAILY}.db")):
        take(database, Reason.DAILY)


@contextmanager
def daily_meanwhile(database: Path) -> Iterator[None]:
    """Take a large database's daily backup while the caller does something that needs no file."""

    def attempt() -> None:
        # `take_daily` is called again after the change, and reports any failure then.
        with suppress(OSError, StorageError):
            if database.stat().st_size > _LARGE_BYTES:
                check_header(database)
                take_daily(database)

    thread = threading.Thread(target=attempt)
    thread.start()
    try:
        yield
    finally:
        thread.join()


def set_aside(database: Path) -> Path:
    """Keep the bytes of a file that SQLite cannot copy."""
    path = _new_path(database, Reason.DAMAGED)
    with replacing(path) as partial:
        shutil.copyfile(database, partial)
    return path


def save(database: Path, path: Path) -> None:
    with replacing(path) as partial:
        copy(database, partial, blame=path, durable=False)


def copy(source: Path, target: Path, *, blame: Path, durable: bool) -> None:
    """Copy through SQLite, which respects other connections' locks and journals."""

    def give_up_when_busy(status: int, remaining: int, total: int) -> None:
        # Python's backup would otherwise retry a locked file for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise error

    with (
        translated(blame),
        closing(sqlite3.connect(source, timeout=PATIENCE_SECONDS)) as reader,
        closing(sqlite3.connect(target, timeout=PATIENCE_SECONDS)) as writer,
    ):
        writer.executescript(
            "PRAGMA synchronous = EXTRA"
            if durable
            else "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF"
        )
        reader.backup(writer, progress=give_up_when_busy)


def _new_path(database: Path, reason: Reason) -> Path:
    with explained("make the backup folder", folder(database)):
        folder(database).mkdir(exist_ok=True)
    return folder(database) / f"{datetime.datetime.now():{_STAMP}}-{reason}.db"


def _prune(database: Path, reason: Reason, newest: Path) -> None:
    # The newest is named, not found, because the clock may have been put back.
    older = [b.path for b in listing(database) if b.reason is reason and b.path != newest]
    with explained("tidy", folder(database)):
        for path in older[KEPT - 1 :]:
            path.unlink(missing_ok=True)
        for path in folder(database).glob(f".*{PARTIAL}"):
            with suppress(FileNotFoundError):
                if time.time() - path.stat().st_mtime > _DAY_IN_SECONDS:
                    path.unlink()
