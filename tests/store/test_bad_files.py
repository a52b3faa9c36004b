"""A database that cannot be used gets a plain message, and is left byte for byte as it was."""

import ctypes
import os
import resource
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.store import driver

COMMANDS = ["status", "history", "new tally A B", "hand 1 2", "import sheet.csv", "backup", "check"]


@pytest.fixture(autouse=True)
def _played(sk):
    sk("new tally Ann Ben", "hand 1 2")
    sk.write("sheet.csv", "Ann,Ben\n" + "3,2\n" * 3000)


def all_refuse(sk, words):
    files = set(sk.folder.rglob("*"))
    for command in COMMANDS:
        sk.refuses(command, words, "scores.db")
    assert set(sk.folder.rglob("*")) == files


@pytest.mark.parametrize("content", [b"x", b"Dear diary\n" * 999, bytes(4096)])
def test_a_file_that_is_no_database(sk, content):
    sk.db.write_bytes(content)
    all_refuse(sk, "not a scorekeeper database")


@pytest.mark.parametrize("keep", [50, 4096, 20_000, -4096, -1])
def test_a_truncated_database(sk, keep):
    sk.db.write_bytes(sk.bytes()[:keep])
    all_refuse(sk, "cut short")


@pytest.mark.parametrize("mode", ["delete", "wal"])
def test_another_programs_database(sk, mode):
    sk.db.unlink()
    with closing(sqlite3.connect(sk.db)) as other:
        other.executescript(
            f"PRAGMA journal_mode = {mode}; CREATE TABLE alembic_version (version_num)"
        )
        all_refuse(sk, "another program's")


def test_a_database_from_a_newer_release(sk):
    sk("backup copy.db")
    with closing(sqlite3.connect(sk.db)) as file, file:
        file.execute("UPDATE alembic_version SET version_num = '9999'")
    all_refuse(sk, "newer release")
    sk.refuses("restore copy.db --yes", "newer release")


def test_a_folder_or_a_path_through_a_file(sk):
    sk.refuses("--db . status", "not a file")
    sk.refuses("--db sheet.csv/a.db new tally A B", "Cannot open")


@pytest.mark.parametrize(
    "lock", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM change"]
)
def test_a_locked_database(sk, monkeypatch, lock):
    monkeypatch.setattr(driver, "TIMEOUT_SECONDS", 0.05)
    before = sk.bytes()
    with closing(sqlite3.connect(sk.db, isolation_level=None)) as other:
        other.executescript(lock)
        result = sk.run("hand 1 2")
    assert (result.code, sk.bytes()) == (1, before)
    assert "locked" in result.err


def obey_permissions():
    """Root may write anywhere, unless it gives that power up."""
    if os.geteuid() == 0:
        drop_from_bounding_set, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0) == 0


@pytest.mark.parametrize("what", ["file", "folder"])
def test_a_read_only_database_can_be_read_and_not_written(sk, what):
    before, path = sk.bytes(), sk.db if what == "file" else sk.folder
    path.chmod(0o555)
    written = sk.call("hand 1 2", preexec_fn=obey_permissions)
    read = sk.call("status", preexec_fn=obey_permissions)
    path.chmod(0o755)
    assert (written.code, read.code, sk.bytes()) == (1, 0, before)
    assert "read-only" in written.err


@pytest.mark.parametrize(("command", "room"), [("hand 1 2", 1000), ("import sheet.csv", None)])
def test_a_full_disk(sk, command, room):
    """With no room for the journal, and with room for that but not for the database to grow."""
    before = sk.bytes()
    limit = room or len(before) + 8192
    result = sk.call(
        command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert (result.code, result.out, sk.bytes()) == (1, "", before)
    assert "disk is full" in result.err
