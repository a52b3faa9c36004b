"""The people: listing, renaming and merging them."""

from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.commands.reviewing import or_none, player_argument
from scorekeeper.cli.context import answer, desk_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.views import screen

group = CommandGroup(epilog="players\nplayers rename Ben Benno")


@group.callback(invoke_without_command=True)
def players(
    ctx: typer.Context,
    game: o.OfGame = None,
    since: o.Since = None,
    until: o.Until = None,
    as_json: o.Json = False,
) -> None:
    """List the people, or rename or merge them."""
    if ctx.invoked_subcommand:
        return
    from scorekeeper.review.history import people
    from scorekeeper.views import history, review_json

    with desk_of(ctx).book.database.reading() as session:
        rows = people(session, o.read_scope(game, None, since, until))
    view = or_none(rows, lambda width: history.people_lines(rows, width), "players of any partie")
    answer(as_json, lambda: [review_json.person(row) for row in rows], view)


@group.add("players rename Ben Benno")
def rename(
    ctx: typer.Context,
    old: Annotated[str, player_argument("OLD")],
    new: Annotated[str, player_argument("NEW")],
    as_json: o.Json = False,
) -> None:
    """Change a name in every partie."""
    from scorekeeper.scorebook.players import rename

    old, new = rename(desk_of(ctx).book.database, old, new)
    screen.tell(as_json, {"was": old, "player": new}, f"{old} is now {new}.")


@group.add("players merge Bne Ben")
def merge(
    ctx: typer.Context,
    duplicate: Annotated[str, player_argument("DUPLICATE")],
    into: Annotated[str, player_argument("INTO")],
    as_json: o.Json = False,
) -> None:
    """Make two names one player, after a backup."""
    from scorekeeper.scorebook.players import merge

    duplicate, into = merge(desk_of(ctx).book.database, duplicate, into)
    screen.tell(
        as_json, {"was": duplicate, "player": into}, f"{duplicate}'s parties are now {into}'s."
    )
