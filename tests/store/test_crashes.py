"""Real processes, killed at random moments or racing each other."""

import os
import random
import signal
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from scorekeeper.core.files import journal_of
from scorekeeper.store.location import backups_of
from tests.runs import runs


def kill_while_writing(process, database, seconds):
    """Kill a process so long after its transaction first touches the disk."""
    while not journal_of(database).exists() and process.returncode is None:
        time.sleep(0.0002)
    time.sleep(seconds)
    process.kill()
    return process.communicate()[0]


def kill_before_its_commit(sk, line):
    """Kill a command that has begun to write, while a reader keeps it from committing."""
    with closing(sqlite3.connect(sk.db)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM partie").fetchall()
        kill_while_writing(sk.spawn(line), sk.db, 0)


def test_killed_while_recording(sk):
    rng = random.Random(1)
    sk("new tally Ann Ben")
    for _ in range(runs(quick=3, full=8)):
        before = sk.json("status")["hands"]
        sk.write("lines", "".join(f"{n} {-n}\n" for n in range(before + 1, before + 2000)))
        with (sk.folder / "lines").open() as lines:
            process = sk.spawn("play", stdin=lines.fileno())
        confirmed = kill_while_writing(process, sk.db, rng.uniform(0, 0.15)).count("Hand ")
        points = [line["points"] for line in sk.json("show")["lines"]]
        assert len(points) - before - confirmed in (0, 1)
        assert points == [[n, -n] for n in range(1, len(points) + 1)]
        assert sk.json("check")["ok"]


def test_killed_while_importing(sk):
    rng = random.Random(2)
    sk.write(
        "sheet.csv",
        "Game,Ann,Ben\n" + "".join(f"{n // 1000},{n % 7},{n % 3}\n" for n in range(25_000)),
    )
    line = "import sheet.csv --split-by Game --per-hand"
    for attempt in range(runs(quick=1, full=4)):
        sk.use(f"{attempt}.db")
        sk("new tally Cat Dan", "hand 1 2")
        if attempt:
            kill_while_writing(sk.spawn(line), sk.db, rng.uniform(0, 1.5))
        else:
            kill_before_its_commit(sk, line)
        assert len(sk.json("history --limit 0")) in ((1, 26) if attempt else (1,))
        assert (sk.scores, sk.json("check")["ok"]) == ([1, 2], True)


def test_killed_while_creating_the_database(sk):
    rng = random.Random(3)
    for attempt in range(runs(quick=2, full=5)):
        sk.use(f"{attempt}.db")
        kill_while_writing(sk.spawn("new tally Ann Ben"), sk.db, rng.uniform(0, 0.02))
        assert sk.json("new tally Cat Dan")["partie"] in (1, 2)
        assert sk.json("check")["ok"]


def finish(processes):
    for process in processes:
        _, errors = process.communicate()
        assert (process.returncode, errors) == (0, "")


def test_several_writers_lose_and_double_nothing(sk):
    sk("new tally Ann Ben")
    processes = [sk.spawn("play") for _ in range(4)]
    for writer, process in enumerate(processes):
        process.stdin.write("".join(f"{writer} {n}\n" for n in range(25)))
        process.stdin.flush()
    finish(processes)
    points = [line["points"] for line in sk.json("show")["lines"]]
    assert sorted(points) == [[writer, n] for writer in range(4) for n in range(25)]
    assert sk.json("check")["ok"]


@pytest.mark.parametrize("attempt", range(2))
def test_several_writers_race_to_create_the_database(sk, attempt):
    sk.use("not yet/scores.db")
    finish([sk.spawn(f"new tally Ann Guest{n}") for n in range(5)])
    guests = sorted(partie["sides"][1]["players"][0] for partie in sk.json("history"))
    assert guests == [f"Guest{n}" for n in range(5)]
    assert (len(sk.json("players")), sk.json("check")["ok"]) == (6, True)


@pytest.mark.parametrize("damaged", [False, True])
def test_killed_while_restoring(sk, damaged):
    rng = random.Random(5)
    sk("new tally Ann Ben", "hand 1 2", "backup copy.db", "hand 3 4")
    with closing(sqlite3.connect("copy.db")) as file:
        file.execute("CREATE TABLE ballast AS SELECT zeroblob(20000000)")
    before = b"garbage" * 99 if damaged else sk.bytes()
    for attempt in range(runs(quick=1, full=3)):
        sk.use(f"{attempt}.db")
        sk.db.write_bytes(before)
        process = sk.spawn("restore copy.db --yes")
        while not any(backups_of(sk.db).glob("*.db")) and process.returncode is None:
            time.sleep(0.0002)
        time.sleep(rng.uniform(0, 0.03))
        process.kill()
        process.communicate()
        assert sk.bytes() == before or sk.scores in ([1, 2], [4, 6])


KILLED_BEFORE_A_COPY_IS_WHOLE = """
import os, signal
from scorekeeper.__main__ import main
os.fsync = lambda _: signal.raise_signal(signal.SIGKILL)
main()
"""


@pytest.mark.parametrize("line", ["backup", "backup copy.db --force"])
def test_the_next_backup_removes_what_a_killed_one_left(sk, line):
    sk("new tally Ann Ben")
    sk.program = (sys.executable, "-c", KILLED_BEFORE_A_COPY_IS_WHOLE)
    assert sk.call(line).code == -signal.SIGKILL
    [left] = sk.folder.rglob(".*.partial")
    others = {left.with_name(".mine.partial"), left.with_name(f".a.{os.getpid()}-0123abcd.partial")}
    for path in others:
        path.touch()
    sk(line)
    assert set(sk.folder.rglob(".*.partial")) == others
