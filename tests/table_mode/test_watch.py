"""`watch`, at a terminal."""

import re
import sys

import pytest

from tests.terminal import CTRL_C


def resized(screen, rows, columns):
    screen.screen.resize(rows, columns)
    screen.resize(rows, columns)
    return screen


def test_it_follows_the_current_partie_and_gives_the_terminal_back(sk, terminal):
    screen = terminal("watch", NO_COLOR="1").shows("No partie is being played")
    sk("new trep Ann Ben", "hand 61/2 80", "backup a.db")
    screen.shows("82: ahead, needs 418").shows("Ben deals").shows("Hand 1 (Ben out): Ann +61")
    sk("new rom Cat Dan", "meld Cat KKK")
    screen.shows("Hand 1 so far: Cat's triche of kings.")
    sk("restore a.db --yes")
    screen.shows("61: needs 439").type(CTRL_C)
    assert screen.exit_code() == 0
    assert screen.raw.rindex("\x1b[?1049l") > screen.raw.rindex("\x1b[?1049h")
    assert not re.search(r"\x1b\[(\d+;)*[349][0-7][;m]", screen.raw)


@pytest.mark.parametrize(("sides", "rows", "columns"), [(2, 10, 40), (12, 24, 80), (12, 24, 40)])
def test_large_digits_fit_after_a_resize(sk, terminal, sides, rows, columns):
    names = [f"Player{letter}" for letter in "ABCDEFGHIJKL"[:sides]]
    sk(f"new tally {' '.join(names)}", "hand" + " 107" * sides, "new tally Other Table")
    screen = resized(terminal("watch 1").shows("PlayerB"), rows, columns)
    sk("hand" + " 1" * sides + " --partie 1")
    screen.shows("Hand 3.")._until(lambda: screen.text.count("108") == sides)
    assert all(name in screen.text for name in names)
    assert "█" in screen.text
    assert screen.type("q").exit_code() == 0


def test_what_cannot_be_watched(sk):
    sk("new tally Ann Ben")
    sk.refuses("watch 2", "no partie 2")
    sk.refuses("watch", "terminal")


def test_the_collector_is_on_once_the_libraries_are_loaded(sk):
    check = "import gc; from scorekeeper.__main__ import main; main(); print(gc.isenabled())"
    sk.program = (sys.executable, "-c", check)
    assert sk.call("watch").out == "True\n"
