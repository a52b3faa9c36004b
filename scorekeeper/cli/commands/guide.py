"""Learning the games and the tool. None of this changes the user's database."""

import tempfile
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import Context, context_of, dispatch
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.errors import ScorekeeperError, UnreadableError
from scorekeeper.core.model import Item
from scorekeeper.core.words import split
from scorekeeper.games.catalogue import NamedGame
from scorekeeper.games.registry import GAMES, game_of
from scorekeeper.games.table import Table
from scorekeeper.notation.setups import sample_table
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import partie_json, screen
from scorekeeper.views.guide import crib_lines, games_lines, table_help_lines, worth_lines
from scorekeeper.views.layout import heading
from scorekeeper.views.partie_json import worth

group = CommandGroup("Learning")


@group.add("rules", "rules romestecq", traits=Traits((Word.GAME,)))
def rules(ctx: typer.Context, game: o.AnyGame = None, as_json: o.Json = False) -> None:
    """List the games, or show one's rules and house rules."""

    context = context_of(ctx)
    games, table = context.games, context.table_in_play()
    name = table.setup.game if table and game is None else game
    if name is not None:
        named = games.find(name)
        shown = _table(context, named)
        screen.answer(as_json, lambda: partie_json.rules(shown, named), partial(crib_lines, shown))
        return
    kinds = map(games.find, GAMES)
    screen.answer(
        as_json,
        lambda: [partie_json.rules(sample_table(kind, context.cards), kind) for kind in kinds],
        partial(games_lines, games),
    )
    if not as_json:
        screen.say("`rules GAME` says how to play one.")


@group.add(
    "score romestecq 99977",
    "score treppenromme QKA2 777",
    traits=Traits((Word.GAME, Word.SEATED_PLAYER)),
)
def score(
    ctx: typer.Context,
    game: o.GameName,
    cards: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CARDS", autocompletion=completion.melds, help="Each meld as one word."
        ),
    ] = None,
    rule: o.Rules = None,
    as_json: o.Json = False,
) -> None:
    """Say what some melds are worth.

    In table mode the game may be left out.
    """
    context = context_of(ctx)

    def appraise(name: str, words: Sequence[str]) -> tuple[list[Item], Table]:
        named = context.games.find(name)
        table = sample_table(named, context.cards, rule) if rule else _table(context, named)
        if not words:
            raise UnreadableError("Give some cards, as in 777.")
        return named.kind.notation.appraise(words, table), table

    in_play = context.table_in_play()
    if not (cards or in_play):
        ctx.fail("Missing argument 'CARDS'.")
    try:
        items, table = appraise(game, cards or ())
    except ScorekeeperError:
        if in_play is None or (cards and context.games.begun(game) and not _is_meld(game, in_play)):
            raise
        items, table = appraise(in_play.setup.game, [game, *(cards or ())])
    if not items:
        raise UnreadableError("Give some cards, as in 777.")
    screen.answer(
        as_json, lambda: worth(items, table), lambda width: worth_lines(items, table, width)
    )


@group.add("demo")
def demo(ctx: typer.Context) -> None:
    """Play a sample partie of each game, in a throwaway database."""

    root = context_of(ctx).root
    lines = [line for game in GAMES.values() for line in (*game.guide.sample, "show", "chart")]
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Context(root, Path(folder, "demo.db"))) as context,
    ):
        for line in [*lines, "history"]:
            screen.show(partial(heading, f"$ scorekeeper {line}"))
            dispatch(root, split(line), context)
    screen.say("\nNone of that was kept. `scorekeeper play` starts a partie of your own.")


@group.add("help", "help hand", traits=Traits((Word.COMMAND,)))
def help_(
    ctx: typer.Context,
    command: Annotated[
        list[str] | None, typer.Argument(metavar="COMMAND", help="Default: all.")
    ] = None,
) -> None:
    """Explain a command."""

    context = context_of(ctx)
    if context.at_table and not command:
        screen.show(lambda width: table_help_lines(context.table_in_play(), width))
    else:
        dispatch(context.root, [*(command or ()), "--help"], context)


def _is_meld(word: str, table: Table) -> bool:
    """`rome` and `K` may begin the name of a game too."""
    return word.lower() in game_of(table).notation.keywords or bool(table.cards.find(word))


def _table(context: Context, game: NamedGame) -> Table:
    table = context.table_in_play()
    return table if table and table.setup.game == game.name else sample_table(game, context.cards)
