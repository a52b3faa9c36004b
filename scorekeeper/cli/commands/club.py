"""Running a club: its games, and an evening's tables."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.commands.scoring import show_status
from scorekeeper.cli.context import context_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.words import quote
from scorekeeper.partie.stored import Partie
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import partie_json, screen
from scorekeeper.views.draw import draw_json, draw_lines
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


@group.add(
    "draw romestecq Ann Ben Cat Dan Eve Fay Gus Hal",
    "draw romestecq",
    traits=Traits((Word.GAME, Word.KNOWN_PLAYER), yields_to_names=True, leaves_hand=True),
)
def draw(
    ctx: typer.Context,
    game: o.GameName,
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAYER",
            autocompletion=completion.players,
            help="Default: all who have played the game today.",
        ),
    ] = None,
    size: Annotated[
        int | None,
        typer.Option(metavar="N", parser=o.read_count, help="Players at a table. Default: 4."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", parser=o.read_count, help="To repeat a draw.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show it; start nothing.")] = False,
    as_json: o.Json = False,
) -> Partie | None:
    """Seat a round of tables, and start a partie at each.

    It avoids today's earlier partners first, and then today's opponents.
    """
    book = context_of(ctx).open(to_record=not dry_run)
    drawn = book.draw(game, players or (), size=size, seed=seed, dry_run=dry_run)
    screen.answer(as_json, lambda: draw_json(drawn), partial(draw_lines, drawn))
    return None if dry_run else book.partie(drawn.tables[0][0])


@group.add("next", traits=Traits(yields_to_names=True, leaves_hand=True))
def next_(ctx: typer.Context, as_json: o.Json = False) -> Partie:
    """Move to the next of today's open parties."""
    context = context_of(ctx)
    partie = context.book.next_table(context.at_table.partie if context.at_table else None)
    show_status(partie, as_json)
    return partie
