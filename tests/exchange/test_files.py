"""Partie files, CSV, and how an export is written."""

import csv
import io
import os

import pytest

from scorekeeper.api import Scorebook
from scorekeeper.exchange import partie_file
from tests import playing
from tests.runs import runs


@pytest.mark.parametrize("seed", range(runs(quick=2, full=5)))
def test_export_then_import_gives_the_same_sheets_results_and_statistics(sk, seed):
    with Scorebook(sk.db) as book:
        playing.play_club(book, seed, 12)
    reports = [f"show {partie}" for partie in range(1, 13)] + ["history", "leaderboard", "records"]
    reports += [f'stats "{row["player"]}"' for row in sk.json("players")]
    before, exported = [sk.json(report) for report in reports], sk("--cards fr export --all")
    sk.use("other.db")
    sk(f"--cards de import {sk.write('club.partie', exported)}")
    assert [sk.json(report) for report in reports] == before
    assert sk("export --all") == exported


def test_a_partie_file_written_by_hand(sk):
    sk.write(
        "night.txt",
        '# Friday\nnew treppenromme O\'Brien "Mary Lou" --rule=target=100\n\n'
        "o 777 out\nm left 5\n10 20\nEND --abandon\n",
        "utf-16",
    )
    sk("import night.txt --date 2024-01-01", "import night.txt")
    [partie] = sk.json("history")
    assert [side["score"] for side in partie["sides"]] == [41, 20]
    assert (partie["state"], partie["date"]) == ("abandoned", "2024-01-01")


def test_every_fault_of_a_partie_file_is_listed_and_no_other_command_runs(sk):
    sk("new tally Ann Ben")
    lines = {
        "hand 1 2": "`new",
        "new treppenromme Ann Ben": None,
        "hand 1 2 3": "needs 2",
        "discard 1": "cannot run",
        "export -o stolen.partie": "cannot run",
        "Ann 777 out": "nothing of Ben",
        "hand 1 2 ": None,
        "end now": "`end`",
        "end": None,
        "hand 3 4": "after the partie's `end`",
        "new tally A B --db other.db": "'--db'",
        'new tally A "B': "never closed",
    }
    sk.write("bad.partie", "\n".join(lines))
    faults = sk.refuses("import bad.partie").splitlines()[1:]
    expected = [(number, words) for number, words in enumerate(lines.values(), 1) if words]
    for fault, (number, words) in zip(faults, expected, strict=True):
        assert fault.startswith(f"line {number}: ")
        assert words in fault
    assert not (sk.folder / "stolen.partie").exists()


def test_what_a_partie_file_cannot_be_told(sk):
    sk.refuses(f"import {sk.write('a.partie', 'new tally A B')} --game romestecq", "partie file")
    sk.refuses(f"import {sk.write('a.partie', '# scorekeeper partie file, format 99')}", "newer")
    sk.refuses("import missing.partie", "missing.partie")


def test_a_partie_is_known_by_its_uid(sk):
    sk(
        "new tally Ann Ben",
        "hand 1 2",
        "export -o short.partie",
        "hand 3 4",
        "export -o long.partie",
    )
    assert sk.json("import short.partie")["skipped"] == [1]
    sk("discard 1", "import short.partie --as-new", "import long.partie", "resume 1")
    assert [(each["partie"], each["hands"]) for each in sk.json("history")] == [(2, 2), (1, 2)]
    exported = sk("export --all")
    sk.use("other.db")
    assert len(sk.json(f"import {sk.write('twice.partie', exported * 2)}")["parties"]) == 2


def test_an_exported_file_can_be_piped_into_table_mode(sk):
    exported = sk("new romestecq Ann Ben --note 'a b'", "meld Ann 77", "end", "export")
    assert "already has the uid" in sk.run("play", exported).err
    sk.use("other.db")
    sk("play", stdin=exported)
    assert sk("export") == exported


def rows(text):
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:])))


