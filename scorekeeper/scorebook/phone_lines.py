"""This module reads what a phone has sent, and finds what to ask its sender before it is stored."""

import datetime
from contextlib import suppress

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.errors import IllegalError, ScorekeeperError
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.words import join, split
from scorekeeper.engine.entry import Question
from scorekeeper.engine.scoring import SCORING_VERBS
from scorekeeper.games.registry import game_of
from scorekeeper.notation.entries import verb_of
from scorekeeper.notation.forms import corrected_line, late_correction, line_of
from scorekeeper.partie import phone_mistakes
from scorekeeper.partie.journal import Action
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.request import Confirmed, FrontEnd, Request
from scorekeeper.partie.seen import SeenToken
from scorekeeper.partie.step import Complete, StepResult, Waiting, step
from scorekeeper.scorebook.values import Offer, PhoneQuestion, Submission


def read_submission(
    partie: Partie, sent: Submission, now: datetime.datetime
) -> Waiting | Complete | PhoneQuestion:
    """Work out what a part, an entry or a correction would store, or what to ask first."""
    line = _line_of(partie, sent)
    if isinstance(line, Question):
        return PhoneQuestion(line.text, [Offer(each.label, each.value) for each in line.choices])
    result = _step(partie, line, sent.edit, sure=sent.sure)
    if isinstance(result, Question):
        return _rules_question(partie, sent, result)
    if not sent.is_from_a_page:
        return result
    if doubt := _doubt(partie, sent, result, now):
        return PhoneQuestion(doubt, [Offer(tr("yes, record it"), line, sure=True)], result)
    if isinstance(result, Waiting) and not sent.sure:
        as_sent = Offer(tr("no, wait for the others"), line, sure=True)
        if question := _form_question(partie, sent, result, as_sent):
            return question
    if "only-ask" in sent.form:  # The page is bringing an earlier question or refusal up to date.
        text = Message("The table has changed since you sent this. Record it now?")
        return PhoneQuestion(text, [Offer(tr("yes, record it"), line, sure=True)], result)
    return result


def late_question(
    partie: Partie, sent: Submission, cause: Message, recorded: Line | None
) -> PhoneQuestion:
    """Ask what to do with a form that was filled in before the partie moved on.

    `recorded` is the hand that it was meant for, if that is on the sheet.
    """
    offers, preview = [], None
    if recorded and (correction := _as_correction(partie, sent, recorded)):
        label = tr("Correct hand {number}", number=recorded.label)
        offers.append(Offer(label, correction, edit=recorded.label))
        preview = _preview(partie, correction, recorded.label)
    if not partie.sheet.is_over:
        hand = partie.standings.hands + 1
        label = tr("It is for hand {number}", number=hand)
        offers.append(Offer(label, "" if sent.sure else sent.line or "", hand=hand))
    return PhoneQuestion(cause, offers, preview, is_stale=True)


def _as_correction(partie: Partie, sent: Submission, recorded: Line) -> str | None:
    """Write the recorded hand with the late form in it, unless that is refused or is no change."""
    with suppress(ScorekeeperError):
        line = sent.line or line_of(sent.form, recorded.before)
        if isinstance(line, str) and (
            correction := late_correction(sent.form, line, recorded.entry, recorded.before)
        ):
            result = _step(partie, correction, recorded.label, sure=True)
            is_same = isinstance(result, Complete) and result.line.entry == recorded.entry
            return None if is_same else correction
    return None


def _line_of(partie: Partie, sent: Submission) -> str | Question[str]:
    if sent.line is not None:
        return sent.line
    if sent.edit is None:
        return line_of(sent.form, partie.sheet.moment(len(partie.sheet.counted)))
    old = partie.sheet.lines[partie.sheet.position(sent.edit)]
    return corrected_line(sent.form, old.entry, old.before)


