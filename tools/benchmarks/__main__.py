import compileall
import contextlib
import os
import platform
import random
import shutil
import sqlite3
import statistics
import sys
import tempfile
from pathlib import Path

import scorekeeper
from scorekeeper.scorebook.book import Scorebook
from tools.benchmarks import calibration, clubs, keystrokes, phones, serving
from tools.benchmarks.timing import Cost, at_the_table, once, race

ROUNDS, LONG_ROUNDS = 15, 3
HAND = "hand Ann 777 QKA2 out, Ben 456 +3 left K 9, Cat left A 5"
INSERT = "sqlite-utils insert peer.db hands hand.json"
misses = []


def report(measure, value, most=None, detail=""):
    if most is not None and value > most:
        misses.append(measure)
        detail += " MISSED"
    figure = f"{value:.{0 if value >= 50 or isinstance(value, int) else 2}f}"
    print(f"| {measure} | {figure} | {'' if most is None else most} | {detail} |", flush=True)


def ratio(measure, cost, peer, most=None):
    report(
        measure,
        cost.seconds / peer.seconds,
        most,
        f"{cost.seconds * 1000:.0f} ms to {peer.seconds * 1000:.0f} ms",
    )


def remove(database):
    Path(database).unlink(missing_ok=True)
    shutil.rmtree(f"{database}.backups", ignore_errors=True)


def prepare():
    # An install compiles the package, and so does a checkout's first run unless told not to.
    compileall.compile_dir(Path(scorekeeper.__file__).parent, quiet=1)
    Path("hand.json").write_text('{"ann": 107, "ben": 18, "cat": 0}')
    for parties in (1000, 10_000):
        Path(f"{parties}.partie").write_text(clubs.partie_file(parties))
        Path(f"{parties}-counted.partie").write_text(clubs.partie_file(parties, cards=False))
        Path(f"{parties}.csv").write_text(clubs.score_sheet(parties))
        once(f"scorekeeper --db {parties}.db import {parties}.partie")
        report(f"Database of {parties:,} parties, MB", Path(f"{parties}.db").stat().st_size / 2**20)
    shutil.copy("10000.db", "full.db")
    for name, hands, partie in (("one", 0, 1), ("long", 2500, 1), ("full", 0, 10_001)):
        Path("sheet.partie").write_text(clubs.long_sheet(hands))
        once(f"scorekeeper --db {name}.db import sheet.partie")
        once(f"scorekeeper --db {name}.db resume {partie}")
        once(f"scorekeeper --db {name}.db {HAND}")
    once("scorekeeper --db empty.db new tally Ann Ben")
    once("scorekeeper --db empty.db discard 1")


def one_shot_commands():
    hands = {name: f"scorekeeper --db {name}.db {HAND}" for name in ("one", "full", "long")}
    peers = {"imports": "python -c 'import typer, sqlmodel'", "insert": INSERT}
    cost = race(hands | peers | {"status": "scorekeeper --db one.db status"}, ROUNDS)
    ratio("`hand`, to importing Typer and SQLModel", cost["one"], cost["imports"], 1.3)
    ratio("`status`, to the same", cost["status"], cost["imports"], 1.3)
    ratio("`hand`, to a `sqlite-utils` insert", cost["one"], cost["insert"])
    ratio("`hand` with 10,000 parties, to with one", cost["full"], cost["one"], 1.15)
    report("... its memory, MB", cost["full"].megabytes, 100)
    ratio("`hand` on 2,500 hands, to on a new sheet", cost["long"], cost["one"], 1.5)

    def forget_todays_backup():
        shutil.rmtree("full.db.backups", ignore_errors=True)

    first = race({name: hands[name] for name in ("one", "full")}, ROUNDS, forget_todays_backup)
    ratio("`hand` with 10,000 parties and the day's backup", first["full"], first["one"], 1.15)


def quick_commands():
    complete = "_SCOREKEEPER_COMPLETE=complete_bash 'COMP_WORDS=scorekeeper stats M' COMP_CWORD=2"
    commands = {
        "`--help`": "scorekeeper --help",
        "`rules`": "scorekeeper rules romestecq",
        "`score`": "scorekeeper score treppenromme QKA2",
        "Completion": f"SCOREKEEPER_DB=10000.db {complete} scorekeeper",
    }
    cost = race(commands | {"peer": "sqlite-utils --help"}, ROUNDS)
    for name in commands:
        ratio(f"{name}, to `sqlite-utils --help`", cost[name], cost["peer"], 1.25)


