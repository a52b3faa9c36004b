"""Whatever a release offered keeps working."""

import inspect
import json
import re

import pytest

from scorekeeper import api

from . import entries
from .recording import SCRIPT, record

RELEASED_API = {
    "start": "game players options uid",
    "rematch": "options partie",
    "record": "entry partie",
    "edit": "line entry partie seen",
    "insert": "line entry partie seen",
    "delete": "line partie seen",
    "amend": "players options partie seen",
    "end": "abandon partie seen",
    "undo": "partie seen",
    "redo": "partie seen",
    "partie": "partie",
    "history": "only limit",
    "stats": "player only",
    "leaderboard": "only teams",
    "import_file": "file options as_new replace dry_run",
    "export": "only form",
    "close": "",
    "__init__": "path cards",
}


ADDED_TO_TEXTS = (
    " --rule scoring=skat --rule tournament=no",
    ',"scoring":"skat","tournament":"no"',
)
"""What a new partie of Skat now has more in a partie file, and in its stored set-up."""


def as_released(actual, released):
    """Leave out what later releases may add: keys, listed rules and games, and Skat's scoring."""
    if isinstance(actual, str) and any(added in actual for added in ADDED_TO_TEXTS):
        actual = re.sub("|".join(ADDED_TO_TEXTS), "", actual)
        return actual.replace("format 3", "format 2")
    if isinstance(actual, dict) and isinstance(released, dict):
        if released.get("warning") is False:  # They may warn of more, too.
            actual = actual | {"warning": False}
        return {key: as_released(actual[key], released[key]) for key in released if key in actual}
    if isinstance(actual, list) and isinstance(released, list):
        if released and isinstance(released[0], dict) and is_a_rule_or_game(released[0]):
            actual = actual[: len(released)]
        actual = [each for each in actual if not is_a_new_highlight(each)]
        return [*map(as_released, actual, released), *actual[len(released) :]]
    return actual


def is_a_new_highlight(row):
    return isinstance(row, dict) and row.get("kind") == "night-winner"


def is_a_rule_or_game(row):
    return "default" in row or row.keys() == {"game", "like", "rules"}


def unranked(rows):
    return sorted((row | {"rank": 0} for row in rows), key=lambda row: (row["game"], row["player"]))


@pytest.mark.parametrize(
    ("release", "script"), [(1, "script.txt"), (2, "script-2.txt"), (3, "script-3.txt")]
)
def test_it_stores_exports_and_answers_as_each_release_did(sk, release, script):
    released = json.loads(SCRIPT.with_name(f"release-{release}.json").read_text(encoding="utf-8"))
    actual = record(lambda words, stdin: sk.run(words, stdin)[:2], SCRIPT.with_name(script))
    assert list(actual) == list(released)
    for step, answer in released.items():
        if "leaderboard" in step and "--by" not in step:  # Ratings may change, and ranks with them.
            answer, actual[step] = unranked(answer), unranked(actual[step])
        assert as_released(actual[step], answer) == answer, step


def test_the_api_keeps_every_name_and_argument():
    for name, arguments in RELEASED_API.items():
        _, *today = inspect.signature(getattr(api.Scorebook, name)).parameters
        assert today[: len(arguments.split())] == arguments.split(), name
    assert api.Options._fields[:4] == ("dealer", "date", "note", "rules")
    assert api.Filter._fields[:5] == ("game", "player", "since", "until", "ids")
    standings = "game date note state how hands dealer winners sides"
    assert api.Standings._fields[:9] == tuple(standings.split())
    for kind in ("Ambiguous", "Illegal", "NotFound", "Storage", "Unreadable"):
        assert issubclass(getattr(api, f"{kind}Error"), api.ScorekeeperError)


@pytest.mark.parametrize("release", [1, 2, 3])
def test_every_entry_that_a_release_accepted_reads_the_same(sk, release):
    released = json.loads(SCRIPT.with_name(f"entries-{release}.json").read_text(encoding="utf-8"))
    assert sum(map(len, released)) > 500
    with api.Scorebook() as book:
        for (game, names, typed), accepted in zip(entries.lines(), released, strict=True):
            book.start(game, names)
            for number, checksum in accepted.items():
                line = typed[int(number)]
                assert entries.reading(book, line) == checksum, f"{game} {names}: {line}"
