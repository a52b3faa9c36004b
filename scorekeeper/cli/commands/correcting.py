"""These commands correct a partie. Every correction can itself be undone."""

from functools import partial
from typing import Annotated

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.messages import tr
from scorekeeper.partie.setups import Options
from scorekeeper.table_mode.commands import ArgumentKind, CommandResult, CommandTraits
from scorekeeper.views.json.changes import log_json
from scorekeeper.views.terminal.changes import log_lines

group = CommandGroup("Correcting")

_CORRECTS = CommandTraits(corrects=True)
_PLACES_AN_ENTRY = CommandTraits(
    (ArgumentKind.LINE, ArgumentKind.ENTRY), is_entry=True, corrects=True
)


@group.add("undo", traits=_CORRECTS._replace(depends_on_parts=True), shares="partie yes json")
def undo(call: Call) -> CommandResult:
    """Take back the partie's last change, or the last part of a hand."""
    return call.report(call.book.undo(call.which(), call.seen))


@group.add("redo", traits=_CORRECTS, shares="partie yes json")
def redo(call: Call) -> CommandResult:
    """Restore the change that was last undone."""
    return call.report(call.book.redo(call.which(), call.seen))


@group.add(
    "edit 2 hand 40 12 0",
    "edit 2 Cat /30",
    "edit 3a meld Ann triche K",
    traits=_PLACES_AN_ENTRY,
    shares="partie yes json",
)
def edit(call: Call, line: o.Line, entry: o.Entry, after: o.After = None) -> CommandResult:
    """Replace a line with another.

    In counted points, bids and Treppenrommé, name only the players whose part changes. To add a
    forgotten meld or penalty, use `insert`.
    """
    return call.report(
        call.book.edit(line, [*entry, *o.after_words(after)], call.which(), call.seen)
    )


@group.add("insert 2 hand 40 12 0", traits=_PLACES_AN_ENTRY, shares="partie yes json")
def insert(call: Call, line: o.Line, entry: o.Entry, after: o.After = None) -> CommandResult:
    """Put a forgotten line before another."""
    return call.report(
        call.book.insert(line, [*entry, *o.after_words(after)], call.which(), call.seen)
    )


@group.add(
    "delete 2", traits=_CORRECTS._replace(takes=(ArgumentKind.LINE,)), shares="partie yes json"
)
def delete(call: Call, line: o.Line) -> CommandResult:
    """Remove a line."""
    return call.report(call.book.delete(line, call.which(), call.seen))


@group.add(
    "amend Ann Cat Ben Dan",
    'amend --dealer Ben --note "at the lake"',
    traits=CommandTraits((ArgumentKind.KNOWN_PLAYER,), corrects=True),
    shares="setup partie yes json",
)
def amend(
    call: Call,
    players: o.Seats = None,
    game: Annotated[str | None, o.game_option("--game", help="Another of the same kind.")] = None,
) -> CommandResult:
    """Correct the seats, game, dealer, date, note or house rules.

    Lines follow their player, and one new name takes over the lines of the one it replaces.
    """
    if not players and game is None and call.setup == Options():
        call.fail(
            tr("Say what to change: all the seats, or --game, --dealer, --date, --note or --rule.")
        )
    return call.report(
        call.book.amend(players or (), call.setup, call.which(), call.seen, game=game)
    )


@group.add("log", shares="partie json")
def log(call: Call) -> None:
    """List every change made to the partie."""
    changes = call.book.log(call.which())
    call.answer(lambda: log_json(changes), partial(log_lines, changes, call.context.cards))
