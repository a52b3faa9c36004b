import json
import random
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, create_engine, inspect

from scorekeeper.games.registry import game_class
from scorekeeper.store import migrate
from scorekeeper.store.schema import PartieRow
from tests.runs import runs

from .test_crashes import kill_before_its_commit, kill_while_writing

FIXTURES = Path(__file__).parent.parent / "fixtures"
FORMATS = sorted(path.stem for path in FIXTURES.glob("format-*.json"))
RELEASED = [*FORMATS, "facts-in-format-4"]
"""The last was made by 5f3d305. It has the games of facts, and its partie file is format 3."""
BUILT_IN_LATER = (
    "coinche",
    "euchre",
    "gin-rummy",
    "tarot",
    "klaverjassen",
    "belote",
    "wizard",
    "oh-hell",
    "boerenbridge",
    "spades",
)

# A later release, whose one migration rebuilds a table that others refer to.
NEXT_MIGRATION = """
import os
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {head!r}

def upgrade():
    with op.batch_alter_table("partie", recreate="always") as table:
        table.add_column(sa.Column("venue", sa.String))
    op.execute("CREATE TABLE filler AS SELECT zeroblob(5000000) AS more_than_the_cache")
    op.execute("DELETE FROM result")  # As one would that changes what is derived.
    op.execute(os.environ.get("LAST_STEP", "DROP TABLE filler"))
"""
NEXT_RELEASE = """
import pathlib, sys
from scorekeeper.__main__ import main
from scorekeeper.store import migrate
migrate.REVISIONS += ("next",)
migrate.scripts_folder = lambda: pathlib.Path("next").absolute()
sys.exit(main())
"""


@pytest.fixture
def next_release(sk):
    shutil.copytree(migrate.scripts_folder(), "next")
    sk.write("next/versions/next.py", NEXT_MIGRATION.format(head=migrate.REVISIONS[-1]))
    sk.program = (sys.executable, "-c", NEXT_RELEASE)
    sk("new tally Ann Ben", "hand 1 2")


def schema(url):
    engine = create_engine(url)
    if url == "sqlite://":
        MetaData.create_all(PartieRow.metadata, engine)  # From the models, and not the copy.
    found = inspect(engine)
    described = {
        table: [
            [(c["name"], str(c["type"]), c["nullable"]) for c in found.get_columns(table)],
            found.get_pk_constraint(table),
            found.get_table_options(table),
            *(
                sorted(part(table), key=lambda each: each["name"])
                for part in (
                    found.get_foreign_keys,
                    found.get_indexes,
                    found.get_unique_constraints,
                    found.get_check_constraints,
                )
            ),
        ]
        for table in found.get_table_names()
        if table != "alembic_version"
    }
    engine.dispose()
    return described


def test_the_migrations_and_the_models_agree(sk):
    shutil.copy(FIXTURES / "format-1.db", sk.db)
    sk("status")
    assert schema("sqlite:///scores.db") == schema("sqlite://")
    scripts = ScriptDirectory(str(migrate.scripts_folder())).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrate.REVISIONS


def includes(actual, recorded):
    """Later releases may add keys, and nothing else."""
    if isinstance(recorded, dict):
        return all(
            key in actual and includes(actual[key], value) for key, value in recorded.items()
        )
    if isinstance(recorded, list):
        return len(actual) == len(recorded) and all(map(includes, actual, recorded))
    return actual == (pytest.approx(recorded) if isinstance(recorded, float) else recorded)


def answer(sk, command):
    """Give a command's JSON, in which a game also has the terms that it once stated as a Tally."""
    given = sk.json(command)
    if command == "games":  # Those that were built in later are left out.
        given = [g for g in given if g["game"] not in BUILT_IN_LATER or g["source"] == "defined"]
    for each in given if isinstance(given, list) else [given]:
        if key := each.get("rules", {}).get("scoring", "none").replace("none", ""):
            game = game_class(key)()
            fixed = {"sum": game.rules.sum, "unnamed": game.rules.unnamed, "moon": "none"}
            each["rules"] = fixed | {"playing": None, "team": game.plan.partners} | each["rules"]
    return given


