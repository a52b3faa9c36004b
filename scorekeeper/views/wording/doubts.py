"""Words a question for any front end: its answers, and what a yes would store."""

from collections.abc import Sequence
from itertools import count

from scorekeeper.core.doubts import YES, Choice
from scorekeeper.core.errors import DoubtError, ScorekeeperError
from scorekeeper.core.messages import Message, ngettext, tr
from scorekeeper.core.pasting import pasteable
from scorekeeper.core.words import join
from scorekeeper.exchange.report import Report
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.line import Line
from scorekeeper.partie.step import Complete
from scorekeeper.scorebook.values import Draw, Outcome, PartsOutcome
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.changes import describe
from scorekeeper.views.wording.corrections import parts_in_words


def answers_to(error: ScorekeeperError, typed: Sequence[str]) -> list[Choice]:
    """List the answers to a refusal, each as a whole line with its keys. A yes comes first.

    A refusal that is no question has none.
    """
    numbers = map(str, count(1))
    choices = [
        each._replace(keys=each.keys or next(numbers))
        for each in _lines(error, typed)
        if each.keys != YES
    ]
    if isinstance(error, DoubtError):
        return [Choice(typed, yes_label(error), YES, accepts=error.keys), *choices]
    return choices


def _lines(error: ScorekeeperError, typed: Sequence[str]) -> list[Choice]:
    """Give each line that a refusal offers once, unless it is the one that was typed."""
    lines = {(*whole.words,): whole for each in error.choices if (whole := each.instead_of(typed))}
    return [choice for words, choice in lines.items() if words != (*typed,)]


def yes_label(error: DoubtError) -> str | Message:
    """Say what accepting the doubts does."""
    if spelt_out := [each.label for each in error.choices if each.keys == YES]:
        return spelt_out[0]
    proposal = error.proposal
    action = proposal.action if isinstance(proposal, Outcome | PartsOutcome) else None
    if action is Action.UNDO:
        return Message("yes, take it back")
    if action not in (Action.ADD, Action.INSERT, Action.EDIT):
        # Beside a likelier line, a yes could pass for agreeing with the doubt.
        if error.choices:
            return Message("go on as typed")
        return Message("yes, start it") if action is Action.NEW else Message("yes, go on")
    if not error.choices:
        return Message("yes, record it")
    if isinstance(proposal, PartsOutcome):
        return Message("record it, and wait for the others")
    return Message("record it as typed")


def advise(error: ScorekeeperError, typed: Sequence[str], before: Sequence[str] = ()) -> None:
    """Make a refusal with doubts say how to go on, where nobody can be asked.

    `before` are the options, such as --db, that a line which it offers needs in front.
    """
    if not isinstance(error, DoubtError):
        return
    lines = [f"`{pasteable(join([*before, *each.words]))}`" for each in _lines(error, typed)]
    said = [would_store(error.proposal)]
    said += [tr("Did you mean {words:or}?", words=lines)] if lines else []
    said += [tr("Nothing was changed. To go on all the same, add --yes.")]
    error.cause = Message(
        "{doubts}", doubts="\n".join([*map(str, error.doubts), *filter(None, said)])
    )


def would_store(proposal: object) -> str:
    """Say what a change would do, unless its doubts say that already."""
    match proposal:
        case Complete(change, line):
            return _line(line, change.action)
        case PartsOutcome(action=Action.UNDO, whose=names):
            return tr("It would take back the part entered for {names:and}.", names=names)
        case PartsOutcome(partie=partie, hand=hand) if hand:
            return tr("It would store: {what}.", what=parts_in_words(hand, partie.sheet.table))
        case Outcome():
            return _change(proposal)
        case Draw(round=number, tables=tables):
            return ngettext(
                "It would seat {count} table in round {number}.",
                "It would seat {count} tables in round {number}.",
                len(tables),
                number=number,
            )
        case Report(parties=parties) if parties:
            return tr("It would import or change {parties}.", parties=phrases.parties(len(parties)))
    return ""


def _change(outcome: Outcome) -> str:
    sheet, change = outcome.partie.sheet, outcome.applied.change
    table = sheet.moment(getattr(change, "position", 0)).table
    places = {"what": describe(outcome.applied, table), "partie": outcome.partie.id}
    if outcome.action is Action.UNDO:
        return tr("It would take back “{what}” in partie {partie}.", **places)
    if outcome.action is Action.REDO:
        return tr("It would restore “{what}” in partie {partie}.", **places)
    if outcome.action is Action.NEW:
        game = phrases.title(table.setup.game_name)
        return tr("It would start {game} for {sides:and}.", game=game, sides=table.side_names)
    said = ""
    if isinstance(change, LineChange) and change.entry:
        said = _line(sheet.lines[change.position], change.action)
    if sheet.win and sheet.win != outcome.before.win:
        said += " " + tr(
            "It would end the partie: {who_wins}.",
            who_wins=phrases.result_of(sheet),
        )
    return said.strip()


def _line(line: Line, action: Action) -> str:
    if not (what := ", ".join(phrases.moves(line))):
        return ""
    if action is Action.EDIT:
        return tr("The correction would store: {what}.", what=what)
    return tr("It would store: {what}.", what=what)
