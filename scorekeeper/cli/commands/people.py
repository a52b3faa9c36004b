"""These commands list, rename and merge players."""

from functools import partial
from typing import Annotated

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.messages import tr
from scorekeeper.table_mode.commands import ArgumentKind, CommandTraits
from scorekeeper.views.terminal.history import nothing, people_lines

group = CommandGroup("Review")


@group.nest(
    "players",
    "players rename Ben Benno",
    traits=CommandTraits((ArgumentKind.KNOWN_PLAYER,)),
    shares="filters json",
)
def players(call: Call) -> None:
    """List the people, or rename or merge them."""
    rows = call.book.people(call.only)
    view = partial(people_lines, rows) if rows else nothing(tr("No players of any partie to show."))
    call.answer(lambda: [row._asdict() for row in rows], view)


@players.add("players rename Ben Benno", shares="yes json")
def rename(
    call: Call, old: Annotated[str, o.player("OLD")], new: Annotated[str, o.player("NEW")]
) -> None:
    """Change a name in every partie."""
    old, new = call.book.rename(old, new)
    call.tell({"was": old, "player": new}, tr("{old} is now {new}.", old=old, new=new))


@players.add("players merge Bne Ben", shares="yes json")
def merge(
    call: Call,
    duplicate: Annotated[str, o.player("DUPLICATE")],
    into: Annotated[str, o.player("INTO")],
) -> None:
    """Make two names one player, after a backup."""
    old, new = call.book.merge(duplicate, into)
    call.tell({"was": old, "player": new}, tr("{old}'s parties are now {new}'s.", old=old, new=new))
