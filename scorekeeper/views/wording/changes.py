"""This module describes a change to a partie in one line, for `undo` and the log."""

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.messages import ngettext, tr
from scorekeeper.engine.scoring import Stop
from scorekeeper.engine.table import Table
from scorekeeper.notation.localised import show_entry
from scorekeeper.notation.setups import write_setup
from scorekeeper.partie.journal import (
    Action,
    AppliedEdit,
    Edit,
    LineChange,
    Logged,
    Replace,
    SetupChange,
)


def describe(applied: AppliedEdit, table: Table) -> str:
    """Describe an edit, with what it replaced."""
    change, text, was = (
        applied.change,
        describe_edit(applied.change, table),
        describe_edit(applied.inverse, table),
    )
    match change:
        case LineChange(Action.ADD):
            return tr("line {label}: {entry}", label=change.label, entry=text)
        case LineChange(Action.EDIT):
            return tr("edit {label}: {entry} (was {was})", label=change.label, entry=text, was=was)
        case LineChange():
            return f"{change.action} {change.label}: {text or was}"
        case SetupChange():
            return f"{change.action} {text}"
    return text


def describe_logged(logged: Logged, cards: CardLanguage | None) -> str:
    """Describe one change of the log, which may be an undo or a redo."""
    text = describe(logged.applied, Table(logged.setup, cards, logged.seating))
    return f"{logged.action} {text}" if logged.action in (Action.UNDO, Action.REDO) else text


def describe_edit(edit: Edit, table: Table) -> str:
    """Write what an edit puts in place, as the command that would be typed for it."""
    match edit:
        case LineChange(entry=entry):
            return show_entry(entry, table) if entry else ""
        case SetupChange(_, setup):
            return write_setup(setup)
        case Replace(contents):
            return ngettext(
                "import --replace, with {count} line",
                "import --replace, with {count} lines",
                len(contents.entries),
            )
    return "end --abandon" if edit.stop is Stop.ABANDONED else "end"
