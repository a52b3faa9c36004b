"""Adding lines to the sheet, and looking at it."""

from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Context, context_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.model import Verb
from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.values import Outcome
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import partie_json, screen
from scorekeeper.views.guide import welcome_lines
from scorekeeper.views.partie_json import whole_sheet
from scorekeeper.views.sheet import sheet_lines
from scorekeeper.views.standings import status_lines

group = CommandGroup("Keeping score")

_ENTRY = Traits((Word.ENTRY,), adds_line=True)


@group.add(
    "hand 45 -30 0",
    "hand Ann=45 Ben=30+27 Cat=0",
    "hand Ben rome, Ann triche K, Cat stecq",
    "hand Ann 777 QKA2 out, Ben 456 +3 left K 9",
    takes_negatives=True,
    traits=_ENTRY,
)
def hand(
    ctx: typer.Context, entry: o.Entry, partie: o.Partie = None, as_json: o.Json = False
) -> Outcome:
    """Record a hand, as played or as counted."""
    return _record(context_of(ctx), [Verb.HAND, *entry], partie, as_json)


@group.add("meld Ann triche K", "meld Ben 99977", takes_negatives=True, traits=_ENTRY)
def meld(
    ctx: typer.Context, entry: o.Entry, partie: o.Partie = None, as_json: o.Json = False
) -> Outcome:
    """Mark melds at once, and leave the hand open."""
    return _record(context_of(ctx), [Verb.MELD, *entry], partie, as_json)


@group.add(
    "penalty exposed-card",
    "penalty Ben revoke",
    "penalty Cat 20 table talk",
    takes_negatives=True,
    traits=_ENTRY,
)
def penalty(
    ctx: typer.Context, entry: o.Entry, partie: o.Partie = None, as_json: o.Json = False
) -> Outcome:
    """Charge a penalty, by its kind or in points."""
    return _record(context_of(ctx), [Verb.PENALTY, *entry], partie, as_json)


@group.add("status", "status --json")
def status(ctx: typer.Context, partie: o.Partie = None, as_json: o.Json = False) -> None:
    """Show the standings."""
    context = context_of(ctx)
    show_status(context.book.partie(context.which(partie)), as_json)


@group.add("show", "show 1 --items")
def show(
    ctx: typer.Context,
    partie_id: o.PartieId = None,
    items: Annotated[
        bool, typer.Option("--items", help="Say where every point came from.")
    ] = False,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> None:
    """Show the whole sheet, with running totals."""

    context = context_of(ctx)
    shown = context.book.partie(context.which(o.one_id(ctx, partie_id, partie)))
    screen.answer(
        as_json,
        lambda: whole_sheet(shown.id, shown.sheet),
        lambda width: sheet_lines(shown.id, shown.sheet, width, items=items),
    )


def show_status(partie: Partie, as_json: bool = False) -> None:

    screen.answer(
        as_json,
        lambda: partie_json.status(partie.id, partie.standings),
        lambda width: status_lines(partie.id, partie.sheet, width),
    )


def status_or_welcome(context: Context, as_json: bool = False) -> None:

    if context.book.current() is None and not as_json:
        screen.show(welcome_lines)
    else:
        show_status(context.book.partie(), as_json)


def _record(context: Context, words: list[str], partie: int | None, as_json: bool) -> Outcome:
    return context.report(
        context.open(to_record=True).record(words, context.which(partie)), as_json
    )
