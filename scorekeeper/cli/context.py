"""Gives a command what it works with: the scorebook, its options, and its output."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.help import describe
from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.csv import BOM, Cell, as_csv, parse_separator
from scorekeeper.core.doubts import Answers, Doubt, in_one_message
from scorekeeper.core.errors import IllegalError, StorageError, UnreadableError
from scorekeeper.core.messages import tr
from scorekeeper.engine.table import Table
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.partie.journal import Action
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.setups import Options
from scorekeeper.review.figures import Filter
from scorekeeper.scorebook.opening import database_path, known_games, loss_warning, open_book
from scorekeeper.scorebook.values import Outcome, PartieRef, PartsOutcome
from scorekeeper.table_mode.commands import AtTable, CommandResult, CommandTraits, EntryOptions
from scorekeeper.views import screen
from scorekeeper.views.json.changes import outcome_json, warning_json
from scorekeeper.views.json.partie import Json, status_json
from scorekeeper.views.terminal.changes import opening_lines, outcome_lines
from scorekeeper.views.terminal.night import after_a_table_lines
from scorekeeper.views.terminal.standings import status_lines
from scorekeeper.views.wording.changes import way_back

if TYPE_CHECKING:
    from scorekeeper.scorebook.book import Scorebook
    from scorekeeper.web.server import Server

TRAITS: dict[str, CommandTraits] = {}
"""The traits of each command, by its name. It is filled as the commands are defined."""
_WIDEST_HELP = 100
_AT_TABLE, _ANSWERS = "scorekeeper.at_table", "scorekeeper.answers"


class Context:
    """The state that lasts for the whole process, and so for every command in table mode."""

    traits = TRAITS

    def __init__(
        self, root: Any, database: str | Path | None, cards: CardLanguage | None = None
    ) -> None:
        """Begin without opening the database. `root` is Click's group of all commands."""
        self.root = root
        self.cards = cards
        self.path = database_path(database)
        self._book: Scorebook | None = None
        self.server: Server | None = None
        """The web server that table mode has started in the background, if any."""

    def open(self, *, to_record: bool = False, warn: bool = True) -> "Scorebook":
        """Give the scorebook, and open it if this is the first time.

        `to_record` says that a change is coming, so the day's backup may start. Unless `warn` is
        false, a database that has been lost is reported.
        """
        if self._book is None:
            if warn and (lost := loss_warning(self.path)):
                screen.complain(tr("Warning: {warning}", warning=lost))
            self._book = open_book(self.path, self.cards, to_record=to_record)
        return self._book

    def open_separately(self, read_only: bool) -> "Scorebook":
        """Open another scorebook, with a connection of its own.

        A `read_only` one does not even upgrade an older file.
        """
        return open_book(self.path, None, read_only=read_only)

    @property
    def games(self) -> Catalogue:
        """The games by name. They are read without SQLModel, unless that is loaded anyway."""
        return self._book.games() if self._book else known_games(self.path)

    def close(self) -> None:
        if self.server:
            self.server.close()
        if self._book:
            self._book.close()

    def report(
        self,
        outcome: Outcome | PartsOutcome,
        as_json: bool,
        at_table: AtTable | None,
        answers: Answers,
    ) -> None:
        """Show a change that has been stored, and take the day's backup."""
        view: screen.View = partial(outcome_lines, outcome)
        if (
            isinstance(outcome, Outcome)
            and outcome.action is Action.NEW
            and at_table
            and screen.has_toolbar()
        ):
            view = partial(opening_lines, outcome)
        screen.answer(as_json, lambda: outcome_json(outcome), view)
        if not as_json:
            _say_accepted(outcome.doubts, answers)
            self._say_the_way_back(outcome, at_table)
        if _gives_a_night_a_result(outcome) and not as_json:
            screen.show(partial(after_a_table_lines, self.open().night(partie=outcome.partie)))
        # After the confirmation, so that nobody waits for it, and no reason to refuse a hand.
        try:
            self.open().back_up_daily()
        except StorageError as error:
            screen.complain(
                tr("Warning: all is recorded, but today's backup failed. {why}", why=error)
            )

    def _say_the_way_back(self, outcome: Outcome | PartsOutcome, at_table: AtTable | None) -> None:
        """Give the command that takes a change back, where a plain `undo` would not reach it."""
        own = at_table.partie if at_table else None
        current = (own and own.id) if at_table else self.open().current()
        elsewhere = outcome.action is not Action.NEW and outcome.partie.id != current
        if elsewhere and (command := way_back(outcome)):
            said = tr("That was in partie {partie}.", partie=outcome.partie.id)
            screen.say(f"{said} {tr('`{command}` takes it back.', command=command)}")

    def run(self, words: Sequence[str], at_table: AtTable, answers: Answers) -> CommandResult:
        """Run a command that was typed in table mode."""
        with _as_refusal():
            return dispatch(self.root, words, self, at_table, answers)

    def without_options(self, words: Sequence[str]) -> tuple[list[str], EntryOptions]:
        """Give an entry's own words, and its options."""
        with _as_refusal(), _entry_parser().make_context("hand", list(words)) as ctx:
            given = ctx.params
        options = EntryOptions(given["partie"], given["json"], given["yes"])
        return [*given["entry"], *o.after_words(given["after"])], options


