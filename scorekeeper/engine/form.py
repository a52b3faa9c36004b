"""A game describes its phone form with these. A form only writes lines, and scores nothing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError, UnreadableError
from scorekeeper.core.messages import Message, Phrase
from scorekeeper.core.points import parse_points
from scorekeeper.engine.counted import SITS_OUT
from scorekeeper.engine.entry import Entry, Moment, UnfinishedHand
from scorekeeper.engine.scoring import PART, Item, Verb
from scorekeeper.engine.table import Table

Posted = Mapping[str, str]
"""The fields of a form as a browser posts them. A field of a row is called `KEY-NUMBER`."""
Filled = Mapping[str, str]
"""What the fields of one row hold, by their keys. Empty ones are left out."""


class Control(StrEnum):
    """The kinds of input that a page can show for a field."""

    NUMBER = "number"
    SWITCH = "switch"
    CARDS = "cards"
    LIST = "list"
    BUTTONS = "buttons"
    """A row of buttons, of which one can be pressed."""


class Field(NamedTuple):
    """One input of a form, such as a side's points."""

    key: str
    label: Phrase
    control: Control
    options: Sequence[tuple[str, str]] = ()
    """The keys of a card picker or the items to choose from, each as its label and its value."""
    sign: str = ""
    """What a switch shows instead of its label."""
    rules_out: Sequence[str] = ()
    """The keys of the fields in its row that cannot be filled in beside it."""
    usual: str | None = None
    """The value of the button that is pressed while nothing has been filled in."""
    is_folded: bool = False
    """Whether it is out of sight until the player asks for more."""
    is_in_one_row: bool = False
    """Whether switching it on in one row switches it off in the others."""
    keyboard: str = "numeric"
    """The keyboard for a number, as HTML's `inputmode` names it."""


class FormRow(NamedTuple):
    """Fields that belong together, such as those of one side."""

    number: int
    """The number that tells the rows of a form apart. A side's is that of its first player."""
    title: str | Message
    fields: Sequence[Field]
    filled: Filled = MappingProxyType({})


class ShownRows(NamedTuple):
    """The rows of the hand in progress, as one player's phone shows them."""

    own: Sequence[FormRow] = ()
    others: Sequence[FormRow] = ()
    """The rows that are the other players' to fill in."""
    counted: Sequence[FormRow] = ()
    """The rows for counted points, where those are only another way to enter the hand."""
    first_step: str = ""
    """The key of the field that is filled in before the play, if there is one."""


class Button(NamedTuple):
    """A meld or a penalty that takes one tap."""

    key: str
    label: str | Message
    line: str
    """The line that it enters, in which `{name}` stands for the player."""
    cards: str | Message = ""
    """The cards that make the meld."""
    worth: str | Message = ""
    is_penalty: bool = False
    forfeits: bool = False
    after_the_win: bool = False
    """Whether the rules may still take it once the partie is won."""


class Editor(ABC):
    """The form that corrects one line of the sheet."""

    shows_score = False
    """Whether the page says what it would score while it is being filled in."""

    @abstractmethod
    def rows(self) -> list[FormRow]:
        """Give the form's rows, filled in with the line as it is."""

    @abstractmethod
    def line(self, filled: Mapping[int, Filled]) -> str:
        """Write the line that replaces it, from what each row holds, by the row's number."""


