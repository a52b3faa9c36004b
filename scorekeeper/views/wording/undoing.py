"""This module says which partie an `undo` or a `redo` reaches, if that may not be the one meant."""

from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message, tr
from scorekeeper.partie.journal import Action, Activity, LastDone
from scorekeeper.partie.partie import Partie
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.views.wording.changes import describe

_ACTIVITIES = {
    Activity.CHANGE: Message("The last thing done was a change to partie {number}."),
    Activity.START: Message("The last thing done was to start or import partie {number}."),
    Activity.DISCARD: Message("The last thing done was to discard partie {number}."),
    Activity.NIGHT_END: Message("The last thing done was to end night {number}."),
    Activity.ATTENDANCE: Message(
        "The last thing done was to change who is present, as `night add` and `night drop` do."
    ),
    Activity.RENAME: Message("The last thing done was to rename or merge a player."),
}


def question(last: LastDone, partie: Partie, action: Action) -> str | None:
    """Ask whether to undo or redo in this partie all the same, unless it has nothing for that."""
    edits = partie.done if action is Action.UNDO else partie.undone
    if action is Action.UNDO and partie.last_part:
        asked = tr("Take back the last part in partie {partie} instead?", partie=partie.id)
    elif edits:
        text = Message("Take back “{what}” in partie {partie} instead?")
        if action is Action.REDO:
            text = Message("Restore “{what}” in partie {partie} all the same?")
        table = partie.sheet.moment(getattr(edits[-1].change, "position", 0)).table
        asked = text.format(what=describe(edits[-1], table), partie=partie.id)
    else:
        return None
    return f"{_ACTIVITIES[last.activity].format(number=last.subject)} {asked}"


def warning(last: LastDone, outcome: Outcome | PartsOutcome) -> str:
    """Say which partie an undo or a redo has changed, and what it has left as it was."""
    said = [
        _ACTIVITIES[last.activity].format(number=last.subject),
        tr("That still stands: this has changed partie {partie}.", partie=outcome.partie.id),
    ]
    if command := way_back(outcome):
        said.append(tr("`{command}` takes it back.", command=command))
    if last.activity is Activity.CHANGE:
        said.append(tr("Add `--partie {number}` to reach the other.", number=last.subject))
    return " ".join(said)


def way_back(outcome: Outcome | PartsOutcome, *, elsewhere: bool = False) -> str | None:
    """Give the command that takes a change back. `elsewhere` says its partie is not current."""
    if isinstance(outcome, PartsOutcome) and (
        outcome.action is not Action.ADD or not outcome.whose
    ):
        return None
    command = local_word(Action.REDO if outcome.action is Action.UNDO else Action.UNDO)
    return f"{command} --partie {outcome.partie.id}" if elsewhere else command
