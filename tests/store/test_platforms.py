"""What other systems need, as far as it can be shown on this one."""

import fcntl
import os
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from scorekeeper.store.location import database_path, uri


@pytest.fixture
def statements(monkeypatch):
    sent, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(sent.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    return sent


def test_a_mac_is_asked_to_flush_the_drive(sk, monkeypatch, statements):
    sk("new tally Ann Ben")
    assert any("fullfsync = ON" in statement for statement in statements)
    commands = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: commands.append(command))
    sk("backup copy.db")
    assert commands == [51, 51]  # The file, and then its folder.


def test_a_mac_finds_its_database_in_either_data_folder(sk, monkeypatch):
    monkeypatch.delenv("SCOREKEEPER_DB")
    monkeypatch.setenv("HOME", str(sk.folder))
    monkeypatch.setattr(sys, "platform", "darwin")
    library, xdg = (
        sk.folder / folder / "scorekeeper/scorekeeper.db"
        for folder in ("Library/Application Support", "data")
    )
    assert database_path() == xdg
    for written_at, path in enumerate((library, xdg, library)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (written_at, written_at))
        assert database_path() == path
    monkeypatch.delenv("XDG_DATA_HOME")
    assert database_path() == library


def test_no_query_needs_a_recent_sqlite(sk, statements):
    sk("new tally Ann Ben", "hand 1 2", "end", "rematch", "players", "stats Ann", "records")
    sk("leaderboard", "history", "versus Ann Ben", "export 1-2 --format html")
    recent = re.compile(r"\b(FILTER|OVER|NULLS (FIRST|LAST)|ON CONFLICT|json_\w+)\b")
    assert any("GROUP BY" in statement for statement in statements)
    assert list(filter(recent.search, statements)) == []


def test_the_address_of_a_windows_share_has_no_host():
    address = uri(PureWindowsPath(r"\\nas\club\a b.db"), "mode=rw")
    assert address == "file:////nas/club/a%20b.db?mode=rw"
    assert uri(PureWindowsPath("C:/a.db"), "mode=rw") == "file:///C:/a.db?mode=rw"


@pytest.fixture(
    params=["local", "local/Packages/PythonSoftwareFoundation.Python.3.11_x/LocalCache/Local"]
)
def in_app_data(request, sk, monkeypatch):
    """Put a database and its backups where Windows had them, and pretend to be there."""
    sk.use(f"{request.param}/scorekeeper/scorekeeper.db")
    sk("new tally Ann Ben", "hand 1 2")
    monkeypatch.delenv("SCOREKEEPER_DB")
    monkeypatch.setenv("HOME", str(sk.folder))
    monkeypatch.setenv("LOCALAPPDATA", str(sk.folder / "local"))
    monkeypatch.setattr(sys, "platform", "win32")
    return sk.db


def test_on_windows_the_database_moves_out_of_app_data_with_its_backups(sk, in_app_data):
    backups = [each["taken"] for each in sk.json(f"--db {in_app_data} backup --list")]
    assert database_path() == database_path() == sk.folder / ".scorekeeper/scorekeeper.db"
    assert (sk.scores, list(in_app_data.parent.iterdir())) == ([1, 2], [])
    assert [each["taken"] for each in sk.json("backup --list")] == backups != []


def test_on_windows_a_database_that_is_open_stays_whole_until_it_can_move(
    sk, monkeypatch, in_app_data
):
    before, rename = sorted(in_app_data.parent.rglob("*")), Path.rename

    def unless_open(path, target):
        if path == in_app_data:
            raise PermissionError
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", unless_open)
        assert (database_path(), sorted(in_app_data.parent.rglob("*"))) == (in_app_data, before)
    assert (database_path().parent.name, sk.scores) == (".scorekeeper", [1, 2])


@pytest.mark.parametrize(("factor", "code"), [(1 + 1e-15, 0), (1.001, 1)])
def test_check_allows_for_the_last_digits_of_a_float(sk, factor, code):
    sk("new romestecq Ann Ben Cat Dan", "hand Ann 777, Ben stecq")
    with closing(sqlite3.connect(sk.db)) as file, file:
        assert file.execute("UPDATE luck SET variance = variance * ?", [factor]).rowcount
    assert sk.run("check").code == code
