"""The databases that several parts of the benchmark share."""

import compileall
import shutil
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
    for parties in (1000, 10_000):
        Path(f"{parties}.partie").write_text(clubs.partie_file(parties))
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
