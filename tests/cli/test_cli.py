"""The command line as a whole: help, start-up, completion and awkward terminals."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys

import pytest
from rich.cells import cell_len

from scorekeeper import __version__
from scorekeeper.cli.app import command

COMMANDS = [*command().commands, "players rename", "players merge"]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example_and_is_in_the_docs(sk, project, name):
    shown = sk(f"{name} -h")
    assert f"\n  scorekeeper {name}" in shown.partition("Examples:")[2]
    docs = "".join(page.read_text(encoding="utf-8") for page in (project / "docs").glob("*.md"))
    assert f"`{name}" in (project / "docs/commands.md").read_text(encoding="utf-8")
    for flag in set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", shown, re.MULTILINE)):
        assert flag in docs


def test_with_no_arguments_it_shows_the_partie_or_how_to_start(sk):
    assert "scorekeeper play" in sk("")
    assert "Ann 0" in sk("new tally Ann Ben", "")
    assert sk("--version") == f"scorekeeper {__version__}\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hand 1 2 --partei 1", "--partie"),
        ("edit --jsn 1 hand 1 2", "--json"),
        ("hand -x 2", "-x"),
        ("hnad 1 2", "'hand'"),
        ("hand", "ENTRY"),
        ("--cards es status", "en, de, fr or nl"),
        ("history --limit -1", "--limit"),
        ("show Ann", "not a partie's number"),
        ("show 1 --partie 2", "one partie"),
        ("import a.csv --cumulative --per-hand", "one of"),
    ],
)
def test_a_wrong_call_exits_2(sk, line, words):
    sk("new tally Ann Ben")
    sk.refuses(line, words, code=2)


def test_where_the_database_is(sk, monkeypatch):
    sk("--db 'new folder/100% sure?#.db' new tally Ann Ben")
    assert (sk.folder / "new folder/100% sure?#.db").exists()
    assert not sk.db.exists()
    monkeypatch.delenv("SCOREKEEPER_DB")
    monkeypatch.setenv("HOME", str(sk.folder))
    sk("new tally Ann Ben")
    assert len(list(sk.folder.rglob("scorekeeper.db"))) == 1


def test_learning_needs_no_database(sk):
    shown = sk("rules", "rules tally", "score romestecq 77", "demo")
    assert shown.count(" on points") >= 3
    assert "The race to 500" in shown
    assert list(sk.folder.iterdir()) == []
    assert "ace-corner=5" in sk("rules treppenromme")
    for game in ("romestecq", "treppenromme"):
        assert "keeps score" in " ".join(sk(f"rules {game}").split())
    assert "Ann 777 DKA2 out" in sk("--cards de rules treppenromme")
    assert [each["game"] for each in sk.json("rules")] == ["romestecq", "treppenromme", "tally"]


def run_watching_imports(line, **environment):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "scorekeeper", *shlex.split(line)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )
    assert done.returncode == 0, done.stderr[-500:]
    return done.stdout, {entry.rpartition("|")[2].strip() for entry in done.stderr.splitlines()}


@pytest.mark.parametrize("line", ["--help", "hand -h", "rules romestecq", "score treppenromme QKA"])
def test_quick_commands_do_not_import_sqlmodel(sk, line):
    _, modules = run_watching_imports(line)
    assert "typer" in modules
    assert {"sqlalchemy"}.isdisjoint(modules)


def test_alembic_is_loaded_only_when_the_schema_is_behind(sk, project):
    shutil.copy(project / "tests/fixtures/format-1.db", sk.db)
    assert "alembic" in run_watching_imports("new tally Ann Ben")[1]
    assert "alembic" not in run_watching_imports("hand 1 2")[1]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("new r", ["romestecq", "rummy-500"]),
        ("new tally A", ["Ann"]),
        ("hand ", ["Ann", "Ben"]),
        ("meld Ann do", ["double-rome", "double-ningre"]),
        ("hand Ann rome, B", ["Ben"]),
        ("penalty exp", ["exposed-card", "exposed-deck"]),
        ("penalty Ann re", ["revoke"]),
        ("--db missing.db stats A", []),
    ],
)
def test_shell_completion(sk, typed, offered):
    sk("new romestecq Ann Ben")
    out, modules = run_watching_imports(
        "",
        _SCOREKEEPER_COMPLETE="complete_bash",
        COMP_WORDS=f"scorekeeper {typed}",
        COMP_CWORD=str(len(typed.split(" "))),
    )
    assert out.split() == offered
    assert {"sqlalchemy"}.isdisjoint(modules)


REPORTS = [
    "status",
    "show",
    "show --items",
    "history",
    "log",
    "players",
    "leaderboard",
    "records",
    "chart",
]


def test_users_text_stays_text(sk):
    names = ["[/x]", "[bold]b", ":smile:", "';DROP--", "{0}%s"]
    sk(["new", "tally", *names, "--note", "[red]:heart:"], "hand 1 2 3 4 5", "end")
    for report in set(REPORTS) - {"records"}:
        shown = sk(report)
        assert all(name in shown for name in names), report
    assert "[red]:heart:" in sk("history")


def test_direction_marks_are_stored_but_never_reach_the_terminal(sk):
    names = ["\u200fعلي", "Ann\u200e", "B\u061cen"]
    shown = sk(["new", "tally", *names, "--note", "a\u200fb"]) + sk("hand ع=1 ann=2 ben=3")
    shown += sk.run("hand 1").err + sk("end") + sk("stats Ben") + sk("status --json")
    shown += "".join(map(sk, REPORTS))
    assert "Ann 2 (2nd)   Ben 3 (1st)" in shown
    assert not re.search("[\u200e\u200f\u061c]", shown)
    sk("export -o a.partie", "rematch", "new tally Ann Ben")
    assert len(sk.json("players")) == 3
    sk.use("other.db")
    sk("import a.partie", "resume 1")
    assert sk.sides("players") == [[name] for name in names]


@pytest.mark.parametrize(
    "report", [*REPORTS, "stats 李明", "rules romestecq", "rules treppenromme"]
)
def test_everything_fits_40_columns_and_no_number_is_cut(sk, monkeypatch, report):
    sk("new tally Bartholomew 李明 Cat Dan Eve Fay", "hand -123456 654321 1 2 3 4", "end")
    monkeypatch.setenv("COLUMNS", "40")
    shown = sk(report)
    assert max(map(cell_len, shown.splitlines())) <= 40
    if report in ("status", "show", "show --items", "history", "log", "chart"):
        assert "-123456" in shown


def test_a_terminal_that_cannot_show_a_name_or_a_suit(sk):
    sk("new treppenromme Jürgen 李明", "hand j 7♥8♥9♥ out, 李 left 2")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    shown = sk.call("--cards de show", env=ascii_only)
    assert (shown.code, shown.out.isascii()) == (0, True)
    assert "Jurgen 7h8h9h out" in shown.out
    assert r"J\u00fcrgen" in sk.call("status --json", env=ascii_only).out
    assert "李明" in sk.call("export", env=ascii_only).out


def test_a_closed_pipe_is_quiet_and_loses_nothing(sk):
    sk("new tally Ann Ben")
    for line in ("hand 1 2", "export", "--help"):
        reader, writer = os.pipe()
        os.close(reader)
        with sk.spawn(line, stdout=writer) as process:
            os.close(writer)
            assert (process.stderr.read(), process.wait()) == ("", 141)
    assert sk.scores == [1, 2]


def test_a_closed_stdout_is_no_fault(sk):
    sk("new tally Ann Ben")
    assert sk.call("hand 1 2", preexec_fn=lambda: os.close(1)) == (0, "", "")
    assert sk.scores == [1, 2]


def test_ctrl_c_is_quiet_and_loses_nothing(sk):
    sk("new tally Ann Ben")
    with sk.spawn("play") as process:
        print("1 2", file=process.stdin, flush=True)
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 130)
    assert sk.scores == [1, 2]
