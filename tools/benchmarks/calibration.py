"""Whether chances come true, in parties that are dealt and scored apart from the forecasts."""

import random
from collections import defaultdict
from pathlib import Path

from scorekeeper.api import Scorebook
from scorekeeper.review.chances import Forecaster
from scorekeeper.store.database import Database
from tests.playing import romestecq_entry, worth
from tools.benchmarks import keystrokes

NAMES = ["Ann", "Ben", "Cat", "Dan"]
GAMES = {"romestecq": 30, "treppenromme": 30, "tally --rule wins=lowest --rule target=100": 30}
"""With more hands than a partie of it lasts."""


def hand(game, rng):
    if game == "romestecq":
        return romestecq_entry(rng, NAMES)
    if game == "treppenromme":
        players, _ = keystrokes.play(rng)
        return " ".join(f"{each.laid}/{worth(each.cards, 15)}" for each in players)
    hearts = [0, 0, 0, 0]
    for points in (13, 4, 3, 2, 2, 1, 1):
        hearts[rng.randrange(4)] += points
    return " ".join(map(str, hearts))


def error_in_dealt_parties(game, parties, *, with_history=True):
    rng = random.Random(0)
    lines = (
        line
        for _ in range(parties)
        for line in (
            f"new {game} {' '.join(NAMES)}",
            *(hand(game, rng) for _ in range(GAMES[game])),
        )
    )
    Path("dealt.partie").write_text("\n".join(lines))
    Path("dealt.db").unlink(missing_ok=True)
    with Scorebook("dealt.db", yes=True) as book:
        book.import_file("dealt.partie", as_new=True)
    return error("dealt.db", with_history=with_history)


def error(database, *, with_history=True):
    """How far the forecasts in each tenth are from coming true, weighted by their number."""
    forecaster, tenths, file = Forecaster(), defaultdict(list), Database(Path(database))
    with Scorebook(database) as book:
        won = [partie for partie in book.whole_parties() if partie.sheet.win]
    with file.reading() as session:
        for partie in won if with_history else ():
            forecaster.prepare(session, partie)
    file.close()
    for partie in won:
        for *forecasts, outcome in forecaster.chances(partie, times=1000).sides:
            for chance in forecasts:
                tenths[int(10 * chance)].append(chance - outcome)
    return sum(abs(sum(each)) for each in tenths.values()) / sum(map(len, tenths.values()))