class Call(NamedTuple):
    """One call of a command. Each command function takes this as its first argument."""

    ctx: typer.Context
    given: Mapping[str, Any]
    """The values of the options that the command shares with others, by their names."""

    @property
    def context(self) -> Context:
        assert isinstance(self.ctx.obj, Context)
        return self.ctx.obj

    @property
    def at_table(self) -> AtTable | None:
        """Table mode's state, if the command was typed there."""
        return self.ctx.meta.get(_AT_TABLE)

    @property
    def book(self) -> "Scorebook":
        return self.open()

    def open(self, *, to_record: bool = False, warn: bool = True) -> "Scorebook":
        """Give the scorebook as `Context.open` does, with this call's answers to any doubts."""
        return self.context.open(to_record=to_record, warn=warn).answering(self.answers)

    @property
    def answers(self) -> Answers:
        """What has been answered at a question about this call, and whether it has --yes."""
        answers: Answers = self.ctx.meta[_ANSWERS]
        return answers._replace(yes=answers.yes or bool(self.given.get("yes")))

    @property
    def as_json(self) -> bool:
        return bool(self.given["json"])

    @property
    def setup(self) -> Options:
        """The --dealer, --date, --note and --rule that were given."""
        dealer, date, note, rules = (self.given[name] for name in o.BUNDLES["setup"])
        return Options(dealer, date, note, tuple(rules or ()))

    @property
    def only(self) -> Filter:
        """The filter that --game, --on, --since and --until make."""
        game, on, since, until = (self.given[name] for name in o.BUNDLES["filters"])
        return Filter(game, None, since, until, on=on)

    @property
    def only_one(self) -> Filter:
        """The filter with the --player too, for a command that takes at most one."""
        player, *others = self.given["player"] or [None]
        if others:
            raise IllegalError("Give one --player here.", "`versus` and `history` take two.")
        return self.only._replace(player=player)

    def id(self, argument: int | None = None) -> int | None:
        """Give the ID of the partie that --partie or the command's `argument` names, if any."""
        option: int | None = self.given.get("partie")
        if None not in (argument, option) and argument != option:
            self.fail(
                tr("Give one partie, not both {one} and {other}.", one=argument, other=option)
            )
        return option if argument is None else argument

    def which(self, argument: int | None = None) -> PartieRef:
        """Give the partie that was named, or else table mode's, or None for the current one."""
        return self.at_table.which(self.id(argument)) if self.at_table else self.id(argument)

    @property
    def own_partie(self) -> Partie | None:
        """The partie that table mode is at, which need not be the database's current one."""
        return self.at_table.partie if self.at_table else None

    @property
    def seen(self) -> Partie | None:
        """The partie that is meant, as it last stood on the screen in table mode."""
        return self.at_table.as_seen(self.id()) if self.at_table else None

    @property
    def table_in_play(self) -> Table | None:
        """The table that table mode is at, whose house rules `rules` and `score` follow."""
        return self.own_partie.sheet.table if self.own_partie else None

    def answer(self, data: Callable[[], object], view: screen.View) -> None:
        """Print the `data` as JSON if --json was given, and otherwise the `view`."""
        screen.answer(self.as_json, data, view)

    def answer_as_csv(self, rows: Iterable[Sequence[Cell]]) -> bool:
        """Print the rows if --csv was given, or a --separator, and tell whether they were."""
        separator = self.given["separator"]
        if not (self.given["csv"] or separator):
            return False
        if self.as_json:
            self.fail(tr("Give either --csv or --json."))
        screen.write_utf8([BOM, as_csv(rows, parse_separator(separator or ","))])
        return True

    def answer_change(
        self, accepted: Sequence[Doubt], data: Callable[[], Json], view: screen.View
    ) -> None:
        """Answer a command that stores. Its JSON also says which doubts were `accepted`."""
        self.answer(lambda: data() | warning_json(accepted), view)
        if not (self.as_json or self.ctx.params.get("dry_run")):
            _say_accepted(accepted, self.answers)

    def tell(self, data: object, sentence: str) -> None:
        """Print the `data` as JSON if --json was given, and otherwise the `sentence`."""
        screen.tell(self.as_json, data, sentence)

    def report(self, outcome: Outcome | PartsOutcome) -> CommandResult:
        """Show a change that has been stored, and give it back for the command to return."""
        self.context.report(outcome, self.as_json, self.at_table, self.answers)
        return outcome

    def show_status(self, partie: Partie) -> None:
        self.answer(
            lambda: status_json(partie.id, partie.standings),
            partial(status_lines, partie),
        )

    def fail(self, message: str) -> NoReturn:
        """Refuse a call whose arguments or options are wrong, with exit code 2."""
        self.ctx.fail(message)


