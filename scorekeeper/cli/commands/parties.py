"""Starting, stopping and choosing parties."""

from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.commands.scoring import show_status
from scorekeeper.cli.context import context_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.notation.setups import Options
from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.values import Outcome
from scorekeeper.table import start
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import screen
from scorekeeper.views.phrases import id_ranges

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

    options = Options(dealer, date, note, tuple(rule or ()))
    if context_of(ctx).at_table:
        ctx.fail("This is table mode already. `new` starts another partie.")
    if game is None and options != Options():
        ctx.fail("Those options need a GAME to start. `amend` changes the current partie.")
    context_of(ctx).open(to_record=True)
    start.play(context_of(ctx), game, players or (), options)


@group.add(
    "new romestecq Ann+Cat Ben+Dan",
    "new treppenromme Ann Ben Cat --rule target=300",
    traits=Traits((Word.GAME, Word.KNOWN_PLAYER), leaves_hand=True),
)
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
) -> Outcome:
    """Start a partie and make it current."""
    context = context_of(ctx)
    outcome = context.book.start(game, players or (), Options(dealer, date, note, rule or ()), uid)
    return context.report(outcome, as_json)


@group.add("rematch", "rematch --dealer Cat", traits=Traits(leaves_hand=True))
def rematch(
    ctx: typer.Context,
    dealer: o.Dealer = None,
    date: o.Date = None,
    note: o.Note = None,
    rule: o.Rules = None,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> Outcome:
    """Play again, with the first deal moved on one seat."""
    context = context_of(ctx)
    outcome = context.book.rematch(Options(dealer, date, note, rule or ()), context.which(partie))
    return context.report(outcome, as_json)


@group.add("end", "end --abandon", traits=Traits(corrects=True, leaves_hand=True))
def end(
    ctx: typer.Context,
    abandon: Annotated[bool, typer.Option("--abandon", help="Nobody wins.")] = False,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> Outcome:
    """Stop early: the leaders win."""
    context = context_of(ctx)
    outcome = context.book.end(
        abandon=abandon, partie=context.which(partie), seen=context.seen(partie)
    )
    return context.report(outcome, as_json)


@group.add("resume 1", traits=Traits(leaves_hand=True))
def resume(
    ctx: typer.Context,
    partie: Annotated[
        int, typer.Argument(metavar="ID", parser=o.read_id, help="As `history` lists it.")
    ],
    as_json: o.Json = False,
) -> Partie:
    """Make a partie current, even a discarded one."""
    context = context_of(ctx)
    resumed = context.book.resume(partie)
    show_status(resumed, as_json)
    return resumed


@group.add("discard 1", "discard 12-85", traits=Traits(reloads=True))
def discard(
    ctx: typer.Context,
    ids: Annotated[
        list[str], typer.Argument(metavar="ID", help="An ID, or a range such as 12-85.")
    ],
    as_json: o.Json = False,
) -> None:
    """Hide parties everywhere, until `resume`."""

    hidden = context_of(ctx).book.discard(o.read_ranges(ids))
    done = f"Discarded {id_ranges(hidden)}." if hidden else "That was discarded already."
    screen.tell(as_json, {"discarded": hidden}, f"{done} `resume ID` brings a partie back.")
