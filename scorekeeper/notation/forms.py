"""Finds the form that corrects a line of the sheet."""

from scorekeeper.core.messages import Message
from scorekeeper.engine.bock import Bock
from scorekeeper.engine.controls import Control, Field, FormPage, FormRow, Posted, points_in
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import Editor
from scorekeeper.engine.penalty import Penalty
from scorekeeper.engine.penalty_form import PenaltyForm
from scorekeeper.engine.scoring import Verb

_HANDS = "hands"


def editor_of(entry: Entry, moment: Moment) -> Editor | None:
    """Give the form that corrects the entry after that moment. A change of seats has none."""
    if not entry.fits(moment.table):
        return None
    if isinstance(entry, Penalty):
        return PenaltyForm(moment.table, entry)
    if isinstance(entry, Bock):
        return _BockEditor(entry)
    return moment.table.format.form.editor(entry, moment)


class _BockEditor(Editor):
    def __init__(self, old: Bock) -> None:
        self._old = old

    def page(self) -> FormPage:
        row = FormRow([Field(_HANDS, Message("Hands"), Control.NUMBER)])
        return FormPage(Verb.BOCK, "", [row], filled={_HANDS: str(self._old.hands)})

    def line(self, posted: Posted) -> str:
        return f"/{Verb.BOCK} {points_in(posted, _HANDS)}"
