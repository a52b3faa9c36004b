"""A glance at the database for shell completion, which cannot wait for SQLModel to load."""

import sqlite3
from contextlib import closing
from pathlib import Path

from scorekeeper.errors import StorageError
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


def _rows(path: Path, query: str) -> list[tuple[str, ...]]:
    """No rows where anything is amiss: Tab is no place for an error."""
    try:
        check_header(path)
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=0.1)) as file:
            return file.execute(query).fetchall()
    except (sqlite3.Error, StorageError):
        return []
