"""What every command works with: the scorebook, and which partie is meant."""

from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.errors import StorageError
from scorekeeper.views import screen

if TYPE_CHECKING:
    from scorekeeper.games.table import Table
    from scorekeeper.scorebook.book import Scorebook
    from scorekeeper.scorebook.partie import Outcome, Partie


class Desk:
    """The shell's desk. Table mode has one that stays on its own partie."""

    at_table = False

    def __init__(self, database: str | Path | None = None, cards: CardLanguage = ENGLISH) -> None:
        self.database = database
        self.cards = cards

    @cached_property
    def quiet_book(self) -> "Scorebook":
        """For the commands that themselves say what is amiss with the database."""
        from scorekeeper.scorebook.book import Scorebook

        return Scorebook(self.database, self.cards)

    @cached_property
    def book(self) -> "Scorebook":
        from scorekeeper.store import backups

        if loss := backups.loss(self.quiet_book.database.path):
            screen.complain(f"Warning: {loss}")
        return self.quiet_book

    def book_for_recording(self) -> "Scorebook":
        """Loading SQLModel takes longer than the day's backup, so the two overlap."""
        if "book" in vars(self):
            return self.book
        from scorekeeper.store import backups, location

        with backups.daily_meanwhile(location.database_path(self.database)):
            return self.book

    def close(self) -> None:
        if "quiet_book" in vars(self):
            self.quiet_book.close()

    def which(self, partie: int | None) -> "Partie | int | None":
        """The partie that a command means; None leaves it to the database's current one."""
        return partie

    def seen(self, partie: int | None) -> "Partie | None":
        """That partie as the user last saw it, if that is known."""
        return None

    def table_in_play(self) -> "Table | None":
        """The table whose house rules `rules` and `score` follow."""
        return None

    def turn_to(self, partie: "Partie") -> None:
        """Called when a command has made a partie current."""

    def forget(self, parties: Collection[int] | None) -> None:
        """Called when a command has discarded these parties, or (None) replaced them all."""

    def confirm(self, question: str) -> bool:
        if not screen.is_interactive():
            return False
        try:
            return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
        except EOFError:
            return False

    def report(self, outcome: "Outcome", as_json: bool = False) -> None:
        """Show a change that is already on disk."""
        from scorekeeper.views import changes

        answer(
            as_json,
            lambda: changes.outcome_json(outcome),
            lambda w: changes.outcome_lines(outcome, w),
        )
        if outcome.warning:
            screen.complain(f"Warning: {outcome.warning} It is recorded; `undo` takes it back.")
        self.keep_daily_backup()

    def keep_daily_backup(self) -> None:
        """After the confirmation, so that nobody waits for it, and no reason to refuse a hand."""
        from scorekeeper.store import backups

        try:
            backups.take_daily(self.book.database.path)
        except StorageError as error:
            screen.complain(f"Warning: all is recorded, but today's backup failed. {error}")


def desk_of(ctx: typer.Context) -> Desk:
    desk = ctx.obj
    assert isinstance(desk, Desk)
    return desk


def answer(as_json: bool, data: Callable[[], object], view: screen.View) -> None:
    if as_json:
        screen.show_json(data())
    else:
        screen.show(view)
