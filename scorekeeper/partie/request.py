"""A front end hands over two values: the line that was given, and who is asking."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from scorekeeper.core.cards import CardLanguage
from scorekeeper.engine.entry import Awaited
from scorekeeper.partie.journal import Action


class FrontEnd(Enum):
    """Who is asking, which decides what becomes of a line that leaves a doubt."""

    SHELL = auto()
    """Nobody can answer a question, so the words stand as they are, or are refused."""
    PROMPT = auto()
    PHONE = auto()
    PREVIEW = auto()
    """The line is still being typed. It may lack some sides, and nothing is confirmed yet."""


class Confirmed(IntEnum):
    """How many of the questions about a line its author has answered already."""

    NOTHING = auto()
    MEANING = auto()
    """They have said what the words mean, but may still be warned of an unlikely score."""
    EVERYTHING = auto()


class Asked(NamedTuple):
    """Whom the prompt asked for a part, and who may therefore leave out their name."""

    whom: Awaited
    in_turn: bool
    """Whether each seat is being asked in turn."""


class Request(NamedTuple):
    """A line to put on the sheet, or a part to add to the hand in progress."""

    words: Sequence[str]
    action: Action = Action.ADD
    label: str = ""
    """The label of the line to edit, or to insert before."""
    may_be_part: bool = False
    asked: Asked | None = None
    hand: int | None = None
    """The number of the hand that a part is meant for, if another may have begun since."""
    letters: CardLanguage | None = None
    """The letters of the cards, if they are known. The words are then English."""
    confirmed: Confirmed = Confirmed.NOTHING