def _step(partie: Partie, line: str, edit: str | None, *, sure: bool) -> StepResult:
    sheet, words = partie.sheet, split(line)
    table = sheet.table if edit is None else sheet.moment(sheet.position(edit)).table
    if words and verb_of(words[0], table) not in (None, *SCORING_VERBS):
        raise IllegalError("A phone can enter only parts, hands, melds and penalties.")
    confirmed = Confirmed.EVERYTHING if sure else Confirmed.NOTHING
    request = Request(words, may_be_part=True, letters=ENGLISH, confirmed=confirmed)
    if edit is not None:
        request = request._replace(action=Action.EDIT, label=edit)
    return step(sheet, partie.hand, request, FrontEnd.PHONE)


def _preview(partie: Partie, line: str, edit: str | None) -> Waiting | Complete | None:
    """Work out what a line would store, unless it is refused or leaves a question."""
    with suppress(ScorekeeperError):
        result = _step(partie, line, edit, sure=True)
        return None if isinstance(result, Question) else result
    return None


def _rules_question(partie: Partie, sent: Submission, question: Question[Request]) -> PhoneQuestion:
    """Pass on what the prompt would ask, unless the form has a better question."""
    offers = [
        Offer(label, join(request.words), request.confirmed > Confirmed.NOTHING)
        for label, request, _ in question.choices
    ]
    if not sent.is_from_a_page or len(offers) > 1:
        return PhoneQuestion(question.text, offers)
    preview = _preview(partie, offers[0].line, sent.edit)
    as_sent = offers[0]._replace(label=tr("no, record it as it is"))
    own = preview and _form_question(partie, sent, preview, as_sent)
    return own or PhoneQuestion(question.text, offers, preview)


def _form_question(
    partie: Partie, sent: Submission, result: Waiting | Complete, as_sent: Offer
) -> PhoneQuestion | None:
    """Ask the game's own question about a form, such as whether one number is the whole hand."""
    form, is_first = game_of(partie.sheet.table).form, not partie.parts
    if isinstance(result, Waiting):
        question = form.question(result.hand, partie.sheet.moment(), is_first=is_first)
    else:
        question = form.question(result.line.entry, result.line.before, is_first=is_first)
    if not (question and (preview := _preview(partie, question.choices[0].value, sent.edit))):
        return None
    offers = [Offer(label, line, sure=True) for label, line, _ in question.choices]
    return PhoneQuestion(question.text, [*offers, as_sent], preview)


def _doubt(
    partie: Partie, sent: Submission, result: Waiting | Complete, now: datetime.datetime
) -> Message | None:
    """Find a reason to think that the sender has made a mistake."""
    overwriting = _overwriting(partie, sent, result)
    if sent.sure:  # A yes holds only for the parts that were in when it was asked for.
        if sent.edit is not None or SeenToken.parse(sent.seen or "").has_the_parts_of(partie):
            return None
        changed = Message("The other counts have changed since you were asked. Record it?")
        return overwriting or (changed if isinstance(result, Complete) else None)
    if isinstance(result, Waiting) and (warning := result.doubt):
        return warning + (overwriting or Message("Record it anyway?"))
    if isinstance(result, Complete) and not result.hand and sent.edit is None:
        return overwriting or phone_mistakes.repeated_entry(partie, result.line.entry, now)
    return overwriting


def _overwriting(partie: Partie, sent: Submission, result: Waiting | Complete) -> Message | None:
    """Find a reason to ask before a part is replaced. The page says what it has sent, and when."""
    own_keys = sent.form["rows-sent"].split() if "rows-sent" in sent.form else None
    is_late = "may-be-next" in sent.form
    return (
        phone_mistakes.overwriting(partie, result, sent.by, own_keys)
        or phone_mistakes.changed_fact(partie, result)
        or (phone_mistakes.late_replacement(partie, result) if is_late else None)
        or phone_mistakes.partial_replacement(result, sent.form.get("leaves-out", ""))
    )
