"""These parts time import and export."""

from pathlib import Path

from tools.benchmarks import clubs
from tools.benchmarks.databases import remove
from tools.benchmarks.timing import FEW_ROUNDS, race, ratio, report

_BY_GAME, _BY_NAME = "--split-by Game --per-hand", "--names Name --points Points"
JOBS = {
    "Import of a score sheet": f"--db new.db import {{}}.csv {_BY_GAME}",
    "Import with `--transpose`": f"--db new.db import {{}}-turned.csv --transpose {_BY_GAME}",
    "Import with `--names`": f"--db new.db import {{}}-names.csv {_BY_NAME} {_BY_GAME}",
    "Import with `--each-row`": "--db new.db import {}.csv --each-row",
    "Import of a partie file of counted points": "--db new.db import {}-counted.partie",
    "Import of a partie file of cards": "--db new.db import {}.partie",
    "Export as a partie file": "--db {}.db export --all",
    "Export as CSV": "--db {}.db export --all --format csv",
    "Export as a page": "--db {}.db export --all --format html",
}
"""The command for each job. `{}` is the number of parties, each of ten hands."""


def files():
    _write_files(1000)
    commands = {name: f"scorekeeper {words.format(1000)}" for name, words in JOBS.items()}
    status = {"status": "scorekeeper --db one.db status"}
    cost = race(commands | status, 2, lambda: remove("new.db"))
    for name in JOBS:
        most = 13 if "--each-row" in name else 8  # There each row is a whole partie.
        ratio(f"{name}, 10,000 hands, to `status`", cost[name], cost["status"], most)


def large_files():
    for parties in (1000, 10_000):
        _write_files(parties)
    for name, words in JOBS.items():
        commands = {size: f"scorekeeper {words.format(size)}" for size in (1000, 10_000)}
        cost = race(commands, 1, lambda: remove("new.db"))
        ratio(f"{name}, 100,000 hands, to 10,000", cost[10_000], cost[1000], 12)
        report("... its memory, MB", cost[10_000].megabytes, 600)


def comings_and_goings():
    pairs = (f"join Guest{number}\nleave Guest{number}" for number in range(700))
    Path("guests.partie").write_text("\n".join(["new tally Ann Ben", *pairs]))
    commands = {
        "import": "scorekeeper --db new.db import guests.partie",
        "status": "scorekeeper --db one.db status",
    }
    cost = race(commands, FEW_ROUNDS, lambda: remove("new.db"))
    ratio("Import of 700 who join and leave, to `status`", cost["import"], cost["status"], 8)


def many_nights():
    for count in (800, 8000):
        Path(f"{count}-nights.partie").write_text(clubs.nights(count, count))
    commands = {n: f"scorekeeper --db new.db import {n}-nights.partie" for n in (800, 8000)}
    cost = race(commands, 2, lambda: remove("new.db"))
    ratio("Import of 8,000 nights, to 800", cost[8000], cost[800], 11)


def _write_files(parties):
    Path(f"{parties}-counted.partie").write_text(clubs.partie_file(parties, cards=False))
    Path(f"{parties}.csv").write_text(clubs.score_sheet(parties))
    Path(f"{parties}-names.csv").write_text(clubs.rows_by_name(parties))
    Path(f"{parties}-turned.csv").write_text(clubs.turned_sheet(parties))
