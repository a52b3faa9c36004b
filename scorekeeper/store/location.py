"""Where the database is, and what marks a file as ours. Cheap to import."""

import os
from pathlib import Path

from scorekeeper.errors import DamagedError, StorageError
from scorekeeper.files import explained, journal_of, read_path

APPLICATION_ID = int.from_bytes(b"Scor")
RESTORE_ADVICE = "`backup --list` shows the copies that `restore` can bring back."
_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID_BYTES = slice(68, 72)
_SCHEMA_COOKIE_BYTES = slice(40, 44)


def database_path(given: str | os.PathLike[str] | None = None) -> Path:
    if chosen := given or os.environ.get("SCOREKEEPER_DB"):
        return read_path(chosen).absolute()
    import platformdirs

    return platformdirs.user_data_path("scorekeeper", appauthor=False) / "scorekeeper.db"


def check_header(path: Path) -> None:
    """Refuse a stranger's file before SQLite opens it, since even opening can write to one."""
    with explained("read", path):
        if not path.is_file():
            raise StorageError(f"{path} is not a file, so it cannot be the database.")
        with path.open("rb") as file:
            header = file.read(100)
    if not header or (not any(header) and journal_of(path).exists()):
        return  # New, or cut off while being created, which SQLite rolls back.
    if not header.startswith(_MAGIC):
        raise DamagedError(f"{path} is not a scorekeeper database. It was left as it is.")
    if len(header) < 100:
        raise damaged(path)
    ours = int.from_bytes(header[_APPLICATION_ID_BYTES]) == APPLICATION_ID
    blank = not any(header[_APPLICATION_ID_BYTES] + header[_SCHEMA_COOKIE_BYTES])
    if not ours and (not blank or path.with_name(f"{path.name}-wal").exists()):
        raise foreign(path)


def damaged(path: Path) -> DamagedError:
    return DamagedError(f"{path} is damaged or cut short. It was left as it is. {RESTORE_ADVICE}")


def foreign(path: Path) -> StorageError:
    return StorageError(f"{path} is another program's database. It was left as it is.")
