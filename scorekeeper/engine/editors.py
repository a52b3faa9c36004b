"""These forms correct the lines that every game has: counted points and penalties."""

from collections.abc import Mapping

from scorekeeper.core.messages import Message, tr
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import (
    MINUS,
    POINTS,
    SITS_OUT_FIELD,
    Control,
    Editor,
    Field,
    Filled,
    FormRow,
    PointsForm,
    SidesEditor,
    chosen,
    player_list,
    points_in,
)
from scorekeeper.engine.penalty import IN_POINTS, Penalty, find_offence
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table


def editor_of(entry: Entry, moment: Moment) -> Editor | None:
    """Give the form that corrects an entry. Only a hand, a meld or a penalty has one."""
    table, form = moment.table, moment.table.format.form
    if not entry.fits(table):
        return None
    if isinstance(entry, Penalty):
        return _PenaltyEditor(entry, table)
    if isinstance(entry, Counted):
        filled = {table.sides[s][0]: _as_filled(n) for s, n in entry.by_side(table).items()}
        return SidesEditor(form if isinstance(form, PointsForm) else PointsForm(), filled, table)
    return form.editor(entry, moment)


def _as_filled(points: int | None) -> Filled:
    if points is None:
        return {SITS_OUT_FIELD.key: "on"}
    return {POINTS: str(abs(points))} | ({MINUS: "on"} if points < 0 else {})


class _PenaltyEditor(Editor):
    def __init__(self, penalty: Penalty, table: Table) -> None:
        self._penalty, self._table = penalty, table
        kinds = [(str(each.meaning), each.key) for each in table.game.offences]
        self._who = player_list("who", Message("Whose"), table)
        self._kind = Field(
            "kind", Message("What"), Control.LIST, [*kinds, (tr("Penalty points"), IN_POINTS)]
        )

    def rows(self) -> list[FormRow]:
        penalty = self._penalty
        kind = [self._kind] if self._table.game.offences else []
        fields = [self._who, *kind, Field(POINTS, Message("Penalty points"), Control.NUMBER)]
        filled = {"who": penalty.offender, "kind": penalty.kind, POINTS: penalty.points}
        texts = {key: str(value) for key, value in filled.items() if value is not None}
        return [FormRow(0, Message("A penalty"), fields, texts)]

    def line(self, filled: Mapping[int, Filled]) -> str:
        own, table = {"kind": IN_POINTS, **filled[0]}, self._table
        offence = find_offence([chosen(self._kind, own)], table)
        who = None if offence and offence.by_dealer else int(chosen(self._who, own))
        penalty = (
            Penalty(who, offence.key)
            if offence
            else Penalty(who, IN_POINTS, points_in(own, POINTS), self._penalty.reason)
        )
        return f"{Verb.PENALTY} {penalty.write(table)}"
