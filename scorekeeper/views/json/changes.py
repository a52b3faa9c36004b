"""Builds the JSON of a change that was just made, and of a partie's log."""

from collections.abc import Iterable, Sequence

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.doubts import Doubt, in_one_message
from scorekeeper.partie.journal import Action, LineChange, Logged
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.views.json.partie import Json, line_json, status_json
from scorekeeper.views.wording.changes import describe_logged


def outcome_json(outcome: Outcome | PartsOutcome) -> Json:
    status = status_json(outcome.partie.id, outcome.partie.standings)
    warning = warning_json(outcome.doubts)
    if isinstance(outcome, PartsOutcome):
        return status | {"line": None, "newcomers": []} | warning
    partie, change = outcome.partie, outcome.applied.change
    written = outcome.action in (Action.ADD, Action.INSERT, Action.EDIT)
    line = (
        partie.sheet.lines[change.position] if written and isinstance(change, LineChange) else None
    )
    return (
        status
        | {
            "line": line_json(line, partie.sheet.table) if line else None,
            "newcomers": [newcomer.name for newcomer in outcome.newcomers],
        }
        | warning
    )


def warning_json(accepted: Sequence[Doubt]) -> Json:
    """Give the key that says which doubts were accepted for a change."""
    return {"warning": in_one_message(accepted)}


def log_json(log: Iterable[Logged]) -> list[Json]:
    return [
        {
            "change": logged.number,
            "at": logged.made_at.isoformat(),
            "action": logged.action,
            "line": getattr(logged.applied.change, "label", None),
            "text": describe_logged(logged, ENGLISH, as_typed=True),
            "phone": logged.sender is not None,
            "by": logged.sender or None,
        }
        for logged in log
    ]
