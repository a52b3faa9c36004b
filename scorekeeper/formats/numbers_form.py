"""The phone's form for a hand of plain numbers."""

from scorekeeper.core.errors import UnreadableError
from scorekeeper.engine.controls import HandPages, Posted, by_player, points_in
from scorekeeper.engine.counted import REST, Counted
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import POINTS, Editor, Form, SidesEditor, Viewer, as_counted
from scorekeeper.engine.scoring import Verb


class NumbersForm(Form):
    """A form in which one phone enters the whole table, if the sides' numbers hang together."""

    def pages(self, viewer: Viewer) -> HandPages:
        table = viewer.moment.table
        if table.rules.sum is None and table.rules.unnamed == "refuse":
            return super().pages(viewer)
        return HandPages([self.grid(table)])

    def line(self, posted: Posted, moment: Moment) -> str:
        """Write a whole hand if the sides that are left empty can be worked out, or else a part."""
        table, rows = moment.table, by_player(posted, moment.table)
        clauses, whole = self.clauses(posted, table), table.rules.sum
        empty = [
            table.typed(table.sides[s][0]) for s in table.playing if table.sides[s][0] not in rows
        ]
        if table.rules.unnamed != "refuse" or not empty:
            return f"{Verb.HAND} {clauses}"
        if whole and sum(points_in(filled, POINTS) for filled in rows.values()) == whole:
            return ", ".join([f"{Verb.HAND} {clauses}", *(f"{name}=0" for name in empty)])
        if whole is not None and len(empty) == 1:
            return f"{Verb.HAND} {clauses}, {empty[0]}={REST}"
        return super().line(posted, moment)

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        if not isinstance(entry, Counted):
            return None
        return NumbersEditor(self, as_counted(entry, moment.table), moment)


class NumbersEditor(SidesEditor):
    """A form that corrects counted points, and works out empty sides as a new hand's form does."""

    def __init__(self, form: NumbersForm, filled: Posted, moment: Moment) -> None:
        super().__init__(form, filled, moment.table)
        self._moment = moment

    def line(self, posted: Posted) -> str:
        line = self._form.line(posted, self._moment)
        if not line.startswith(Verb.HAND):
            raise UnreadableError("Give every side's points.")
        return line

    def with_late(self, posted: Posted) -> str | None:
        line = self._form.line(posted, self._moment)
        return line if line.startswith(Verb.HAND) else super().with_late(posted)
