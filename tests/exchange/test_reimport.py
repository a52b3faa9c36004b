"""Importing a file again, after it or the partie has changed."""

import shutil

import pytest

from tests.store.test_migrations import FIXTURES

IMPORT = "import s.csv --game treppenromme --per-hand"


def entries(sk, partie=1):
    return [line["entry"].removeprefix("hand ") for line in sk.json(f"show {partie}")["lines"]]


def grow(sk, name, *lines):
    with (sk.folder / name).open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("delete 2; hand 3 3; +3,3", "1 1; 3 3"),
        ("delete 1; +3,3", "2 2; 3 3"),
        ("undo; hand 3 3; +3,3 4,4", "1 1; 3 3; 4 4"),
        ("insert 1 hand 9 9; +2,2", "9 9; 1 1; 2 2; 2 2"),
        ("insert 2 hand 3 3; +3,3", "1 1; 3 3; 2 2; 3 3"),
        ("edit 1 hand 6 1; hand 3 3; +3,3 4,4", "6 1; 2 2; 3 3; 4 4"),
        ("hand 3 3; edit 3 hand 3 4; +3,3", "1 1; 2 2; 3 4"),
        ("hand 3 3; +3,3 3,3", "1 1; 2 2; 3 3; 3 3"),
        ("hand 3 3; +3,3; +3,3", "1 1; 2 2; 3 3; 3 3"),
        ("hand 3 3; hand 4 4; +3,3; +4,4", "1 1; 2 2; 3 3; 4 4"),
        ("hand 3 3; delete 3; +3,3; +3,3", "1 1; 2 2; 3 3; 3 3"),
        ("hand 4 4; +3,3 4,4 5,5", "1 1; 2 2; 3 3; 4 4; 5 5"),
        ("penalty Ann 5; hand 3 3; +3,3", "1 1; 2 2; penalty Ann 5; 3 3"),
        ("hand a 777 out, b left 5; +31,0", "1 1; 2 2; Ann 777 out, Ben left 5"),
        ("amend Ben Ann; hand 4 3; +3,4 5,6", "1 1; 2 2; 4 3; 6 5"),
    ],
)
def test_a_grown_sheet_adds_just_what_was_not_typed_here(sk, steps, expected):
    sk.write("s.csv", "Ann,Ben\n1,1\n2,2\n")
    sk(IMPORT, "resume 1")
    for step in steps.split("; "):
        if step.startswith("+"):
            grow(sk, "s.csv", *step[1:].split())
        sk(IMPORT if step.startswith("+") else step)
    assert sk.json(IMPORT)["skipped"] == [1]
    assert (entries(sk), sk.json("check")["ok"]) == (expected.split("; "), True)


def test_a_hand_typed_here_that_the_grown_sheet_lacks_is_pointed_out(sk):
    sk(IMPORT.replace("s.csv", sk.write("s.csv", "Ann,Ben\n1,1\n")), "resume 1", "hand 3 4")
    grow(sk, "s.csv", "3,5")
    sk.doubts(IMPORT, "typed here as line 2")
    assert entries(sk) == ["1 1", "3 4", "3 5"]


def test_a_sheet_that_the_first_release_imported_grows_too(sk):
    shutil.copy(FIXTURES / "format-1.db", sk.db)
    shutil.copy(FIXTURES / "format-1.csv", "s.csv")
    sk("resume 5", "undo", "delete 1", "hand 5 60 -15")
    grow(sk, "s.csv", (sk.folder / "s.csv").read_text(encoding="utf-8").splitlines()[-1])
    assert sk.json("import s.csv --per-hand")["skipped"] == [5]
    assert entries(sk, 5) == ["5 60 -15"] * 2


def test_a_shorter_sheet_of_another_day_is_another_partie(sk):
    sk.write("a.csv", "Ann,Ben\n10,0\n5,60\n")
    sk.write("b.csv", "Ann,Ben\n10,0\n")
    sk("import a.csv --date 2024-01-01", "import a.csv --date 2024-01-02")
    sk("import b.csv --date 2024-01-01", "import b.csv")
    assert len(sk.json("history")) == 1
    sk(*["import b.csv --date 2025-06-01"] * 2)
    assert [each["hands"] for each in sk.json("history")] == [1, 2]


@pytest.mark.parametrize(("day", "hands"), [("2024-01-02", [2]), ("2020-01-01", [1, 2])])
def test_a_longer_sheet_goes_on_with_a_partie_unless_it_is_dated_before_it(sk, day, hands):
    sk.write("a.csv", "Ann,Ben\n10,0\n")
    sk.write("b.csv", "Ann,Ben\n10,0\n5,60\n")
    sk("import a.csv --date 2024-01-01", *[f"import b.csv --date {day}"] * 2)
    assert [each["hands"] for each in sk.json("history")] == hands


