"""Puts the use cases together into the one class that every front end calls."""

from scorekeeper.scorebook.club import Organising
from scorekeeper.scorebook.files import Files
from scorekeeper.scorebook.players import Players
from scorekeeper.scorebook.reviewing import Reviewing
from scorekeeper.scorebook.scripts import Scripts
from scorekeeper.scorebook.taps.desk import Taps
from scorekeeper.scorebook.upkeep import Upkeep


class Scorebook(Organising, Scripts, Taps, Reviewing, Files, Players, Upkeep):
    """A database of parties, with a method for everything that can be done with it.

    Every `partie` argument is an ID or a partie, and defaults to the current one. A change may be
    given `seen`, the partie as the caller last saw it or its revision. It is then refused if the
    partie has changed since. A change with doubts raises `DoubtError` and stores nothing, unless
    the scorebook was opened with `yes`.
    """
