"""Takes copies of the database, and keeps them in a folder beside it."""

import datetime
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.errors import StorageError
from scorekeeper.core.files import file_errors, replacing
from scorekeeper.core.messages import Message
from scorekeeper.store.driver import copy_pages, open_file, sqlite_errors
from scorekeeper.store.location import backups_of, check_header
from scorekeeper.store.quick_reads import is_empty

KEPT = 10
"""The number of automatic backups that are kept for each reason."""
_STAMP = "%Y-%m-%d-%H%M%S.%f"
_KEEP = ".keep"
"""The ending of an empty file beside a backup, which marks it as never to be removed."""
_LARGE_BYTES = 4 * 2**20


class BackupReason(StrEnum):
    DAILY = "daily"
    MIGRATION = "migration"
    IMPORT = "import"
    MERGE = "merge"
    RESTORE = "restore"
    REBUILD = "rebuild"
    MANUAL = "manual"
    DAMAGED = "damaged"


_KEPT_FOR_GOOD = (BackupReason.MANUAL, BackupReason.DAMAGED)
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}}\.\d{{6}})-({'|'.join(BackupReason)})\.db")


class Backup(NamedTuple):
    path: Path
    taken: datetime.datetime
    reason: BackupReason
    size: int


def listing(database: Path) -> list[Backup]:
    """List a database's backups, the newest first."""
    found = []
    with file_errors("read", backups_of(database)):
        for path in sorted(backups_of(database).glob("*.db"), reverse=True):
            # Another process may be pruning, and another program's file may look like ours.
            with suppress(FileNotFoundError, ValueError):
                if match := _NAME.fullmatch(path.name):
                    taken = datetime.datetime.strptime(match[1], _STAMP)
                    found.append(Backup(path, taken, BackupReason(match[2]), path.stat().st_size))
    return found


def loss(database: Path) -> Doubt | None:
    """Doubt a database that has no parties, although a backup beside it has some."""
    if not (latest := next(_left_behind(database), None)):
        return None
    cause = Message("{database} is missing, but its backups have parties.", database=database)
    if database.exists():
        cause = Message("{database} is empty, but its backups have parties.", database=database)
    advice = Message(
        "`restore {name}` brings back the latest, and `backup --list` shows all.", name=latest.name
    )
    return Doubt("lost", cause + advice, [Choice(["restore", latest.name])])


def loss_warning(database: Path) -> Message | None:
    """Say that the database has gone missing, if it has."""
    return doubt.said if (doubt := loss(database)) else None


def keep_if_lost(database: Path) -> None:
    """Mark the backups of a database that has gone missing, so that they are never removed."""
    with file_errors("write", backups_of(database)):
        for path in _left_behind(database):
            path.with_suffix(_KEEP).touch()


def _left_behind(database: Path) -> Iterator[Path]:
    """Give the backups that have parties, the newest first, if the database has none."""
    with suppress(StorageError):
        for backup in listing(database) if is_empty(database) else ():
            if is_empty(backup.path) is False:
                yield backup.path


def _in_rotation(database: Path, reason: BackupReason) -> list[Path]:
    """Give the backups of one kind that are not marked to be kept, the newest first."""
    paths = (backup.path for backup in listing(database) if backup.reason is reason)
    return [path for path in paths if not path.with_suffix(_KEEP).exists()]


def take(database: Path, reason: BackupReason, locked: sqlite3.Connection | None = None) -> Path:
    """Take a backup into the folder, remove the oldest of its kind, and give its path.

    A caller that keeps readers out hands in the connection that has the lock.
    """
    if not locked:
        keep_if_lost(database)
    path = new_path(database, reason)
    save(database, path, locked)
    if reason not in _KEPT_FOR_GOOD:
        _prune(database, reason, path)
    return path


def take_daily(database: Path) -> None:
    """Take the day's backup, unless there is one already."""
    todays = backups_of(database).glob(f"{datetime.date.today()}-*-{BackupReason.DAILY}.db")
    if all(path.with_suffix(_KEEP).exists() for path in todays):
        take(database, BackupReason.DAILY)


@contextmanager
def daily_in_background(database: Path) -> Iterator[None]:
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


def save(database: Path, path: Path, locked: sqlite3.Connection | None = None) -> None:
    """Copy the database to a path, whole or not at all."""
    with (
        replacing(path) as partial,
        sqlite_errors(path),
        nullcontext(locked) if locked else closing(open_file(database)) as source,
        closing(open_file(partial)) as target,
    ):
        # `replacing` makes the copy whole and durable.
        target.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        copy_pages(source, target)


def new_path(database: Path, reason: BackupReason) -> Path:
    """Give a path for a backup that is taken now, and make its folder."""
    with file_errors("write", backups_of(database)):
        backups_of(database).mkdir(exist_ok=True)
    return backups_of(database) / f"{datetime.datetime.now():{_STAMP}}-{reason}.db"


def _prune(database: Path, reason: BackupReason, newest: Path) -> None:
    # The newest is named, not found, because the clock may have been put back.
    older = [path for path in _in_rotation(database, reason) if path != newest]
    with file_errors("write", backups_of(database)):
        for path in older[KEPT - 1 :]:
            path.unlink(missing_ok=True)
