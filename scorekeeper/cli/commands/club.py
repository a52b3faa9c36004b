"""Running a club: its games, and an evening's tables."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.messages import tr
from scorekeeper.core.words import quote
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import partie_json, screen
from scorekeeper.views.draw import draw_json, draw_lines
from scorekeeper.views.guide import games_lines

group = CommandGroup("A club")


@group.nest(
    "games", "games add wizard --rule hands=20", traits=Traits((Word.GAME,), yields_to_names=True)
)
def games(call: Call) -> None:
    """List the games, or add one."""
    known = call.book.games()
    call.answer(lambda: list(map(partie_json.game, known)), partial(games_lines, known))


@games.add(
    "games add wizard --rule hands=20", "games add family --like treppenromme --rule target=300"
)
def add(
    call: Call,
    name: Annotated[str, typer.Argument(metavar="NAME", help="What you call the game.")],
    like: Annotated[
        str | None, o.game_option("--like", help="How it scores. Default: tally.")
    ] = None,
    rule: o.Rules = None,
) -> None:
    """Define a game, or replace its house rules for later parties."""
    game = call.book.add_game(name, like, rule or ())
    call.answer(lambda: partie_json.game(game), partial(games_lines, [game]))
    if not call.as_json:
        screen.say(tr("`new {name} PLAYER...` starts a partie of it.", name=quote(game.name)))


@group.add(
    "draw romestecq Ann Ben Cat Dan Eve Fay Gus Hal",
    "draw romestecq",
    traits=Traits((Word.GAME, Word.KNOWN_PLAYER), yields_to_names=True, leaves_hand=True),
)
def draw(
    call: Call,
    game: o.GameName,
    players: Annotated[list[str] | None, o.player("PLAYER")] = None,
    size: Annotated[int | None, o.count_option(help="Players at a table. Default: 4.")] = None,
    seed: Annotated[int | None, o.count_option(help="To repeat a draw.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show it; start nothing.")] = False,
) -> None:
    """Seat a round of tables, and start a partie at each.

    With no names, it seats all who have played the game today. It avoids today's earlier partners
    first, and then today's opponents.
    """
    book = call.context.open(to_record=not dry_run)
    drawn = book.draw(game, players or (), size=size, seed=seed, dry_run=dry_run)
    call.answer(lambda: draw_json(drawn), partial(draw_lines, drawn))
    if not dry_run:
        call.turn_to(book.partie(drawn.tables[0][0]))


@group.add("next", traits=Traits(yields_to_names=True, leaves_hand=True))
def next_(call: Call) -> None:
    """Move to the next of today's open parties."""
    table = call.context.at_table
    partie = call.book.next_table(table.partie if table else None)
    call.show_status(partie)
    call.turn_to(partie)
