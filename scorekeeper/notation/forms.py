"""Turns a phone's form into the line that it stands for.

A `button` is posted by its key, and is `for` a player, by their number.
"""

from scorekeeper.core.doubts import Choice
from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.words import split
from scorekeeper.engine.editors import editor_of
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import Button, FormRow, Posted, by_row, points_in
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table

_OWN_PENALTY = "penalty"


def line_of(posted: Posted, moment: Moment) -> str:
    """Write the line of a form for the hand in progress, or refuse it with a question."""
    if posted.get("button"):
        return _pressed(posted, moment.table)
    return moment.table.format.form.line(posted, moment)


def corrected_line(posted: Posted, old: Entry, moment: Moment) -> str:
    """Write the line that the form for correcting `old` stands for."""
    if not (editor := editor_of(old, moment)):
        raise IllegalError("A phone can correct only hands, melds and penalties.")
    return editor.line(by_row(posted, editor.rows()))


def late_correction(posted: Posted, line: str, hand: Entry, moment: Moment) -> str | None:
    """Write a recorded hand with a count or a meld that came too late for it, if it can take it.

    `line` is what the form stands for.
    """
    table, form = moment.table, moment.table.format.form
    if posted.get("button"):
        return form.with_late_meld(hand, line, table)
    if form.shows_score(posted):  # The form has the whole hand, or adds to it.
        return form.line(posted, moment)
    editor = editor_of(hand, moment)
    if not editor or [_keys(row) for row in editor.rows()] != [*map(_keys, form.rows(table))]:
        return None
    late = by_row(posted, rows := editor.rows())
    return editor.line({row.number: late[row.number] or row.filled for row in rows})


def _keys(row: FormRow) -> list[str]:
    return [field.key for field in row.fields]


def _pressed(posted: Posted, table: Table) -> str:
    button = _button(posted, table)
    lines = {player: button.line.format(name=table.typed(player)) for player in table.players}
    who = {str(player): player for player in table.players}.get(posted.get("for", ""))
    if len(set(lines.values())) == 1:  # It is the dealer's, whoever that is.
        return button.line
    if who is None:
        if not button.is_penalty:
            raise UnreadableError("Say whom it is for.")
        text = Message("Whose penalty is it?")
        if button.forfeits:
            text += Message("It forfeits the partie: their opponents win.")
        raise AmbiguousError(text).offering(
            [Choice(split(line), table.names[player]) for player, line in lines.items()]
        )
    return lines[who]


def _button(posted: Posted, table: Table) -> Button:
    key = posted["button"]
    if key == _OWN_PENALTY:
        if (points := points_in(posted, key)) <= 0:
            raise UnreadableError("Give the penalty's points, as a number above 0.")
        return Button(key, "", f"{Verb.PENALTY} {{name}} {points}", is_penalty=True)
    for button in table.format.form.buttons(table):
        if button.key == key:
            return button
    raise UnreadableError("{word:q} is no button of this game.", word=key)
