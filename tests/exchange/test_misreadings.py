"""Sheets and files that could pass for something else are read right, or refused for the cause."""

import pytest

SKAT = """\
| # | Kanne | Tasse | Ann | Ben | Cat |
| - | ----- | ----- | --- | --- | --- |
| 1 |    20 |     1 |  20 |   0 |   0 |
| 2 |    48 |     3 |   0 |  96 |   0 |
| 3 |    18 |     1 |  -7 | -18 | -36 |
"""


def imported(sk, content, options=""):
    sk(f"import {sk.write('sheet.txt', content)} {options}")
    [partie] = sk.json("history")
    return partie["hands"], {side["players"][0]: side["score"] for side in partie["sides"]}


@pytest.mark.parametrize(
    "totals",
    ["Totals:  13 | 78 | -36", "| Total | 13 | 78 | -36 |", "Total after 3 | 13 | 78 | -36"],
)
def test_a_short_row_of_totals_is_no_hand_and_the_advice_follows_its_sums(sk, totals):
    sk.refuses("import " + sk.write("a.txt", SKAT + totals), "`--players Ann,Ben,Cat`")
    expected = 3, {"Ann": 13, "Ben": 78, "Cat": -36}
    assert imported(sk, SKAT + totals, "--players Ann,Ben,Cat") == expected


def test_a_short_row_of_totals_is_checked(sk):
    sk.write("a.txt", SKAT + "Totals:  13 | 87 | -36")
    sk.refuses("import a.txt --players Ann,Ben,Cat", "Ben: expected a total of 78, found 87")


@pytest.mark.parametrize(
    "heading",
    ["Spielwert", "Reizwert", "Spitzen", "Bock", "Roem", "Bid", "Ann tricks", "Valeur du jeu"],
)
def test_a_column_about_the_play_is_no_player(sk, heading):
    sheet = f"Nr;{heading};Ann;Jan Bock\n1;18;5;-6\n2;20;-1;2"
    assert imported(sk, sheet) == (2, {"Ann": 4, "Jan Bock": -4})


def test_skat_with_too_many_numbers_in_a_row_needs_its_players_named(sk):
    sk.refuses(f"import {sk.write('a.txt', SKAT)} --game skat", "Only 3 play a hand", "--players")
    assert imported(sk, SKAT, "--game skat --players Ann,Ben,Cat -y")[0] == 3


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Rang,Nom,1,2,3,Total\n1,Ann,5,6,7,18\n2,Ben,1,2,3,6", "`--names Nom --points COLUMN`"),
        ("6,8\nAnn,Ben\n1,2\n5,6", "Line 2 looks like the header, but line 1 above it has numbers"),
    ],
)
def test_a_sheet_with_a_header_is_not_told_that_it_has_none(sk, sheet, cause):
    assert "no header" not in sk.refuses("import " + sk.write("a.csv", sheet), cause)


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_jurgen_keeps_his_name_from_windows_a_mac_and_dos(sk, encoding):
    sheet = "Hand;Jürgen;Ann\r\n1;5;6\r\n".encode(encoding)
    assert imported(sk, sheet) == (1, {"Jürgen": 5, "Ann": 6})


@pytest.mark.parametrize("meanwhile", ["status", "players rename Ann Anne", "amend --note Finale"])
def test_two_laptops_each_keep_one_table(sk, meanwhile):
    sk("draw tally Ann Ben Cat Dan --size 2 --seed 3", "export --all -o a.partie")
    own = next(each["partie"] for each in sk.json("history") if "Ann" in str(each["sides"]))
    sk(f"resume {own}", "final 5 1", meanwhile)
    sk.use("other.db")
    sk("import a.partie", f"final 2 7 --partie {3 - own}", "export --all -o b.partie")
    sk.use("scores.db")
    report = sk("import b.partie")
    assert ("older version" in report, "--replace" in report) == (True, False)
    assert sk.json("import b.partie --replace")["older"] == [own]
    assert [each["state"] for each in sk.json("history")] == ["finished", "finished"]


@pytest.mark.parametrize("option", ["", "--replace"])
def test_someone_who_sat_out_is_counted_once_after_a_rename(sk, option):
    [name] = sk.json("draw rom Ann Ben Cat --seed 1")["sitting_out"]
    sk("final 0 5", "export --all -o 1.partie", f"players rename {name} Zed", "draw --seed 1")
    sk("export --all -o 2.partie")
    sk.use("other.db")
    sk("import 1.partie", f"import 2.partie {option}")
    assert sk.json("night")["rounds"][0]["sitting_out"] == ["Zed" if option else name]


def test_each_soloists_row_is_a_hand_of_skat(sk):
    sk.write("s.csv", "Nr.;Spieler;Spielwert\n1;Uwe;24\n2;Heike;72\n3;Jo;-60\n4;Uwe;23")
    options = "--game skat --names Spieler --points Spielwert --per-hand"
    [partie] = sk.json(f"import s.csv {options}")["parties"]
    assert (partie["hands"], [side["score"] for side in partie["sides"]]) == (4, [47, 72, -60])
