"""Learning the games and the tool. None of this touches the user's database."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import Desk, answer, desk_of
from scorekeeper.cli.dispatch import dispatch
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.words import split
from scorekeeper.games.registry import GAMES, find_game, game_of
from scorekeeper.games.table import Table
from scorekeeper.notation.setups import sample_table
from scorekeeper.views import screen

group = CommandGroup("Learning")


@group.add("rules", "rules romestecq")
def rules(ctx: typer.Context, game: o.AnyGame = None, as_json: o.Json = False) -> None:
    """List the games, or show one's rules and house rules."""
    from scorekeeper.views.as_json import rules
    from scorekeeper.views.guide import crib_lines, games_lines

    desk = desk_of(ctx)
    if table := desk.table_in_play() if game is None else _table(desk, game):
        answer(as_json, lambda: rules(table), lambda width: crib_lines(table, width))
        return
    answer(as_json, lambda: [rules(sample_table(key, desk.cards)) for key in GAMES], games_lines)
    if not as_json:
        screen.say("`rules GAME` says how to play one.")


@group.add("score romestecq 99977", "score treppenromme QKA2 777")
def score(
    ctx: typer.Context,
    game: o.GameName,
    cards: Annotated[
        list[str],
        typer.Argument(
            metavar="CARDS", autocompletion=completion.melds, help="Each meld as one word."
        ),
    ],
    rule: o.Rules = None,
    as_json: o.Json = False,
) -> None:
    """Say what some melds are worth."""
    from scorekeeper.views.as_json import worth
    from scorekeeper.views.guide import worth_lines

    desk = desk_of(ctx)
    table = sample_table(game, desk.cards, rule) if rule else _table(desk, game)
    items = find_game(game).notation.appraise(cards, table)
    if not items:
        raise UnreadableError("Give some cards, as in 777.")
    answer(as_json, lambda: worth(items, table), lambda width: worth_lines(items, table, width))


@group.add("demo")
def demo(ctx: typer.Context) -> None:
    """Play a sample partie of each game, in a throwaway database."""
    import tempfile
    from contextlib import closing
    from pathlib import Path

    from scorekeeper.views.layout import heading

    lines = [line for game in GAMES.values() for line in (*game.guide.sample, "show", "chart")]
    with tempfile.TemporaryDirectory() as folder, closing(Desk(Path(folder, "demo.db"))) as desk:
        for line in [*lines, "history"]:
            screen.show(partial(heading, f"$ scorekeeper {line}"))
            dispatch(ctx.find_root().command, split(line), desk)
    screen.say("\nNone of that was kept. `scorekeeper play` starts a partie of your own.")


@group.add("help", "help hand", name="help")
def help_(
    ctx: typer.Context,
    command: Annotated[
        list[str] | None, typer.Argument(metavar="COMMAND", help="Default: all.")
    ] = None,
) -> None:
    """Explain a command."""
    from scorekeeper.views.guide import table_help_lines

    desk = desk_of(ctx)
    if desk.at_table and not command:
        screen.show(lambda width: table_help_lines(desk.table_in_play(), width))
    else:
        dispatch(ctx.find_root().command, [*(command or ()), "--help"], desk)


def _table(desk: Desk, game: str) -> Table:
    table = desk.table_in_play()
    return table if table and game_of(table) is find_game(game) else sample_table(game, desk.cards)
