"""Plays a game in memory, so that its author can test it. These names are public."""

import datetime
from collections.abc import Sequence

from scorekeeper.core.doubts import ANY_SITUATION
from scorekeeper.core.errors import DoubtError
from scorekeeper.core.words import split
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.partie.journal import Journal
from scorekeeper.partie.request import Request
from scorekeeper.partie.setups import Options, parse_setup
from scorekeeper.partie.sheet import sheet_of
from scorekeeper.partie.standings import Standings, standings
from scorekeeper.partie.step import Complete, step

__all__ = ["Pad"]


class Pad:
    """A partie of a built-in or installed game, which is kept in memory."""

    def __init__(
        self, game: str, players: str, rules: Sequence[str] = (), *, yes: bool = False
    ) -> None:
        """Seat the `players` as `new` does. With `yes`, every doubt is accepted."""
        options, today = Options(rules=rules), datetime.date.today()
        setup = parse_setup(Catalogue().find(game), split(players), options, today)
        self._sheet, self._yes = sheet_of(Journal(setup)), yes

    @property
    def standings(self) -> Standings:
        return standings(self._sheet)

    @property
    def scores(self) -> list[int]:
        return [side.score for side in self.standings.sides]

    def record(self, line: str) -> list[int | None]:
        """Add a whole line as it is typed, and give each side's points, or None if it sat out."""
        result = step(self._sheet, None, Request(split(line)))
        assert isinstance(result, Complete)  # The request may not be a part.
        if result.doubts and not self._yes:
            raise DoubtError(result.doubts, ANY_SITUATION)
        journal = Journal(self._sheet.setup, list(self._sheet.contents.entries))
        journal.apply(result.change)
        self._sheet = sheet_of(journal, known=self._sheet)
        return self._sheet.table.by_seat(result.line.points)
