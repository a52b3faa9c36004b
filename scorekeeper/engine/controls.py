"""A game describes the pages of its phone form with these, and a template shows them."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Phrase
from scorekeeper.core.points import parse_points
from scorekeeper.engine.table import Table

Posted = Mapping[str, str]
"""What a form holds, by its fields' names. A player's or a side's field is called `KEY-PLAYER`."""
Filled = Mapping[str, str]
"""What the fields of one player hold, by their keys."""
ON = "on"
"""What a switch holds while it is on."""


class Control(StrEnum):
    """The kinds of input that a page can show for a field."""

    NUMBER = "number"
    """A number from the keypad. Its first option is the keypad's spare key."""
    SWITCH = "switch"
    BUTTONS = "buttons"
    """Buttons of which one can be pressed."""
    TAPS = "taps"
    """Buttons that each send the form at once."""
    LIST = "list"
    CARDS = "cards"
    """A pile of cards. Those of one meld have dots between them, and melds have spaces."""
    NAME = "name"
    """A name, which is typed or is one of the options."""
    NAMES = "names"
    """Names in the order in which they were tapped, with commas between them."""
    TEXT = "text"
    """A number from the phone's own keyboard."""


class Option(NamedTuple):
    """One value that a field offers."""

    value: str
    label: Phrase
    sign: str = ""
    """What is shown instead of the label, such as a suit."""
    note: Phrase = ""
    is_rare: bool = False
    """Whether it is out of sight until the player asks for more."""
    closes_the_hand: bool = False


PLUS, MINUS, HALF = Option("+", "+"), Option("-", "±"), Option(".5", "½")


class Field(NamedTuple):
    """One input of a form, such as a side's points.

    Its conditions are names of other fields, which must be filled in, or are `NAME=VALUE`.
    """

    name: str
    label: Phrase
    control: Control
    options: Sequence[Option] = ()
    usual: str = ""
    """The value that it has until it is changed."""
    hidden_by: Sequence[str] = ()
    """The conditions of which any one makes it not apply."""
    shown_by: Sequence[str] = ()
    """The conditions of which it needs one, if it has any."""
    is_optional: bool = False
    """Whether a pressed button can be released again."""
    stays: bool = False
    """Whether it keeps its value after the form is sent."""
    hint: Phrase = ""
    """What it shows while it is empty."""


class FormRow(NamedTuple):
    """Fields that stand side by side."""

    fields: Sequence[Field]
    title: Phrase = ""
    is_rare: bool = False
    """Whether it is under More."""


class FormPage(NamedTuple):
    """One screen of a form, which is sent by itself."""

    key: str
    title: Phrase
    """What the button that leads to it says."""
    rows: Sequence[FormRow]
    columns: Sequence[Phrase] = ()
    """The headings over the rows, if those are a table with a row for each side."""
    part: str = ""
    """The key of the part that it gives, if it is one player's own."""
    filled: Posted = {}  # noqa: RUF012

    @property
    def fields(self) -> list[Field]:
        return [field for row in self.rows for field in row.fields]


class HandPages(NamedTuple):
    """The pages on which one player can enter a hand."""

    steps: Sequence[FormPage] = ()
    """Those that they are shown, one after the other."""
    others: Sequence[FormPage] = ()
    """Those that they can ask for instead."""


def player_options(players: Sequence[int], table: Table) -> list[Option]:
    return [Option(str(player), table.names[player]) for player in players]


def side_options(table: Table) -> list[Option]:
    """Offer the sides that are playing, each as its first player."""
    return [Option(str(table.sides[s][0]), table.side_names[s]) for s in table.playing]


def by_player(posted: Posted, table: Table) -> dict[int, Filled]:
    """Give what is filled in for each player at the table who has anything."""
    rows: dict[str, dict[str, str]] = {}
    for name, text in posted.items():
        key, _, player = name.rpartition("-")
        if text.strip():
            rows.setdefault(player, {})[key] = text.strip()
    return {player: rows[str(player)] for player in table.players if str(player) in rows}


def for_player(filled: Filled, player: int) -> dict[str, str]:
    """Give some values under the names that they have as one player's fields."""
    return {f"{key}-{player}": text for key, text in filled.items() if text}


def points_in(filled: Filled, key: str) -> int:
    """Parse the points in a field. An empty one has 0."""
    return parse_points("".join(filled.get(key, "0").split()).rstrip("+"))


def chosen(field: Field, posted: Posted) -> str:
    """Give the value that a field has, and refuse one that it does not offer."""
    if (value := posted.get(field.name, "")) not in (option.value for option in field.options):
        raise UnreadableError("Choose something under {label:q}.", label=field.label)
    return value
