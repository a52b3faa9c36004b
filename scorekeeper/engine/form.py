"""A form lays out a hand for a phone, and writes what was filled in as a line."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.engine.controls import (
    MINUS,
    ON,
    Control,
    Field,
    Filled,
    FormPage,
    FormRow,
    HandPages,
    Posted,
    by_player,
    for_player,
    points_in,
)
from scorekeeper.engine.counted import SITS_OUT, Counted
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.scoring import PART, Verb
from scorekeeper.engine.table import Table

POINTS, AWAY = "points", "away"
EVERYONE = Message("For everyone")


class Viewer(NamedTuple):
    """Whom a form is laid out for, and when."""

    player: int
    moment: Moment
    is_ahead: bool = False
    """Whether it is for some hand after that moment's, whose dealer and cards are not known."""


class Editor(ABC):
    """The form that corrects one line of the sheet."""

    @abstractmethod
    def page(self) -> FormPage:
        """Give its page, filled in with the line as it is."""

    @abstractmethod
    def line(self, posted: Posted) -> str:
        """Write the line that takes the old one's place."""

    def with_late(self, posted: Posted) -> str | None:
        """Write the line with what was sent for its hand too late, if it can take that."""
        return None


class Form:
    """The form of a game in which each side gives its own part. By default that is its points."""

    def pages(self, viewer: Viewer) -> HandPages:
        """Give the pages for a hand."""
        table = viewer.moment.table
        own = table.sides[table.side_of[viewer.player]][0]
        sat_out = Field(f"{AWAY}-{own}", Message("I sat out"), Control.SWITCH)
        rows = [FormRow(self.side_fields(own, table)), *[FormRow([sat_out])] * may_sit_out(table)]
        count = FormPage("count", Message("My count"), rows, part=str(own))
        return HandPages([count], [self.grid(table)])

    def after_the_win(self, viewer: Viewer) -> Sequence[FormPage]:
        """Give the pages for what the rules may still take once the partie is won."""
        return ()

    def side_fields(self, player: int, table: Table) -> list[Field]:
        """Give the fields of the side that this player is the first of."""
        away = [f"{AWAY}-{player}"]
        return [
            Field(f"{POINTS}-{player}", Message("Points"), Control.NUMBER, [MINUS], hidden_by=away)
        ]

    def grid(self, table: Table) -> FormPage:
        """Give the page that has a row for every side."""
        names = {table.sides[side][0]: table.side_names[side] for side in table.playing}
        rows = [FormRow(self.side_fields(player, table), name) for player, name in names.items()]
        columns = [field.label for field in rows[0].fields]
        if may_sit_out(table):
            switches = [Field(f"{AWAY}-{p}", name, Control.SWITCH) for p, name in names.items()]
            rows.append(FormRow(switches, Message("Who sat out?"), is_rare=True))
        return FormPage("everyone", EVERYONE, rows, columns)

    def line(self, posted: Posted, moment: Moment) -> str:
        """Write the line that any of its pages stands for."""
        return f"/{PART} {self.clauses(posted, moment.table)}"

    def begun(self, posted: Posted, moment: Moment) -> str:
        """Write a page that is half filled in as far as it goes, to say what it is worth."""
        return self.line(posted, moment)

    def clauses(self, posted: Posted, table: Table) -> str:
        """Write a clause for each side that is filled in."""
        if not (rows := by_player(posted, table)):
            raise UnreadableError("Nothing is filled in.")
        return ", ".join(
            f"{table.typed(p)}={SITS_OUT}" if AWAY in filled else self.clause(p, filled, table)
            for p, filled in rows.items()
        )

    def clause(self, player: int, filled: Filled, table: Table) -> str:
        """Write the part of a side that did not sit out, in the English notation."""
        if POINTS not in filled:
            raise UnreadableError("Give {name}'s points.", name=table.names[player])
        return f"{table.typed(player)}={points_in(filled, POINTS)}"

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        """Give the form that corrects a hand or a meld."""
        if not isinstance(entry, Counted):
            return None
        return SidesEditor(Form(), as_counted(entry, moment.table), moment.table)


class SidesEditor(Editor):
    """A form that corrects a hand in the fields in which each side gives its part."""

    def __init__(self, form: Form, filled: Posted, table: Table) -> None:
        self._form, self._filled, self._table = form, filled, table

    def page(self) -> FormPage:
        return self._form.grid(self._table)._replace(filled=self._filled)

    def line(self, posted: Posted) -> str:
        return f"{Verb.HAND} {self._form.clauses(posted, self._table)}"

    def with_late(self, posted: Posted) -> str | None:
        rows = {**by_player(self._filled, self._table), **by_player(posted, self._table)}
        merged = (for_player(filled, player).items() for player, filled in rows.items())
        return self.line({**posted, **{name: text for row in merged for name, text in row}})


def as_counted(hand: Counted, table: Table) -> dict[str, str]:
    """Fill the fields for points in with a hand."""
    points = {table.sides[side][0]: n for side, n in hand.by_side(table).items()}
    return {
        f"{AWAY if n is None else POINTS}-{player}": ON if n is None else str(n)
        for player, n in points.items()
    }


def may_sit_out(table: Table) -> bool:
    """Tell whether enough sides would be left if one sat a hand out."""
    fewest = table.format.fewest_in_a_hand
    return fewest is not None and len(table.playing) > fewest
