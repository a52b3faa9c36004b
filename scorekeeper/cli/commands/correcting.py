"""Putting mistakes right. Every correction replays the sheet, and can itself be undone."""

from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import context_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.notation.setups import Options
from scorekeeper.scorebook.values import Outcome
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import screen
from scorekeeper.views.changes import log_json, log_lines

group = CommandGroup("Correcting")

_CORRECTS = Traits(corrects=True)
_PLACES_AN_ENTRY = Traits((Word.LINE, Word.ENTRY), corrects=True)


@group.add("undo", traits=_CORRECTS)
def undo(ctx: typer.Context, partie: o.Partie = None, as_json: o.Json = False) -> Outcome:
    """Take back the partie's last change."""
    context = context_of(ctx)
    return context.report(context.book.undo(context.which(partie), context.seen(partie)), as_json)


@group.add("redo", traits=_CORRECTS)
def redo(ctx: typer.Context, partie: o.Partie = None, as_json: o.Json = False) -> Outcome:
    """Restore the change that was last undone."""
    context = context_of(ctx)
    return context.report(context.book.redo(context.which(partie), context.seen(partie)), as_json)


@group.add(
    "edit 2 hand 40 12 0",
    "edit 3a meld Ann triche K",
    takes_negatives=True,
    traits=_PLACES_AN_ENTRY,
)
def edit(
    ctx: typer.Context,
    line: o.Line,
    entry: o.Entry,
    after: o.After = None,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> Outcome:
    """Replace a line."""
    context = context_of(ctx)
    return context.report(
        context.book.edit(
            line, [*entry, *o.after_words(after)], context.which(partie), context.seen(partie)
        ),
        as_json,
    )


@group.add("insert 2 hand 40 12 0", takes_negatives=True, traits=_PLACES_AN_ENTRY)
def insert(
    ctx: typer.Context,
    line: o.Line,
    entry: o.Entry,
    after: o.After = None,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> Outcome:
    """Put a forgotten line before another."""
    context = context_of(ctx)
    return context.report(
        context.book.insert(
            line, [*entry, *o.after_words(after)], context.which(partie), context.seen(partie)
        ),
        as_json,
    )


@group.add("delete 2", traits=_CORRECTS)
def delete(
    ctx: typer.Context, line: o.Line, partie: o.Partie = None, as_json: o.Json = False
) -> Outcome:
    """Remove a line."""
    context = context_of(ctx)
    return context.report(
        context.book.delete(line, context.which(partie), context.seen(partie)), as_json
    )


@group.add(
    "amend Ann Cat Ben Dan",
    'amend --dealer Ben --note "at the lake"',
    traits=Traits((Word.KNOWN_PLAYER,), corrects=True),
)
def amend(
    ctx: typer.Context,
    players: o.Seats = None,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            autocompletion=completion.games,
            help="Another of the same kind.",
        ),
    ] = None,
    dealer: o.Dealer = None,
    date: o.Date = None,
    note: o.Note = None,
    rule: o.Rules = None,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> Outcome:
    """Correct the seats, game, dealer, date, note or house rules.

    Lines follow their player, and one new name takes over the lines of the one it replaces.
    """
    context = context_of(ctx)
    options = Options(dealer, date, note, tuple(rule or ()))
    if not players and game is None and options == Options():
        ctx.fail(
            "Say what to change: all the seats, or --game, --dealer, --date, --note or --rule."
        )
    outcome = context.book.amend(
        players or (), options, context.which(partie), context.seen(partie), game=game
    )
    return context.report(outcome, as_json)


@group.add("log")
def log(ctx: typer.Context, partie: o.Partie = None, as_json: o.Json = False) -> None:
    """List every change made to the partie."""

    context = context_of(ctx)
    changes = context.book.log(context.which(partie))
    screen.answer(
        as_json, lambda: log_json(changes), lambda width: log_lines(changes, context.cards, width)
    )
