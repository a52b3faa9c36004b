"""The one door to the stored parties, for every front end."""

from scorekeeper.scorebook.club import Organising
from scorekeeper.scorebook.files import Files
from scorekeeper.scorebook.phones import Phones
from scorekeeper.scorebook.players import Players
from scorekeeper.scorebook.reviewing import Reviewing
from scorekeeper.scorebook.upkeep import Upkeep


class Scorebook(Organising, Phones, Reviewing, Files, Players, Upkeep):
    """Every `partie` argument is an ID or a partie, and defaults to the current one.

    A change given `seen`, the partie as the caller last saw it or its revision, is refused if the
    partie has changed since then.
    """
