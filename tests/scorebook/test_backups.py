import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.store.backups import KEPT
from scorekeeper.store.location import backups_of
from tests.scorebook.test_threads import RIVAL

FILLING_DISK = """
import resource, sys
from scorekeeper.__main__ import main
from scorekeeper.store import restoring

def replace(*arguments, replace=restoring.replace, **options):
    resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))
    return replace(*arguments, **options)

restoring.replace = replace
sys.exit(main())
"""


def reasons(sk):
    return [backup["reason"] for backup in sk.json("backup --list")]


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)


def test_a_backup_is_an_ordinary_database_and_restore_keeps_what_it_replaces(sk):
    sk("new tally Ann Ben", "hand 1 2", "backup copy.db", "hand 10 10")
    sk.refuses("backup copy.db", "--force")
    sk.refuses("backup scores.db --force", "database itself")
    sk.refuses("restore copy.db", "--yes")
    kept = sk.json("restore copy.db --yes")["kept"]
    assert sk.scores == [1, 2]
    assert "Ann 11" in sk(["--db", kept, "status"])


def test_automatic_backups_and_how_many_are_kept(sk):
    sk("new tally Ann Ben", "hand 1 2", "new tally Ann Bne -y", "players merge Bne Ben", "backup")
    assert reasons(sk) == ["manual", "merge", "daily"]
    sk.write("sheet.csv", "Ann,Ben\n1,2")
    sk(*["import sheet.csv --as-new"] * (KEPT + 2), "import sheet.csv --dry-run")
    assert reasons(sk) == ["import"] * KEPT + ["manual", "merge", "daily"]
    oldest = sk.json("backup --list")[KEPT - 1]["file"].rpartition("/")[2]
    assert oldest in sk("backup --list")
    sk(f"restore {oldest} --yes")
    assert (len(sk.json("history")), reasons(sk)[0]) == (2 + 2, "restore")


def test_each_day_of_play_has_one_backup(sk):
    sk("new tally Ann Ben")
    [first] = backups_of(sk.db).iterdir()
    first.rename(first.with_name("2001-01-01-200000.000000-daily.db"))
    sk("status")
    assert reasons(sk) == ["daily"]
    sk("hand 1 2", "hand 3 4")
    assert reasons(sk) == ["daily", "daily"]


def test_a_large_database_is_backed_up_while_the_command_starts(sk):
    sk("new tally Ann Ben")
    tamper(sk.db, "CREATE TABLE ballast AS SELECT zeroblob(5000000)")
    shutil.rmtree(backups_of(sk.db))
    sk("hand 1 2")
    [backup] = sk.json("backup --list")
    assert (sk.scores, backup["reason"]) == ([1, 2], "daily")
    sk.use(backup["file"])
    assert sk.scores == [0, 0]


def test_without_a_backup_a_hand_is_recorded_but_an_import_is_not(sk):
    backups_of(sk.db).write_text("in the way")
    result = sk.run("new tally Ann Ben")
    assert (result.code, sk.scores) == (0, [0, 0])
    assert "backup failed" in result.err
    sk.write("sheet.csv", "A,B\n1,2")
    sk.refuses("import sheet.csv", "scores.db.backups")


@pytest.mark.parametrize(
    "fault", ["missing", "empty", "text", "cut", "newer", "unreadable", "itself"]
)
def test_restore_checks_the_file_first(sk, fault):
    sk("new tally Ann Ben", "hand 1 2", "backup copy.db")
    copy = sk.folder / "copy.db"
    if fault == "newer":
        tamper(copy, "UPDATE alembic_version SET version_num = '9999'")
    elif fault == "unreadable":
        tamper(copy, "UPDATE change SET data = '{' WHERE number = 2")
    else:
        copy.write_bytes(
            {"empty": b"", "text": b"Ann,Ben\n" * 99}.get(fault, copy.read_bytes()[:9000])
        )
    name = {"missing": "nothing.db", "itself": "scores.db"}.get(fault, "copy.db")
    sk.refuses(f"restore {name} --yes", name)


@pytest.mark.parametrize("keep", [0, 5000])
def test_restore_mends_a_damaged_database_and_sets_its_bytes_aside(sk, keep):
    sk("new tally Ann Ben", "hand 1 2", "backup copy.db")
    damaged = sk.bytes()[:keep] + b"garbage"
    sk.db.write_bytes(damaged)
    kept = sk.json("restore copy.db --yes")["kept"]
    assert (sk.scores, (sk.folder / kept).read_bytes()) == ([1, 2], damaged)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE side SET score = 9",
        "DELETE FROM hand",
        "DELETE FROM result",
        "UPDATE feat SET times = 2",
    ],
)
def test_check_finds_results_that_differ_and_rebuilds_them(sk, statement):
    sk("new romestecq Ann Ben", "hand Ann 77 stecq")
    before = sk.json("stats Ann"), sk.json("history")
    tamper(sk.db, statement)
    sk.refuses("check", "partie 1", "--rebuild")
    assert sk.json("check --rebuild")["rebuilt"] == [1]
    assert (sk.json("stats Ann"), sk.json("history")) == before
    assert "All is well" in sk("check")


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM player",
        "UPDATE change SET data = 'null'",
        "DELETE FROM change WHERE number = 2",
    ],
)
def test_check_finds_damage(sk, statement):
    sk("new tally Ann Ben", "hand 1 2", "hand 3 4")
    tamper(sk.db, statement)
    sk.refuses("check --rebuild", "damaged", "restore")
    sk.refuses("hand 1 1", "cannot be read")


