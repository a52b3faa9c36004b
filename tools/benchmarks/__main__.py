"""Run the benchmark: `python -m tools.benchmarks [--long] [PART...]`. A missed target exits 1."""

import contextlib
import os
import platform
import sqlite3
import sys
import tempfile
import time

from tools.benchmarks import databases, files, games, reports, scoring, timing

QUICK = (
    scoring.one_shot_commands,
    scoring.quick_commands,
    scoring.table_mode,
    scoring.languages,
    scoring.keys,
    games.games_of_facts,
    scoring.showing,
    scoring.phones_at_a_night,
    reports.review,
    reports.club,
    reports.nights,
    reports.rounds,
    reports.story,
    files.files,
    files.comings_and_goings,
)
LONG = (files.large_files, files.many_nights, reports.calibrated)


def main(words):
    named = [part for part in (*QUICK, *LONG) if part.__name__ in words]
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {versions}\n")
    print("| Measure | Measured | At most | Detail |\n|---|--:|--:|---|")
    seconds = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ |= {"XDG_STATE_HOME": folder, "SCOREKEEPER_LANG": "en"}
        os.environ["SCOREKEEPER_YES"] = "1"  # Rounds are drawn again and again, and never played.
        for part in (databases.prepare, *(named or (LONG if "--long" in words else QUICK))):
            start = time.monotonic()
            part()
            seconds[part.__name__] = time.monotonic() - start
    each = ", ".join(f"{name} {taken:.0f} s" for name, taken in seconds.items())
    print(f"\nIt took {sum(seconds.values()) / 60:.1f} minutes: {each}.")
    return 1 if timing.misses else 0


sys.exit(main(sys.argv[1:]))