def table_mode():
    for name, sheet, most in (("one", "a new sheet", 0.1), ("long", "2,500 hands", 0.12)):
        keys, enters = at_the_table(f"{name}.db", HAND.removeprefix("hand "), ROUNDS)
        parts = at_the_table(f"{name}.db", HAND.removeprefix("hand ").replace(", ", "\r"), 5)[1]
        insert = race({"insert": INSERT}, ROUNDS)["insert"]
        enter = insert._replace(seconds=statistics.median(enters))
        ratio(f"Enter on {sheet}, to a `sqlite-utils` insert", enter, insert, most)
        enter = insert._replace(seconds=statistics.median(parts))
        ratio("... for a hand in parts", enter, insert, most)
        slow = statistics.quantiles(keys, n=100)[-1]
        report(
            f"A key on {sheet}, ms",
            statistics.median(keys) * 1000,
            16,
            f"99th percentile {slow * 1000:.1f} ms",
        )


def languages():
    for name, words in (("`hand`", f"--db one.db {HAND}"), ("`--help`", "--help")):
        cost = race(
            {code: f"scorekeeper --lang {code} {words}" for code in ("en", "de")}, 2 * ROUNDS
        )
        ratio(f"{name} in German, to in English", cost["de"], cost["en"], 1.1)
    lines = {
        "en": "Ann JQK out, Ben 456 left K, Cat left 5",
        "de": "Ann BDK raus, Ben 456 Rest K, Cat Rest 5",
    }
    enters = {code: [] for code in lines}
    for code in [*lines] * 4:
        enters[code] += at_the_table("one.db", lines[code], 8, code)[1]
    german, english = (Cost(statistics.median(enters[code]), 0) for code in ("de", "en"))
    ratio("Enter on a line in German, to one in English", german, english, 1.1)


def keys():
    quick, in_the_round = keystrokes.keys_per_hand(200)
    report("Keys for a player, by LAID/LEFT", quick, 5.5)
    report("Keys for a card on the table, in the round", in_the_round, 1.75)


def review():
    targets = {"history": 1.25, "stats MemberA": 4, "leaderboard": 3, "records": 4}
    commands = {name: f"scorekeeper --db 10000.db {name}" for name in targets}
    # `status` refuses where there is no partie. With no command, the same work ends in exit 0.
    cost = race(commands | {"status": "scorekeeper --db empty.db"}, ROUNDS)
    for name, most in targets.items():
        ratio(
            f"`{name.split()[0]}`, to `status` on an empty history",
            cost[name],
            cost["status"],
            most,
        )
    report("... the most memory of those, MB", max(each.megabytes for each in cost.values()), 200)


