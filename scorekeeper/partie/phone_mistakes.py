"""People on phones cannot see each other's taps. This module catches the mistakes that follow.

Each function gives the question to ask before storing, or None if there is no reason to ask.
"""

import datetime
from collections.abc import Container

from scorekeeper.core.messages import Message
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.facts.entry import UnfinishedFacts
from scorekeeper.engine.facts.given import GivenFacts
from scorekeeper.engine.scoring import Verb
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.parts import changed_parts, whose
from scorekeeper.partie.step import Complete, Waiting

_A_MOMENT = datetime.timedelta(seconds=4)


def repeated_entry(partie: Partie, entry: Entry, now: datetime.datetime) -> Message | None:
    """Ask about the same meld or penalty, or another whole hand, straight after the last."""
    last = partie.last_scored
    is_repeat = last and (entry == last.entry or entry.verb is last.entry.verb is Verb.HAND)
    if is_repeat and _has_just_sent(partie, Action.ADD, now):
        if last and entry != last.entry:
            return Message("A hand has only just been entered. Is this the next one already?")
        return Message("That has only just been entered. Enter it a second time?")
    return None


def doubtful_undo(partie: Partie, now: datetime.datetime) -> Message | None:
    """Ask before taking back a win, a second hand, or anything straight after another take-back.

    At a win the form goes, and so the button may come under a finger that has just sent.
    """
    if not (line := partie.last_scored):
        return None
    undone = [step.change for step in partie.undone if isinstance(step.change, LineChange)]
    hands = [each for each in undone if each.action is Action.ADD and each.label.isdecimal()]
    removes_a_line = partie.done[-1].change.action is Action.ADD
    if hands and line.entry.verb is Verb.HAND and removes_a_line:
        return Message(
            "Hand {gone} has been taken back already. Take back hand {number} too? "
            "To change one count, tap its line on the sheet instead.",
            gone=hands[-1].label,
            number=line.label,
        )
    if _has_just_sent(partie, Action.UNDO, now):
        return Message("Something has only just been taken back. Take back more?")
    if removes_a_line and partie.sheet.is_over:
        return Message("The partie is over. Really take back its last line, and open it again?")
    return None


def overwriting(
    partie: Partie, result: Waiting | Complete, sender: str, own_keys: Container[str] | None
) -> Message | None:
    """Ask before changing a part that somebody else has sent.

    Two phones may have chosen one name, so a page also gives the `own_keys` that it has sent.
    """
    table = partie.sheet.table
    latest = {key: given for given in partie.parts for key in given.data}
    changed: list[str] = []
    if result.hand:
        changed = [*changed_parts(partie.hand, result.hand, table)]
    elif isinstance(result, Complete) and result.line.entry.verb is Verb.HAND:
        changed = [*latest] if result.change.action is Action.ADD else []
    theirs = [
        given._replace(data={key: None})
        for key in changed
        if (given := latest.get(key))
        and (given.sender != sender or (own_keys is not None and key not in own_keys))
    ]
    if not theirs:
        return None
    return Message(
        "A count for {names:and} is in already, perhaps from another phone. Replace it?",
        names=whose(theirs, table),
    )


def changed_fact(partie: Partie, result: Waiting | Complete) -> Message | None:
    """Ask before changing a bid or tricks.

    While one player's are missing, the others' phones still show that row, and it is easily taken
    for the next.
    """
    old, new, moment = partie.hand, result.hand, partie.sheet.moment()
    if not (isinstance(old, UnfinishedFacts) and isinstance(new, UnfinishedFacts)):
        return None
    changed = [key for key, value in old.given.items() if new.given[key] != value]
    if not changed:
        return None

    def said(hand: UnfinishedFacts) -> str:
        facts = GivenFacts({key: hand.given[key] for key in changed}, moment.table).in_words()
        return ", ".join(f"{moment.table.names[player or 0]} {words[0]}" for player, words in facts)

    return Message(
        "Hand {number} still waits for {missing:and}. Change {old} to {new}?",
        number=moment.hand,
        missing=[each.name for each in old.awaited(moment)],
        old=said(old),
        new=said(new),
    )


def late_replacement(partie: Partie, result: Waiting | Complete) -> Message | None:
    """Ask before replacing a count with one that may have been meant for the next hand."""
    if not (partie.hand and result.hand and result.hand.replaced):
        return None
    moment = partie.sheet.moment()
    return Message(
        "Hand {number} still waits for {missing:and}. Is this really for hand {number}, in place "
        "of what you sent?",
        number=moment.hand,
        missing=[each.name for each in partie.hand.awaited(moment)],
    )


def partial_replacement(result: Waiting | Complete, left_out: str) -> Message | None:
    """Ask before replacing a count with one that lacks some of it. The page says what it lacks."""
    if not (left_out and result.hand and result.hand.replaced):
        return None
    return Message(
        "This takes the place of all that you sent, so it drops {what}. Record it anyway?",
        what=left_out,
    )


def _has_just_sent(partie: Partie, action: Action, now: datetime.datetime) -> bool:
    """Tell whether the last change was of that kind, and came from a phone a moment ago."""
    latest = partie.record[-1]
    age = now - datetime.datetime.fromisoformat(latest.made_at)
    return latest.action == action and latest.sender is not None and age <= _A_MOMENT