def recorded_for(name):
    """Read what a release answered, but for the rankings that it had wrong."""
    recorded = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
    if name in ("format-3", "format-4"):  # Dan was credited for a round that nobody finished.
        dan, eve, *_ = recorded["both"]["night 1"]["ranking"]
        dan["sat_out"], eve["rank"] = 0, 1
        dan, eve, *_ = recorded["both"]["season"]
        dan["points"], eve["rank"] = 4, 1
    if name == "format-5":  # Klaverjassen had a house rule for its partnerships.
        recorded["database"] = json.loads(
            json.dumps(recorded["database"]).replace(" --rule team=2", "")
        )
    return recorded


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_database_opens_whole(sk, name):
    shutil.copy(FIXTURES / f"{name}.db", sk.db)
    for sheet in FIXTURES.glob(f"{name}.csv"):  # Imported once, and still to be recognised.
        shutil.copy(sheet, sk.folder)
    recorded = recorded_for(name)
    assert sk.json("check")["ok"]
    for command, expected in (recorded["both"] | recorded["database"]).items():
        assert includes(answer(sk, command), expected), command


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_partie_file_opens_whole(sk, name):
    recorded = recorded_for(name)
    sk(["import", str(FIXTURES / f"{name}.partie")])
    for command, expected in recorded["both"].items():
        assert includes(answer(sk, command), expected), command


def test_there_is_a_fixture_for_every_revision():
    assert [f"format-{int(revision)}" for revision in migrate.REVISIONS] == FORMATS


def revision(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("SELECT version_num FROM alembic_version").fetchone()[0]


@pytest.mark.usefixtures("next_release")
def test_a_migration_runs_by_itself_after_a_backup(sk):
    assert "Ann 1   Ben 2" in sk.call("status").out
    assert (revision(sk.db), sk.call("check").code) == ("next", 0)
    newest = sk.json("backup --list")[0]
    assert (newest["reason"], revision(newest["file"])) == ("migration", migrate.REVISIONS[-1])
    assert sk.call(f"restore '{newest['file']}' --yes").code == 0
    assert revision(sk.db) == "next"


@pytest.mark.usefixtures("next_release")
@pytest.mark.parametrize("last_step", ["SELECT nonsense", "DELETE FROM player"])
def test_a_migration_that_fails_or_orphans_rows_changes_nothing(sk, monkeypatch, last_step):
    monkeypatch.setenv("LAST_STEP", last_step)
    before = sk.bytes()
    assert (sk.call("status").code, sk.bytes()) == (1, before)


def test_killed_while_upgrading_a_released_database(sk):
    rng, revisions = random.Random(4), set()
    recorded = json.loads((FIXTURES / "format-1.json").read_text(encoding="utf-8"))["both"]
    for attempt in range(runs(quick=2, full=5)):
        sk.use(f"{attempt}.db")
        shutil.copy(FIXTURES / "format-1.db", sk.db)
        if attempt:
            kill_while_writing(sk.spawn("status"), sk.db, rng.uniform(0, 0.04))
        else:
            kill_before_its_commit(sk, "status")
        revisions.add(revision(sk.db))
        assert all(includes(sk.json(command), answer) for command, answer in recorded.items())
        assert (sk.json("check")["ok"], revision(sk.db)) == (True, migrate.REVISIONS[-1])
    assert "0001" in revisions


def test_results_that_a_release_stored_under_a_replaced_name_come_right(sk):
    """Made by 9ad2e25: Ben is swapped out and back in, and then amended to Zoe."""
    shutil.copy(FIXTURES / "renamed-in-format-2.db", sk.db)
    assert [partie["winners"] for partie in sk.json("history")] == [["Zoe"]]
    assert (sk.json("stats Zoe")["games"]["tally"]["points"], sk.json("check")["ok"]) == (28, True)
