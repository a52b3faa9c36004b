"""This module lays out how to begin, a game's rules, and what some cards are worth."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message, tr
from scorekeeper.engine.facts.scoring import Owner, scoring_of
from scorekeeper.engine.game import PartStyle
from scorekeeper.engine.scoring import Item, Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.catalogue import NamedGame, title
from scorekeeper.games.registry import game_of
from scorekeeper.notation.entries import PART, VERBS
from scorekeeper.notation.prompts import examples, fact_words
from scorekeeper.views.terminal.layout import GAP, Lines, commas, flow, heading, prose, terms
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.games import house_rule_rows, summary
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
    return terms([(game.name, summary(game)) for game in games], width)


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


def _at_the_table(table: Table) -> list[tuple[str, Message]]:
    first, *others = examples(table)
    if scoring_of(table):
        return [first, *others, (tr("Enter"), Message("on an empty line, asks for each fact"))]
    if game_of(table).notation.part_style is PartStyle.NONE:
        return [first, *others]
    return [first, (tr("Enter"), Message("on an empty line, asks each seat in turn")), *others]


def table_help_lines(table: Table | None, width: int) -> Lines:
    lines = heading(tr("Entries"), width) + terms(_at_the_table(table), width) if table else []
    lines += heading(tr("Commands"), width) + terms(
        [(local_usage(typed), meaning) for typed, meaning in _AT_THE_TABLE],
        width,
    )
    return lines[1:] + prose(tr("A name may be cut short. Tab completes, and Up recalls."), width)


def rules_lines(table: Table, named: NamedGame, width: int) -> Lines:
    """Lay out how a game is played and typed, with this table's house rules."""
    game, values = game_of(table), table.rules.values()
    is_named = table.setup.game != game.key
    lines = prose(f"{table.rules.title}, {game.guide.summary}.", width, "bold")
    if is_named:
        about = summary(named)
        lines = prose(f"{title(named.name)}: {about}.", width, "bold")
    elif game.aliases:
        lines += prose(tr("Also called {aliases:or}.", aliases=game.aliases), width)
    for section in game.guide.sections:
        lines += heading(str(section.title), width) + prose(section.prose.format(**values), width)
        lines += terms([(term, row.format(**values)) for term, row in section.rows], width)
    if words := [word for some in fact_words(table.rules) for word in some]:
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
            verbs=map(local_word, _verbs(table)),
        ),
        width,
    )
    rows = house_rule_rows(table.rules)
    return lines + heading(tr("House rules (--rule KEY=VALUE)"), width) + terms(rows, width)


def _verbs(table: Table) -> list[str]:
    """Give the commands with which this game's entries are typed in the shell."""
    if game_of(table).notation.part_style is PartStyle.NONE:
        return [*VERBS]
    scoring = scoring_of(table)
    has_parts = not scoring or scoring.owner is Owner.PLAYER
    return [Verb.HAND, *[PART] * has_parts, Verb.PENALTY]


def worth_lines(items: Sequence[Item], table: Table, width: int) -> Lines:
    total = Text(f"{phrases.points(sum(item.points for item in items))}:", "bold")
    return flow([total, *commas([with_points(item, table) for item in items])], width, rest="  ")
