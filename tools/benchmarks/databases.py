"""The databases that several parts of the benchmark share."""

import compileall
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import scorekeeper
from tools.benchmarks import clubs
from tools.benchmarks.timing import once, report

HAND = "hand Ann 777 QKA2 out, Ben 456 +3 left K 9, Cat left A 5"


def remove(database):
    Path(database).unlink(missing_ok=True)
    shutil.rmtree(f"{database}.backups", ignore_errors=True)


def prepare():
    # An install compiles the package, and so does a checkout's first run unless told not to.
    compileall.compile_dir(Path(scorekeeper.__file__).parent, quiet=1)
    Path("hand.json").write_text('{"ann": 107, "ben": 18, "cat": 0}')
    # Nothing is timed yet, so the largest club is made on one core and the rest on another.
    with ThreadPoolExecutor() as pool:
        largest = pool.submit(_make_the_largest_club)
        _make_club(1000)
        _make_open_partie("one.db", hands=0, partie=1)
        _make_open_partie("long.db", hands=2500, partie=1)
        _import("nights.db", clubs.nights(800, 10_000))
        once("scorekeeper --db empty.db new tally Ann Ben")
        once("scorekeeper --db empty.db discard 1")
        largest.result()
    for parties in (1000, 10_000):
        report(f"Database of {parties:,} parties, MB", Path(f"{parties}.db").stat().st_size / 2**20)


def _make_the_largest_club():
    _make_club(10_000)
    shutil.copy("10000.db", "full.db")
    _make_open_partie("full.db", hands=0, partie=10_001)


def _make_club(parties):
    _import(f"{parties}.db", clubs.partie_file(parties))


def _make_open_partie(database, hands, partie):
    _import(database, clubs.long_sheet(hands))
    once(f"scorekeeper --db {database} resume {partie}")
    once(f"scorekeeper --db {database} {HAND}")


def _import(database, text):
    """Import a partie file. It is kept, under the database's name, for the parts that time that."""
    file = Path(database).with_suffix(".partie")
    file.write_text(text)
    once(f"scorekeeper --db {database} import {file}")
