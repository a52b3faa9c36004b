"""An import stores no wrong result unasked, and a refusal names the real cause."""

import shutil
import subprocess
import sys

import pytest

from scorekeeper.core.pasting import for_a_shell
from scorekeeper.core.words import join, quote


def sheet(sk, *rows):
    return sk.write("a.csv", "\n".join(rows))


def wins(sk):
    return {row["player"]: row["wins"] for row in sk.json("players")}


def test_a_discarded_partie_stays_discarded_with_its_night(sk):
    sk("draw tally A B C", "final 1 2 3", "draw --add D E", "export --all -o all.partie")
    sk("discard 2")
    night = sk.json("night")
    assert "`resume 2` brings it back" in sk("import all.partie")
    report = sk.json("import all.partie")
    assert (report["parties"], report["skipped"], report["discarded"]) == ([], [1, 2], [2])
    assert sk.json("night") == night
    assert sk.json("import all.partie --replace")["discarded"] == [2]
    assert len(sk.json("import all.partie --as-new")["parties"]) == 2


@pytest.fixture
def households(sk):
    """Write two files of a household with another Mum, and go to ours."""
    sk("new tally Mum Ann", "hand 9 2", "end", "export --all -o 1.partie")
    sk("new tally Mum Ann", "hand 7 1", "end", "export --all -o 2.partie")
    sk.use("ours.db")


@pytest.mark.usefixtures("households")
def test_a_files_known_parties_say_who_its_players_are(sk):
    sk("new tally Mum Ben", "import 1.partie --rename 'Mum=Aunt Jo'")
    assert "Mum is read as Aunt Jo, as in partie 2" in sk("import 2.partie")
    assert (wins(sk)["Aunt Jo"], wins(sk)["Mum"]) == (2, 0)
    assert sk.json("import 2.partie")["differing"] == []


@pytest.mark.usefixtures("households")
def test_a_player_who_was_renamed_here_keeps_the_new_name(sk):
    sk("import 1.partie", "players rename Mum Jo", "import 2.partie")
    assert wins(sk) == {"Ann": 0, "Jo": 2}


@pytest.mark.usefixtures("households")
def test_a_seat_that_was_corrected_is_asked_about_and_rename_overrules_it(sk):
    sk("import 1.partie", "amend Jo Ann --partie 1")
    sk.refuses("import 2.partie", "Mum is read as Jo", "--rename", "--yes")
    sk("import 2.partie --rename Mum=Mum")
    assert wins(sk) == {"Ann": 0, "Jo": 1, "Mum": 1}


@pytest.mark.usefixtures("households")
def test_a_copy_of_a_discarded_partie_takes_its_place_in_later_imports(sk):
    sk("import 1.partie", "discard 1", "import 1.partie --rename Mum=Jo --as-new")
    assert sk.json("import 2.partie")["discarded"] == []
    assert wins(sk) == {"Ann": 0, "Jo": 2}


def test_a_name_that_was_renamed_in_the_same_company_is_asked_about(sk):
    sk(f"import {sheet(sk, 'Mum,Ann', '9,2')} --rename 'Mum=Aunt Jo'")
    sk(f"import {sheet(sk, 'Mum,Ben', '5,4')}")
    sk.refuses(f"import {sheet(sk, 'Mum,Ann', '7,1')}", '`--rename "Mum=Aunt Jo"`', "--yes")
    sk("import a.csv --rename 'Mum=Aunt Jo'")
    assert wins(sk) == {"Ann": 0, "Aunt Jo": 2, "Ben": 0, "Mum": 1}


def test_a_sheet_that_has_grown_keeps_its_rename(sk):
    sk(f"import {sheet(sk, 'Mum,Ann', '9,2')} --each-row --rename Mum=Jo")
    sk(f"import {sheet(sk, 'Mum,Ann', '9,2', '7,1')} --each-row")
    assert wins(sk) == {"Ann": 0, "Jo": 2}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("gid", "1122"), ("Serie", "4477"), ("game_id", "7733"), ("Place", "1221"), ("Year", "2222")],
)
def test_ids_dates_and_places_are_never_offered_as_points(sk, heading, cells):
    rows = map(",".join, zip(cells, ["Ann", "Ben"] * 2, "BBAA", strict=True))
    sheet(sk, f"{heading},players,winner", *rows)
    assert "--points" not in sk.refuses("import a.csv", "no column of points")
    sk.refuses(f"import a.csv --names players --points {heading} --each-row", "not points", "--yes")


