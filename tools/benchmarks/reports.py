"""These parts time the reports on a large club, and check the chances."""

import random
import shutil

from scorekeeper.night.draw import DrawOrder
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.values import DrawOptions
from tools.benchmarks import calibration
from tools.benchmarks.databases import HAND
from tools.benchmarks.timing import (
    FEW_ROUNDS,
    once,
    race,
    ratio,
    report,
)


def review():
    targets = {"history": 1.25, "stats MemberA": 4, "leaderboard": 3, "records": 4}
    targets["settle --since 1900 --stake 0.01"] = 8
    commands = {name: f"scorekeeper --db 10000.db {name}" for name in targets}
    # `status` refuses where there is no partie. With no command, the same work ends in exit 0.
    cost = race(commands | {"status": "scorekeeper --db empty.db"}, FEW_ROUNDS)
    for name, most in targets.items():
        ratio(
            f"`{name.split()[0]}`, to `status` on an empty history",
            cost[name],
            cost["status"],
            most,
        )
    report("... the most memory of those, MB", max(each.megabytes for each in cost.values()), 200)


def club():
    shutil.copy("10000.db", "club.db")
    draw = "draw romestecq " + " ".join(f"Guest{number}" for number in range(100))
    for _ in range(3):
        once(f"scorekeeper --db club.db {draw}")
    targets = {
        "`history` with a word": ("history fete", 1.5),
        "`history` with two players": ("history --player MemberA --player MemberB", 1.5),
        "`leaderboard --by wins`": ("leaderboard --by wins", 3),
        "`leaderboard --by points --teams`": ("leaderboard --by points --teams", 3),
        "A later round's `draw` for 100 players": (draw, 3),
    }
    commands = {name: f"scorekeeper --db club.db {words}" for name, (words, _) in targets.items()}
    cost = race(commands | {"status": "scorekeeper --db club.db status"}, FEW_ROUNDS)
    for name, (_, most) in targets.items():
        ratio(f"{name}, to `status`", cost[name], cost["status"], most)


def nights():
    run = "scorekeeper --db nights.db"
    once(f"{run} draw tally " + " ".join(f"Guest{number}" for number in range(100)))
    with Scorebook("nights.db") as book:
        for table in book.night().playing:
            book.record(f"final {table.number} 50 7 {40 - table.number}", table.partie)
    # The second round stays open, so that there is a table for `hand`.
    once(f"{run} draw")
    targets = {"night": 1.5, "night 400": 1.5, "season": 3, "season --by points": 3}
    targets |= {"draw --by standings --dry-run": 3, "draw --by swiss --dry-run": 3}
    commands = {name: f"{run} {name}" for name in ("status", *targets)}
    cost = race(commands, FEW_ROUNDS)
    for name, most in targets.items():
        ratio(f"`{name}` with 800 nights, to `status`", cost[name], cost["status"], most)
    # This target is tight, and the median of a few rounds strays by more than it allows.
    cost = race({"hand": f"{run} hand 1 2 3 4", "one": f"scorekeeper --db one.db {HAND}"}, 15)
    ratio("`hand` in a night, to with one partie", cost["hand"], cost["one"], 1.15)


def rounds():
    """Time the draws of partnerships and Swiss rounds for 100 players, after four rounds."""
    guests = [f"Guest{number}" for number in range(100)]
    pairs = [f"{one}+{other}" for one, other in zip(guests[::2], guests[1::2], strict=True)]
    draws = {"A Swiss draw of twos": ("tally", guests, 2), "... of fours": ("trep", guests, 4)}
    draws |= {
        "... of partnerships": ("klaverjassen", guests, 4),
        "... of pairs": ("belote", pairs, 4),
    }
    for game, names, size in draws.values():
        _play_swiss("rounds.db", game, names, size, 4)
    run = "scorekeeper --db rounds.db"
    commands = {name: f"{run} draw {each[0]} --by swiss --dry-run" for name, each in draws.items()}
    commands["A mixed draw of partnerships"] = f"{run} draw klaverjassen --dry-run"
    cost = race(commands | {"status": f"{run} status"}, FEW_ROUNDS)
    for name in commands:
        ratio(f"{name}, to `status`", cost[name], cost["status"], 3)
    repeats = (_play_swiss(f"swiss{n}.db", "romestecq", guests[:n], 2, 5) for n in (12, 13, 14, 20))
    report("Opponents who met twice in five Swiss rounds", sum(repeats), 0)


def _play_swiss(database, game, names, size, rounds):
    """Play Swiss rounds with random results, and count the tables that had been drawn before."""
    rng, tables = random.Random(0), []
    with Scorebook(database, yes=True) as book:
        for seed in range(rounds):
            for partie, sheet in book.draw(
                game, names, DrawOptions(DrawOrder.SWISS, size, seed)
            ).tables:
                tables.append(frozenset(sheet.table.present))
                scores = rng.sample(range(20), len(sheet.table.playing))
                book.record(["final", *map(str, scores)], partie)
    return len(tables) - len(set(tables))


def story():
    run = "scorekeeper --db story.db"
    shutil.copy("10000.db", "story.db")
    with Scorebook("story.db") as book:
        rng, told = random.Random(0), {}
        for name, game in (("pack", "romestecq"), ("history", "treppenromme"), ("model", "fresh")):
            if name == "model":
                book.add_game(game, "treppenromme")
            partie = book.start(game, calibration.NAMES).partie
            while not partie.sheet.is_over:
                partie = book.record(calibration.hand(partie.standings.like, rng)).partie
            told[name] = partie.id
        gaps = [
            abs(usual - long)
            for partie in told.values()
            for pair in zip(
                book.chances(partie).sides, book.chances(partie, 400_000).sides, strict=True
            )
            for usual, long in zip(*pair, strict=True)
        ]
    report("`chances` against a long simulation, percentage points", 100 * max(gaps), 2)
    commands = {f"`chances` by {name}": f"{run} chances {partie}" for name, partie in told.items()}
    commands["`chances` far from the target"] = f"{run} chances 9998"
    cost = race(
        commands | {"status": f"{run} status", "recap": f"{run} recap --on 2010"}, FEW_ROUNDS
    )
    for name in commands:
        ratio(f"{name}, to `status`", cost[name], cost["status"], 2.5)
    ratio("A year's `recap`, to `status`", cost["recap"], cost["status"], 6)


def calibrated():
    for game in calibration.GAMES:
        error = calibration.error_in_dealt_parties(game, 2000)
        report(f"Calibration of {game.split()[0]}, percentage points", 100 * error, 3)
        if game == "treppenromme":
            report("... by the model", 100 * calibration.error("dealt.db", with_history=False), 3)
