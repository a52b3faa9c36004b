"""The phone's form for a penalty or a bonus, which is the same in every game."""

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.engine.controls import (
    Control,
    Field,
    FormPage,
    FormRow,
    Option,
    Posted,
    chosen,
    player_options,
    points_in,
)
from scorekeeper.engine.form import POINTS, Editor
from scorekeeper.engine.penalty import IN_POINTS, Bonus, Penalty, find_offence
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table

_WHO, _KIND = "who", "kind"


class PenaltyForm(Editor):
    """The form for a new penalty, or for correcting an `old` one."""

    def __init__(self, table: Table, old: Penalty | None = None) -> None:
        self._table, self._old = table, old
        offences = table.game.offences
        kinds = [Option(each.key, each.meaning) for each in offences]
        kinds += Option(IN_POINTS, Message("A penalty")), Option(Verb.BONUS, Message("A bonus"))
        self._kind = Field(_KIND, Message("What happened?"), Control.LIST, kinds)
        if not offences:
            self._kind = self._kind._replace(control=Control.BUTTONS, usual=IN_POINTS)
        self._who = Field(
            _WHO,
            Message("Whose is it?"),
            Control.BUTTONS,
            player_options(table.players, table),
            hidden_by=[f"{_KIND}={each.key}" for each in offences if each.by_dealer],
        )

    def page(self) -> FormPage:
        in_points = [f"{_KIND}={kind}" for kind in (IN_POINTS, Verb.BONUS)]
        points = Field(POINTS, Message("Points"), Control.NUMBER, shown_by=in_points)
        rows = [FormRow([field], field.label) for field in (self._kind, self._who)]
        rows.append(FormRow([points]))
        old = self._old
        values = {_WHO: old.offender, _KIND: old.kind, POINTS: old.points} if old else {}
        filled = {name: str(value) for name, value in values.items() if value is not None}
        return FormPage("penalty", Message("Penalty or bonus"), rows, filled=filled)

    def line(self, posted: Posted) -> str:
        table, own = self._table, {_KIND: IN_POINTS, **posted}
        offence = find_offence([chosen(self._kind, own)], table)
        who = None if offence and offence.by_dealer else int(chosen(self._who, own))
        if offence:
            return f"{Verb.PENALTY} {Penalty(who, offence.key).write(table)}"
        if (points := points_in(own, POINTS)) <= 0:
            raise UnreadableError("Give the points, as a number above 0.")
        make = Bonus if own[_KIND] == Verb.BONUS else Penalty
        entry = make(who, own[_KIND], points, self._old.reason if self._old else "")
        return f"/{entry.verb} {entry.write(table)}"
