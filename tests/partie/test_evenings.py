"""Seeded evenings of hands, seat changes, corrections, renames and undo, in any order."""

import random
from contextlib import suppress

import pytest

from scorekeeper.api import Scorebook, ScorekeeperError
from tests.runs import runs

PEOPLE = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]


def any_line(rng, table):
    here, anyone = rng.choice(table.present), rng.choice([*table.names.values(), *PEOPLE])
    return rng.choice(
        [
            *["hand " + " ".join(str(rng.randint(1, 2)) for _ in table.playing)] * 2,
            *[f"join {anyone}", f"leave {here}", f"swap {here} {anyone}"] * 2,
            f"join {anyone}+{rng.choice(PEOPLE)} 3 --after {here}",
            f"dealer {here}",
            f"meld {here} rome",
            f"penalty {here} 1",
        ]
    )


def do_anything(book, rng):
    sheet = book.partie().sheet
    at = rng.randrange(len(sheet.lines) or 1)
    label, line = (
        sheet.lines[at].label if sheet.lines else "1",
        any_line(rng, sheet.moment(at).table),
    )
    seats = sheet.opening.table.present
    seats[rng.randrange(len(seats))] = rng.choice(PEOPLE)
    with suppress(ScorekeeperError):
        rng.choice(
            [
                *[lambda: book.record(any_line(rng, sheet.table))] * 8,
                *[lambda: book.edit(label, line)] * 2,
                lambda: book.insert(label, line),
                lambda: book.delete(label),
                lambda: book.amend(seats),
                lambda: book.rename(*rng.sample(PEOPLE, 2)),
                lambda: book.merge(*rng.sample(PEOPLE, 2)),
                book.undo,
                book.redo,
            ]
        )()


@pytest.mark.parametrize("seed", range(runs(quick=4, full=12)))
def test_nothing_crashes_and_the_export_imports_with_the_same_result(sk, seed):
    rng = random.Random(seed)
    with Scorebook() as book:
        book.start(
            ["tally", "tally", "treppenromme", "romestecq"][seed % 4],
            PEOPLE[: 4 - seed % 2 * (seed % 4 == 1)],
        )
        for _ in range(80):
            do_anything(book, rng)
    sk("check", "log", "show --items", "chart", "export -o a.html", "export -o a.partie")
    reports = [sk.json(report) for report in ("show 1", "history", "players")]
    assert sk.json("import a.partie")["differing"] == []
    sk.use("other.db")
    sk("import a.partie")
    assert [sk.json(report) for report in ("show 1", "history", "players")] == reports
