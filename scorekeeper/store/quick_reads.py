"""A glance at a database, which never writes, waits or needs SQLModel to load."""

import sqlite3
from contextlib import closing
from pathlib import Path

from scorekeeper.core.errors import StorageError
from scorekeeper.store.location import check_header

_PLAYERS = """
    SELECT DISTINCT name FROM player
    JOIN seat ON seat.player_id = player.id JOIN partie ON partie.id = seat.partie_id
    WHERE NOT discarded ORDER BY name
"""
_CURRENT_TABLE = """
    SELECT game, name FROM current_partie
    JOIN result USING (partie_id) JOIN seat USING (partie_id) JOIN player ON player.id = player_id
    ORDER BY seat
"""


def known_players(path: Path) -> list[str]:
    return [name for (name,) in _rows(path, _PLAYERS)]


def current_table(path: Path) -> tuple[str | None, list[str]]:
    """The current partie's game and players."""
    rows = _rows(path, _CURRENT_TABLE)
    return rows[0][0] if rows else None, [name for _, name in rows]


def is_empty(path: Path) -> bool | None:
    """Whether the file is missing or has no parties. None if that cannot be told at a glance."""
    try:
        if not path.exists() or not path.stat().st_size:
            return True
    except OSError:
        return None
    rows = _rows(path, "SELECT EXISTS (SELECT 1 FROM partie)")
    return not rows[0][0] if rows else None


def _rows(path: Path, query: str) -> list[tuple[str, ...]]:
    """No rows where anything is amiss: that is for a real command to report."""
    try:
        check_header(path)
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=0.1)) as file:
            return file.execute(query).fetchall()
    except (sqlite3.Error, StorageError):
        return []
