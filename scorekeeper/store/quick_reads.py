"""These reads never write, wait or load SQLModel, so that Tab and `rules` answer at once."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from scorekeeper.core.errors import StorageError
from scorekeeper.core.text import alphabetical
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.named import NamedGame
from scorekeeper.store.location import check_header, uri

_PLAYERS = """
    SELECT DISTINCT name FROM player WHERE EXISTS (
        SELECT 1 FROM seat JOIN partie ON partie.id = partie_id
        WHERE player_id = player.id AND NOT discarded
    )
"""
_CURRENT_TABLE = """
    SELECT * FROM current_partie JOIN result USING (partie_id) JOIN seat USING (partie_id)
    JOIN side USING (partie_id, side) JOIN player ON player.id = player_id
    ORDER BY seat
"""


def known_players(path: Path) -> list[str]:
    return sorted((row["name"] for row in _rows(path, _PLAYERS)), key=alphabetical)


def known_games(path: Path) -> Catalogue:
    rows = _rows(path, "SELECT * FROM game ORDER BY name")
    try:
        return Catalogue(
            NamedGame.stored(r["name"], r["kind"], json.loads(r["rules"])) for r in rows
        )
    except ValueError:
        return Catalogue()


def current_table(path: Path) -> tuple[str | None, list[str]]:
    """Give the key of the current partie's game, and its players."""
    rows = _rows(path, _CURRENT_TABLE)
    # A file that has not been upgraded yet lacks the columns of those who left.
    names = [row["name"] for row in rows if not row.get("gone") and row.get("last_hand") is None]
    result = rows[0] if rows else {}
    return result.get("scoring") or result.get("kind", result.get("game")), names


def is_empty(path: Path) -> bool | None:
    """Tell whether the file is missing or has no parties, or give None if it cannot be read."""
    try:
        if not path.exists() or not path.stat().st_size:
            return True
    except OSError:
        return None
    rows = _rows(path, "SELECT EXISTS (SELECT 1 FROM partie) AS found")
    return not rows[0]["found"] if rows else None


def _rows(path: Path, query: str) -> list[dict[str, Any]]:
    """Run a query.

    If anything is amiss it gives no rows, and leaves the report to a real command.
    """
    try:
        check_header(path)
        with closing(sqlite3.connect(uri(path, "mode=ro"), uri=True, timeout=0.1)) as file:
            file.row_factory = sqlite3.Row
            return list(map(dict, file.execute(query)))
    except (sqlite3.Error, StorageError):
        return []
