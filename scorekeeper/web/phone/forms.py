"""Gathers the forms that enter and correct scores, and says how their buttons are laid out."""

import math
from collections.abc import Container, Iterable, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from scorekeeper.core.messages import Message, Phrase
from scorekeeper.engine.controls import Control, Field, FormPage, FormRow, Option, Posted
from scorekeeper.engine.form import Viewer
from scorekeeper.engine.penalty_form import PenaltyForm
from scorekeeper.notation.forms import editor_of
from scorekeeper.partie.journal import LineChange
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.scorebook.taps.values import TARGET, Job
from scorekeeper.web.phone.seat import Seat

_ACROSS = {5: 6, 7: 4, 10: 3, 18: 2}
"""How many buttons fit side by side on the narrowest phone, by the letters in a line of theirs."""


class ShownForm(NamedTuple):
    """A page of a form, with the tap that it makes."""

    page: FormPage
    job: Job = Job.HAND
    send: Phrase = Message("Send")
    """What its main button says."""
    hidden: Posted = {}  # noqa: RUF012
    is_a_step: bool = False
    """Whether the player is shown it without asking."""

    @property
    def rows_of_sides(self) -> Sequence[FormRow]:
        """Its first rows, if those are a table with a row for each side."""
        size = len(self.page.columns)
        typed = (Control.NUMBER, Control.LIST)
        return list(
            takewhile(
                lambda row: len(row.fields) == size and any(f.control in typed for f in row.fields),
                self.page.rows,
            )
        )

    @property
    def needs_scripts(self) -> bool:
        return any(field.control is Control.CARDS for field in self.page.fields)

    @property
    def has_a_button(self) -> bool:
        return all(field.control is not Control.TAPS for field in self.page.fields)


def for_the_hand(seat: Seat, *, is_ahead: bool = False) -> list[ShownForm]:
    """Give a player's forms for the hand in progress, or for a later one."""
    if not (seat.may_change and (partie := seat.partie)):
        return []
    sheet = partie.sheet
    moment = sheet.moment(len(sheet.counted))
    table, form = moment.table, moment.table.format.form
    viewer = Viewer(table.seated(seat.me) or 0, moment, is_ahead)
    penalty = [ShownForm(PenaltyForm(table).page(), Job.PENALTY)]
    if sheet.is_over:
        late = [ShownForm(page) for page in form.after_the_win(viewer)] if moment.win else []
        return late + penalty * bool(moment.win and table.game.offences)
    pages = form.pages(viewer)
    filled = {} if is_ahead else _taken_back(partie)
    steps = [ShownForm(page._replace(filled=filled), is_a_step=True) for page in pages.steps]
    return [*steps, *(ShownForm(page._replace(filled=filled)) for page in pages.others), *penalty]


def shown_without_scripts(
    offered: Sequence[ShownForm], asked: str, given: Container[str]
) -> ShownForm | None:
    """Choose the form that was asked for, or else the first step whose part is not in."""
    steps = [form for form in offered if form.is_a_step]
    named = (form for form in offered if form.page.key == asked)
    return next(chain(named, (s for s in steps if s.page.part not in given), steps[-1:]), None)


def _taken_back(partie: Partie) -> Posted:
    """Give what everyone had filled in, if the hand has been taken back."""
    change = partie.undone[-1].change if partie.hand_taken_back else None
    entry = change.entry if isinstance(change, LineChange) else None
    editor = entry and editor_of(entry, partie.sheet.moment())
    return editor.page().filled if editor else {}


def for_the_line(line: Line, origin: str) -> ShownForm | None:
    """Give the form that corrects a line, if it has one."""
    if not (editor := editor_of(line.entry, line.before)):
        return None
    return ShownForm(editor.page(), Job.CORRECT, Message("Correct it"), {TARGET: origin})


def across(buttons: Iterable[Option | Field], more: int = 0) -> int:
    """Give the number of buttons to stand in a row, so that the rows are as even as they can be."""
    texts = [*map(_face, buttons), *[""] * more]
    # A label may take two lines, but should not break within a word.
    letters = max(max([len(text) // 2 + 1, *map(len, text.split())]) for text in texts)
    most = next((count for room, count in _ACROSS.items() if letters <= room), 1)
    return math.ceil(len(texts) / math.ceil(len(texts) / most))


def _face(button: Option | Field) -> str:
    if isinstance(button, Field):
        return str(button.label)
    note = str(button.note)  # It is in smaller letters.
    return button.sign or f"{button.label} {note[: len(note) // 2]}".strip()
