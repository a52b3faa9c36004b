"""Tally's form: a number for each side, and the questions that spare the others theirs."""

from collections.abc import Mapping, Sequence

from scorekeeper.core.messages import Message, tr
from scorekeeper.core.model import Verb
from scorekeeper.games.counted import REST, SITS_OUT, Counted, NamedPoints
from scorekeeper.games.entry import Entry, Moment, UnfinishedHand
from scorekeeper.games.form import Control, Field, Filled, FormQuestion, PointsForm, check_alone
from scorekeeper.games.table import Table
from scorekeeper.games.tally.notation import MOON
from scorekeeper.games.tally.rules import TallyRules

_Points = Mapping[int, int | str | None]
"""What each side has given: a number, `rest` or `moon`, or None if it sat out."""


class TallyForm(PointsForm):
    def fields(self, table: Table) -> Sequence[Field]:
        rules, fields = table.rules_as(TallyRules), [*super().fields(table)]
        for key, label, is_played in (
            (REST, Message("The rest"), rules.sum is not None),
            (MOON, Message("Shot the moon"), rules.moon_points),
        ):
            if is_played:
                others = [field.key for field in fields]
                fields.append(Field(key, label, Control.SWITCH, rules_out=others))
        return fields

    def clause(self, name: str, filled: Filled, table: Table) -> str:
        for key in (REST, MOON):
            check_alone(key, name, filled)
            if key in filled:
                return f"{name}={key}"
        return super().clause(name, filled, table)

    def question(
        self, so_far: Entry | UnfinishedHand, moment: Moment, *, is_first: bool
    ) -> FormQuestion | None:
        table, rules = moment.table, moment.table.rules_as(TallyRules)
        if isinstance(so_far, Counted):
            return _moon_question(so_far.by_side(table), table)
        if not isinstance(so_far, NamedPoints):
            return None
        points, values = so_far.points, list(so_far.points.values())
        if moon := _moon_question(points, table):
            return moon
        text = Message("Is that the whole hand?")
        if rules.sum and sum(n for n in values if isinstance(n, int)) == rules.sum:
            text = Message("That makes {sum}, so the others have 0.", sum=rules.sum) + text
            points = dict.fromkeys(so_far.missing(moment), 0) | points
        elif rules.unnamed == "refuse" or not is_first:
            return None
        return FormQuestion(text, [(tr("yes, the whole hand"), _hand_line(points, table))])


def _moon_question(points: _Points, table: Table) -> FormQuestion | None:
    """Ask about a side that has all the points of a hand, where that shoots the moon."""
    moon = table.rules_as(TallyRules).moon_points
    scorers = [side for side, value in points.items() if value]
    if not moon or [points[side] for side in scorers] != [moon]:
        return None
    name = table.side_names[scorers[0]]
    text = Message("{name} took all {moon}. Did {name} shoot the moon?", name=name, moon=moon)
    line = _hand_line({**points, scorers[0]: MOON}, table)
    return FormQuestion(text, [(tr("yes, shot the moon"), line)])


def _hand_line(points: _Points, table: Table) -> str:
    clauses = (
        f"{table.typed(table.sides[side][0])}={SITS_OUT if value is None else value}"
        for side, value in points.items()
    )
    return f"{Verb.HAND} {', '.join(clauses)}"
