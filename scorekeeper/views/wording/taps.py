"""Words for a phone what was last entered, and the questions about its taps. It has no notation."""

from typing import NamedTuple

from scorekeeper.core.doubts import YES
from scorekeeper.core.errors import DoubtError, GameError
from scorekeeper.core.messages import tr
from scorekeeper.engine.scoring import Verb
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.parts import hand_from_parts
from scorekeeper.partie.seen import line_ids
from scorekeeper.partie.step import Complete, Waiting
from scorekeeper.scorebook.taps.values import Answer, Job, Pending
from scorekeeper.scorebook.values import Outcome
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.corrections import announcements, name_of, parts_in_words
from scorekeeper.views.wording.doubts import would_store


class Latest(NamedTuple):
    """The last thing that happened at a table, and how a phone can take it back."""

    text: str
    what: str = ""
    """What Take back would remove, if a phone may."""
    line: str = ""
    """The origin of that line."""
    part: str = ""
    """Or else the ID of that part."""


def latest(partie: Partie, me: str) -> Latest:
    """Say what was last entered. A part is only its sender's to take back."""
    sheet, part, line = partie.sheet, partie.last_part, partie.last_scored
    if part and part.sender == me and (hand := hand_from_parts([part], sheet.table)):
        what = parts_in_words(hand, sheet.table)
        return Latest(tr("It is in: {what}.", what=what), what, part=part.id)
    is_news = partie.record[-1].action in (Action.EDIT, Action.UNDO)
    text = next(iter(announcements(partie) if is_news else ()), "")
    if partie.parts and not text:
        return Latest(" ".join([*phrases.bids(partie)[-1:], phrases.waiting(partie)]))
    text = text or phrases.latest(sheet)
    if not line:
        return Latest(text or phrases.aim(sheet.table.goal))
    what, at = name_of(line), sheet.position(line.label)
    if partie.done[-1].change.action is Action.EDIT:
        what = tr("the correction")
    return Latest(text, what, line_ids(partie)[at].origin)


def question(pending: Pending) -> list[str]:
    """Say why a tap has not been applied, a sentence or two at a time."""
    error = pending.question
    if isinstance(error, DoubtError):
        said = [str(doubt.said) for doubt in error.doubts]
        if pending.tap.job in (Job.TAKE_BACK, Job.REMOVE):
            return said + _removed(error.proposal)
        is_told = pending.tap.job is Job.NEW or pending.answers[1:]  # Each answer has its own.
        return said + ([] if is_told else list(filter(None, [would_store(error.proposal)])))
    if isinstance(error, GameError):
        return [str(error.for_visitors)]
    return [str(error.cause)] if error else []


def _removed(proposal: object) -> list[str]:
    change = proposal.applied.change if isinstance(proposal, Outcome) else None
    if not (isinstance(proposal, Outcome) and isinstance(change, LineChange)):
        return []
    line = proposal.before.lines[change.position]
    return [*filter(None, [phrases.played(line), ", ".join(phrases.moves(line))])]


def answer(chosen: Answer, pending: Pending, partie: Partie | None) -> tuple[str, str]:
    """Give what an answer's button says, and under it what that would store."""
    if not (choice := chosen.choice):
        assert pending.question
        spelt_out = (str(each.label) for each in pending.question.choices if each.keys == YES)
        result = would_store(pending.question.proposal) if pending.answers[1:] else ""
        return next(spelt_out, tr("Yes, it is right")), result
    said, result = "", ""
    if isinstance(chosen.result, Complete):
        line = chosen.result.line
        said = phrases.played(line) if line.entry.verb is Verb.HAND else phrases.heading(line)
        result = ", ".join(phrases.moves(line))
    elif isinstance(chosen.result, Waiting) and partie:
        said = parts_in_words(chosen.result.hand, partie.sheet.table)
    label = str(choice.label) or said or result or " ".join(choice.words)
    return label, "" if result == label else result
