"""These commands let people come and go. Each adds a line to the sheet."""

from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.engine.scoring import Verb
from scorekeeper.table_mode.commands import ArgumentKind, CommandResult, CommandTraits

group = CommandGroup("Coming and going")

_Seated = Annotated[str, o.seated("NAME", help="A player at the table.")]


def _traits(*takes: ArgumentKind) -> CommandTraits:
    return CommandTraits(takes, is_entry=True)


@group.add(
    "join Cat",
    "join Cat 25 --after Ann",
    traits=_traits(ArgumentKind.KNOWN_PLAYER, ArgumentKind.SEATED_PLAYER),
    shares="partie yes json",
)
def join(
    call: Call,
    name: Annotated[str, o.player("NAME")],
    points: Annotated[
        str | None, typer.Argument(metavar="POINTS", help="To start with. Default: 0.")
    ] = None,
    after: o.After = None,
) -> CommandResult:
    """Seat a latecomer, or someone who left.

    Give the name in full. Eve+Fay is a team.
    """
    return _record(call, Verb.JOIN, [name, *([] if points is None else [points])], after)


@group.add("leave Cat", traits=_traits(ArgumentKind.SEATED_PLAYER), shares="partie yes json")
def leave(call: Call, name: _Seated) -> CommandResult:
    """Let a side go home. It keeps its score, and cannot win."""
    return _record(call, Verb.LEAVE, [name])


@group.add(
    "swap Cat Eve",
    traits=_traits(ArgumentKind.SEATED_PLAYER, ArgumentKind.KNOWN_PLAYER),
    shares="partie yes json",
)
def swap(
    call: Call,
    old: Annotated[str, o.seated("OLD", help="Who gets up.")],
    new: Annotated[str, o.player("NEW")],
) -> CommandResult:
    """Give a seat and its score to a substitute."""
    return _record(call, Verb.SWAP, [old, new])


@group.add("dealer Cat", traits=_traits(ArgumentKind.SEATED_PLAYER), shares="partie yes json")
def dealer(call: Call, name: _Seated) -> CommandResult:
    """Say who deals this hand. The deal goes on from there."""
    return _record(call, Verb.DEALER, [name])


def _record(call: Call, verb: Verb, words: list[str], after: str | None = None) -> CommandResult:
    return call.report(
        call.book.seat(verb, [*o.no_flags(call.ctx, words), *o.after_words(after)], call.which())
    )