def club():
    Path("notes.partie").write_text(
        clubs.partie_file(10_000, cards=False).replace(" --date", " --note 'Fête' --date")
    )
    once("scorekeeper --db club.db import notes.partie")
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
    cost = race(commands | {"status": "scorekeeper --db club.db status"}, ROUNDS // 3)
    for name, (_, most) in targets.items():
        ratio(f"{name}, to `status`", cost[name], cost["status"], most)


def nights():
    Path("nights.partie").write_text(clubs.nights(800, 10_000))
    run = "scorekeeper --db nights.db"
    once(f"{run} import nights.partie")
    once(f"{run} draw tally " + " ".join(f"Guest{number}" for number in range(100)))
    with Scorebook("nights.db") as book:
        for table in book.night().playing:
            book.record(f"final {table.number} 50 7 {40 - table.number}", table.partie)
    targets = {"night": 1.5, "night 400": 1.5, "season": 3, "draw --by standings": 3}
    commands = {name: f"{run} {name}" for name in ("status", *targets)}
    cost = race(
        commands | {"hand": f"{run} hand 1 2 3 4", "one": f"scorekeeper --db one.db {HAND}"},
        ROUNDS // 2,
    )
    for name, most in targets.items():
        ratio(f"`{name}` with 800 nights, to `status`", cost[name], cost["status"], most)
    ratio("`hand` in a night, to with one partie", cost["hand"], cost["one"], 1.15)


def many_nights():
    for count in (800, 8000):
        Path(f"{count}-nights.partie").write_text(clubs.nights(count, count))
    commands = {n: f"scorekeeper --db new.db import {n}-nights.partie" for n in (800, 8000)}
    cost = race(commands, LONG_ROUNDS, lambda: remove("new.db"))
    ratio("Import of 8,000 nights, to 800", cost[8000], cost[800], 11)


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
        commands | {"status": f"{run} status", "recap": f"{run} recap --on 2010"}, ROUNDS // 2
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


def showing():
    status = race({"status": "scorekeeper --db one.db status"}, ROUNDS)["status"]
    once("scorekeeper --db full.db amend --date today")
    with serving.Server("full.db") as server:
        delays = server.delays_of_hands(HAND, 30)
        report("A hand on the board, median, ms", statistics.median(delays) * 1000, 250)
        report("... the slowest, ms", max(delays) * 1000, 1000)
        report("The board's page, ms", min(server.fetch("") for _ in range(ROUNDS)) * 1000, 50)
        pages = ("leaderboard", "players", "player?name=MemberA", "parties?page=300", "partie?id=1")
        # Each after a change, so that nothing is remembered.
        slowest = max(min(server.fetch(page, HAND) for _ in range(LONG_ROUNDS)) for page in pages)
        ratio("The slowest served page, to `status`", status._replace(seconds=slowest), status, 3)
        enters = {0: [], 50: []}
        for boards in (0, 50) * 2:
            with server.boards(boards):
                enters[boards] += at_the_table("full.db", "61/2 80 /36", ROUNDS)[1]
        crowded, alone = (status._replace(seconds=statistics.median(enters[n])) for n in (50, 0))
        ratio("Enter with fifty boards open, to with none", crowded, alone, 1.2)
        with server.boards(50):
            report("`serve` idle with fifty boards, % of a core", serving.idle(server.pid), 2)
        report("... its memory, MB", serving.peak_megabytes(server.pid), 150)
    report("`watch` idle, % of a core", serving.idle_watch("full.db"), 2)


def scoring():
    names = "One's own 61/2", "A Romestecq meld with its rank", "Four two-digit numbers"
    names += ("Correcting both of one's numbers in an earlier hand",)
    for name, taps, most in zip(names, phones.taps(), (6, 2, 15, 8), strict=True):
        report(f"{name}, taps", taps, most)
    shutil.copy("10000.db", "phones.db")
    tables = phones.seat_the_phones("phones.db")
    with serving.Server("phones.db", "--scoring") as server:
        delays = phones.delays(server, tables, 50)
        report("From Send to 40 phones, median, ms", statistics.median(delays) * 1000, 150)
        report("... the slowest, ms", max(delays) * 1000, 1000)
        with server.boards(phones.PHONES):
            report("... idle, % of a core", serving.idle(server.pid), 2)
        report("... its memory, MB", serving.peak_megabytes(server.pid), 150)
    lost, doubled = phones.lost_and_doubled(2000, 10)
    report("Of 2,000 submissions with ten kills, lost", lost, 0)
    report("... doubled", doubled, 0)


def files():
    for name, command in (
        ("Import of a score sheet", "--db new.db import {}.csv --split-by Game --per-hand"),
        ("Import of a partie file of counted points", "--db new.db import {}-counted.partie"),
        ("Import of a partie file of cards", "--db new.db import {}.partie"),
        ("Export as a partie file", "--db {}.db export --all"),
        ("Export as CSV", "--db {}.db export --all --format csv"),
        ("Export as a page", "--db {}.db export --all --format html"),
    ):
        at_scale(name, command)


def comings_and_goings():
    pairs = (f"join Guest{number}\nleave Guest{number}" for number in range(700))
    Path("guests.partie").write_text("\n".join(["new tally Ann Ben", *pairs]))
    commands = {
        "import": "scorekeeper --db new.db import guests.partie",
        "status": "scorekeeper --db one.db status",
    }
    cost = race(commands, LONG_ROUNDS, lambda: remove("new.db"))
    ratio("Import of 700 who join and leave, to `status`", cost["import"], cost["status"], 8)


def layouts():
    for parties in (1000, 10_000):
        Path(f"{parties}-names.csv").write_text(clubs.rows_by_name(parties))
        Path(f"{parties}-turned.csv").write_text(clubs.turned_sheet(parties))
    for name, words in (
        ("`--names`", "{}-names.csv --names Name --points Points --split-by Game --per-hand"),
        ("`--transpose`", "{}-turned.csv --transpose --split-by Game --per-hand"),
    ):
        at_scale(f"Import with {name}", f"--db new.db import {words}")
    # Each row is a whole partie, and so costs more.
    at_scale("Import with `--each-row`", "--db new.db import {}.csv --each-row", most=13)


def at_scale(name, command, most=8):
    commands = {size: f"scorekeeper {command.format(size)}" for size in (1000, 10_000)}
    status = {"status": "scorekeeper --db one.db status"}
    cost = race(commands | status, LONG_ROUNDS, lambda: remove("new.db"))
    ratio(f"{name}, 10,000 hands, to `status`", cost[1000], cost["status"], most)
    ratio("... 100,000 hands, to 10,000", cost[10_000], cost[1000], 12)
    report("... its memory, MB", cost[10_000].megabytes, 600)


def main(names):
    parts = (
        one_shot_commands,
        quick_commands,
        table_mode,
        languages,
        keys,
        review,
        club,
        nights,
        story,
        calibrated,
        showing,
        scoring,
        files,
        comings_and_goings,
        layouts,
        many_nights,
    )
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {versions}\n")
    print("| Measure | Measured | At most | Detail |\n|---|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ |= {"XDG_STATE_HOME": folder, "SCOREKEEPER_LANG": "en"}
        prepare()
        for part in parts:
            if not names or part.__name__ in names:
                part()
    return 1 if misses else 0


sys.exit(main(sys.argv[1:]))
