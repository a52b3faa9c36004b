"""Putting mistakes right. Every correction replays the sheet, and can itself be undone."""

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import answer, desk_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.notation.setups import Options

group = CommandGroup("Correcting")


@group.add("undo")
def undo(ctx: typer.Context, partie: o.Partie = None, as_json: o.Json = False) -> None:
    """Take back the partie's last change."""
    desk = desk_of(ctx)
    desk.report(desk.book.undo(desk.which(partie), desk.seen(partie)), as_json)


@group.add("redo")
def redo(ctx: typer.Context, partie: o.Partie = None, as_json: o.Json = False) -> None:
    """Restore the change that was last undone."""
    desk = desk_of(ctx)
    desk.report(desk.book.redo(desk.which(partie), desk.seen(partie)), as_json)


@group.add("edit 2 hand 40 12 0", "edit 3a meld Ann triche K", takes_negatives=True)
def edit(
    ctx: typer.Context,
    line: o.Line,
    entry: o.Entry,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> None:
    """Replace a line."""
    desk = desk_of(ctx)
    desk.report(desk.book.edit(line, entry, desk.which(partie), desk.seen(partie)), as_json)


@group.add("insert 2 hand 40 12 0", takes_negatives=True)
def insert(
    ctx: typer.Context,
    line: o.Line,
    entry: o.Entry,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> None:
    """Put a forgotten line before another."""
    desk = desk_of(ctx)
    desk.report(desk.book.insert(line, entry, desk.which(partie), desk.seen(partie)), as_json)


@group.add("delete 2")
def delete(
    ctx: typer.Context, line: o.Line, partie: o.Partie = None, as_json: o.Json = False
) -> None:
    """Remove a line."""
    desk = desk_of(ctx)
    desk.report(desk.book.delete(line, desk.which(partie), desk.seen(partie)), as_json)


@group.add("amend Ann Cat Ben Dan", 'amend --dealer Ben --note "at the lake"')
def amend(
    ctx: typer.Context,
    players: o.Seats = None,
    dealer: o.Dealer = None,
    date: o.Date = None,
    note: o.Note = None,
    rule: o.Rules = None,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> None:
    """Correct the seats, dealer, date, note or house rules.

    Lines follow their player, and one new name takes over the lines of the one it replaces.
    """
    desk = desk_of(ctx)
    options = Options(dealer, date, note, tuple(rule or ()))
    if not players and options == Options():
        ctx.fail("Say what to change: all the seats, or --dealer, --date, --note or --rule.")
    outcome = desk.book.amend(players or (), options, desk.which(partie), desk.seen(partie))
    desk.report(outcome, as_json)


@group.add("log")
def log(ctx: typer.Context, partie: o.Partie = None, as_json: o.Json = False) -> None:
    """List every change made to the partie."""
    from scorekeeper.views.changes import log_json, log_lines

    desk = desk_of(ctx)
    changes = desk.book.log(desk.which(partie))
    answer(as_json, lambda: log_json(changes), lambda width: log_lines(changes, desk.cards, width))
