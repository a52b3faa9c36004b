"""Tally's form: a number for each side."""

from collections.abc import Sequence

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.games.counted import REST, SITS_OUT
from scorekeeper.games.form import (
    SITS_OUT_FIELD,
    Control,
    Field,
    Filled,
    Form,
    check_alone,
    points_in,
)
from scorekeeper.games.table import Table
from scorekeeper.games.tally.notation import MOON
from scorekeeper.games.tally.rules import TallyRules


class TallyForm(Form):
    def fields(self, table: Table) -> Sequence[Field]:
        rules = table.rules_as(TallyRules)
        fields = [
            Field("minus", Message("Minus"), Control.SWITCH, sign="−"),
            Field("points", Message("Points"), Control.NUMBER),
            SITS_OUT_FIELD,
        ]
        if rules.sum is not None:
            fields.append(Field(REST, Message("The rest"), Control.SWITCH))
        if rules.moon_points:
            fields.append(Field(MOON, Message("Shot the moon"), Control.SWITCH))
        return fields

    def clause(self, name: str, filled: Filled, table: Table) -> str:
        for key, word in {SITS_OUT_FIELD.key: SITS_OUT, REST: REST, MOON: MOON}.items():
            check_alone(key, name, filled)
            if key in filled:
                return f"{name}={word}"
        if "points" not in filled:
            raise UnreadableError("Give {name}'s points.", name=name)
        points = points_in(filled, "points")
        return f"{name}={-abs(points) if 'minus' in filled else points}"

    def may_leave_out(self, table: Table) -> bool:
        return table.rules_as(TallyRules).unnamed != "refuse"
