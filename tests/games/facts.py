"""What the property tests of the games of facts share."""

import datetime

from scorekeeper.core.words import split
from scorekeeper.engine.table import Table
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.notation.entries import write_entry
from scorekeeper.notation.setups import Options, parse_setup
from scorekeeper.partie.checks import SheetBuilder
from scorekeeper.partie.readings import parse_in_english

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus"]


class Pad:
    """A partie that is kept in memory."""

    def __init__(self, game, players, *rules):
        self.names = NAMES[:players]
        options, today = Options(rules=rules), datetime.date(2026, 1, 1)
        self._sheet = SheetBuilder(
            Table(parse_setup(Catalogue().find(game), self.names, options, today))
        )

    @property
    def dealer(self):
        return self.names[self._sheet.moment.dealer]

    @property
    def is_over(self):
        return self._sheet.moment.win is not None

    def hand(self, line):
        """Record a hand, check that it reads back as it is written, and give each side's points."""
        moment = self._sheet.moment
        entry = parse_in_english(split(f"hand {line}"), moment).finished(moment)
        written = write_entry(entry, moment.table)
        assert parse_in_english(split(written), moment).finished(moment) == entry, written
        return list(self._sheet.add(entry, row=0).points)


def shuffled(rng, phrases):
    """Join the phrases that are not empty, in any order."""
    said = [phrase for phrase in phrases if phrase]
    return " ".join(rng.sample(said, len(said)))


def dealt_out(rng, tricks, players):
    """Give each player's share of some tricks."""
    winners = rng.choices(range(players), k=tricks)
    return [winners.count(seat) for seat in range(players)]
