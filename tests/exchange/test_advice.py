"""What an import advises stores the right result, and what it cannot know it asks."""

import re
import zipfile

import openpyxl
import pytest

from .test_spreadsheets import imported, points


@pytest.mark.parametrize(
    ("sheet", "hands"),
    [
        ("Hand,Name,Points\n1,Ann,5\n1,Ben,6\n2,Ann,7\n2,Ben,1", [[5, 6], [7, 1]]),
        ("Home,Away,HomeScore,AwayScore\nAnn,Ben,5,6\nBen,Ann,1,7", [[5, 6], [7, 1]]),
        ("Player 1,Score,Player 2,Score\nAnn,5,Ben,6\nBen,1,Ann,7", [[5, 6], [7, 1]]),
        ("Player,R1,R2,Total\nAnn,5,7,12\nBen,6,1,7", [[5, 6], [7, 1]]),
    ],
)
def test_options_that_are_printed_in_full_store_the_right_result(sk, sheet, hands):
    [options] = re.findall("`(--.*?)`", sk.refuses(f"import {sk.write('sheet.csv', sheet)}"))
    assert points(*imported(sk, None, options)) == hands


@pytest.mark.parametrize(
    "sheet",
    [
        "GameID,Player,Result,TotalScore\n1,Ada,1,200\n2,Ada,0,150\n3,Bo,1,210\n4,Bo,0,160",
        "game_id,player,substitute_player,score,ore\n1,Ada,,10,0\n1,Bo,Cy,7,2\n2,Ada,Di,6,1",
        "Home,Away,Away score,Home score\nAnn,Ben,5,6\nBen,Ann,1,7",
        "Home,Away,Home tricks,Away tricks\nAnn,Ben,5,6\nBen,Ann,1,7",
        "Player,Wins,Losses,Points\nAnn,3,1,40\nBen,1,3,22",
        "Game,Name,Points\n1,Ann,5\n1,Ben,6\n2,Ann,7\n2,Ben,1",
    ],
)
def test_what_cannot_be_known_is_left_to_the_user(sk, sheet):
    offered = re.findall("`(--.*?)`", sk.refuses(f"import {sk.write('sheet.csv', sheet)}"))
    assert offered
    assert all("COLUMN" in options for options in offered)


def test_advice_to_split_by_date_offers_each_row_beside_it(sk):
    sk.write("a.csv", "Date,Ada,Bo,Cy\n2024-03-01,5,-5,\n2024-03-01,,9,-9\n2024-03-08,1,,-1")
    said = sk.doubts("import a.csv --per-hand")
    assert re.search("--split-by Date.*a day.*--each-row.*each hand", said)


@pytest.mark.parametrize(
    "heading", ["RoundId", "game_id", "GAMEID", "Spiel-Nr.", "Rundennr", "Seq No", "UserID"]
)
def test_a_number_of_something_is_no_player(sk, heading):
    [partie] = imported(sk, f"{heading},David,Bruno,ENID\n71,1,2,3\n72,4,0,1")
    assert points(partie) == [[1, 2, 3], [4, 0, 1]]


@pytest.mark.parametrize("foot", [",Ada,Bo", "Hand,ADA,Bo\nTotal,7,-1", "Total,7,-1\nHand,Ada,Bo"])
def test_the_headings_again_at_the_foot_are_skipped(sk, foot):
    assert points(*imported(sk, f"Hand,Ada,Bo\n1,5,-5\n2,2,4\n{foot}")) == [[5, -5], [2, 4]]


def test_our_own_csv_and_database_lead_to_a_partie_file(sk):
    sk(
        "new tally Ada Bo",
        "hand 1 2",
        "rematch",
        "hand 3 4",
        "export --all -o a.csv",
        "backup a.db",
    )
    sk.use("other.db")
    sk.refuses("import a.csv", "partie file", "export")
    [command] = re.findall("`scorekeeper (.*?)`", sk.refuses("import a.db", "partie file"))
    sk(command, "import club.partie")
    assert len(sk.json("history")) == 2


def test_namesakes_are_named_and_can_be_renamed(sk):
    sk("new tally Mum Max", "hand 1 2", "end")
    theirs = "new tally Mum Mia\nhand 9 4\nswap Mum Jo\nswap Jo Mum\n"
    assert "Already known here: Mum." in sk(f"import {sk.write('a.partie', theirs)} --dry-run")
    for rename, why in (
        ("Mum", "OLD=NEW"),
        ("Mom=X", "Mum"),
        ("Mum=Mia", "twice"),
        ("Mum=", "empty"),
    ):
        sk.refuses(f"import a.partie --rename {rename}", why)
    report = sk.json("import a.partie --rename 'mum=Aunt Jo' --rename Mia=Max")
    assert (report["known"], report["newcomers"]) == (["Max"], ["Aunt Jo", "Jo"])
    sk.write("a.partie", f"{theirs}hand 1 1\nend")
    assert sk.json("import a.partie")["parties"][0]["winners"] == ["Aunt Jo"]
    assert sk.json("stats Mum")["games"]["tally"]["parties"] == 1


def test_a_hidden_row_is_named_and_odd_member_names_are_read(sk):
    book = openpyxl.Workbook()
    for row in (["Ann", "Ben"], [1, 2], [3, 0]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save("plain.xlsx")
    with zipfile.ZipFile("plain.xlsx") as plain, zipfile.ZipFile("odd.xlsx", "w") as odd:
        for name in plain.namelist():
            odd.writestr(name.replace("/", "\\").replace("sheet1", "Sheet1"), plain.read(name))
    assert points(*imported(sk, None, name="odd.xlsx")) == [[1, 2], [3, 0]]
    assert "Hidden rows are read like any other: 3." in sk.report


def test_the_limit_on_lines_spares_an_exported_partie_and_counts_no_end(sk, monkeypatch):
    monkeypatch.setattr("scorekeeper.exchange.partie_file.MOST_ENTRIES", 3)
    monkeypatch.setattr("scorekeeper.exchange.source.LONGEST_LINE", 60)
    lines = "new tally Ann Ben\n" + "penalty Ann 1\n" * 3
    sk(f"import {sk.write('a.partie', lines + 'end')}")
    sk.refuses(f"import {sk.write('a.partie', lines + 'hand 1 2')}", "over the limit")
    sk("play", stdin=f"{lines}penalty Ben 1 {'very ' * 20}slow")
    sk("export -o b.partie")
    sk.use("other.db")
    assert sk.json("import b.partie")["parties"][0]["lines_added"] == 4


def test_advice_leads_on_and_never_in_a_circle(sk):
    sk.write("a.csv", "Name,Handicap,R1,R2\nAnn,3,5,7\nBen,0,6,1")
    assert "--transpose" not in sk.refuses("import a.csv --transpose", "'Handicap'", "Remove")
    sk.write("a.csv", "Game,Ann,Ben,Kanne\n1,2,-2,1\n1,-1,1,1\n2,3,-3,1")
    said = sk.doubts("import a.csv --game doppelkopf --per-hand")
    assert re.search("(?s)several games.*no player.*--players", said)
