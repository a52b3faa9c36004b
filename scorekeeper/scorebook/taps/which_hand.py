"""Finds out whether a tap may be meant for another hand than the one in progress."""

import datetime
from contextlib import suppress
from typing import NamedTuple

from sqlmodel import Session

from scorekeeper.core.doubts import YES, Choice, Doubt
from scorekeeper.core.errors import IncompleteError, ScorekeeperError
from scorekeeper.core.messages import Message
from scorekeeper.core.words import split
from scorekeeper.engine.scoring import Verb
from scorekeeper.notation.forms import editor_of
from scorekeeper.partie.journal import Action
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.seen import SeenToken, hand_serial, line_ids, recorded_at
from scorekeeper.partie.step import Complete
from scorekeeper.scorebook.remote import read
from scorekeeper.scorebook.taps.values import Job, Tap
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.store import submissions

TOO_SHORT_FOR_A_HAND = datetime.timedelta(seconds=20)
"""Less time than any hand takes to be dealt and played."""
OF_A_HAND = (Job.HAND, Job.PENALTY, Job.BOCK, Job.DEALER, Job.JOIN, Job.LEAVE, Job.SWAP, Job.END)
"""The jobs that belong to the hand in progress."""


class Arrival(NamedTuple):
    """A tap, with the partie as it finds it."""

    session: Session
    tap: Tap
    came_at: datetime.datetime
    partie: Partie
    epoch: int

    @property
    def is_placed(self) -> bool:
        """Whether what its page showed is this partie's past, so that its hand is known."""
        return SeenToken.parse(self.tap.seen).still_holds(self.partie, self.epoch)

    @property
    def lateness(self) -> int:
        """How many hands have closed since its own began. It is below 0 if it is early."""
        is_known = self.tap.job in OF_A_HAND and self.is_placed
        return hand_serial(self.partie) - self.tap.serial if is_known else 0

    def sender_of(self, position: int) -> tuple[str | None, bool]:
        """Give the phone that entered a line, and whether that was only just before this tap."""
        number = int(line_ids(self.partie)[position].origin.partition("-")[0])
        made_at = datetime.datetime.fromisoformat(self.partie.record[number - 1].made_at)
        phone = submissions.maker_of(self.session, self.partie.id, number)
        return phone, self.came_at - made_at < TOO_SHORT_FOR_A_HAND


def which_hand(arrival: Arrival, outcome: Outcome | PartsOutcome) -> list[Doubt]:
    """Doubt a tap that has been tried on the hand in progress, and may be for an earlier one."""
    partie, now = arrival.partie, arrival.partie.sheet.moment().hand
    if not arrival.is_placed:
        return [Doubt("moved-on", Message("The seats have changed, or a backup was restored."))]
    at = recorded_at(hand_serial(partie) - (arrival.lateness or 1), partie)
    if arrival.lateness:
        said = _late(partie, at)
    elif at is None or not (suspicion := _like_the_last(arrival, at, outcome)):
        return []
    else:
        said = suspicion
    here = Choice((), Message("It is for hand {number}", number=now), YES)
    return [Doubt("which-hand", said, [*_correction(arrival, at), here])]


def offer_the_earlier_hand(arrival: Arrival, refusal: ScorekeeperError) -> None:
    """Add a correction to the refusal of a tap that is late, or that may add to the last hand."""
    partie = arrival.partie
    if arrival.lateness or isinstance(refusal, IncompleteError):
        at = recorded_at(hand_serial(partie) - (arrival.lateness or 1), partie)
        correction = _correction(arrival, at)
        refusal.choices = [*correction, *refusal.choices]
        if arrival.lateness:
            refusal.cause = _late(partie, at) + (None if correction else refusal.cause)


def _late(partie: Partie, at: int | None) -> Message:
    if at is None:
        return Message("That was for a hand that is over.")
    label = partie.sheet.lines[at].label
    return Message("That was for hand {number}, which is recorded now.", number=label)


def _like_the_last(arrival: Arrival, at: int, outcome: Outcome | PartsOutcome) -> Message | None:
    """Say why a tap for the hand in progress may be the last hand again, if it may."""
    tap, last = arrival.tap, arrival.partie.sheet.lines[at]
    is_begun = arrival.partie.parts or arrival.partie.sheet.moment().melds
    if tap.job is not Job.HAND or tap.ahead:  # Whoever has gone on has said which hand they mean.
        return None
    phone, is_just_now = arrival.sender_of(at)
    is_a_bid = isinstance(outcome, PartsOutcome) and outcome.hand and outcome.hand.has_steps
    if phone == tap.phone and is_just_now and not is_a_bid:
        return Message("What you sent a moment ago closed hand {number}.", number=last.label)
    is_whole = isinstance(outcome, Outcome) and not is_begun
    if is_whole and phone != tap.phone and _is_alike(outcome.partie.sheet.lines[-1], last):
        return Message("Hand {number} was entered elsewhere, and is the same.", number=last.label)
    return None


def _is_alike(new: Line, last: Line) -> bool:
    """Tell whether two hands are the same, if perhaps in other words. A last trick says nothing."""
    if new.entry.verb is not Verb.HAND or new.before.table.format.melds_stand_alone:
        return False
    return new.entry == last.entry or (new.points == last.points and any(new.points))


def _correction(arrival: Arrival, at: int | None) -> list[Choice]:
    """Offer a recorded hand with the tap in it, unless that is refused or is no change."""
    if at is None or arrival.tap.job is not Job.HAND:
        return []
    old = arrival.partie.sheet.lines[at]
    with suppress(ScorekeeperError):
        editor = editor_of(old.entry, old.before)
        if editor and (line := editor.with_late(arrival.tap.fields)):
            result = read(arrival.partie, split(line), old.label)
            if isinstance(result, Complete) and result.line.entry != old.entry:
                label = Message("Correct hand {number}", number=old.label)
                return [Choice([Action.EDIT, old.label, *split(line)], label, settles=True)]
    return []