def test_a_sheet_of_places_is_asked_about_and_its_advice_gives_the_right_winner(sk):
    sheet(sk, "Ann,Ben,Cat", "1,3,2", "1,2,3", "2,3,1", "1,1,3")
    sk.refuses("import a.csv", "`--each-row --rule wins=lowest`")
    sk("import a.csv --each-row --rule wins=lowest")
    assert wins(sk) == {"Ann": 3, "Ben": 1, "Cat": 1}


@pytest.mark.parametrize(
    ("rows", "options", "said"),
    [
        ("Won,Player|15,Ann|x,Ben", "--names Player --points Won", "line 3: Ben: expected"),
        ("Won,Player|5,Ann|-£5.00,Ben", "--names 2 --points 1", "3: Ben: '-£5.00' has a currency"),
        ("Game,Player,Won|1,Ann,£5|1,Ben,-£5|2,Ann,£1", "", "line 3: '-£5' has a currency"),
        ("Ann,Ben|£15.00,-£15.00|-£5.00,£5.00", "", "line 2: '£15.00' has a currency"),
        ("Ann,Ben,Cat|15,-15 €,0|3,-2 €,1", "", "line 2: Ben: '-15 €' has a currency"),
        ("Us,Them|A77+B70,C10+D5|A12+B7,C1+D50", "", "line 2: 'A77+B70' has several scores"),
        ("Date,1,2|2024-01-02,A77+B70,C50", "", "line 2: 'A77+B70' has several scores"),
        ("Game,Player,Score,2,3,4|1,Ann,9,1,0,0|1,Ben,7,0,1,0|2,Ann,5,0,0,1", "", "--names Player"),
        ("Player,Score,2,3,4|Ann,10,1,0,0|Ben,20,0,1,0", "", "`--names Player --points COLUMN`"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(sk, rows, options, said):
    sk.refuses(f"import {sheet(sk, *rows.split('|'))} {options}", said)


@pytest.mark.parametrize(("name", "saved_as"), [("Zoé", "mac-roman"), ("Renée", "cp850")])
def test_a_name_that_a_guessed_encoding_garbles_is_asked_about(sk, monkeypatch, name, saved_as):
    monkeypatch.setattr("chardet.detect", lambda *_, **__: {"encoding": "cp1252"})
    sk.write("a.csv", f"{name},Ann\n5,7\n", saved_as)
    sk.refuses("import a.csv", "looks misread", f"`--encoding {saved_as}` reads '{name}'")
    sk.write("b.csv", "Zoé,O’Brien,Éric McRae\n5,7,9\n", "cp1252")
    assert len(sk.json("import b.csv")["newcomers"]) == 3


NAMES = ["$(touch x)", "`touch x`", "a\\';touch x;'", 'say "hi"', "O'Brien", "a b", "hi!", "a&b*"]


@pytest.mark.parametrize("shell", ["sh", "bash", "zsh", "fish"])
def test_a_shell_reads_a_suggested_line_as_the_same_words(tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"no {shell} on PATH")
    line = for_a_shell(join(["printf", "%s,", *NAMES]))
    done = subprocess.run([shell, "-c", line], capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout, (tmp_path / "x").exists()) == (",".join([*NAMES, ""]), False)


def test_powershell_gets_its_own_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert for_a_shell(join(["$(x) O'B", "a b"])) == "'$(x) O''B' \"a b\""


@pytest.mark.parametrize(
    "line",
    [
        ["swap", "Ben", "$(touch x)"],
        ["players", "rename", "Ben", "$(touch x)"],
        ["import", "a.csv"],
    ],
)
def test_a_suggestion_is_quoted_for_where_it_is_shown(sk, line):
    sheet(sk, "$(touch x) name,Points", "Ann,1", "Ben,2", "Ann,3", "Ben,4")
    sk(["new", "tally", "$(touch x)", "Ben"], ["swap", "$(touch x)", "Cat"])
    assert " '$(touch x)" in sk.refuses(line).partition("`")[2]
    assert f" {quote('$(touch x)')[:-1]}" in sk.run("play", stdin=join(line)).err.partition("`")[2]
