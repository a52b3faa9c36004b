"""What a game needs of a form, such as a phone's. A form only spells lines, and scores nothing."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import read_points
from scorekeeper.games.table import Table

Filled = Mapping[str, str]
"""What one side's fields hold, by their keys. Empty ones are left out."""


class Control(StrEnum):
    NUMBER = "number"
    SWITCH = "switch"
    CARDS = "cards"


class Field(NamedTuple):
    key: str
    label: Message
    control: Control
    keys: Sequence[tuple[str, str]] = ()
    """For cards, a picker's keys: what each shows, and the text that it adds."""
    sign: str = ""
    """What a switch shows instead of its label."""


class Button(NamedTuple):
    key: str
    label: str | Message
    line: str
    """`{name}` stands for the player."""
    is_penalty: bool = False
    question: Message | None = None
    """What is asked before it is sent."""
    after_the_win: bool = False
    """Whether the rules may still take it then."""


SITS_OUT_FIELD = Field("away", Message("Sat out"), Control.SWITCH)


class Form:
    """By default it has only the penalties that the rules name."""

    def fields(self, table: Table) -> Sequence[Field]:
        """Those of each side."""
        return ()

    def clause(self, name: str, filled: Filled, table: Table) -> str:
        """A side's part in the English notation. `name` is as it would be typed."""
        raise NotImplementedError

    def check_whole(self, name: str, filled: Filled) -> None:
        """Refuse to send fields that are only half a part."""

    def may_leave_out(self, table: Table) -> bool:
        """Whether the fields of a few sides may make a whole hand."""
        return False

    def buttons(self, table: Table) -> list[Button]:
        return [
            Button(
                each.key,
                each.meaning,
                f"penalty {each.key}" if each.by_dealer else f"penalty {{name}} {each.key}",
                is_penalty=True,
                question=Message("That forfeits the partie: {name}'s opponents win.")
                if each.forfeits
                else None,
                after_the_win=each.forfeits,
            )
            for each in table.rules.offences
        ]


def points_in(filled: Filled, key: str) -> int:
    return read_points("".join(filled.get(key, "0").split()))


def check_alone(key: str, name: str, filled: Filled) -> None:
    """Refuse a switch that stands for a whole part, beside anything else."""
    if key in filled and len(filled) > 1:
        raise AmbiguousError(
            "{name} has two things filled in that rule each other out.", "Clear one.", name=name
        )
