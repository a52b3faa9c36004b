"""What every command works with: the scorebook, and which partie is meant."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from scorekeeper.cli.groups import TRAITS
from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.errors import NotFoundError, StorageError, UnreadableError
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.table import Table
from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.opening import database_path, known_games, loss, open_book
from scorekeeper.scorebook.values import Outcome, Which
from scorekeeper.table.commands import AtTable, Traits
from scorekeeper.views import screen
from scorekeeper.views.changes import outcome_json, outcome_lines

if TYPE_CHECKING:
    from scorekeeper.scorebook.book import Scorebook

_WIDEST_HELP = 100


class Context:
    def __init__(
        self, root: Any, database: str | Path | None, cards: CardLanguage = ENGLISH
    ) -> None:
        """`root` is Click's group of all commands."""
        self.root = root
        self.cards = cards
        self.at_table: AtTable | None = None
        self._database = database
        self._book: Scorebook | None = None

    def open(self, *, to_record: bool = False, warn: bool = True) -> "Scorebook":
        """Without `warn`, the command itself says what is amiss with the database."""
        if self._book is None:
            if warn and (lost := loss(self.path)):
                screen.complain(f"Warning: {lost}")
            self._book = open_book(self.path, self.cards, to_record=to_record)
        return self._book

    def open_to_watch(self) -> "Scorebook":
        """A scorebook that never writes, not even to upgrade the file."""
        return open_book(self.path, self.cards, read_only=True)

    @property
    def path(self) -> Path:
        return database_path(self._database)

    @property
    def book(self) -> "Scorebook":
        return self.open()

    @property
    def games(self) -> Catalogue:
        """At a glance, unless the scorebook is open anyway."""
        return self._book.games() if self._book else known_games(self.path)

    @property
    def traits(self) -> Mapping[str, Traits]:
        return {name: TRAITS[name] for name in self.root.commands}

    def close(self) -> None:
        if self._book:
            self._book.close()

    def which(self, partie: int | None) -> Which:
        """The partie that a command means. Table mode stays on its own."""
        if partie is not None or self.at_table is None:
            return partie
        if self.at_table.partie is None:
            raise NotFoundError("No partie is being played. Start one with `new`, or `resume ID`.")
        return self.at_table.partie

    def seen(self, partie: int | None) -> Partie | None:
        """That partie as the user last saw it, if that is known."""
        seen = self.at_table.seen if self.at_table else None
        return seen if seen and partie in (None, seen.id) else None

    def table_in_play(self) -> Table | None:
        """The table whose house rules `rules` and `score` follow."""
        partie = self.at_table.partie if self.at_table else None
        return partie.sheet.table if partie else None

    def confirm(self, question: str) -> bool:
        if self.at_table:
            return self.at_table.confirm is not None and self.at_table.confirm(question)
        try:
            return screen.is_interactive() and input(f"{question} [y/N] ").strip().lower() in (
                "y",
                "yes",
            )
        except EOFError:
            return False

    def report(self, outcome: Outcome, as_json: bool = False) -> Outcome:
        """Show a change that is already on disk."""
        screen.answer(as_json, lambda: outcome_json(outcome), lambda w: outcome_lines(outcome, w))
        if outcome.warning:
            screen.complain(f"Warning: {outcome.warning} It is recorded; `undo` takes it back.")
        # After the confirmation, so that nobody waits for it, and no reason to refuse a hand.
        try:
            self.book.back_up_daily()
        except StorageError as error:
            screen.complain(f"Warning: all is recorded, but today's backup failed. {error}")
        return outcome

    def run(self, words: Sequence[str], at_table: AtTable) -> object:
        self.at_table = at_table
        try:
            return dispatch(self.root, words, self)
        except typer.TyperException as error:
            raise UnreadableError(describe(error)) from error


def context_of(ctx: typer.Context) -> Context:
    assert isinstance(ctx.obj, Context)
    return ctx.obj


def dispatch(root: Any, words: Sequence[str], context: Context | None = None) -> object:
    """Run a command from its words. Refusals and wrong calls are raised."""
    width = min(screen.width(), _WIDEST_HELP)
    with (
        suppress(typer.Exit),
        root.make_context("scorekeeper", list(words), obj=context, terminal_width=width) as ctx,
    ):
        return root.invoke(ctx)
    return None


def describe(error: typer.TyperException) -> str:
    ctx = getattr(error, "ctx", None)
    # Click's own lead-in names the argument, which our sentence makes needless.
    message = re.sub(r"^Invalid value for '[A-Z]+': ", "", error.format_message())
    return message + (f"\nSee `{ctx.command_path} -h`." if ctx else "")
