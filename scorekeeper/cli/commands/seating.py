"""People come and go. Each of these is a line of the sheet."""

from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import context_of
from scorekeeper.cli.groups import CommandGroup, no_flags
from scorekeeper.core.model import Verb
from scorekeeper.scorebook.values import Outcome
from scorekeeper.table.commands import Traits, Word

group = CommandGroup("Coming and going")

_Seated = Annotated[
    str,
    typer.Argument(metavar="NAME", autocompletion=completion.seated, help="A player at the table."),
]


def _traits(*takes: Word) -> Traits:
    return Traits(takes, adds_line=True, yields_to_names=True)


@group.add(
    "join Cat",
    "join Cat 25 --after Ann",
    traits=_traits(Word.KNOWN_PLAYER, Word.SEATED_PLAYER),
    takes_negatives=True,
)
def join(
    ctx: typer.Context,
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME",
            callback=no_flags,
            autocompletion=completion.players,
            help="In full. Eve+Fay is a team.",
        ),
    ],
    points: Annotated[
        str | None,
        typer.Argument(metavar="POINTS", callback=no_flags, help="To start with. Default: 0."),
    ] = None,
    after: o.After = None,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> Outcome:
    """Seat a latecomer, or someone who left."""
    words = [name, *([] if points is None else [points]), *o.after_words(after)]
    return _record(ctx, Verb.JOIN, words, partie, as_json)


@group.add("leave Cat", traits=_traits(Word.SEATED_PLAYER))
def leave(
    ctx: typer.Context, name: _Seated, partie: o.Partie = None, as_json: o.Json = False
) -> Outcome:
    """Let a side go home. It keeps its score, and cannot win."""
    return _record(ctx, Verb.LEAVE, [name], partie, as_json)


@group.add("swap Cat Eve", traits=_traits(Word.SEATED_PLAYER, Word.KNOWN_PLAYER))
def swap(
    ctx: typer.Context,
    old: Annotated[
        str, typer.Argument(metavar="OLD", autocompletion=completion.seated, help="Who gets up.")
    ],
    new: Annotated[
        str, typer.Argument(metavar="NEW", autocompletion=completion.players, help="Who sits down.")
    ],
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> Outcome:
    """Give a seat and its score to a substitute."""
    return _record(ctx, Verb.SWAP, [old, new], partie, as_json)


@group.add("dealer Cat", traits=_traits(Word.SEATED_PLAYER))
def dealer(
    ctx: typer.Context, name: _Seated, partie: o.Partie = None, as_json: o.Json = False
) -> Outcome:
    """Say who deals this hand. The deal goes on from there."""
    return _record(ctx, Verb.DEALER, [name], partie, as_json)


def _record(
    ctx: typer.Context, verb: Verb, words: list[str], partie: int | None, as_json: bool
) -> Outcome:
    context = context_of(ctx)
    return context.report(context.book.seat(verb, words, context.which(partie)), as_json)
