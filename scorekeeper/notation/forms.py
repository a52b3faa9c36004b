"""Finds the form that corrects a line of the sheet."""

from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import Editor
from scorekeeper.engine.penalty import Penalty
from scorekeeper.engine.penalty_form import PenaltyForm


def editor_of(entry: Entry, moment: Moment) -> Editor | None:
    """Give the form that corrects the entry after that moment. A change of seats has none."""
    if not entry.fits(moment.table):
        return None
    if isinstance(entry, Penalty):
        return PenaltyForm(moment.table, entry)
    return moment.table.format.form.editor(entry, moment)
