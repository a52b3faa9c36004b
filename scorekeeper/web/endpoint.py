"""Answers `POST enter`, the way in for scripts."""

import json

from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from scorekeeper.core.doubts import YES, Choice
from scorekeeper.core.errors import (
    DoubtError,
    GameError,
    OutOfReachError,
    ScorekeeperError,
    StaleError,
)
from scorekeeper.core.words import join, split
from scorekeeper.partie.journal import Action
from scorekeeper.scorebook.values import Submission
from scorekeeper.views.json.partie import Json, status_json
from scorekeeper.views.wording.doubts import would_store, yes_label
from scorekeeper.web.posted import parse_submission
from scorekeeper.web.writer import Writer


async def enter(writer: Writer, request: Request) -> Response:
    """Store the line that a request sends, or refuse it, or ask about it."""
    try:
        body = await writer.admit(request)
        sent = parse_submission(body, request.headers.get("content-type", ""))
        partie, seen = await writer.submit(request, sent)
    except HTTPException as refusal:
        return _answer(refusal.status_code, {"error": refusal.detail})
    except (OutOfReachError, StaleError) as error:
        return _answer(409 if isinstance(error, StaleError) else 404, {"error": str(error)})
    except ScorekeeperError as error:
        return _answer(422, _refusal(error, sent))
    stored = status_json(partie.id, partie.standings) | {"seen": seen}
    return _answer(200, stored, BackgroundTask(writer.back_up))


def _answer(code: int, data: Json, then: BackgroundTask | None = None) -> Response:
    text = json.dumps(data, default=str)
    return Response(text, code, media_type="application/json", background=then)


def _refusal(error: ScorekeeperError, sent: Submission) -> Json:
    """Say why a line was not stored, and give each line that could be sent instead."""
    if isinstance(error, GameError):
        return {"error": str(error.for_visitors), "choices": []}
    said, choices = str(error.cause) if error.choices else str(error), list(error.choices)
    if isinstance(error, DoubtError):
        said = " ".join(filter(None, [str(error.cause), would_store(error.proposal)]))
        choices = [choice for choice in choices if choice.settles and choice.keys != YES]
        choices.append(Choice((), yes_label(error), accepts=error.keys))
    elif error.suggested_line and not choices:
        choices = [Choice(split(error.suggested_line))]
    return {"error": said, "choices": [_choice(choice, sent) for choice in choices]}


def _choice(choice: Choice, sent: Submission) -> Json:
    words, keys = choice.instead_of(split(sent.line)).words, Json()
    if words[:1] == [Action.EDIT]:
        _, keys["edit"], *words = words
    line = join(words) or sent.line
    accepts = " ".join(sorted(sent.answers.after(choice).accepted))
    label = str(choice.label or (join(choice.words) if choice.replaces else line))
    return {"label": label, "line": line, "sure": bool(accepts), "accepts": accepts} | keys
