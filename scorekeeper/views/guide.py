"""What needs no database: how to begin, the crib sheets, and what some cards are worth."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from scorekeeper.core.messages import listed
from scorekeeper.core.model import Item
from scorekeeper.core.text import plural
from scorekeeper.games.catalogue import NamedGame, title
from scorekeeper.games.registry import game_of
from scorekeeper.games.rules import write_rule
from scorekeeper.games.table import Table
from scorekeeper.notation.entries import VERBS
from scorekeeper.notation.prompts import examples
from scorekeeper.notation.setups import house_rules
from scorekeeper.views.items import with_points
from scorekeeper.views.layout import Lines, commas, flow, heading, prose, terms

_FIRST_STEPS = (
    ("scorekeeper play", "keep score at the table, in a terminal"),
    ("scorekeeper new treppenromme Ann Ben", "or start a partie from the shell"),
    ("scorekeeper demo", "watch a sample partie of each game"),
    ("scorekeeper --help", "list every command"),
)
_AT_THE_TABLE = (
    ("undo, redo", "take back the last change, or restore it"),
    ("edit [LINE]", "bring a line back to be mended"),
    ("delete LINE", "remove a line"),
    ("penalty", "Tab lists the kinds; or NAME POINTS"),
    ("join, leave, swap", "someone sits down, goes home, or takes over"),
    ("dealer NAME", "someone else is dealing"),
    ("show", "the whole sheet"),
    ("rules", "how this game scores"),
    ("rematch, new", "start the next partie"),
    ("next", "move to today's next open partie"),
    ("help COMMAND", "any shell command works here"),
    ("quit", "leave (or Ctrl-D); all is saved"),
)


def welcome_lines(width: int) -> Lines:
    return prose("No partie is being played. To begin:", width) + terms(_FIRST_STEPS, width)


def games_lines(games: Iterable[NamedGame], width: int) -> Lines:
    return terms([(game.name, _summary(game)) for game in games], width)


def _summary(game: NamedGame) -> str:
    if game.name == game.like:
        return game.kind.guide.summary
    return ", ".join([f"like {game.like}", *game.rule_words])


def example_lines(table: Table, width: int) -> Lines:
    return heading("Type lines like these, or `help`:", width) + terms(_at_the_table(table), width)


def _at_the_table(table: Table) -> list[tuple[str, str]]:
    first, *others = examples(table)
    if game_of(table).notation.empty_round is None:
        return [first, *others]
    return [first, ("Enter", "on an empty line, asks each seat in turn"), *others]


def table_help_lines(table: Table | None, width: int) -> Lines:
    lines = heading("Entries", width) + terms(_at_the_table(table), width) if table else []
    lines += heading("Commands", width) + terms(_AT_THE_TABLE, width)
    return lines[1:] + prose("A name may be cut short. Tab completes, and Up recalls.", width)


def crib_lines(table: Table, width: int) -> Lines:
    game, values = game_of(table), table.rules.values()
    is_named = table.setup.game != game.key
    lines = prose(f"{table.rules.title}, {game.guide.summary}.", width, "bold")
    if is_named:
        rules = "".join(f", {rule}" for rule in house_rules(table.setup))
        about = f"{title(table.setup.game)} is scored like {table.rules.title}{rules}."
        lines = prose(about, width, "bold")
    elif game.aliases:
        lines += prose(f"Also called {listed(game.aliases, 'or')}.", width)
    for section in game.guide.crib:
        lines += heading(section.title, width) + prose(section.prose.format_map(values), width)
        lines += terms([(term, text.format_map(values)) for term, text in section.rows], width)
    lines += heading("Entries, as typed in table mode", width) + terms(examples(table), width)
    lines += prose(f"In the shell each begins with its verb: {listed(VERBS, 'or')}.", width)
    rows = [
        (
            write_rule(rule.key, values[rule.key]),
            rule.meaning + (f": {listed(rule.choices, 'or')}" if rule.choices else ""),
        )
        for rule in table.rules.house_rules()
    ]
    return lines + heading("House rules (--rule KEY=VALUE)", width) + terms(rows, width)


def worth_lines(items: Sequence[Item], table: Table, width: int) -> Lines:
    total = Text(f"{plural(sum(item.points for item in items), 'point')}:", "bold")
    return flow([total, *commas([with_points(item, table) for item in items])], width, rest="  ")
