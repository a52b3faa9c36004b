"""Lays out a question, at the prompt or in the shell."""

from collections.abc import Sequence

from scorekeeper.core.doubts import YES, Choice, Doubt
from scorekeeper.core.errors import DoubtError, ScorekeeperError
from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import tr
from scorekeeper.core.pasting import pasteable
from scorekeeper.exchange.report import Report
from scorekeeper.notation.spoken import as_typed
from scorekeeper.views.terminal.imports import report_lines
from scorekeeper.views.terminal.layout import Lines, prose, terms
from scorekeeper.views.wording.doubts import would_store


def question_lines(error: ScorekeeperError, answers: Sequence[Choice], width: int) -> Lines:
    """Lay out all the doubts and what a yes would store, or else the question, and the answers."""
    if not isinstance(error, DoubtError):
        lines = prose(str(error.cause), width)
    elif isinstance(error.proposal, Report):
        lines = report_lines(error.proposal, width) + doubt_lines(error.doubts, width)
    else:
        lines = doubt_lines(error.doubts, width)
        lines += prose(said, width) if (said := would_store(error.proposal)) else []
    if is_yes_or_no(answers):
        return lines + prose(tr("Go on all the same?"), width)
    rows = [(_key(each), _meaning(each, isinstance(error, DoubtError))) for each in answers]
    return lines + terms([*rows, (tr("Enter"), tr("change nothing"))], width)


def dry_run_lines(report: Report, width: int) -> Lines:
    """Lay out what an import would do, and what it would ask first."""
    said = tr("This was a dry run: nothing was stored.")
    return (
        report_lines(report, width) + doubt_lines(report.doubts, width) + prose(said, width, "bold")
    )


def doubt_lines(doubts: Sequence[Doubt], width: int) -> Lines:
    return [line for doubt in doubts for line in prose(str(doubt), width, "yellow")]


def is_yes_or_no(answers: Sequence[Choice]) -> bool:
    return [each.keys for each in answers] == [YES]


def answer_label(answers: Sequence[Choice]) -> str:
    """Give the text before the cursor, such as `y/1/2> `."""
    return tr("y/N> ") if is_yes_or_no(answers) else "/".join(map(_key, answers)) + "> "


def by_key(answers: Sequence[Choice]) -> dict[str, Choice]:
    """Give the answers by all that chooses one: a key, the reader's yes, or a label like 10."""
    found = {str(each.label): each for each in answers if str(each.label).isdecimal()}
    return found | {key: each for each in answers for key in (*each.keys, _key(each))}


def _key(choice: Choice) -> str:
    return local_word(YES) if choice.keys == YES else choice.keys[0]


def _meaning(choice: Choice, shows_lines: bool) -> str:
    if choice.keys == YES or choice.replaces or not shows_lines:
        return str(choice.label)
    line = pasteable(as_typed(choice.words))
    return tr("{meaning}: {value}", meaning=choice.label, value=line) if choice.label else line
