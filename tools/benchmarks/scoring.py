"""These parts time keeping score: in the shell, at the prompt, and on phones."""

import shutil
import statistics

from tools.benchmarks import keystrokes, phones, serving
from tools.benchmarks.databases import HAND
from tools.benchmarks.timing import (
    FEW_ROUNDS,
    ROUNDS,
    at_the_table,
    enter_times,
    enter_times_in_turn,
    once,
    race,
    ratio,
    ratio_of_medians,
    report,
)

INSERT = "sqlite-utils insert peer.db hands hand.json"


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
        line = HAND.removeprefix("hand ")
        keys, _ = at_the_table(f"{name}.db", line, 4)
        enters = enter_times(f"{name}.db", line, 20)
        parts = enter_times(f"{name}.db", line.replace(", ", "\r"), 7)
        insert = race({"insert": INSERT}, ROUNDS)["insert"].times
        ratio_of_medians(f"Enter on {sheet}, to a `sqlite-utils` insert", enters, insert, most)
        ratio_of_medians("... for a hand in parts", parts, insert, most)
        slow = statistics.quantiles(keys, n=100)[-1]
        report(
            f"A key on {sheet}, ms",
            statistics.median(keys) * 1000,
            16,
            f"99th percentile {slow * 1000:.1f} ms",
        )


def languages():
    for name, words in (("`hand`", f"--db one.db {HAND}"), ("`--help`", "--help")):
        cost = race({code: f"scorekeeper --lang {code} {words}" for code in ("en", "de")}, 15)
        ratio(f"{name} in German, to in English", cost["de"], cost["en"], 1.1)
    lines = {
        "en": "Ann JQK out, Ben 456 left K, Cat left 5",
        "de": "Ann BDK raus, Ben 456 Rest K, Cat Rest 5",
    }
    enters = enter_times_in_turn("one.db", lines, 100)
    german, english = enters["de"], enters["en"]
    ratio_of_medians("Enter on a line in German, to one in English", german, english, 1.1)


def keys():
    quick, in_the_round = keystrokes.keys_per_hand(200)
    report("Keys for a player, by LAID/LEFT", quick, 5.5)
    report("Keys for a card on the table, in the round", in_the_round, 1.75)


def showing():
    status = race({"status": "scorekeeper --db one.db status"}, ROUNDS)["status"].times
    once("scorekeeper --db full.db amend --date today")
    with serving.Server("full.db") as server:
        delays = server.delays_of_hands(HAND, 30)
        report("A hand on the board, median, ms", statistics.median(delays) * 1000, 250)
        report("... the slowest, ms", max(delays) * 1000, 1000)
        report("The board's page, ms", min(server.fetch("") for _ in range(ROUNDS)) * 1000, 50)
        pages = ("leaderboard", "players", "player?name=MemberA", "parties?page=300", "partie?id=1")
        # Each after a change, so that nothing is remembered.
        fetches = ([server.fetch(page, HAND) for _ in range(FEW_ROUNDS)] for page in pages)
        slowest = max(fetches, key=statistics.median)
        ratio_of_medians("The slowest served page, to `status`", slowest, status, 3)
        enters = {0: [], 50: []}
        for boards in (0, 50) * 2:
            with server.boards(boards):
                enters[boards] += enter_times("full.db", "61/2 80 /36", 20)
        ratio_of_medians("Enter with fifty boards open, to with none", enters[50], enters[0], 1.2)
        with server.boards(50):
            report("`serve` idle with fifty boards, % of a core", serving.idle(server.pid), 2)
        report("... its memory, MB", serving.peak_megabytes(server.pid), 150)
    report("`watch` idle, % of a core", serving.idle_watch("full.db"), 2)


def phones_at_a_night():
    names = "One's own 61/2", "A Romestecq meld with its rank", "Four two-digit numbers"
    names += ("Correcting both of one's numbers in an earlier hand",)
    for name, taps, most in zip(names, phones.taps(), (6, 2, 15, 8), strict=True):
        report(f"{name}, taps", taps, most)
    shutil.copy("10000.db", "phones.db")
    tables = phones.seat_the_phones("phones.db")
    with serving.Server("phones.db", "--scoring") as server:
        delays = phones.delays(server, tables, 50)
        insert = race({"insert": INSERT}, ROUNDS)["insert"].times
        ratio_of_medians("From Send to 40 phones, to a `sqlite-utils` insert", delays, insert, 0.1)
        report("... the slowest, ms", max(delays) * 1000, 1000)
        with server.boards(phones.PHONES):
            report("... idle, % of a core", serving.idle(server.pid), 2)
        report("... its memory, MB", serving.peak_megabytes(server.pid), 150)
    lost, doubled = phones.lost_and_doubled(2000, 10)
    report("Of 2,000 submissions with ten kills, lost", lost, 0)
    report("... doubled", doubled, 0)
