"""These commands start, stop and choose parties."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.messages import tr
from scorekeeper.core.text import id_ranges
from scorekeeper.partie.setups import Options
from scorekeeper.table_mode import start
from scorekeeper.table_mode.commands import ArgumentKind, CommandResult, CommandTraits, Moved
from scorekeeper.views.json.partie import status_json
from scorekeeper.views.terminal.standings import status_lines

group = CommandGroup("Parties")


@group.add("play", "play romestecq Ann+Cat Ben+Dan", shares="setup yes")
def play(call: Call, game: o.AnyGame = None, players: o.Seats = None) -> None:
    """Table mode: a prompt that stays open all evening.

    Resumes the current partie, starts the one named, or asks. From a pipe, it runs each line and
    stops at the first refusal.
    """
    if call.at_table:
        call.fail(tr("This is table mode already. `new` starts another partie."))
    if game is None and call.setup != Options():
        call.fail(tr("Those options need a GAME to start. `amend` changes the current partie."))
    start.play(call.context, game, players or (), call.setup, call.answers)


@group.add(
    "new romestecq Ann+Cat Ben+Dan",
    "new treppenromme Ann Ben Cat --rule target=300",
    traits=CommandTraits((ArgumentKind.GAME, ArgumentKind.KNOWN_PLAYER), leaves_hand=True),
    shares="setup yes json",
)
def new(
    call: Call,
    game: o.GameName,
    players: o.Seats = None,
    uid: Annotated[str | None, typer.Option(metavar="UUID", help="As in a partie file.")] = None,
) -> CommandResult:
    """Start a partie and make it current."""
    return call.report(call.open(warn=False).start(game, players or (), call.setup, uid))


@group.add(
    "rematch",
    "rematch --dealer Cat",
    traits=CommandTraits(leaves_hand=True),
    shares="setup partie yes json",
)
def rematch(call: Call) -> CommandResult:
    """Play again, with the first deal moved on one seat."""
    return call.report(call.book.rematch(call.setup, call.which()))


@group.add(
    "end",
    "end --abandon",
    traits=CommandTraits(corrects=True, leaves_hand=True),
    shares="partie yes json",
)
def end(
    call: Call, abandon: Annotated[bool, typer.Option("--abandon", help="Nobody wins.")] = False
) -> CommandResult:
    """Stop early: the leaders win."""
    return call.report(call.book.end(abandon=abandon, partie=call.which(), seen=call.seen))


@group.add("resume 1", traits=CommandTraits(leaves_hand=True), shares="yes json")
def resume(
    call: Call,
    partie: Annotated[
        int, typer.Argument(metavar="ID", parser=o.parse_id, help="As `history` lists it.")
    ],
) -> CommandResult:
    """Make a partie current, even a discarded one."""
    resumed, accepted, _ = call.book.resume(partie)
    status = partial(status_json, resumed.id, resumed.standings)
    call.answer_change(accepted, status, partial(status_lines, resumed))
    return Moved(resumed)


@group.add("discard 1", "discard 12-85", shares="yes json")
def discard(
    call: Call,
    ids: Annotated[
        list[str], typer.Argument(metavar="ID", help="An ID, or a range such as 12-85.")
    ],
) -> None:
    """Hide parties everywhere, until `resume`."""
    hidden = call.book.discard(o.parse_ranges(ids))
    done = (
        tr("Discarded {ids}.", ids=id_ranges(hidden))
        if hidden
        else tr("That was discarded already.")
    )
    call.tell({"discarded": hidden}, done + " " + tr("`resume ID` brings a partie back."))
