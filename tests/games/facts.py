"""What the property tests of the games of facts share."""

from scorekeeper import testing
from scorekeeper.core.words import split
from scorekeeper.notation.entries import write_entry
from scorekeeper.partie.readings import parse_in_english

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus"]


class Pad(testing.Pad):
    """A partie in memory that accepts every doubt."""

    def __init__(self, game, players, *rules):
        self.names = NAMES[:players]
        super().__init__(game, " ".join(self.names), rules, yes=True)

    @property
    def dealer(self):
        return self.standings.dealer

    @property
    def is_over(self):
        return self._sheet.is_over

    def hand(self, line):
        """Record a hand, check that it reads back as it is written, and give each side's points."""
        moment, points = self._sheet.moment(), self.record(f"hand {line}")
        entry = self._sheet.lines[-1].entry
        written = write_entry(entry, moment.table)
        assert parse_in_english(split(written), moment).finished(moment) == entry, written
        return points


def shuffled(rng, phrases):
    """Join the phrases that are not empty, in any order."""
    said = [phrase for phrase in phrases if phrase]
    return " ".join(rng.sample(said, len(said)))


def dealt_out(rng, tricks, players):
    """Give each player's share of some tricks."""
    winners = rng.choices(range(players), k=tricks)
    return [winners.count(seat) for seat in range(players)]
