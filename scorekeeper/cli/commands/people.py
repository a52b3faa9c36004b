"""The people: listing, renaming and merging them."""

from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.commands.reviewing import or_none, player_argument
from scorekeeper.cli.context import context_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.review.figures import Filter
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import screen
from scorekeeper.views.history import people_lines

group = CommandGroup("Review")
players_group = group.nest(
    "players",
    "players",
    "players rename Ben Benno",
    traits=Traits((Word.KNOWN_PLAYER,), reloads=True),
)


@players_group.callback(invoke_without_command=True)
def players(
    ctx: typer.Context,
    game: o.OfGame = None,
    on: o.On = None,
    since: o.Since = None,
    until: o.Until = None,
    as_json: o.Json = False,
) -> None:
    """List the people, or rename or merge them."""
    if ctx.invoked_subcommand:
        return

    rows = context_of(ctx).book.people(Filter(game, None, since, until, on=on))
    view = or_none(rows, lambda width: people_lines(rows, width), "players of any partie")
    screen.answer(as_json, lambda: [row._asdict() for row in rows], view)


@players_group.add("players rename Ben Benno")
def rename(
    ctx: typer.Context,
    old: Annotated[str, player_argument("OLD")],
    new: Annotated[str, player_argument("NEW")],
    as_json: o.Json = False,
) -> None:
    """Change a name in every partie."""

    old, new = context_of(ctx).book.rename(old, new)
    screen.tell(as_json, {"was": old, "player": new}, f"{old} is now {new}.")


@players_group.add("players merge Bne Ben")
def merge(
    ctx: typer.Context,
    duplicate: Annotated[str, player_argument("DUPLICATE")],
    into: Annotated[str, player_argument("INTO")],
    as_json: o.Json = False,
) -> None:
    """Make two names one player, after a backup."""

    duplicate, into = context_of(ctx).book.merge(duplicate, into)
    screen.tell(
        as_json, {"was": duplicate, "player": into}, f"{duplicate}'s parties are now {into}'s."
    )
