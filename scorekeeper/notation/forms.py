"""This module turns a phone's form into the line that it stands for.

A field of a row is posted as `KEY-NUMBER`. A `button` is posted by its key, and is `for` a player,
by their number.
"""

from collections.abc import Iterable, Mapping

from scorekeeper.core.doubts import Choice
from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.words import split
from scorekeeper.engine.editors import editor_of
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.facts.entry import Facts
from scorekeeper.engine.facts.form import FactsForm
from scorekeeper.engine.facts.scoring import scoring_of
from scorekeeper.engine.form import Button, Editor, Filled, FormRow, points_in
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import game_of
from scorekeeper.notation.entries import PART

Posted = Mapping[str, str]
"""The fields of a form by their names, as a browser posts them."""

_OWN_PENALTY = "penalty"


def line_of(posted: Posted, moment: Moment) -> str:
    """Write the line of a form for the hand in progress, or refuse it with a question."""
    table = moment.table
    if posted.get("button"):
        return _pressed(posted, table)
    form = game_of(table).form
    counted = _by_row(posted, form.rows(table))
    if line := _fact_line(posted, moment, has_counted=any(counted.values())):
        return line
    for player, filled in counted.items():
        if filled:
            form.check_complete(table.names[player], filled)
    return part_line(posted, table)


def facts_form(moment: Moment, old: Facts | None = None) -> FactsForm | None:
    """Give the form for the facts of a hand, if the game has any."""
    scoring = scoring_of(moment.table)
    return FactsForm(scoring, moment, old) if scoring else None


def _fact_line(posted: Posted, moment: Moment, *, has_counted: bool) -> str | None:
    """Write the facts that are filled in, if any are."""
    if not (form := facts_form(moment)):
        return None
    rows = form.rows()
    filled = _by_row(posted, rows)
    # A name is chosen from the start, and says nothing by itself.
    chosen = {rows[0].fields[0].key} if len(rows) == 1 else set()
    if not any(own.keys() - chosen for own in filled.values()):
        return None
    if has_counted:
        raise AmbiguousError("Both facts and counted points are filled in. Clear one or the other.")
    return form.line(filled)


def part_line(posted: Posted, table: Table) -> str:
    """Write the sides that are filled in as a part, even if some are only half filled in."""
    form = game_of(table).form
    rows = _by_row(posted, form.rows(table)).items()
    clauses = [form.clause(table.typed(player), own, table) for player, own in rows if own]
    if not clauses:
        raise UnreadableError("Nothing is filled in.")
    return f"/{PART} {', '.join(clauses)}"


def editor_for(entry: Entry, moment: Moment) -> Editor | None:
    """Give the form that corrects the entry after that moment, if a phone may correct it."""
    if isinstance(entry, Facts) and entry.fits(moment.table):
        return facts_form(moment, entry)
    return editor_of(entry, game_of(moment.table).form, moment.table)


def corrected_line(posted: Posted, old: Entry, moment: Moment) -> str:
    """Write the line that the form for correcting `old` stands for."""
    if not (editor := editor_for(old, moment)):
        raise IllegalError("A phone can correct only hands, melds and penalties.")
    return editor.line(_by_row(posted, editor.rows()))


def late_correction(posted: Posted, line: str, hand: Entry, moment: Moment) -> str | None:
    """Write a recorded hand with a count or a meld that came too late for it, if it can take it.

    `line` is what the form stands for.
    """
    table, form = moment.table, game_of(moment.table).form
    if posted.get("button"):
        return form.with_late_meld(hand, line, table)
    if facts := _fact_line(posted, moment, has_counted=False):
        return facts
    editor = editor_for(hand, moment)
    if not editor or [_keys(row) for row in editor.rows()] != [*map(_keys, form.rows(table))]:
        return None
    late = _by_row(posted, rows := editor.rows())
    return editor.line({row.number: late[row.number] or row.filled for row in rows})


def _keys(row: FormRow) -> list[str]:
    return [field.key for field in row.fields]


def _by_row(posted: Posted, rows: Iterable[FormRow]) -> dict[int, Filled]:
    return {
        row.number: {
            key: text
            for key in _keys(row)
            if (text := posted.get(f"{key}-{row.number}", "").strip())
        }
        for row in rows
    }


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
    for button in game_of(table).form.buttons(table):
        if button.key == key:
            return button
    raise UnreadableError("{word:q} is no button of this game.", word=key)
