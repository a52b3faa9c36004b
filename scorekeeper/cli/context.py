"""What every command works with: the scorebook, its shared options, and its way of answering."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.help import describe
from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.errors import IllegalError, StorageError, UnreadableError
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.words import is_yes
from scorekeeper.engine.table import Table
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.notation.setups import Options
from scorekeeper.partie.journal import Action
from scorekeeper.partie.partie import Partie
from scorekeeper.review.figures import Filter
from scorekeeper.scorebook.opening import database_path, known_games, loss_warning, open_book
from scorekeeper.scorebook.values import Outcome, PartieRef, PartsOutcome
from scorekeeper.table_mode.commands import AtTable, CommandTraits
from scorekeeper.views import screen
from scorekeeper.views.json.changes import outcome_json
from scorekeeper.views.json.partie import status_json
from scorekeeper.views.terminal.changes import opening_lines, outcome_lines
from scorekeeper.views.terminal.night import after_a_table_lines
from scorekeeper.views.terminal.standings import status_lines
from scorekeeper.views.wording import undoing

if TYPE_CHECKING:
    from scorekeeper.scorebook.book import Scorebook
    from scorekeeper.web.server import Server

TRAITS: dict[str, CommandTraits] = {}
"""By command, as each is added."""
_WIDEST_HELP = 100


class Context:
    """What lasts for the process, and so for every command of an evening at the table."""

    traits = TRAITS

    def __init__(
        self, root: Any, database: str | Path | None, cards: CardLanguage | None = None
    ) -> None:
        """`root` is Click's group of all commands."""
        self.root = root
        self.cards = cards
        self.at_table: AtTable | None = None
        self.path = database_path(database)
        self._book: Scorebook | None = None
        self.server: Server | None = None
        """The one that table mode has started beside itself."""

    def open(self, *, to_record: bool = False, warn: bool = True) -> "Scorebook":
        """Without `warn`, the command itself says what is amiss with the database."""
        if self._book is None:
            if warn and (lost := loss_warning(self.path)):
                screen.complain(tr("Warning: {warning}", warning=lost))
            self._book = open_book(self.path, self.cards, to_record=to_record)
        return self._book

    def open_separately(self, read_only: bool) -> "Scorebook":
        """One with a connection of its own. If `read_only`, it does not even upgrade the file."""
        return open_book(self.path, None, read_only=read_only)

    @property
    def games(self) -> Catalogue:
        """At a glance, unless the scorebook is open anyway."""
        return self._book.games() if self._book else known_games(self.path)

    def close(self) -> None:
        if self.server:
            self.server.close()
        if self._book:
            self._book.close()

    def report(self, outcome: Outcome | PartsOutcome, as_json: bool = False) -> None:
        """Show a change that is already on disk."""
        view: screen.View = partial(outcome_lines, outcome)
        if (
            isinstance(outcome, Outcome)
            and outcome.action is Action.NEW
            and self.at_table
            and screen.has_toolbar()
        ):
            view = partial(opening_lines, outcome)
        screen.answer(as_json, lambda: outcome_json(outcome), view)
        self._warn_of(outcome, as_json)
        is_finished = isinstance(outcome, Outcome) and not outcome.before.is_over
        if is_finished and outcome.partie.sheet.is_over and outcome.partie.drawn and not as_json:
            screen.show(partial(after_a_table_lines, self.open().night(partie=outcome.partie)))
        # After the confirmation, so that nobody waits for it, and no reason to refuse a hand.
        try:
            self.open().back_up_daily()
        except StorageError as error:
            screen.complain(
                tr("Warning: all is recorded, but today's backup failed. {why}", why=error)
            )
        if self.at_table:
            self.at_table.follow(outcome)

    def _warn_of(self, outcome: Outcome | PartsOutcome, as_json: bool) -> None:
        """Give a change's warnings, and the way back where a plain `undo` would not reach it."""
        own = self.at_table.partie if self.at_table else None
        current = (own and own.id) if self.at_table else self.open().current()
        elsewhere = outcome.action is not Action.NEW and outcome.partie.id != current
        command = undoing.way_back(outcome, elsewhere=elsewhere)
        if outcome.doubt:
            screen.complain(tr("Warning: {warning}", warning=outcome.doubt))
        if isinstance(outcome, Outcome) and (warning := outcome.warning):
            text = Message("Warning: {warning} It is recorded; `{command}` takes it back.")
            screen.complain(text.format(warning=warning, command=command))
        if elsewhere and command and not as_json:
            said = tr("That was in partie {partie}.", partie=outcome.partie.id)
            screen.say(f"{said} {tr('`{command}` takes it back.', command=command)}")

    def run(self, words: Sequence[str]) -> None:
        with _as_refusal():
            dispatch(self.root, words, self)

    def without_options(self, words: Sequence[str]) -> tuple[list[str], int | None, bool]:
        with _as_refusal(), _entry_parser().make_context("hand", list(words)) as ctx:
            given = ctx.params
        return [*given["entry"], *o.after_words(given["after"])], given["partie"], given["json"]


