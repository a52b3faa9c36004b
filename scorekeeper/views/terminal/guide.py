"""Lays out how to begin, a game's rules, and what some cards are worth."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message, tr
from scorekeeper.engine.bock import BOCK
from scorekeeper.engine.format import PartStyle
from scorekeeper.engine.guide import Example
from scorekeeper.engine.scoring import Item, Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.built_in import BUILT_IN, title
from scorekeeper.games.named import NamedGame
from scorekeeper.notation.prompts import examples
from scorekeeper.views.terminal.layout import GAP, Lines, commas, flow, heading, prose, terms
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.games import house_rule_rows, listed_game, summary
from scorekeeper.views.wording.items import with_points
from scorekeeper.views.wording.placeholders import local_usage

_FIRST_STEPS = (
    ("scorekeeper play", Message("keep score at the table, in a terminal")),
    ("scorekeeper new treppenromme Ann Ben", Message("or start a partie from the shell")),
    ("scorekeeper demo", Message("watch a sample partie of each game")),
    ("scorekeeper --help", Message("list every command")),
)
_AT_THE_TABLE = (
    ("undo, redo", Message("take back the last change, or restore it")),
    ("edit [LINE]", Message("bring a line back to be corrected")),
    ("insert LINE", Message("put something forgotten before that line")),
    ("delete LINE", Message("remove a line")),
    ("penalty", Message("Tab lists the kinds; or NAME POINTS")),
    ("bonus NAME POINTS", Message("the opposite of a penalty")),
    ("settle", Message("who pays whom, with the house rule `stake`")),
    ("join, leave, swap", Message("someone sits down, goes home, or takes over")),
    ("dealer NAME", Message("someone else is dealing")),
    ("show, status", Message("the whole sheet, or only the standings")),
    ("rules", Message("how this game scores")),
    ("end", Message("stop this partie early: the leaders win")),
    ("serve --lan --scoring", Message("let the players keep score on their phones")),
    ("rematch, new", Message("start the next partie")),
    ("table N, next", Message("go to another of tonight's tables")),
    ("draw, night", Message("seat a club's next round, or show its night")),
    ("help COMMAND", Message("any shell command works here")),
    ("quit", Message("leave (or Ctrl-D); all is saved")),
)


def welcome_lines(width: int) -> Lines:
    return prose(tr("No partie is being played. To begin:"), width) + terms(_FIRST_STEPS, width)


def games_lines(games: Iterable[NamedGame], width: int) -> Lines:
    return terms([(game.name, listed_game(game)) for game in games], width)


def game_menu_lines(games: Sequence[NamedGame], height: int, width: int) -> Lines:
    """Lay out the games to choose from. On a short screen, the later ones are only named."""
    for described in range(min(len(games), max(height, 0)), -1, -1):
        lines = games_lines(games[:described], width)
        if others := [game.name for game in games[described:]]:
            lines += flow(commas(others), width, first=GAP, rest=GAP)
        if len(lines) <= height:
            break
    return lines


def example_lines(table: Table, width: int) -> Lines:
    """Lay out the examples that table mode shows when a game is first played."""
    return heading(tr("Type lines like these, or `help`:"), width) + terms(
        _at_the_table(table), width
    )


def _at_the_table(table: Table) -> list[Example]:
    has_parts = table.format.part_style is not PartStyle.NONE
    bock = [(Verb.BOCK.value, Message("double the next hands"))] * (BOCK in table.game.carries)
    return [*examples(table), *bock] + [(tr("Enter"), table.format.asking_hint)] * has_parts


def table_help_lines(table: Table | None, width: int) -> Lines:
    lines = heading(tr("Entries"), width) + terms(_at_the_table(table), width) if table else []
    lines += heading(tr("Commands"), width) + terms(
        [(local_usage(typed), meaning) for typed, meaning in _AT_THE_TABLE],
        width,
    )
    return lines[1:] + prose(tr("A name may be cut short. Tab completes, and Up recalls."), width)


def rules_lines(table: Table, named: NamedGame, width: int) -> Lines:
    """Lay out how a game is played and typed, with this table's house rules."""
    game, values = table.game, table.rules.values()
    about = game.guide.summary if named.key != game.key else summary(named)
    lines = prose(tr("{name}: {what}", name=title(named.name), what=about) + ".", width, "bold")
    if named.is_built_in and (aliases := BUILT_IN[named.name].aliases):
        lines += prose(tr("Also called {aliases:or}.", aliases=aliases), width)
    for section in game.guide.sections:
        lines += heading(str(section.title), width) + prose(section.prose.format(**values), width)
        lines += terms([(term, row.format(**values)) for term, row in section.rows], width)
    if words := game.format.wording.opening_words() + game.format.wording.following_words():
        said = tr(
            "After a name, words come in any order, and may be cut short while only one fits: "
            "{words:and}.",
            words=list(dict.fromkeys(words)),
        )
        lines += heading(tr("The words"), width) + prose(said, width)
    lines += heading(tr("Entries, as typed in table mode"), width) + terms(examples(table), width)
    lines += prose(
        tr(
            "In the shell each begins with its verb: {verbs:or}.",
            verbs=map(local_word, [*game.format.commands, Verb.PENALTY]),
        ),
        width,
    )
    rows = house_rule_rows(named.name, game)
    return lines + heading(tr("House rules (--rule KEY=VALUE)"), width) + terms(rows, width)


def worth_lines(items: Sequence[Item], table: Table, width: int) -> Lines:
    total = Text(f"{phrases.points(sum(item.points for item in items))}:", "bold")
    return flow([total, *commas([with_points(item, table) for item in items])], width, rest="  ")
