"""These commands teach the games and the tool. None of them changes the user's database."""

import tempfile
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call, Context, dispatch
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.cli.help import ALL_COMMANDS
from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.errors import ScorekeeperError, UnreadableError
from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import tr
from scorekeeper.core.words import split
from scorekeeper.engine.scoring import Item
from scorekeeper.engine.table import Table
from scorekeeper.games.named import NamedGame
from scorekeeper.games.registry import KINDS
from scorekeeper.notation.localised import to_english
from scorekeeper.notation.prompts import localised_example
from scorekeeper.partie.setups import sample_table
from scorekeeper.table_mode.commands import ArgumentKind, CommandTraits
from scorekeeper.views import screen
from scorekeeper.views.json.partie import rules_json, worth_json
from scorekeeper.views.terminal.guide import games_lines, rules_lines, table_help_lines, worth_lines
from scorekeeper.views.terminal.layout import heading

group = CommandGroup("Learning")


@group.add("rules", "rules romestecq", traits=CommandTraits((ArgumentKind.GAME,)))
def rules(call: Call, game: o.AnyGame = None) -> None:
    """List the games, or show one's rules and house rules."""
    games, table = call.context.games, call.table_in_play
    name = table.setup.game_name if table and game is None else game
    if name is not None:
        shown = _table(call, named := games.find(name))
        call.answer(lambda: rules_json(shown, named), partial(rules_lines, shown, named))
        return
    kinds = [(_table(call, kind), kind) for kind in map(games.find, KINDS)]
    call.answer(lambda: list(starmap(rules_json, kinds)), partial(games_lines, games))
    if not call.as_json:
        screen.say(tr("`rules GAME` says how to play one."))


@group.add(
    "score romestecq 99977",
    "score treppenromme QKA2 777",
    traits=CommandTraits((ArgumentKind.GAME, ArgumentKind.SEATED_PLAYER)),
)
def score(
    call: Call,
    game: o.GameName,
    cards: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CARDS", autocompletion=completion.melds, help="Each meld as one word."
        ),
    ] = None,
    rule: o.Rules = None,
) -> None:
    """Say what some melds are worth.

    In table mode the game may be left out.
    """
    games, in_play, words = call.context.games, call.table_in_play, cards or []
    if not (words or in_play):
        call.fail(tr("Missing argument {name:q}.", name=tr("CARDS")))

    def score_cards(name: str, words: Sequence[str]) -> tuple[list[Item], Table]:
        named = games.find(name)
        table = sample_table(named, call.context.cards, rule) if rule else _table(call, named)
        notation = table.format
        try:
            items = notation.score_cards(words, table.with_cards(table.fixed_cards or ENGLISH))
        except ScorekeeperError:
            items = notation.score_cards(to_english(words, table), table)
        if not items:
            raise UnreadableError("Give some cards, as in 777.")
        return items, table

    try:
        items, table = score_cards(game, words)
    except ScorekeeperError:
        if in_play is None or (words and games.begun(game) and not _is_meld(game, in_play)):
            raise
        items, table = score_cards(in_play.setup.game_name, [game, *words])
    call.answer(lambda: worth_json(items, table), partial(worth_lines, items, table))


@group.add("demo", shares="")
def demo(call: Call) -> None:
    """Play a sample partie of each game, in a throwaway database."""
    root = call.context.root
    lines = []
    for name in KINDS:
        table = sample_table(NamedGame.built_in(name), cards=None)
        for line in table.game.guide.sample:
            verb, _, entry = line.partition(" ")
            lines.append(line if verb == "new" else f"{verb} {localised_example(entry, table)}")
        lines += ["show", "chart"]
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Context(root, Path(folder, "demo.db"))) as context,
    ):
        for line in [*lines, "history"]:
            screen.show(partial(heading, f"$ scorekeeper {line}"))
            dispatch(root, split(line), context)
    screen.say("")
    screen.say(tr("None of that was kept. `scorekeeper play` starts a partie of your own."))


@group.add("help hand", "help all", traits=CommandTraits((ArgumentKind.COMMAND,)), shares="")
def help_(
    call: Call,
    command: Annotated[
        list[str] | None,
        typer.Argument(metavar="COMMAND", help="A command, or `all` for every command's summary."),
    ] = None,
) -> None:
    """Explain a command."""
    if call.at_table and not command:
        screen.show(partial(table_help_lines, call.table_in_play))
    elif command in (["all"], [local_word("all")]):
        program = call.ctx.find_root()
        program.meta[ALL_COMMANDS] = True
        print(program.get_help())
    else:
        dispatch(call.context.root, [*(command or ()), "--help"], call.context)


def _is_meld(word: str, table: Table) -> bool:
    """Tell whether a word is a meld, although `rome` and `K` may begin a game's name too."""
    return word.lower() in table.format.keywords or bool(table.cards.find(word))


def _table(call: Call, game: NamedGame) -> Table:
    table = call.table_in_play
    return (
        table
        if table and table.setup.game_name == game.name
        else sample_table(game, call.context.cards)
    )
