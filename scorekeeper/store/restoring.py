"""Puts a backup in the database's place, and keeps a copy of what it replaces."""

import secrets
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO

from scorekeeper.core.errors import DamagedError, StorageError
from scorekeeper.core.files import journal_of, replacing, wal_of
from scorekeeper.store import backups
from scorekeeper.store.backups import BackupReason
from scorekeeper.store.driver import copy_pages, open_file, sqlite_errors
from scorekeeper.store.location import check_header


def gather(backup: Path, copy: Path) -> None:
    """Copy a backup, with what its journal or log holds, into one file.

    The backup is not written.
    """
    backup = backup.resolve()
    before = _versions(backup)
    for source, target in zip(_files(backup), _files(copy), strict=True):
        with suppress(FileNotFoundError):
            shutil.copyfile(source, target)
    if _versions(backup) != before:
        raise StorageError(
            "{backup} is being written.", "Try again when it is at rest.", backup=backup
        )
    with sqlite_errors(backup), closing(open_file(copy)) as file:
        file.execute("PRAGMA journal_mode = DELETE")


def replace(database: Path, copy: Path, *, sound: bool) -> Path | None:
    """Give the database a checked copy's contents, and return where its own are kept."""
    database.parent.mkdir(parents=True, exist_ok=True)
    with sqlite_errors(copy), closing(open_file(copy)) as file:
        file.execute(f"PRAGMA user_version = {secrets.randbelow(2**31)}")  # See `parties.epoch`.
    with sqlite_errors(database), ExitStack() as stack:
        # Closed last, since closing it drops the lock.
        damaged = None if sound else stack.enter_context(database.open("rb"))
        try:
            locked = stack.enter_context(closing(_locked(database)))
        except DamagedError:
            stack.close()
            return _replace_file(database, copy)
        kept = _set_aside(database, damaged) if damaged else _back_up(database, locked)
        try:
            with closing(open_file(copy)) as source:
                copy_pages(source, locked)
        except sqlite3.Error:
            # After a failed write, SQLite leaves the rollback to whoever opens the file next.
            locked.close()
            open_file(database).close()
            raise
    return kept


def _locked(database: Path) -> sqlite3.Connection:
    """Open a connection that keeps everyone else out until it is closed."""
    if database.exists():
        check_header(database)
    with sqlite_errors(database), ExitStack() as on_failure:
        file = on_failure.enter_context(closing(open_file(database)))
        # In this order, so that no lock is held while waiting for a writer to finish.
        file.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; ROLLBACK")
        on_failure.pop_all()
    return file


def _back_up(database: Path, locked: sqlite3.Connection) -> Path | None:
    has_tables = locked.execute("SELECT 1 FROM sqlite_master").fetchone()
    return backups.take(database, BackupReason.RESTORE, locked) if has_tables else None


def _replace_file(database: Path, copy: Path) -> Path:
    """Replace a file that is too damaged to lock, and to which nobody can be writing either."""
    before = _versions(database.resolve())
    with replacing(database) as partial:
        shutil.copyfile(copy, partial)
        with database.open("rb") as damaged:
            kept = _set_aside(database, damaged)
        if _versions(database.resolve()) != before:
            raise StorageError(
                "{database} has just changed.",
                "Nothing was restored: try again.",
                database=database,
            )
        # SQLite would play the damaged file's journal back into the restored one.
        for old, aside in zip(_files(database.resolve())[1:], _files(kept)[1:], strict=True):
            with suppress(FileNotFoundError):
                shutil.move(old, aside)
    return kept


def _set_aside(database: Path, damaged: BinaryIO) -> Path:
    """Keep a damaged file byte for byte."""
    path = backups.new_path(database, BackupReason.DAMAGED)
    with replacing(path) as partial, partial.open("wb") as kept:
        shutil.copyfileobj(damaged, kept)
    return path


def _files(database: Path) -> tuple[Path, ...]:
    return database, journal_of(database), wal_of(database)


def _versions(database: Path) -> list[tuple[int, ...]]:
    found = (path.stat() for path in _files(database) if path.exists())
    return [(each.st_ino, each.st_size, each.st_mtime_ns) for each in found]
