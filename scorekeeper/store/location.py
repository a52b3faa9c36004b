"""Finds the database, and tells our files from other programs'.

It is quick to import.
"""

import os
import re
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path, PurePath

from scorekeeper.core.errors import DamagedError, StorageError
from scorekeeper.core.files import file_errors, journal_of, parse_path, real_path, wal_of
from scorekeeper.core.messages import Message

APPLICATION_ID = int.from_bytes(b"Scor")
RESTORE_ADVICE = Message("`backup --list` shows the copies that `restore` can bring back.")
_HEADER_BYTES = 100
_FILE = "scorekeeper.db"
_MAC_DATA = "Library/Application Support"


def database_path(given: str | os.PathLike[str] | None = None) -> Path:
    """Give the path that was chosen by argument or environment, or else the usual one."""
    if chosen := given or os.environ.get("SCOREKEEPER_DB"):
        return parse_path(chosen).absolute()
    if sys.platform == "darwin":
        return _on_a_mac()
    if sys.platform == "win32":
        return _on_windows()
    import platformdirs

    return platformdirs.user_data_path("scorekeeper", appauthor=False) / _FILE


def _on_a_mac() -> Path:
    """Look in both places where versions of platformdirs put the data folder on macOS."""
    folders = [Path(os.environ.get("XDG_DATA_HOME", "").strip()), Path.home() / _MAC_DATA]
    paths = [folder / "scorekeeper" / _FILE for folder in folders if folder.is_absolute()]
    found = [path for path in paths if os.path.exists(path)]  # noqa: PTH110 (Path's own can raise)
    return max(found, key=lambda path: path.stat().st_mtime, default=paths[0])


def _on_windows() -> Path:
    """Give a place outside AppData, and move there a database that was kept inside.

    The Microsoft Store's Python keeps what it writes to AppData in its own package, which
    uninstalling it deletes.
    """
    path = Path.home() / ".scorekeeper" / _FILE
    if os.path.exists(path):  # noqa: PTH110 (Path's own can raise)
        return path
    local = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")
    folders = [local, *local.glob("Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local")]
    olds = [real_path(folder / "scorekeeper" / _FILE) for folder in folders]
    old = max(olds, key=lambda each: (_written_at(each), _written_at(backups_of(each))))
    if backups_of(old).exists() and backups_of(path).exists():
        return path  # The move was made before, from another folder, and its database is lost.
    return path if _move(old, path) else old


def _written_at(path: Path) -> float:
    return path.stat().st_mtime if path.exists() else 0


def _move(old: Path, new: Path) -> bool:
    """Move a database with its journal and backups, or none of them, as while it is open.

    The database goes last, so that a move which is cut off is finished by the next command.
    """
    pairs = [(backups_of(old), backups_of(new)), (journal_of(old), journal_of(new)), (old, new)]
    try:
        with ExitStack() as undo:
            for source, target in (pair for pair in pairs if pair[0].exists()):
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
                undo.callback(target.rename, source)
            undo.pop_all()
    except OSError:
        return new.exists()
    return True


def backups_of(database: Path) -> Path:
    """Give the folder in which a database's backups are kept."""
    return database.with_name(f"{database.name}.backups")


def uri(path: PurePath, option: str) -> str:
    """Write a path as an SQLite URI.

    That may have no host, so a Windows share's goes into the path.
    """
    return re.sub("^file://(?!/)", "file:////", f"{path.as_uri()}?{option}")


def header_of(path: Path) -> tuple[int, int] | None:
    """Read a file's application ID and schema version, or give None if it is no database.

    Only SQLite may open a database: closing any other descriptor of the file would drop the locks
    of all this process's connections. As `immutable`, it neither locks nor writes.
    """
    with closing(sqlite3.connect(uri(path.absolute(), "immutable=1"), uri=True)) as file:
        try:
            # Without this, a file that is in the middle of a commit would pass for corrupt.
            file.execute("PRAGMA writable_schema = ON")
            [(application,)] = file.execute("PRAGMA application_id")
            [(schema,)] = file.execute("PRAGMA schema_version")
        except sqlite3.DatabaseError:
            return None
    return application, schema


def check_header(path: Path) -> None:
    """Refuse a file that is not ours before it is really opened, which could write to it."""
    with file_errors("read", path):
        size = path.stat().st_size
        if not path.is_file():
            raise StorageError("{path} is not a file, so it cannot be the database.", path=path)
        if not size:
            return
        try:
            marks = header_of(path) if size > 1 else None  # SQLite takes one byte for none.
        except sqlite3.OperationalError as error:
            raise StorageError(
                "Cannot read {path}.", "Check its permissions.", path=path
            ) from error
        if marks is None:
            if journal_of(path).exists() and _begins_blank(path):
                return  # Cut off while being created, which SQLite rolls back.
            raise DamagedError(
                "{path} is not a scorekeeper database.", "It was left as it is.", path=path
            )
    if size < _HEADER_BYTES:
        raise damaged(path)
    if marks[0] != APPLICATION_ID and (any(marks) or wal_of(path).exists()):
        raise foreign(path)


def _begins_blank(path: Path) -> bool:
    """Tell whether a file's header is all zeros.

    Use it only on a file that SQLite has refused, on which no connection has a lock to lose.
    """
    with path.open("rb") as file:
        return not any(file.read(_HEADER_BYTES))


def damaged(path: Path) -> DamagedError:
    """Make the refusal of a database that is damaged."""
    return DamagedError(
        "{path} is damaged or cut short.",
        "It was left as it is. {restore_advice}",
        path=path,
        restore_advice=RESTORE_ADVICE,
    )


def foreign(path: Path) -> StorageError:
    """Make the refusal of another program's database."""
    return StorageError("{path} is another program's database.", "It was left as it is.", path=path)
