"""A request is a line that was given, with what the front end knows of its meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.cards import CardLanguage
from scorekeeper.engine.entry import Awaited
from scorekeeper.partie.journal import Action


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
    is_unfinished: bool = False
    """Whether it is still being typed, so that a whole hand may lack some sides."""
