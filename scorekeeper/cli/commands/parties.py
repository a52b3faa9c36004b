"""Starting, stopping and choosing parties."""

from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.commands.scoring import show_status
from scorekeeper.cli.context import desk_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.notation.setups import Options
from scorekeeper.views import screen

group = CommandGroup("Parties")


@group.add("play", "play romestecq Ann+Cat Ben+Dan")
def play(
    ctx: typer.Context,
    game: o.AnyGame = None,
    players: o.Seats = None,
    dealer: o.Dealer = None,
    date: o.Date = None,
    note: o.Note = None,
    rule: o.Rules = None,
) -> None:
    """Table mode: a prompt that stays open all evening.

    Resumes the current partie, starts the one named, or asks. From a pipe, it runs each line and
    stops at the first refusal.
    """
    from scorekeeper.table.start import play

    options = Options(dealer, date, note, tuple(rule or ()))
    if desk_of(ctx).at_table:
        ctx.fail("This is table mode already. `new` starts another partie.")
    if game is None and options != Options():
        ctx.fail("Those options need a GAME to start. `amend` changes the current partie.")
    play(ctx.find_root().command, desk_of(ctx), game, players or (), options)


@group.add("new romestecq Ann+Cat Ben+Dan", "new treppenromme Ann Ben Cat --rule target=300")
def new(
    ctx: typer.Context,
    game: o.GameName,
    players: o.Seats = None,
    dealer: o.Dealer = None,
    date: o.Date = None,
    note: o.Note = None,
    rule: o.Rules = None,
    uid: Annotated[str | None, typer.Option(metavar="UUID", help="As in a partie file.")] = None,
    as_json: o.Json = False,
) -> None:
    """Start a partie and make it current."""
    desk = desk_of(ctx)
    outcome = desk.book.start(game, players or (), Options(dealer, date, note, rule or ()), uid)
    desk.turn_to(outcome.partie)
    desk.report(outcome, as_json)


@group.add("rematch", "rematch --dealer Cat")
def rematch(
    ctx: typer.Context,
    dealer: o.Dealer = None,
    date: o.Date = None,
    note: o.Note = None,
    rule: o.Rules = None,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> None:
    """Play again, with the first deal moved on one seat."""
    desk = desk_of(ctx)
    outcome = desk.book.rematch(Options(dealer, date, note, rule or ()), desk.which(partie))
    desk.turn_to(outcome.partie)
    desk.report(outcome, as_json)


@group.add("end", "end --abandon")
def end(
    ctx: typer.Context,
    abandon: Annotated[bool, typer.Option("--abandon", help="Nobody wins.")] = False,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> None:
    """Stop early: the leaders win."""
    desk = desk_of(ctx)
    outcome = desk.book.end(abandon=abandon, partie=desk.which(partie), seen=desk.seen(partie))
    desk.report(outcome, as_json)


@group.add("resume 1")
def resume(
    ctx: typer.Context,
    partie: Annotated[int, typer.Argument(metavar="ID", help="As `history` lists it.")],
    as_json: o.Json = False,
) -> None:
    """Make a partie current, even a discarded one."""
    desk = desk_of(ctx)
    resumed = desk.book.resume(partie)
    desk.turn_to(resumed)
    show_status(resumed, as_json)


@group.add("discard 1", "discard 12-85")
def discard(
    ctx: typer.Context,
    ids: Annotated[
        list[str], typer.Argument(metavar="ID", help="An ID, or a range such as 12-85.")
    ],
    as_json: o.Json = False,
) -> None:
    """Hide parties everywhere, until `resume`."""
    from scorekeeper.views.phrases import id_ranges

    desk = desk_of(ctx)
    hidden = desk.book.discard(o.read_ranges(ids))
    desk.forget(hidden)
    done = f"Discarded {id_ranges(hidden)}." if hidden else "That was discarded already."
    screen.tell(as_json, {"discarded": hidden}, f"{done} `resume ID` brings a partie back.")