class Form:
    """A game's form for the hand in progress. By default it has only the rules' penalties."""

    hint: Message | None = None
    """A sentence that tells a newcomer what to fill in."""

    def fields(self, table: Table) -> Sequence[Field]:
        """Give the fields that each side has."""
        return ()

    def rows(self, table: Table) -> list[FormRow]:
        """Give an empty row for each side that is playing, if the game has fields."""
        fields = self.fields(table)
        sides = table.playing if fields else ()
        return [FormRow(table.sides[side][0], table.side_names[side], fields) for side in sides]

    def shown_to(self, player: int, moment: Moment, parts: UnfinishedHand | None) -> ShownRows:
        """Give the rows for a player's phone, when these `parts` are in."""
        table, rows = moment.table, self.rows(moment.table)
        own = table.sides[table.side_of[player]][0]
        return ShownRows([r for r in rows if r.number == own], [r for r in rows if r.number != own])

    def turn(self, moment: Moment, parts: UnfinishedHand | None) -> object:
        """Give whatever its rows depend on, besides the seats and the house rules."""
        return None

    def line(self, posted: Posted, moment: Moment) -> str:
        """Write the line that the rows stand for."""
        table = moment.table
        for player, filled in by_row(posted, self.rows(table)).items():
            if filled:
                self.check_complete(table.names[player], filled)
        return self.part_line(posted, table)

    def part_line(self, posted: Posted, table: Table) -> str:
        """Write the sides that are filled in as a part, even if some are only half filled in."""
        rows = by_row(posted, self.rows(table)).items()
        clauses = [self.clause(table.typed(player), own, table) for player, own in rows if own]
        if not clauses:
            raise UnreadableError("Nothing is filled in.")
        return f"/{PART} {', '.join(clauses)}"

    def shows_score(self, posted: Posted) -> bool:
        """Tell whether the page says what these fields would score, and not only their cards."""
        return False

    def clause(self, name: str, filled: Filled, table: Table) -> str:
        """Write a side's part in the English notation. `name` is as it would be typed."""
        raise NotImplementedError

    def check_complete(self, name: str, filled: Filled) -> None:
        """Refuse a side's fields if they are only half a part."""

    def laid_points(self, items: Sequence[Item]) -> int:
        """Add up what a side's cards score for that side."""
        return sum(item.points for item in items)

    def buttons(self, table: Table) -> list[Button]:
        """Give the melds and penalties that take one tap."""
        return [
            Button(
                each.key,
                each.meaning,
                f"penalty {each.key}" if each.by_dealer else f"penalty {{name}} {each.key}",
                is_penalty=True,
                forfeits=each.forfeits,
                after_the_win=each.forfeits,
            )
            for each in table.game.offences
        ]

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        """Give the form that corrects an entry in the game's own notation."""
        return None

    def with_late_meld(self, hand: Entry, line: str, table: Table) -> str | None:
        """Write a recorded hand with a button's line added to it, if it can take one."""
        return None


SITS_OUT_FIELD = Field("away", Message("Sat out"), Control.SWITCH)
MINUS, POINTS = "minus", "points"


class PointsForm(Form):
    """A form for counted points: one number for each side."""

    def fields(self, table: Table) -> Sequence[Field]:
        return [
            Field(MINUS, Message("Minus"), Control.SWITCH, sign="−"),
            Field(POINTS, Message("Points"), Control.NUMBER),
            SITS_OUT_FIELD._replace(rules_out=(MINUS, POINTS)),
        ]

    def clause(self, name: str, filled: Filled, table: Table) -> str:
        check_alone(SITS_OUT_FIELD.key, name, filled)
        if SITS_OUT_FIELD.key in filled:
            return f"{name}={SITS_OUT}"
        if POINTS not in filled:
            raise UnreadableError("Give {name}'s points.", name=name)
        points = points_in(filled, POINTS)
        return f"{name}={-abs(points) if MINUS in filled else points}"


class SidesEditor(Editor):
    """A form that corrects a hand with the same fields in which each side gives its part."""

    def __init__(self, form: Form, filled: Mapping[int, Filled], table: Table) -> None:
        """Take what each side's row holds now as `filled`, by the side's first player."""
        self._form, self._filled, self._table = form, filled, table

    def rows(self) -> list[FormRow]:
        rows = self._form.rows(self._table)
        return [row._replace(filled=self._filled[row.number]) for row in rows]

    def line(self, filled: Mapping[int, Filled]) -> str:
        form, table, clauses = self._form, self._table, []
        for player, own in filled.items():
            if own != self._filled[player]:
                form.check_complete(table.names[player], own)
            clauses.append(form.clause(table.typed(player), own, table))
        return f"{Verb.HAND} {', '.join(clauses)}"


def by_row(posted: Posted, rows: Iterable[FormRow]) -> dict[int, Filled]:
    """Give what each row holds, by its number."""
    return {
        row.number: {
            field.key: text
            for field in row.fields
            if (text := posted.get(f"{field.key}-{row.number}", "").strip())
        }
        for row in rows
    }


def points_in(filled: Filled, key: str) -> int:
    """Parse the points in a field. An empty one has 0."""
    return parse_points("".join(filled.get(key, "0").split()))


def check_alone(key: str, name: str, filled: Filled) -> None:
    """Refuse a switch that stands for a whole part, beside anything else."""
    if key in filled and len(filled) > 1:
        raise contradiction(name)


def contradiction(name: str) -> AmbiguousError:
    """Make the refusal of a side that has filled in two things which rule each other out."""
    return AmbiguousError(
        "{name} has two things filled in that rule each other out. Clear one.", name=name
    )


def player_list(key: str, label: Message, table: Table) -> Field:
    """Make a field that chooses one of the players, by their number."""
    return Field(key, label, Control.LIST, [(table.names[p], str(p)) for p in table.players])


def chosen(field: Field, filled: Filled) -> str:
    """Give the item that a list has chosen, and refuse one that is not in it."""
    if (value := filled.get(field.key, "")) not in (text for _, text in field.options):
        raise UnreadableError("Choose something under {label:q}.", label=field.label)
    return value
