"""Taps that several people, or one thumb, may make twice without meaning to."""

import datetime

from scorekeeper.core.messages import Message
from scorekeeper.core.model import Verb
from scorekeeper.games.entry import Entry
from scorekeeper.partie.journal import Action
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
