"""A guide has the texts and examples that teach a game."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from scorekeeper.core.messages import Phrase

Example = tuple[str, Phrase]
"""An entry with what it means. `{0}` and `{1}` stand for two opponents' names."""


class Section(NamedTuple):
    """A part of what `rules GAME` shows: a title, some prose, and a table of two columns.

    `{KEY}` in a text stands for the value of that house rule.
    """

    title: Phrase
    prose: Phrase
    rows: Sequence[tuple[Phrase, Phrase]] = ()


class Guide(NamedTuple):
    """The texts and examples that teach a game."""

    summary: Phrase
    sections: Sequence[Section] = ()
    examples: Sequence[Example] = ()
    """The entries that a newcomer is shown. With none, the game's format makes some up."""
    seating: Phrase = ""
    """A hint on how to type the players, if the table plan's will not do."""
    sample: tuple[str, ...] = ()
    """The lines of a whole partie, for the demo."""
    points: tuple[int, ...] = (45, 30, 0, 15)
    """Likely counted points, for examples."""

    def points_for(self, sides: int) -> list[str]:
        """Give likely counted points for this many sides."""
        return list(map(str, islice(cycle(self.points), sides)))