def test_csv_keeps_numbers_as_numbers_and_formulas_as_text(sk):
    sk("new tally @Jürgen Ben --note =1+1 --date 2024-01-01", "hand -5 -", "hand 1 2")
    assert rows(sk("export --format csv"))[:2] == [
        ["Line", "'@Jürgen", "Ben", "Total @Jürgen", "Total Ben", "Entry", "Counted"],
        ["1", "-5", "", "-5", "0", "hand -5 -", "yes"],
    ]
    sk("export -o sheet.CSV", "import sheet.CSV")
    assert sk.json("show 2")["lines"][0] == sk.json("show 1")["lines"][0]
    several = rows(sk("export --all --format csv"))
    assert len(several) == 1 + 2 * 2 * 2
    assert several[1] == [
        "1",
        "2024-01-01",
        "tally",
        "1",
        "'@Jürgen",
        "-5",
        "-5",
        "yes",
        "hand -5 -",
        "'=1+1",
    ]
    sk("export --all -o all.csv")
    sk.refuses("import all.csv", "a partie file")


def test_export_chooses_parties(sk):
    sk(
        "new tally Ann Ben --date 2024-01-01",
        "new romestecq Ann Cat",
        "new tally Ben Cat",
        "discard 2",
    )
    for options, count in (
        ("", 1),
        ("--all", 2),
        ("1-3", 2),
        ("--player Ann", 1),
        ("--game tally", 2),
        ("--until 2024-01-01", 1),
    ):
        assert sk(f"export {options}").count("\nnew ") == count
    sk.refuses("export 2", "discarded")
    sk.refuses("export --game romestecq", "no such parties")
    sk.refuses("export -o scores.xlsx", "'.xlsx'")


def test_export_never_overwrites_the_database_and_other_files_only_by_force(sk):
    sk("new tally Ann Ben", "export -o a.partie")
    sk.refuses("export -o a.partie", "--force")
    sk("export -o a.partie --force")
    os.link(sk.db, "hard.csv")
    (sk.folder / "soft.csv").symlink_to(sk.db)
    for name in ("scores.db", "hard.csv", "soft.csv", "scores.db-journal"):
        sk.refuses(f"export -o {name} --format csv --force", "database itself")
    sk.refuses("export -o nowhere/a.partie", "nowhere")


def test_a_failed_export_leaves_the_old_file_and_no_half(sk, monkeypatch):
    def fails_midway(*_, **more):
        yield "half"
        raise OSError(28, "No space left on device")

    sk("new tally Ann Ben")
    sk.write("a.partie", "old")
    files = set(sk.folder.iterdir())
    monkeypatch.setattr(partie_file, "write_parties", fails_midway)
    sk.refuses("export -o a.partie --force", "No space")
    assert ((sk.folder / "a.partie").read_text(), set(sk.folder.iterdir())) == ("old", files)


@pytest.mark.parametrize("line", ["import", "export -o", "backup", "restore"])
@pytest.mark.parametrize("name", ["a\0.csv", "a" * 300 + ".csv", "loop/a.csv"], ids=lambda n: n[:4])
def test_a_name_that_no_file_can_have(sk, line, name):
    sk("new tally Ann Ben")
    (sk.folder / "loop").symlink_to("loop")
    sk.refuses([*line.split(), name], ".csv")


def test_the_report_spells_a_known_player_as_stored(sk):
    sk("new tally Ann Ben Cat")
    sk.write(
        "p.partie", "new tally ANN ben\nhand 1 2\nswap ben cat\nnew tally ann BEN\nhand 2 1\nend"
    )
    going, over = sk.json("import p.partie")["parties"]
    assert (going["dealer"], going["sides"][1]["former"]) == ("Cat", ["Ben"])
    assert (over["winners"], over["sides"][1]["players"]) == (["Ann"], ["Ben"])


def test_a_file_of_more_parties_than_one_batch_is_stored_whole(sk, monkeypatch):
    monkeypatch.setattr("scorekeeper.store.parties._ROWS_IN_A_BATCH", 4)
    sk.write("club.partie", "".join(f"new tally Ann Ben\nhand {n} 0\n" for n in range(10)))
    sk("import club.partie")
    assert (len(sk.json("history")), sk.json("check")["ok"]) == (10, True)
