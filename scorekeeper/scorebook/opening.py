"""What a front end can use before SQLModel is loaded. Nothing else loads that."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.loading import collector_paused
from scorekeeper.store.backups import daily_in_background, loss_warning
from scorekeeper.store.location import RESTORE_ADVICE, database_path
from scorekeeper.store.quick_reads import current_table, known_games, known_players

if TYPE_CHECKING:
    from scorekeeper.scorebook.book import Scorebook

__all__ = [
    "RESTORE_ADVICE",
    "current_table",
    "database_path",
    "known_games",
    "known_players",
    "loss_warning",
    "open_book",
]


def open_book(
    path: Path, cards: CardLanguage | None, *, to_record: bool = False, read_only: bool = False
) -> "Scorebook":
    """Load SQLModel and open the scorebook.

    `to_record` says that a change is coming. The day's backup is then taken while SQLModel loads.
    """
    with daily_in_background(path) if to_record else nullcontext(), collector_paused():
        from scorekeeper.scorebook.book import Scorebook

    return Scorebook(path, cards, read_only=read_only)