def test_a_partie_that_went_on_elsewhere_comes_back(sk):
    sk("new treppenromme Ben Ann", "amend Ann Ben", "hand 10 20", "export -o p.partie")
    grow(sk, "p.partie", "hand Ann 777 out, Ben left 5", "end")
    [partie] = sk.json("import p.partie")["parties"]
    assert (partie["import"], partie["lines_added"], partie["state"]) == ("grown", 1, "finished")
    assert sk.scores == [41, 20]
    report = sk.json("import p.partie")
    assert (report["skipped"], report["differing"]) == ([1], [])


@pytest.mark.parametrize(
    ("elsewhere", "here", "shown"),
    [
        (["edit 1 hand 10 2", "hand 5 6"], [], "at line 1: Here hand 1 2 In the file hand 10 2"),
        (["hand 5 6"], ["hand 7 8"], "at line 3: Here hand 7 8 In the file hand 5 6"),
        (
            ["hand 5 6", "amend --rule wins=lowest"],
            [],
            "In the file new tally Ann Ben --rule wins=l",
        ),
        ([], ["undo"], "at line 2: Here nothing more In the file hand 3 4"),
        (["amend Ann Cat --note hi"], [], "Ann Ben In the file new tally Ann Cat --note hi"),
        (["end --abandon"], ["end"], "differs: Here end In the file end --abandon"),
    ],
)
def test_another_version_is_reported_and_taken_only_on_request(sk, elsewhere, here, shown):
    sk("new tally Ann Ben", "hand 1 2", "hand 3 4", "export -o old.partie")
    theirs = sk(*elsewhere, "export -o new.partie", "export")
    sk.use("other.db")
    ours = sk("import old.partie", "resume 1", *here, "export")
    assert shown in " ".join(sk("import new.partie").split())
    report = sk.json("import new.partie")
    assert (report["skipped"], report["differing"]) == ([1], [1])
    assert sk("import new.partie --replace --dry-run", "export") == ours
    assert sk.json("import new.partie --replace")["parties"][0]["import"] == "replaced"
    assert (sk("export"), sk.json("check")["ok"]) == (theirs, True)
    assert sk.json("log")[-1]["action"] == "replace"
    assert sk("undo", "export") == ours
    assert (sk("redo", "export"), sk.json("check")["ok"]) == (theirs, True)


def test_replace_needs_uids(sk):
    sk.write("s.csv", "A,B\n1,2")
    sk.refuses("import s.csv --replace", "uids")
    sk.refuses("import s.csv --replace --as-new", "not both", code=2)


@pytest.mark.parametrize("change", ["hand 3 4", "end", "amend --rule wins=lowest"])
def test_two_different_copies_of_one_uid_are_refused(sk, change):
    sk.write("both.partie", sk("new tally Ann Ben", "hand 1 2", "export") + sk(change, "export"))
    sk.use("other.db")
    sk.refuses("import both.partie", "has this uid too")


@pytest.mark.parametrize(
    "line",
    [
        "penalty Ann 5 slow",
        "hand Ann=-, Ben 777 out, Cat left 5",
        "hand Ann 777, Ben left 4, Cat 999, blocked",
        "swap Ann Dan",
    ],
)
def test_a_files_new_line_means_the_same_people_however_they_are_numbered_here(sk, line):
    sk("new treppenromme Cat Ann Ben", "amend Ann Ben Cat", "hand 1 2 3", "export -o p.partie")
    expected = sk(line, "export")
    sk("undo")
    grow(sk, "p.partie", line)
    assert sk("import p.partie", "export") == expected


def test_a_partie_that_was_replaced_still_grows(sk):
    sk("new tally Ann Ben", "hand 1 2", "export -o p.partie")
    sk.use("other.db")
    sk("import p.partie", "resume 1", "edit 1 hand 9 9", "hand 8 8")
    grow(sk, "p.partie", "hand 3 4", "hand 5 6")
    sk("import p.partie --replace", "hand 7 8")
    grow(sk, "p.partie", "hand 7 8", "hand 0 1")
    sk("import p.partie")
    assert entries(sk) == ["1 2", "3 4", "5 6", "7 8", "0 1"]


def test_a_longer_file_whose_hand_is_impossible_after_a_correction_here_is_refused(sk):
    lines = "new romestecq Ann Ben\nhand 1 2\n"
    sk(f"import {sk.write('a.partie', lines)}", "resume 1", "edit 1 hand 19 19 -y")
    sk.write("a.partie", lines + "hand 3 3\n")
    sk.refuses("import a.partie", "Both sides would reach zero")


def test_the_advice_to_replace_says_when_that_would_lose_a_correction_made_here(sk):
    sk("new tally Ann Ben", "hand 10 20", "export -o p.partie", "edit 1 10 25")
    assert "take back what was corrected here in partie 1" in sk("import p.partie")
    sk.write("q.partie", (sk.folder / "p.partie").read_text().replace("10 20", "11 20"))
    assert "corrected here" not in sk("import q.partie")


def test_a_night_that_was_drawn_apart_is_reported_as_a_second_one(sk):
    sk("draw tally Ann Ben --seed 1", "export --all -o other.partie")
    assert "second night" not in sk("import other.partie")
    sk.use("second.db")
    sk("draw tally Ann Ben --seed 1")
    sk.doubts("import other.partie", "drawn apart from night 1")
