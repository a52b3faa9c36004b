"""Reads what a phone has sent as a line, and asks what to do with one that came too late."""

from contextlib import suppress

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.doubts import Choice
from scorekeeper.core.errors import IllegalError, ScorekeeperError, StaleError
from scorekeeper.core.messages import Message
from scorekeeper.core.words import split
from scorekeeper.engine.scoring import SCORING_VERBS
from scorekeeper.notation.entries import verb_of
from scorekeeper.notation.forms import corrected_line, late_correction, line_of
from scorekeeper.partie.journal import Action
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.request import Request
from scorekeeper.partie.step import Complete, StepResult, step
from scorekeeper.scorebook.values import Submission


def read_submission(partie: Partie, sent: Submission) -> StepResult:
    """Take the step for a part, an entry or a correction."""
    return _step(partie, _line_of(partie, sent), sent.edit)


def too_late(partie: Partie, sent: Submission, cause: Message, recorded: Line | None) -> StaleError:
    """Ask what to do with a form that was filled in before the partie moved on.

    `recorded` is the hand that it was meant for, if that is on the sheet. The choice that has no
    words sends the same for the hand in progress.
    """
    error, choices = StaleError(cause), []
    if recorded and (correction := _as_correction(partie, sent, recorded)):
        line, error.proposal = correction
        label = Message("Correct hand {number}", number=recorded.label)
        choices.append(Choice([Action.EDIT, recorded.label, *split(line)], label))
    if not partie.sheet.is_over:
        label = Message("It is for hand {number}", number=partie.standings.hands + 1)
        choices.append(Choice((), label))
    return error.offering(choices)


def _as_correction(partie: Partie, sent: Submission, recorded: Line) -> tuple[str, Complete] | None:
    """Write the recorded hand with the late form in it, unless that is refused or is no change."""
    with suppress(ScorekeeperError):
        line = sent.line or line_of(sent.form, recorded.before)
        if correction := late_correction(sent.form, line, recorded.entry, recorded.before):
            result = _step(partie, correction, recorded.label)
            if isinstance(result, Complete) and result.line.entry != recorded.entry:
                return correction, result
    return None


def _line_of(partie: Partie, sent: Submission) -> str:
    if sent.line is not None:
        return sent.line
    if sent.edit is None:
        return line_of(sent.form, partie.sheet.moment(len(partie.sheet.counted)))
    old = partie.sheet.lines[partie.sheet.position(sent.edit)]
    return corrected_line(sent.form, old.entry, old.before)


def _step(partie: Partie, line: str, edit: str | None) -> StepResult:
    sheet, words = partie.sheet, split(line)
    table = sheet.table if edit is None else sheet.moment(sheet.position(edit)).table
    if words and verb_of(words[0], table) not in (None, *SCORING_VERBS):
        raise IllegalError("A phone can enter only parts, hands, melds and penalties.")
    request = Request(words, may_be_part=True, letters=ENGLISH)
    if edit is not None:
        request = request._replace(action=Action.EDIT, label=edit)
    return step(sheet, partie.hand, request)
