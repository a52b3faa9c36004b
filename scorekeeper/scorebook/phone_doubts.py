"""People on phones cannot see each other's taps. These rules doubt the mistakes that follow."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.engine.entry import Data
from scorekeeper.engine.scoring import BY_FORFEIT, Verb
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.parts import changed_parts, whose
from scorekeeper.scorebook.values import Outcome, PartsOutcome, Submission

_A_MOMENT = datetime.timedelta(seconds=4)


class Tap(NamedTuple):
    """What a person has sent from a page, with the partie before it and what it would do."""

    sent: Submission
    partie: Partie
    outcome: Outcome | PartsOutcome
    now: datetime.datetime

    @property
    def doubts(self) -> list[Doubt]:
        return [doubt for rule in _RULES for doubt in rule(self)]

    def follows(self, action: Action) -> bool:
        """Tell whether the last change was of that kind, and came from a phone a moment ago."""
        latest = self.partie.record[-1]
        age = self.now - datetime.datetime.fromisoformat(latest.made_at)
        return latest.action == action and latest.sender is not None and age <= _A_MOMENT


def _repeated_entry(tap: Tap) -> Iterator[Doubt]:
    """Doubt the same meld or penalty, or another whole hand, straight after the last."""
    last, outcome = tap.partie.last_scored, tap.outcome
    is_a_line = isinstance(outcome, Outcome) and outcome.action is Action.ADD and not outcome.hand
    if last and is_a_line and tap.follows(Action.ADD):
        entry = outcome.partie.sheet.lines[-1].entry
        if entry == last.entry:
            yield Doubt("repeat", Message("The same has only just been entered."))
        elif entry.verb is last.entry.verb is Verb.HAND:
            said = Message("A hand has only just been entered. Is this the next one already?")
            yield Doubt("next-hand", said)


def _forfeit(tap: Tap) -> Iterator[Doubt]:
    """Doubt a forfeit that took one tap. One whose offender was asked for has been explained."""
    sheet = tap.outcome.partie.sheet
    is_one_tap = tap.sent.line is None and tap.outcome.action is Action.ADD
    if is_one_tap and (win := sheet.win) and win.how == BY_FORFEIT and win.item:
        name = sheet.table.names[win.item.whose or 0]
        said = Message("That forfeits the partie: {name}'s opponents win.", name=name)
        yield Doubt("forfeit", said)


def _taking_back(tap: Tap) -> Iterator[Doubt]:
    """Doubt taking back a win, a second hand, or anything straight after another take-back.

    At a win the form goes, and so the button may come under a finger that has just sent.
    """
    partie = tap.partie
    if tap.outcome.action is not Action.UNDO or not (line := partie.last_scored):
        return
    undone = [step.change for step in partie.undone if isinstance(step.change, LineChange)]
    hands = [each for each in undone if each.action is Action.ADD and each.label.isdecimal()]
    removes_a_line = partie.done[-1].change.action is Action.ADD
    if hands and line.entry.verb is Verb.HAND and removes_a_line:
        said = Message(
            "Hand {gone} has been taken back already. Take back hand {number} too? "
            "To change one count, tap its line on the sheet instead.",
            gone=hands[-1].label,
            number=line.label,
        )
        yield Doubt("second-hand", said)
    elif tap.follows(Action.UNDO):
        yield Doubt("again", Message("Something has only just been taken back. Take back more?"))
    if removes_a_line and partie.sheet.is_over:
        said = Message("The partie is over. Really take back its last line, and open it again?")
        yield Doubt("reopens", said)


def _overwriting(tap: Tap) -> Iterator[Doubt]:
    """Doubt changing a part that somebody else has sent.

    Two phones may have chosen one name, so a page also says which rows it has sent.
    """
    partie, table, own = tap.partie, tap.partie.sheet.table, tap.sent.form.get("rows-sent")
    latest = {key: given for given in partie.parts for key in given.data}
    changed = changed_parts(partie.hand, tap.outcome.hand, table) if tap.outcome.hand else {}
    theirs = [
        given._replace(data={key: None})
        for key in changed
        if (given := latest.get(key))
        and (given.sender != tap.sent.by or (own is not None and key not in own.split()))
    ]
    if theirs:
        said = Message(
            "A count for {names:and} is in already, perhaps from another phone. This replaces it.",
            names=whose(theirs, table),
        )
        yield Doubt("overwrites", said)


def _changed_fact(tap: Tap) -> Iterator[Doubt]:
    """Doubt changing a bid or tricks.

    While one player's are missing, the others' phones still show that row, and it is easily taken
    for the next.
    """
    old, new, moment = tap.partie.hand, tap.outcome.hand, tap.partie.sheet.moment()
    if not (old and new and old.has_steps):
        return
    table, was = moment.table, old.to_data(moment.table)
    changed = {key: now for key, now in new.to_data(table).items() if was.get(key, now) != now}

    def in_words(parts: Data) -> str:
        said = table.format.load_parts(parts, table).in_words(table)
        return ", ".join(f"{table.names[player or 0]} {words[0]}" for player, words in said)

    if changed:
        said = Message(
            "Hand {number} still waits for {missing:and}. Change {old} to {new}?",
            number=moment.hand,
            missing=[each.name for each in old.awaited(moment)],
            old=in_words({key: was[key] for key in changed}),
            new=in_words(changed),
        )
        yield Doubt("changes-a-fact", said)


def _replacing(tap: Tap) -> Iterator[Doubt]:
    """Doubt replacing one's count with one that may be the next hand's, or that lacks some of it.

    The page says when it sent the first, and what the second leaves out.
    """
    old, new, form = tap.partie.hand, tap.outcome.hand, tap.sent.form
    if not (old and new and new.replaced) or old.has_steps:
        return
    if "may-be-next" in form:
        moment = tap.partie.sheet.moment()
        said = Message(
            "Hand {number} still waits for {missing:and}. Is this really for hand {number}, in "
            "place of what you sent?",
            number=moment.hand,
            missing=[each.name for each in old.awaited(moment)],
        )
        yield Doubt("next-hand", said)
    if left_out := form.get("leaves-out"):
        said = Message(
            "This takes the place of all that you sent, so it drops {what}.", what=left_out
        )
        yield Doubt("leaves-out", said)


def _may_be_whole(tap: Tap) -> Iterator[Doubt]:
    """Doubt waiting for others where the parts could be the hand. One form sends either."""
    hand, sheet = tap.outcome.hand, tap.partie.sheet
    is_waiting = isinstance(tap.outcome, PartsOutcome)
    if is_waiting and hand and (whole := hand.as_it_stands(sheet.moment())):
        points = sheet.trying(whole := whole.as_meant(sheet.table)).points
        label = Message(
            "yes, the whole hand: {points:and}",
            points=(
                f"{sheet.table.side_names[side]} {points[side]}"
                for side in sheet.table.playing
                if points[side] is not None
            ),
        )
        choice = whole.as_choice(sheet.table, label)._replace(settles=True)
        yield Doubt("whole-hand", Message("Is that the whole hand?"), [choice])


_RULES = [
    _overwriting,
    _changed_fact,
    _replacing,
    _repeated_entry,
    _forfeit,
    _taking_back,
    _may_be_whole,
]