class Call(NamedTuple):
    """One call of a command."""

    ctx: typer.Context
    given: Mapping[str, Any]
    """Its shared options."""

    @property
    def context(self) -> Context:
        assert isinstance(self.ctx.obj, Context)
        return self.ctx.obj

    @property
    def book(self) -> "Scorebook":
        return self.context.open()

    @property
    def as_json(self) -> bool:
        return bool(self.given["json"])

    @property
    def setup(self) -> Options:
        dealer, date, note, rules = (self.given[name] for name in o.BUNDLES["setup"])
        return Options(dealer, date, note, tuple(rules or ()))

    @property
    def only(self) -> Filter:
        game, on, since, until = (self.given[name] for name in o.BUNDLES["filters"])
        return Filter(game, None, since, until, on=on)

    @property
    def only_one(self) -> Filter:
        """With the `--player`, where there may be just one."""
        player, *others = self.given["player"] or [None]
        if others:
            raise IllegalError("Give one --player here.", "`versus` and `history` take two.")
        return self.only._replace(player=player)

    def id(self, argument: int | None = None) -> int | None:
        """The partie that was named, by `--partie` or by an argument."""
        option: int | None = self.given.get("partie")
        if None not in (argument, option) and argument != option:
            self.fail(
                tr("Give one partie, not both {one} and {other}.", one=argument, other=option)
            )
        return option if argument is None else argument

    def which(self, argument: int | None = None) -> PartieRef:
        """The partie that is meant. Table mode stays on its own."""
        table = self.context.at_table
        return self.id(argument) if table is None else table.which(self.id(argument))

    @property
    def own_partie(self) -> Partie | None:
        """Table mode's, which need not be the current one."""
        return self.context.at_table.partie if self.context.at_table else None

    @property
    def seen(self) -> Partie | None:
        """That partie as the user last saw it, if that is known."""
        return self.context.at_table.as_seen(self.id()) if self.context.at_table else None

    @property
    def table_in_play(self) -> Table | None:
        """The table whose house rules `rules` and `score` follow."""
        return self.context.at_table.table if self.context.at_table else None

    def confirm(self, question: str) -> bool:
        if self.context.at_table:
            return self.context.at_table.confirm(question)
        with suppress(EOFError):
            return screen.is_interactive() and is_yes(
                input(tr("{question} [y/N] ", question=question))
            )
        return False

    def answer(self, data: Callable[[], object], view: screen.View) -> None:
        screen.answer(self.as_json, data, view)

    def tell(self, data: object, sentence: str) -> None:
        screen.tell(self.as_json, data, sentence)

    def report(self, outcome: Outcome | PartsOutcome) -> None:
        self.context.report(outcome, self.as_json)

    def show_status(self, partie: Partie) -> None:
        self.answer(
            lambda: status_json(partie.id, partie.standings),
            partial(status_lines, partie),
        )

    def move_to(self, partie: Partie | None) -> None:
        if self.context.at_table:
            self.context.at_table.move_to(partie)

    def fail(self, message: str) -> NoReturn:
        self.ctx.fail(message)


def dispatch(root: Any, words: Sequence[str], context: Context | None = None) -> None:
    """Run a command from its words. Refusals and wrong calls are raised."""
    width = min(screen.width(), _WIDEST_HELP)
    with (
        suppress(typer.Exit),
        root.make_context("scorekeeper", list(words), obj=context, terminal_width=width) as ctx,
    ):
        root.invoke(ctx)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        raise UnreadableError(describe(error)) from error


@cache
def _entry_parser() -> Any:
    """Parses the options that any entry at the table may have."""
    app = typer.Typer(add_completion=False)

    @app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
    def entry(
        entry: o.Entry, after: o.After = None, partie: o.Partie = None, json: o.Json = False
    ) -> None:
        pass

    return typer.main.get_command(app)
