"""What people do on phones without meaning to, because they cannot see each other's taps."""

import datetime

from scorekeeper.core.messages import Message
from scorekeeper.core.model import Verb
from scorekeeper.games.entry import Entry, UnfinishedHand
from scorekeeper.partie.journal import Action
from scorekeeper.partie.parts import news, whose
from scorekeeper.partie.stored import Partie

_A_MOMENT = datetime.timedelta(seconds=4)


def doubt(partie: Partie, entry: Entry | None) -> Message | None:
    """What to ask before a button's entry, or with none before an undo."""
    latest, last = partie.record[-1], partie.last_scored
    made_at = datetime.datetime.fromisoformat(latest.made_at)
    if latest.sender is None or datetime.datetime.now(datetime.UTC) - made_at > _A_MOMENT:
        return None
    if entry is None and latest.action == Action.UNDO and not partie.last_part:
        return Message("Something has only just been taken back. Take back more?")
    is_repeat = (
        entry and last and (entry == last.entry or entry.verb is last.entry.verb is Verb.HAND)
    )
    if is_repeat and latest.action == Action.ADD:
        return Message("That has only just been entered. Enter it a second time?")
    return None


def overwriting(partie: Partie, hand: UnfinishedHand, sender: str) -> Message | None:
    """What to ask before a form changes a part that somebody else has sent."""
    table = partie.sheet.table
    latest = {key: given for given in partie.parts for key in given.data}
    theirs = [
        given._replace(data={key: None})
        for key in news(partie.hand, hand, table)
        if (given := latest.get(key)) and given.sender != sender
    ]
    if not theirs:
        return None
    return Message(
        "Someone else has already sent a count for {names:and}. Replace it?",
        names=whose(theirs, table),
    )
