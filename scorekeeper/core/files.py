"""Writes a file so that it is whole or not there at all, and words the errors."""

import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.core.errors import StorageError
from scorekeeper.core.messages import Message

_PARTIAL = re.compile(r"\..*\.(?:(\d{1,9})-)?[0-9a-f]{8}\.partial")
_FAILURES = {
    "open": Message("Cannot open {path}: {why}."),
    "read": Message("Cannot read {path}: {why}."),
    "restore": Message("Cannot restore {path}: {why}."),
    "write": Message("Cannot write {path}: {why}."),
}
# Python gives the system's reasons in English, whatever its language.
_REASONS = {
    errno.ENOENT: Message("No such file or directory"),
    errno.EACCES: Message("Permission denied"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOSPC: Message("No space left on device"),
    errno.EROFS: Message("Read-only file system"),
}
_DAY_IN_SECONDS = 24 * 60 * 60


def parse_path(word: str | os.PathLike[str]) -> Path:
    """Parse a file's name, and expand a `~`, which no shell does in table mode."""
    if "\0" in os.fspath(word):
        raise StorageError("{word:q} has a NUL, which no file's name can.", word=os.fspath(word))
    return Path(os.path.expanduser(word))  # noqa: PTH111 (Path's own can raise)


def real_path(path: Path) -> Path:
    """Follow a path's links. Unlike `Path.resolve`, it does not raise at a loop of links."""
    return Path(os.path.realpath(path))


def check_target(path: Path, database: Path, *, force: bool) -> None:
    """Refuse to write over the database, and over anything else unless forced."""
    with file_errors("write", path):
        real, own = real_path(path), real_path(database)
        if real in (own, journal_of(own), wal_of(own)) or (
            real.exists() and own.exists() and real.samefile(own)
        ):
            raise StorageError("{path} is the database itself.", "Choose another file.", path=path)
        if real.exists() and not real.is_file():
            raise StorageError("{path} is not an ordinary file.", "Give a file's name.", path=path)
        if real.exists() and not force:
            raise StorageError("{path} already exists.", "Add --force to overwrite it.", path=path)


def journal_of(database: Path) -> Path:
    """Give the path of SQLite's rollback journal for a database."""
    return database.with_name(f"{database.name}-journal")


def wal_of(database: Path) -> Path:
    """Give the path of SQLite's write-ahead log, which exists only if another program made it."""
    return database.with_name(f"{database.name}-wal")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty file beside `path`, which takes its place once it is written and on disk."""
    with file_errors("write", path):
        target = real_path(path)
        _sweep(target.parent)
        writer = f"{os.getpid()}-{os.urandom(4).hex()}"
        partial = target.with_name(f".{target.name[:40]}.{writer}.partial")
        try:
            partial.touch(exist_ok=False)
            yield partial
            with partial.open("rb+") as written:
                _sync(written.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
            _sync_folder(target.parent)
        finally:
            with suppress(OSError):
                partial.unlink()


def _sweep(folder: Path) -> None:
    """Remove the partial files of processes that were killed."""
    for path in folder.glob(".*.partial"):
        with suppress(OSError):
            if (match := _PARTIAL.fullmatch(path.name)) and (
                (match[1] and _has_ended(int(match[1])))
                or time.time() - path.stat().st_mtime > _DAY_IN_SECONDS
            ):
                path.unlink()


def _has_ended(process: int) -> bool:
    try:
        if os.name == "posix":  # On Windows, signal 0 is Ctrl-C.
            os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. Some file systems offer no more than that.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Put a rename on disk too, on the systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def file_errors(verb: str, path: Path) -> Iterator[None]:
    """Turn an OSError into a refusal. `verb` is `open`, `read`, `restore` or `write`."""
    try:
        yield
    except OSError as error:
        why = _REASONS.get(error.errno or 0) or error.strerror or error
        raise StorageError(_FAILURES[verb].text, path=path, why=why) from error
