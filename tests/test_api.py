"""The Python API keeps the names that its page shows."""

import inspect

from scorekeeper import api

RELEASED = {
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


def test_the_api_keeps_every_name_and_argument():
    for name, arguments in RELEASED.items():
        _, *today = inspect.signature(getattr(api.Scorebook, name)).parameters
        assert today[: len(arguments.split())] == arguments.split(), name
    assert api.Options._fields[:4] == ("dealer", "date", "note", "rules")
    assert api.Filter._fields[:5] == ("game", "player", "since", "until", "ids")
    standings = "game date note state how hands dealer winners sides"
    assert api.Standings._fields[:9] == tuple(standings.split())
    for kind in ("Ambiguous", "Illegal", "NotFound", "Storage", "Unreadable"):
        assert issubclass(getattr(api, f"{kind}Error"), api.ScorekeeperError)
