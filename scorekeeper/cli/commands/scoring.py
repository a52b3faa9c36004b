"""Adding lines to the sheet, and looking at it."""

from typing import TYPE_CHECKING, Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Desk, answer, desk_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.model import Verb
from scorekeeper.views import screen

if TYPE_CHECKING:
    from scorekeeper.scorebook.partie import Partie

group = CommandGroup("Keeping score")


@group.add(
    "hand 45 -30 0",
    "hand Ann=45 Ben=30+27 Cat=0",
    "hand Ben rome, Ann triche K, Cat stecq",
    "hand Ann 777 QKA2 out, Ben 456 +3 left K 9",
    takes_negatives=True,
)
def hand(
    ctx: typer.Context, entry: o.Entry, partie: o.Partie = None, as_json: o.Json = False
) -> None:
    """Record a hand, as played or as counted."""
    _record(desk_of(ctx), [Verb.HAND, *entry], partie, as_json)


@group.add("meld Ann triche K", "meld Ben 99977", takes_negatives=True)
def meld(
    ctx: typer.Context, entry: o.Entry, partie: o.Partie = None, as_json: o.Json = False
) -> None:
    """Mark melds at once, and leave the hand open."""
    _record(desk_of(ctx), [Verb.MELD, *entry], partie, as_json)


@group.add(
    "penalty exposed-card", "penalty Ben revoke", "penalty Cat 20 table talk", takes_negatives=True
)
def penalty(
    ctx: typer.Context, entry: o.Entry, partie: o.Partie = None, as_json: o.Json = False
) -> None:
    """Charge a penalty, by its kind or in points."""
    _record(desk_of(ctx), [Verb.PENALTY, *entry], partie, as_json)


@group.add("status", "status --json")
def status(ctx: typer.Context, partie: o.Partie = None, as_json: o.Json = False) -> None:
    """Show the standings."""
    desk = desk_of(ctx)
    show_status(desk.book.partie(desk.which(partie)), as_json)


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
    from scorekeeper.views.as_json import whole_sheet
    from scorekeeper.views.sheet import sheet_lines

    desk = desk_of(ctx)
    shown = desk.book.partie(desk.which(o.one_id(ctx, partie_id, partie)))
    answer(
        as_json,
        lambda: whole_sheet(shown.id, shown.sheet),
        lambda width: sheet_lines(shown.id, shown.sheet, width, items=items),
    )


def show_status(partie: "Partie", as_json: bool = False) -> None:
    from scorekeeper.views.as_json import status
    from scorekeeper.views.standings import status_lines

    answer(
        as_json,
        lambda: status(partie.id, partie.standings),
        lambda width: status_lines(partie.id, partie.sheet, width),
    )


def status_or_welcome(desk: Desk, as_json: bool = False) -> None:
    from scorekeeper.views.guide import welcome_lines

    if desk.book.current() is None and not as_json:
        screen.show(welcome_lines)
    else:
        show_status(desk.book.partie(), as_json)


def _record(desk: Desk, words: list[str], partie: int | None, as_json: bool) -> None:
    desk.report(desk.book_for_recording().record(words, desk.which(partie)), as_json)
