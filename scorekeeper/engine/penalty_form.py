"""The phone's form for a penalty, which is the same in every game."""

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
from scorekeeper.engine.penalty import IN_POINTS, Penalty, find_offence
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table

_WHO, _KIND = "who", "kind"


class PenaltyForm(Editor):
    """The form for a new penalty, or for correcting an `old` one."""

    def __init__(self, table: Table, old: Penalty | None = None) -> None:
        self._table, self._old = table, old
        offences = table.game.offences
        kinds = [Option(each.key, each.meaning) for each in offences]
        kinds.append(Option(IN_POINTS, Message("Penalty points")))
        self._kind = Field(_KIND, Message("What happened?"), Control.LIST, kinds)
        self._who = Field(
            _WHO,
            Message("Whose penalty is it?"),
            Control.BUTTONS,
            player_options(table.players, table),
            hidden_by=[f"{_KIND}={each.key}" for each in offences if each.by_dealer],
        )

    def page(self) -> FormPage:
        has_kinds = bool(self._table.game.offences)
        points = Field(POINTS, Message("Penalty points"), Control.NUMBER)
        points = points._replace(shown_by=[f"{_KIND}={IN_POINTS}"] * has_kinds)
        rows = [FormRow([self._kind], self._kind.label)] * has_kinds
        rows += [FormRow([self._who], self._who.label), FormRow([points])]
        old = self._old
        values = {_WHO: old.offender, _KIND: old.kind, POINTS: old.points} if old else {}
        filled = {name: str(value) for name, value in values.items() if value is not None}
        return FormPage("penalty", Message("A penalty"), rows, filled=filled)

    def line(self, posted: Posted) -> str:
        table, own = self._table, {_KIND: IN_POINTS, **posted}
        offence = find_offence([chosen(self._kind, own)], table)
        who = None if offence and offence.by_dealer else int(chosen(self._who, own))
        if offence:
            return f"{Verb.PENALTY} {Penalty(who, offence.key).write(table)}"
        if (points := points_in(own, POINTS)) <= 0:
            raise UnreadableError("Give the penalty's points, as a number above 0.")
        penalty = Penalty(who, IN_POINTS, points, self._old.reason if self._old else "")
        return f"{Verb.PENALTY} {penalty.write(table)}"
