"""The API from several threads, and the locks that keep other processes out."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scorekeeper.api import Scorebook

WRITER = """
import sys
from concurrent.futures import ThreadPoolExecutor
from scorekeeper.api import Scorebook

def write(thread):
    for n in range(30):
        with Scorebook() as book:
            book.record(f"hand {sys.argv[1]}{thread} {n}")

with ThreadPoolExecutor(3) as pool:
    list(pool.map(write, range(3)))
"""
RIVAL = "import sqlite3; sqlite3.connect('scores.db', timeout=0).execute('BEGIN IMMEDIATE')"


def points(sk):
    return sorted(line["points"] for line in sk.json("show")["lines"])


def test_threads_of_two_processes_lose_nothing(sk):
    sk("new tally Ann Ben")
    processes = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "12"]
    assert [process.wait(120) for process in processes] == [0, 0]
    assert points(sk) == [[writer, n] for writer in (10, 11, 12, 20, 21, 22) for n in range(30)]
    assert sk.json("check")["ok"]


def test_threads_may_share_one_scorebook(sk):
    with Scorebook() as book, ThreadPoolExecutor(4) as pool:
        assert book.current() is None
        pool.submit(book.start, "tally", "Ann Ben").result()
        list(pool.map(lambda n: book.record(f"hand {n} 1"), range(80)))
    assert points(sk) == [[n, 1] for n in range(80)]


@pytest.mark.parametrize(
    "line", ["status", "check", "backup", "backup copy.db", "import scores.db", "export -o a.csv"]
)
def test_no_command_drops_the_lock_of_another_connection_in_its_process(sk, line):
    sk("new tally Ann Ben")
    with closing(sqlite3.connect(sk.db, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        sk.run(line)
        rival = subprocess.run([sys.executable, "-c", RIVAL], capture_output=True, text=True)
    assert "database is locked" in rival.stderr
