"""People on phones cannot see each other's taps, and may mistap. These rules doubt what follows."""

from collections.abc import Iterator

from sqlmodel import Session

from scorekeeper.core.doubts import YES, Choice, Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.engine.scoring import BY_FORFEIT, Verb
from scorekeeper.engine.table import Setup
from scorekeeper.partie.journal import Action
from scorekeeper.partie.parts import changed_parts, whose
from scorekeeper.partie.seen import SeenToken, line_ids
from scorekeeper.review.history import history, open_tonight
from scorekeeper.review.scope import Scope
from scorekeeper.scorebook.taps.lines import target_of
from scorekeeper.scorebook.taps.values import TARGET, Job
from scorekeeper.scorebook.taps.which_hand import Arrival, which_hand
from scorekeeper.scorebook.values import Outcome, PartsOutcome

_REPEATABLE = (Verb.MELD, Verb.PENALTY, Verb.BONUS, Verb.BOCK)
_Made = Outcome | PartsOutcome


def tap_doubts(arrival: Arrival, outcome: _Made) -> list[Doubt]:
    """List the doubts that only a tap has."""
    rules = (which_hand, _overwriting, _repeated, _corrected_meanwhile, _drastic, _may_be_whole)
    return [doubt for rule in rules for doubt in rule(arrival, outcome)]


def _overwriting(arrival: Arrival, outcome: _Made) -> Iterator[Doubt]:
    """Doubt changing a part that the tap does not say it replaces."""
    partie, table = arrival.partie, arrival.partie.sheet.table
    latest = {key: given for given in partie.parts for key in given.data}
    changed = changed_parts(partie.hand, outcome.hand, table) if outcome.hand else {}
    unseen = [
        given._replace(data={key: None})
        for key in changed
        if (given := latest.get(key)) and given.id not in arrival.tap.replaces
    ]
    if unseen:
        said = Message(
            "Something else is in already for {names:and}. This replaces it.",
            names=whose(unseen, table),
        )
        yield Doubt("overwrites", said)


def _repeated(arrival: Arrival, outcome: _Made) -> Iterator[Doubt]:
    """Doubt a lettered line that the hand has already, if that is new or was not seen."""
    lines, is_added = arrival.partie.sheet.lines, outcome.action is Action.ADD
    if not (is_added and isinstance(outcome, Outcome)):
        return
    new, seen = outcome.partie.sheet.lines[-1], SeenToken.parse(arrival.tap.seen)
    for at in range(len(lines) - max(new.letter - 1, 0), len(lines)):
        if lines[at].entry == new.entry and new.entry.verb in _REPEATABLE:
            phone, is_just_now = arrival.sender_of(at)
            is_unseen = line_ids(arrival.partie)[at].version > seen.revision
            if is_just_now or (is_unseen and phone != arrival.tap.phone):
                again = Choice((), Message("Yes, a second one"), YES)
                yield Doubt("repeat", Message("The same has only just been entered."), [again])
                return


def _corrected_meanwhile(arrival: Arrival, outcome: _Made) -> Iterator[Doubt]:
    tap, seen = arrival.tap, SeenToken.parse(arrival.tap.seen)
    for line in line_ids(arrival.partie) if tap.job is Job.CORRECT else ():
        if line.origin == tap.fields.get(TARGET) and line.version > seen.revision:
            said = Message("Someone has corrected this line meanwhile. This replaces that.")
            yield Doubt("corrected-meanwhile", said)


def _drastic(arrival: Arrival, outcome: _Made) -> Iterator[Doubt]:
    """Ask before one tap removes a line or ends the partie."""
    tap, sheet = arrival.tap, outcome.partie.sheet
    if tap.job in (Job.REMOVE, Job.TAKE_BACK):
        label = target_of(tap, arrival.partie).label
        said, yes = Message("This removes line {label}.", label=label), Message("Remove it")
        if tap.job is Job.TAKE_BACK:
            said = Message("This takes back what was last entered, in line {label}.", label=label)
            yes = Message("Take it back")
        if arrival.partie.sheet.is_over and not sheet.is_over:
            said += Message("The partie is then open again.")
        yield Doubt(tap.job, said, [Choice((), yes, YES)])
    elif tap.job is Job.END:
        said = Message("Once it is ended, only the laptop can open the partie again.")
        yield Doubt("end", said, [Choice((), Message("End the partie"), YES)])
    elif tap.job is Job.PENALTY and (win := sheet.win) and win.how == BY_FORFEIT and win.item:
        name = sheet.table.names[win.item.whose or 0]
        said = Message("That forfeits the partie: {name}'s opponents win.", name=name)
        yield Doubt("forfeit", said)


def _may_be_whole(arrival: Arrival, outcome: _Made) -> Iterator[Doubt]:
    """Doubt waiting for others where the parts could be the hand, as once Hearts has its 26."""
    hand, sheet = outcome.hand, arrival.partie.sheet
    if isinstance(outcome, PartsOutcome) and hand and (whole := hand.as_it_stands(sheet.moment())):
        choice = whole.as_meant(sheet.table).as_choice(sheet.table, Message("It is the whole hand"))
        waiting = Choice((), Message("Wait for the others"), YES)
        said = Message("Is that the whole hand?")
        yield Doubt("whole-hand", said, [choice._replace(settles=True), waiting])


def still_playing(session: Session, setup: Setup) -> list[Doubt]:
    """Doubt a new partie for someone whose last one is open, as when two phones each start one."""
    names = {normalise(seat.name) for seat in setup.seats}
    doubts = []
    for partie, now in history(session, Scope(parties=open_tonight(session))).items():
        seated = (name for side in now.sides if not side.left for name in side.players)
        if busy := [name for name in seated if normalise(name) in names]:
            said = Message(
                "Partie {partie} is still open for {names:and}, and would stay so.",
                partie=partie,
                names=busy,
            )
            doubts.append(Doubt("still-open", said))
    return doubts
