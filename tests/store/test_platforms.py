"""What other systems need, as far as it can be shown on this one."""

import fcntl
import os
import re
import sqlite3
import sys
from pathlib import PureWindowsPath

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
