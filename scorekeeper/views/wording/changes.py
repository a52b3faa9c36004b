"""Describes a change to a partie in one line, for `undo` and the log."""

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import ngettext, tr
from scorekeeper.engine.scoring import Stop
from scorekeeper.engine.table import Setup, Table
from scorekeeper.notation.localised import show_entry
from scorekeeper.partie.journal import (
    Action,
    AppliedEdit,
    Edit,
    LineChange,
    Logged,
    Replace,
    SetupChange,
)
from scorekeeper.partie.setups import write_setup
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.views.wording import phrases


def describe(applied: AppliedEdit, table: Table, *, as_typed: bool = False) -> str:
    """Describe an edit, with what it replaced. A set-up is in words, or else `as_typed`."""
    change = applied.change
    text, was = (
        describe_edit(each, table, as_typed=as_typed) for each in (change, applied.inverse)
    )
    match change:
        case LineChange(Action.ADD):
            return tr("line {label}: {entry}", label=change.label, entry=text)
        case LineChange(Action.EDIT):
            return tr("edit {label}: {entry} (was {was})", label=change.label, entry=text, was=was)
        case LineChange():
            return f"{local_word(change.action)} {change.label}: {text or was}"
        case SetupChange() if as_typed:
            return f"{change.action} {text}"
        case SetupChange(Action.NEW):
            return tr("began {partie}", partie=text)
        case SetupChange():
            return tr("changed to {partie}", partie=text)
    return text


def describe_logged(logged: Logged, cards: CardLanguage | None, *, as_typed: bool = False) -> str:
    """Describe one change of the log, which may be an undo or a redo."""
    text = describe(logged.applied, Table(logged.setup, cards, logged.seating), as_typed=as_typed)
    is_reversal = logged.action in (Action.UNDO, Action.REDO)
    return f"{local_word(logged.action)} {text}" if is_reversal else text


def describe_edit(edit: Edit, table: Table, *, as_typed: bool = False) -> str:
    """Say what an edit puts in place."""
    match edit:
        case LineChange(entry=entry):
            return show_entry(entry, table) if entry else ""
        case SetupChange(_, setup):
            return write_setup(setup) if as_typed else _in_words(setup)
        case Replace(contents):
            return ngettext(
                "import --replace, with {count} line",
                "import --replace, with {count} lines",
                len(contents.entries),
            )
    return local_word("end") + " --abandon" * (edit.stop is Stop.ABANDONED)


def _in_words(setup: Setup) -> str:
    table = Table(setup)
    said = tr(
        "{game} for {sides:and} on {day}, with the first deal to {dealer}",
        game=phrases.title(setup.game_name),
        sides=table.side_names,
        day=setup.date,
        dealer=table.names[setup.dealer],
    )
    return "; ".join([said, *phrases.house_rules(setup), *filter(None, [setup.note])])


def way_back(outcome: Outcome | PartsOutcome) -> str | None:
    """Give the command that takes a change back from another partie, if one does."""
    if isinstance(outcome, PartsOutcome) and (
        outcome.action is not Action.ADD or not outcome.whose
    ):
        return None
    command = local_word(Action.REDO if outcome.action is Action.UNDO else Action.UNDO)
    return f"{command} --partie {outcome.partie.id}"