def dispatch(
    root: Any,
    words: Sequence[str],
    context: Context | None = None,
    at_table: AtTable | None = None,
    answers: Answers | None = None,
) -> CommandResult:
    """Run a command from its words, and give its result. Refusals and wrong calls are raised."""
    width, result = min(screen.width(), _WIDEST_HELP), None
    with (
        suppress(typer.Exit),
        root.make_context("scorekeeper", list(words), obj=context, terminal_width=width) as ctx,
    ):
        ctx.meta.update({_AT_TABLE: at_table, _ANSWERS: answers or Answers()})
        result = root.invoke(ctx)
    return result


def _say_accepted(doubts: Sequence[Doubt], answers: Answers) -> None:
    """Name the doubts that --yes has accepted, which nobody has been shown."""
    if doubts and answers.yes:
        screen.complain(tr("Accepted without asking: {doubts}", doubts=in_one_message(doubts)))


def _gives_a_night_a_result(outcome: Outcome | PartsOutcome) -> bool:
    """Tell whether a change has finished a table of a night, or corrected how it finished."""
    if not (isinstance(outcome, Outcome) and outcome.partie.drawn):
        return False
    old, new = outcome.before, outcome.partie.sheet
    return new.is_over and (not old.is_over or old.moment().scores != new.moment().scores)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        raise UnreadableError(describe(error)) from error


@cache
def _entry_parser() -> Any:
    """Build a parser for the options that any entry may have in table mode."""
    app = typer.Typer(add_completion=False)

    @app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
    def entry(
        entry: o.Entry,
        after: o.After = None,
        partie: o.Partie = None,
        json: o.Json = False,
        yes: o.Yes = False,
    ) -> None:
        pass

    return typer.main.get_command(app)
