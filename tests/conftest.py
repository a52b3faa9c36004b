import datetime
import gc
import io
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.cli.app import run
from scorekeeper.store.connection import connect, driver
from scorekeeper.store.driver import open_file
from scorekeeper.store.schema import PartieRow
from tests.clock import set_hour
from tests.processes import SCOREKEEPER, Process
from tests.terminal import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
set_hour(12)  # Keeps midnight out of the run.


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Add a worker, which keeps the cores busy while a test waits for a browser or a process."""
    return (yield) + 1


def pytest_collection_finish():
    """Spare the garbage collector the libraries that are loaded, as the command itself does."""
    gc.freeze()
    gc.set_threshold(50_000)


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Shell:
    """The real command on a real database file.

    `spawn` gives it its own process, and `call` a new interpreter too.
    """

    program = SCOREKEEPER

    def __init__(self, folder, capture, monkeypatch):
        self.folder = folder
        self._capture = capture
        self._monkeypatch = monkeypatch
        self.use("scores.db")

    def use(self, name):
        self.db = self.folder / name
        self._monkeypatch.setenv("SCOREKEEPER_DB", str(self.db))

    def run(self, line, stdin=""):
        self._monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
        )
        self._capture.readouterr()
        code = run(shlex.split(line) if isinstance(line, str) else line)
        return Result(code, *self._capture.readouterr())

    def __call__(self, *lines, stdin=""):
        """Run lines that must succeed, and return what the last one printed."""
        for line in lines:
            result = self.run(line, stdin)
            assert result.code == 0, f"{line}: {result.err}"
        return result.out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def sides(self, key):
        return [side[key] for side in self.json("status")["sides"]]

    @property
    def scores(self):
        return self.sides("score")

    @property
    def winners(self):
        return self.json("status")["winners"]

    def refuses(self, line, *words, code=1):
        """Check that a line is refused with these words, and leaves the file as it was."""
        before = self.bytes()
        result = self.run(line)
        assert (result.code, result.out) == (code, ""), result
        for word in words:
            assert word in result.err
        assert self.bytes() == before
        return result.err

    def doubts(self, line, *words):
        """Check that a line is doubted in these words, and then store it with --yes."""
        said = self.refuses(line, *words, "--yes")
        assert self.json(f"{line} --yes")["warning"]
        return said

    def bytes(self):
        return self.db.read_bytes() if self.db.is_file() else None

    def write(self, name, content, encoding="utf-8"):
        data = content if isinstance(content, bytes) else content.encode(encoding)
        (self.folder / name).write_bytes(data)
        return name

    def import_lines(self, *lines, options=""):
        """Import a partie file that has these lines."""
        self.write("a.partie", "\n".join(lines))
        return self(f"import a.partie {options}")

    def call(self, line, **options):
        command = [*self.program, *shlex.split(line)]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", timeout=120, **options
        )
        assert "Traceback" not in done.stderr
        return Result(done.returncode, done.stdout, done.stderr)

    def spawn(self, line, **streams):
        return Process([*self.program, *shlex.split(line)], **streams)


@pytest.fixture(scope="session", autouse=True)
def _ready_schema():
    """Copy each new database's tables from a ready one, since SQLAlchemy takes long to write them.

    Commands that run in a process of their own still make theirs from the models.
    """
    with connect(None) as ready:
        PartieRow.metadata.create_all(ready)
        rows = ready.exec_driver_sql("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        statements = rows.scalars().all()

    def copy_tables(connection, **_):
        for statement in statements:
            driver(connection).execute(statement)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(PartieRow.metadata, "create_all", copy_tables)
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_waiting_for_the_disk():
    """Let commits in this process return at once. Only a power cut could tell the difference."""

    def open_unsynced(*arguments, **options):
        file = open_file(*arguments, **options)
        file.execute("PRAGMA synchronous = OFF")
        return file

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("scorekeeper.store.connection.open_file", open_unsynced)
        yield


@pytest.fixture(autouse=True)
def games_folder(tmp_path, monkeypatch):
    """Give each test its own folder of games, which does not exist until the test makes it."""
    monkeypatch.setenv("XDG_CONFIG_HOME", os.fspath(tmp_path / "config"))
    return tmp_path / "config" / "scorekeeper" / "games"


@pytest.fixture
def sk(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("XDG_DATA_HOME", os.fspath(tmp_path / "data"))
    monkeypatch.setenv("XDG_STATE_HOME", os.fspath(tmp_path / "state"))
    monkeypatch.setenv("LANGUAGE", "C")
    for name in ("SCOREKEEPER_LANG", "SCOREKEEPER_CARDS", "SCOREKEEPER_YES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return Shell(tmp_path, capsys, monkeypatch)


@pytest.fixture
def project():
    return Path(__file__).parent.parent


@pytest.fixture
def terminal(sk):
    opened = []

    def open_terminal(*arguments, **options):
        opened.append(Terminal(sk, *arguments, **options))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.close()


@pytest.fixture
def unhurried(monkeypatch):
    """Let every tap come long after the line before it, as it does at a real table."""
    name = "scorekeeper.scorebook.taps.which_hand.TOO_SHORT_FOR_A_HAND"
    monkeypatch.setattr(name, datetime.timedelta())
