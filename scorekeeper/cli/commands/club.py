"""Running a club: its games."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import context_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.words import quote
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import partie_json, screen
from scorekeeper.views.guide import games_lines

group = CommandGroup("A club")
games_group = group.nest(
    "games",
    "games",
    "games add wizard --rule hands=20",
    traits=Traits((Word.GAME,), yields_to_names=True),
)


@games_group.callback(invoke_without_command=True)
def games(ctx: typer.Context, as_json: o.Json = False) -> None:
    """List the games, or add one."""
    if ctx.invoked_subcommand:
        return
    known = context_of(ctx).book.games()
    screen.answer(as_json, lambda: list(map(partie_json.game, known)), partial(games_lines, known))


@games_group.add(
    "games add wizard --rule hands=20", "games add family --like treppenromme --rule target=300"
)
def add(
    ctx: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="What you call the game.")],
    like: Annotated[
        str | None,
        typer.Option(
            metavar="GAME", autocompletion=completion.games, help="How it scores. Default: tally."
        ),
    ] = None,
    rule: o.Rules = None,
    as_json: o.Json = False,
) -> None:
    """Define a game, or replace its house rules for later parties."""
    game = context_of(ctx).book.add_game(name, like, rule or ())
    screen.answer(as_json, lambda: partie_json.game(game), partial(games_lines, [game]))
    if not as_json:
        screen.say(f"`new {quote(game.name)} PLAYER...` starts a partie of it.")
