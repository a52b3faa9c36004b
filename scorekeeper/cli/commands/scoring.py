"""These commands add lines to the sheet, and show it."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.messages import tr
from scorekeeper.engine.scoring import Verb
from scorekeeper.table_mode.commands import ArgumentKind, CommandResult, CommandTraits, SheetShown
from scorekeeper.views import screen
from scorekeeper.views.json.partie import sheet_json
from scorekeeper.views.terminal.guide import welcome_lines
from scorekeeper.views.terminal.sheet import one_line_lines, sheet_lines

group = CommandGroup("Keeping score")

_entry = partial(
    group.add, traits=CommandTraits((ArgumentKind.ENTRY,), is_entry=True), shares="partie yes json"
)


@_entry(
    "hand 45 -30 0",
    "hand Ann=45 Ben=30+27 Cat=0",
    "hand Ben rome, Ann triche K, Cat stecq",
    "hand Ann 777 QKA2 out, Ben 456 +3 left K 9",
)
def hand(call: Call, entry: o.Entry) -> CommandResult:
    """Record a hand, as played or as counted."""
    return _record(call, [Verb.HAND, *entry])


@_entry(
    "part Ann 61/2",
    "part Ben 777 out",
    "part --clear",
    traits=CommandTraits((ArgumentKind.ENTRY,), is_entry=True),
)
def part(
    call: Call,
    entry: Annotated[list[str] | None, o.ENTRY] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Drop the parts that are in.")] = False,
) -> CommandResult:
    """Add one side's part of the hand. The last part records it."""
    if clear == bool(entry):
        call.fail(tr("Give a player's part, or else --clear."))
    book = call.open(to_record=True)
    return call.report(book.part(entry, call.which()) if entry else book.drop_parts(call.which()))


@_entry("meld Ann triche K", "meld Ben 99977")
def meld(call: Call, entry: o.Entry) -> CommandResult:
    """Mark melds at once, and leave the hand open."""
    return _record(call, [Verb.MELD, *entry])


@_entry("penalty exposed-card", "penalty Ben revoke", "penalty Cat 20 table talk")
def penalty(call: Call, entry: o.Entry) -> CommandResult:
    """Charge a penalty, by its kind or in points."""
    return _record(call, [Verb.PENALTY, *entry])


@_entry("bonus Ann 10", "bonus Ben 5 birthday")
def bonus(call: Call, entry: o.Entry) -> CommandResult:
    """Give a player some points in their favour."""
    return _record(call, [f"/{Verb.BONUS}", *entry])


@_entry("bock", "bock 6", traits=CommandTraits(is_entry=True))
def bock(
    call: Call,
    hands: Annotated[
        str | None, typer.Argument(metavar="N", help="Its hands. Default: one for each player.")
    ] = None,
) -> CommandResult:
    """Double the next hands of Skat or Doppelkopf."""
    return _record(call, [f"/{Verb.BOCK}", *([] if hands is None else [hands])])


@_entry("final 320 505 210", traits=CommandTraits(is_entry=True))
def final(
    call: Call,
    scores: Annotated[
        list[str], typer.Argument(metavar="SCORE", callback=o.no_flags, help="In seat order.")
    ],
) -> CommandResult:
    """End the partie with the scores of a paper sheet."""
    return _record(call, [f"/{Verb.FINAL}", *scores])


@group.add("status", "status --json", shares="partie json")
def status(call: Call) -> None:
    """Show the standings."""
    call.show_status(call.book.partie(call.which()))


@group.add("show", "show 1 --items", "show 1 3a", shares="partie json")
def show(
    call: Call,
    partie_id: o.PartieId = None,
    label: Annotated[
        str | None, typer.Argument(metavar="LINE", help="Only this line, with its working.")
    ] = None,
    items: Annotated[
        bool, typer.Option("--items", help="Say where every point came from.")
    ] = False,
) -> CommandResult:
    """Show the whole sheet, with running totals."""
    shown = call.book.partie(call.which(partie_id))
    if label is None:
        call.answer(lambda: sheet_json(shown), partial(sheet_lines, shown, items=items))
    else:
        at = shown.sheet.position(label)
        call.answer(lambda: sheet_json(shown)["lines"][at], partial(one_line_lines, shown, at))
    return SheetShown(shown.id)


def status_or_welcome(call: Call) -> None:
    """Show the standings, or how to begin if no partie is being played."""
    if call.book.current() is None and not call.as_json:
        screen.show(welcome_lines)
    else:
        call.show_status(call.book.partie())


def _record(call: Call, words: list[str]) -> CommandResult:
    return call.report(call.open(to_record=True).record(words, call.which()))
