"""Says what a phone's form is worth while it is being filled in."""

from typing import NamedTuple

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.errors import GameError, ScorekeeperError
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Moment, UnfinishedHand
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.request import Request
from scorekeeper.partie.step import StepResult, Waiting, step
from scorekeeper.scorebook.remote import read
from scorekeeper.scorebook.taps.lines import line_of
from scorekeeper.scorebook.taps.values import Job, Tap
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.items import reason, with_points


class Worth(NamedTuple):
    """A score, and how it was worked out. With no score, the working says what is lacking."""

    working: str = ""
    score: str = ""


def worth(tap: Tap, partie: Partie) -> Worth:
    """Say what a hand or a correction would score so far."""
    try:
        result = (
            read(partie, *line_of(tap, partie)) if tap.job is Job.CORRECT else _begun(tap, partie)
        )
    except ScorekeeperError as error:
        return Worth(str(error.for_visitors if isinstance(error, GameError) else error.cause))
    if isinstance(result, Waiting):
        return _of_parts(result.hand, partie.sheet.moment())
    if tap.job is Job.CORRECT and sum(map(bool, result.line.points)) > 1:
        return Worth(", ".join(phrases.moves(result.line)))
    return _of_a_line(result.line, tap.by)


def _begun(tap: Tap, partie: Partie) -> StepResult:
    """Take the step for a form by itself, unless it follows on from the bids that are in."""
    sheet, hand = partie.sheet, partie.hand
    words = split(sheet.table.format.form.begun(tap.fields, sheet.moment()))
    request = Request(words, may_be_part=True, letters=ENGLISH, is_unfinished=True)
    return step(sheet, hand if hand and hand.has_steps else None, request)


def _of_parts(hand: UnfinishedHand, moment: Moment) -> Worth:
    if hand.has_steps:
        return Worth(" ".join(map(str, hand.summary(moment)[-1:])))
    sides = [side for side in hand.so_far(moment.table) if side.items]
    if len(sides) != 1:
        return Worth()
    [(_, items, _, given_away)] = sides
    working = ", ".join(with_points(item, moment.table) for item in items)
    score = sum(item.points for item in items) - given_away
    return Worth(working if items[1:] or items[0].cards else "", f"{score:+}")


def _of_a_line(line: Line, me: str) -> Worth:
    """Give one side's score with its working: the reader's, or else that of whoever has any."""
    table, worked_out = line.before.table, phrases.worked_out(line)
    sides = [item.side for item in worked_out]
    if not sides:
        return Worth(", ".join(phrases.moves(line)))
    player = table.seated(me)
    side = (
        table.side_of[player] if player is not None and table.side_of[player] in sides else sides[0]
    )
    items = [item for item in worked_out if item.side == side]
    working = ", ".join((with_points if items[1:] else reason)(item, table) for item in items)
    return Worth(working, f"{table.side_names[side]} {phrases.change(line, side)}")
