"""Tab in real shells, with the script that `--install-completion` sets up."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.runs import IS_CI, share
from tests.terminal import TAB, Terminal

NAMES = ["Ann", "Mary Lou", "O'Brien", "X;date>f", "Zoë", "$(date>f)!", "q* [a]\\~`!", "~root"]
PROMPTS = {
    "bash": (".bashrc", "PS1='ready> '"),
    "zsh": (".zshrc", "PS1='ready> '"),
    "fish": (
        ".config/fish/config.fish",
        "function fish_prompt; echo 'ready> '; end; set -g fish_autosuggestion_enabled 0",
    ),
}


@pytest.fixture(params=PROMPTS)
def shell(request, sk, home):
    name = request.param
    if not shutil.which(name) and not IS_CI:
        pytest.skip(f"no {name} on PATH")
    sk(["new", "tally", *NAMES])
    settings, prompt = PROMPTS[name]
    Path(settings).parent.mkdir(parents=True, exist_ok=True)
    Path(settings).write_text(prompt)
    # Or fish would spend a minute on reading the manual pages.
    Path("data/fish/generated_completions").mkdir(parents=True)
    assert sk.call(f"--install-completion {name}").code == 0
    sk.program = (name,)
    terminal = Terminal(sk, "-i", LC_ALL="C.UTF-8").wait_for("ready>")
    yield terminal
    terminal.close()


BEGINNINGS = [
    (["Ma", "O", "X", "an"], ["Mary Lou", "O'Brien", "X;date>f", "Ann"]),
    (["Ann+Z", r"\$", r"\~", "q"], ["Ann+Zoë", "$(date>f)!", "~root", "q* [a]\\~`!"]),
    ([r"Mary\ ", "'O", r'"\$', '"q'], ["Mary Lou", "O'Brien", "$(date>f)!", "q* [a]\\~`!"]),
]


def test_tab_completes_a_command_an_option_or_a_name_as_one_word_from_the_first_press(sk, shell):
    shell.type(f"scorekeeper remat{TAB}--deal{TAB}mar{TAB}\r").shows("Mary Lou deals")
    turn = list(PROMPTS).index(sk.program[0])
    for partie, (typed, sides) in enumerate(share(BEGINNINGS, turn, len(PROMPTS)), 3):
        shell.wait_for("ready>")
        shell.type("scorekeeper new tally " + "".join(word + TAB for word in typed) + "\r")
        shell.shows(f"Partie {partie}")
        assert ["+".join(players) for players in sk.sides("players")] == sides
    assert not Path("f").exists()


def test_powershell_gets_names_in_its_own_quotes(sk, monkeypatch):
    sk(["new", "tally", *NAMES])
    monkeypatch.setenv("_SCOREKEEPER_COMPLETE", "complete_powershell")
    monkeypatch.setenv("_TYPER_COMPLETE_ARGS", "scorekeeper stats o")
    monkeypatch.setenv("_TYPER_COMPLETE_WORD_TO_COMPLETE", "o")
    assert sk("") == "'O''Brien'::: \n"


def test_a_variable_left_over_from_completion_swallows_no_command(sk, monkeypatch):
    monkeypatch.setenv("_SCOREKEEPER_COMPLETE", "")
    sk("new tally Ann Ben", "hand 1 2")
    assert sk.scores == [1, 2]
    monkeypatch.setenv("_SCOREKEEPER_COMPLETE", "complete_bash")
    sk.refuses("hand 3 4", "no command was run", code=2)


@pytest.fixture
def home(sk, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "ZDOTDIR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("HOME", str(sk.folder))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION", "1")


@pytest.mark.usefixtures("home")
def test_zsh_gets_one_line_in_its_own_folder_whatever_its_encoding(sk, monkeypatch):
    (folder := sk.folder / "my zsh").mkdir()
    monkeypatch.setenv("ZDOTDIR", str(folder))
    (folder / ".zshrc").write_bytes(old := "# Café".encode("latin-1"))
    for _ in range(2):
        assert sk.call("--install-completion zsh").code == 0
    kept, added = (folder / ".zshrc").read_bytes().splitlines()
    assert (kept, Path(".zshrc").exists()) == (old, False)
    assert added.startswith(f'fpath+=("{folder}/.zfunc")'.encode())
    assert (folder / ".zfunc/_scorekeeper").read_text() == sk.call("--show-completion zsh").out


@pytest.mark.usefixtures("home")
def test_powershell_is_only_asked_for_its_profile(sk, monkeypatch):
    Path("pwsh").write_text(f'#!/bin/sh\necho "$@" >> calls; echo {sk.folder}/profile.ps1\n')
    Path("pwsh").chmod(0o755)
    monkeypatch.setenv("PATH", f"{sk.folder}{os.pathsep}{os.environ['PATH']}")
    Path("profile.ps1").write_text("# Café", encoding="utf-16")
    assert sk.call("--install-completion pwsh").code == 0
    assert "ExecutionPolicy" not in Path("calls").read_text()
    lines = Path("profile.ps1").read_text(encoding="utf-16").splitlines()
    assert lines == ["# Café", '. "$PSScriptRoot/scorekeeper-completion.ps1"']


@pytest.mark.skipif(not shutil.which("pwsh") and not IS_CI, reason="no pwsh on PATH")
@pytest.mark.usefixtures("home")
def test_in_powershell_a_tab_with_no_offers_spoils_no_later_command(sk):
    sk(["new", "tally", *NAMES])
    assert sk.call("--install-completion pwsh").code == 0
    tab = "(TabExpansion2 '{0}' {1}).CompletionMatches.CompletionText".format
    lines = [tab(line, len(line)) for line in ("scorekeeper stats qqq", "scorekeeper stats o")]
    command = ["pwsh", "-Command", "; ".join([*lines, "scorekeeper --version"])]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == (f"'O''Brien'\n{sk('--version')}", "")


def test_no_offers_are_no_output(sk, monkeypatch):
    monkeypatch.setenv("_SCOREKEEPER_COMPLETE", "complete_powershell")
    monkeypatch.setenv("_TYPER_COMPLETE_ARGS", "scorekeeper qqq")
    monkeypatch.setenv("_TYPER_COMPLETE_WORD_TO_COMPLETE", "qqq")
    assert sk("") == ""
