"""Words what was corrected or taken back."""

from collections.abc import Sequence

from scorekeeper.core.messages import Message, tr
from scorekeeper.engine.entry import UnfinishedHand
from scorekeeper.engine.scoring import SCORING_VERBS, Verb
from scorekeeper.engine.table import Table
from scorekeeper.partie.corrections import Correction, corrections
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.items import clause

_MOST_ANNOUNCED = 3


def announcements(partie: Partie) -> list[str]:
    """Tell the table of the latest corrections and of a take-back, the newest first.

    A correction is announced until the second hand after it is recorded.
    """
    made = sorted(corrections(partie).values(), key=lambda each: each.number, reverse=True)
    since = _hand_before_last(partie) if made else 0
    recent = (correction(each, partie) for each in made if each.number > since)
    return [*filter(None, [_taken_back(partie), *recent])][:_MOST_ANNOUNCED]


def correction(made: Correction, partie: Partie) -> str:
    """Say who corrected a line, what it was and what it is now. What is alike is left out."""
    line = partie.sheet.lines[made.position]
    if not all(
        e.verb in SCORING_VERBS and e.fits(line.before.table) for e in (made.was, line.entry)
    ):
        return ""
    was, now = _clauses(partie.sheet.trying(made.was, made.position)), _clauses(line)
    return tr(
        "{name} corrected {line}: it was “{was}”, and is now “{now}”.",
        name=_who(made.sender),
        line=name_of(line),
        was=", ".join(_apart(was, now)),
        now=", ".join(_apart(now, was)),
    )


def notes(partie: Partie) -> dict[int, str]:
    """Describe the correction of each corrected line, by its position on the sheet."""
    return {at: correction(made, partie) for at, made in corrections(partie).items()}


def _taken_back(partie: Partie) -> str:
    """Say what the last change took back, if it was the undo of a line."""
    latest = partie.record[-1]
    change = partie.undone[-1].change if latest.action == Action.UNDO else None
    if not (isinstance(change, LineChange) and change.action in (Action.ADD, Action.EDIT)):
        return ""
    line = partie.sheet.trying(change.entry, change.position) if change.entry else None
    if not line or line.entry.verb not in SCORING_VERBS or not line.entry.fits(line.before.table):
        return ""
    what = f"{name_of(line)} ({', '.join(_clauses(line))})"
    if change.action is Action.EDIT:
        what = tr("the correction of {line}", line=name_of(line))
    return tr("{name} took back {what}.", name=_who(latest.sender), what=what)


def _hand_before_last(partie: Partie) -> int:
    """Give the number of the change that recorded the last hand but one, or 0."""
    hands = [
        number
        for change, _, number in partie.done
        if isinstance(change, LineChange) and change.action is Action.ADD
        if change.entry and change.entry.verb is Verb.HAND
    ]
    return hands[-2] if hands[1:] else 0


def _who(sender: str | None) -> str:
    return tr("The scorekeeper") if sender is None else sender or tr("Someone")


def name_of(line: Line) -> str:
    """Name a line within a sentence."""
    names = {Verb.MELD: Message("meld {number}"), Verb.PENALTY: Message("penalty {number}")}
    names |= {Verb.BONUS: Message("bonus {number}"), Verb.BOCK: Message("Bock {number}")}
    return names.get(line.entry.verb, Message("hand {number}")).format(number=line.label)


def _clauses(line: Line) -> list[str]:
    """Say what happened at a line, player by player. Counted points are said as the score."""
    table = line.before.table
    if line.entry.verb in (Verb.PENALTY, Verb.BONUS):
        return [phrases.played(line), *phrases.moves(line)]
    return [clause(*each, table) for each in line.entry.in_words(table)] or phrases.moves(line)


def _apart(own: Sequence[str], other: Sequence[str]) -> Sequence[str]:
    """Leave out the clauses that both have, unless that leaves either with none."""
    differing = [each for each in own if each not in other]
    return differing if differing and set(other) - set(own) else own


def parts_in_words(hand: UnfinishedHand, table: Table) -> str:
    """Say what each player has given of a hand."""
    return ", ".join(clause(*each, table) for each in hand.in_words(table))
