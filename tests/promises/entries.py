"""How a release reads seeded lines near the notation, many of them with a slip.

`python -m tests.promises.entries` prints it for the installed release. `entries-1.json` is that of
commit a3dac50, `entries-2.json` that of 9ad2e25, and `entries-3.json` that of a85f60d.
They are never edited.
"""

import json
import random
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from scorekeeper.api import Scorebook, ScorekeeperError

TABLES = ["Ann Ben", "Jack Ace", "A K", "Left O", "Has L", "Join Dealer", "Jürgen Ju", "and 2Pac"]
GAMES = {
    "treppenromme": "777 out;456 +3 left K 9;left A5;=57 out;=5 left=19;234 +A out;left 2;=7",
    "romestecq": "77;rome 8;triche K stecq;last;7 J 7;double rome;village;=3;10 10;rome of sixes",
    "tally": "=5;=-30;=-;=30+27;= 4",
}
SLIPS = ["", " ", ",", "=", "/", "+", "7", "k", "o", "l", " has ", " out ", " blocked"]


def lines():
    rng = random.Random(1)
    for game, clauses in GAMES.items():
        for names in TABLES:
            yield game, names, [_line(rng, names.split(), clauses.split(";")) for _ in range(120)]


def _line(rng, names, clauses):
    typed = [f"{name[: rng.choice([1, 2, 9, 9])]} {rng.choice(clauses)}" for name in names]
    line = rng.choice(["", "hand "]) + rng.choice([", ", ", ", " "]).join(typed)
    at = rng.randrange(len(line))
    return rng.choice([line, line[:at] + rng.choice(SLIPS) + line[at + rng.randint(0, 1) :]])


def reading(book, line):
    """A checksum of what the line stores and scores."""
    partie = book.record(line).partie
    book.undo()
    facts = [
        partie.sheet.lines[-1].entry.to_data(),
        [side.score for side in partie.standings.sides],
    ]
    return zlib.crc32(json.dumps(facts).encode())


if __name__ == "__main__":
    accepted = []
    with tempfile.TemporaryDirectory() as folder, Scorebook(Path(folder, "scores.db")) as book:
        for game, names, typed in lines():
            book.start(game, names)
            accepted.append({})
            for number, line in enumerate(typed):
                with suppress(ScorekeeperError):
                    accepted[-1][number] = reading(book, line)
    print(json.dumps(accepted, separators=(",", ":")).replace("},", "},\n"))