def damage_a_page(sk):
    """Spoil a page that SQLite does not need in order to open and lock the file."""
    with closing(sqlite3.connect(sk.db)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = 'feat'")
    with sk.db.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"garbage")


DAMAGE = {"page": damage_a_page, "header": lambda sk: sk.db.write_bytes(b"garbage" * 99)}


def test_a_database_that_can_still_be_locked_is_set_aside_byte_for_byte_too(sk):
    sk("new tally Ann Ben", "hand 1 2", "backup copy.db", "hand 3 4")
    damage_a_page(sk)
    damaged = sk.bytes()
    kept = sk.json("restore copy.db --yes")["kept"]
    assert (sk.scores, (sk.folder / kept).read_bytes()) == ([1, 2], damaged)
    assert sk.json("check")["ok"]


@pytest.mark.parametrize("damage", [None, "page"])
def test_nobody_can_record_between_the_kept_copy_and_the_restore(sk, monkeypatch, damage):
    sk("new tally Ann Ben", "backup copy.db", "hand 1 2")
    DAMAGE.get(damage, id)(sk)
    rivals, rename = [], Path.replace

    def rename_and_let_a_rival_try(partial, target):
        rename(partial, target)
        rivals.append(subprocess.run([sys.executable, "-c", RIVAL], capture_output=True, text=True))

    monkeypatch.setattr(Path, "replace", rename_and_let_a_rival_try)
    sk("restore copy.db --yes")
    assert ["locked" in rival.stderr for rival in rivals] == [True]


@pytest.mark.parametrize("damage", [None, *DAMAGE])
def test_a_restore_that_fills_the_disk_changes_nothing(sk, monkeypatch, damage):
    sk("new tally Ann Ben", "backup copy.db", "hand 1 2")
    tamper("copy.db", "CREATE TABLE ballast AS SELECT zeroblob(3000000)")
    DAMAGE.get(damage, id)(sk)
    before = sk.bytes()
    # The limit begins once the backup has been checked, which needs room elsewhere.
    sk.program = (sys.executable, "-c", FILLING_DISK)
    result = sk.call("restore copy.db --yes")
    assert (result.code, sk.bytes() == before) == (1, True), result.err


def test_restore_reads_the_log_beside_its_source(sk):
    sk("new tally Ann Ben", "backup copy.db")
    with closing(sqlite3.connect("copy.db")) as other:
        other.executescript("PRAGMA journal_mode = WAL; SELECT * FROM partie")
        assert sk.call("--db copy.db hand 5 6").code == 0
        assert Path("copy.db-wal").stat().st_size
        sk("restore copy.db --yes")
    assert sk.scores == [5, 6]
    with closing(sqlite3.connect(sk.db)) as file:
        assert file.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_restore_brings_back_a_missing_database(sk):
    sk("new tally Ann Ben", "hand 1 2", "backup copy.db")
    sk.use("elsewhere/new.db")
    assert (sk.json("restore copy.db --yes")["kept"], sk.scores) == (None, [1, 2])


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_database_points_to_its_backups_and_overwrites_no_copy(sk, lose):
    sk("new tally Ann Ben", "hand 1 2", "backup", "backup copy.db")
    copy, latest = Path("copy.db").read_bytes(), Path(sk.json("backup --list")[0]["file"]).name
    lose(sk.db)
    for line in ("check", "status", "hand 1 2", "backup", "backup copy.db --force"):
        assert sk.refuses(line, "backups have parties").count(f"`restore {latest}`") == 1
    assert latest in sk.run("history").err
    assert Path("copy.db").read_bytes() == copy
    assert sk.run(f"restore {latest} --yes").err == ""
    assert sk.scores == [1, 2]
    lose(sk.db)
    sk.doubts("new tally Cat Dan", f"Did you mean `restore {latest}`?")
    assert sk.scores == [0, 0]


@pytest.mark.parametrize(
    "line", ["new tally Cat Dan", "draw tally Cat Dan", "import a.csv", "games add mine"]
)
def test_the_first_change_after_a_loss_is_doubted_and_makes_no_file(sk, line):
    sk("new tally Ann Ben")
    sk.write("a.csv", "Cat,Dan\n1,2")
    sk.db.unlink()
    assert sk.doubts(line, "backups have parties", "`restore ").count("backups have") == 1


@pytest.mark.parametrize("fresh_start", ["new tally Cat Dan --yes", "restore other.db"])
def test_the_backups_of_a_lost_database_are_never_rotated_away(sk, fresh_start):
    sk("--db other.db new tally Eve Fay", "new tally Ann Ben")
    for points in range(3):
        sk.import_lines("new tally Ann Ben", f"hand {points} 9")
    precious = {each["file"] for each in sk.json("backup --list")}
    sk.db.unlink()
    sk(fresh_start, "hand 1 2")
    for points in range(12):
        sk.import_lines("new tally Cat Dan", f"hand {points} 9")
    listed = sk.json("backup --list")
    assert precious < {each["file"] for each in listed}
    reasons = [each["reason"] for each in listed if each["file"] not in precious]
    assert (len(precious), reasons.count("import"), reasons.count("daily")) == (4, 10, 1)
