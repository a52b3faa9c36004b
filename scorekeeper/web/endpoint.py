"""This module answers `POST enter`, the one way in for scores from pages and scripts."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from anyio import CapacityLimiter, fail_after, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from scorekeeper.core.doubts import YES, Choice
from scorekeeper.core.errors import (
    DoubtError,
    GameError,
    OutOfReachError,
    ScorekeeperError,
    StaleError,
    StorageError,
)
from scorekeeper.core.messages import tr
from scorekeeper.core.text import is_one_line
from scorekeeper.core.words import join
from scorekeeper.partie.journal import Action
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.phones import command_of
from scorekeeper.scorebook.values import Reply, Submission
from scorekeeper.views.json.partie import Json, status_json
from scorekeeper.views.wording.doubts import would_store, yes_label
from scorekeeper.web.live import Board

REQUEST_TIMEOUT_SECONDS = 5
"""The longest that a request may take to arrive."""
_MOST_BYTES = 16 * 1024
_MOST_WAITING = 64
_BURST, _EACH_SECOND = 200, 50
_LONGEST_TEXT = 200
_TYPES: dict[str, type] = {"partie": int, "hand": int, "sure": bool}
_TYPES |= dict.fromkeys(["id", "line", "seen", "by", "edit", "accepts"], str)


class EnterResponse(NamedTuple):
    """The HTTP status and the JSON that answer a submission."""

    code: int
    data: Json
    fields: Mapping[str, Any] = {}
    """The fields that were sent, for a page to show again."""


class EnterEndpoint:
    """Checks submissions, limits their rate, and stores them one at a time."""

    def __init__(self, book: Scorebook, board: Board) -> None:
        self._book, self._board = book, board
        self._writer = CapacityLimiter(1)
        self._used: dict[str, tuple[float, float]] = {}
        """How much of its allowance each client's address had used, and when."""

    async def answer(self, request: Request) -> EnterResponse:
        """Store what a request sends, or refuse it, or ask about it."""
        sender = request.client.host if request.client else ""
        try:
            if not request.state.scores:
                raise HTTPException(403, tr("This address only reads."))
            if self._writer.statistics().tasks_waiting >= _MOST_WAITING or not self._use(sender, 1):
                raise HTTPException(429, tr("Too many scores are being sent. Try again."))
            fields = _fields(await _body(request), request.headers.get("content-type", ""))
            sent = _submission(fields)
        except HTTPException as refusal:
            return EnterResponse(refusal.status_code, {"error": refusal.detail})
        answer = await to_thread.run_sync(self._submit, sent, limiter=self._writer)
        if answer.code == 200:
            self._use(sender, -1)  # The disk is limit enough for what is accepted.
        return answer._replace(fields=fields)

    async def back_up(self) -> None:
        """Take the day's backup if it is due, and say nothing if that fails."""
        with suppress(StorageError):
            await to_thread.run_sync(self._book.back_up_daily, limiter=self._writer)

    def _use(self, sender: str, cost: int) -> bool:
        now = time.monotonic()
        used, then = self._used.get(sender, (0, now))
        used = max(used - (now - then) * _EACH_SECOND, 0) + cost
        if used <= _BURST:
            self._used[sender] = used, now
        return used <= _BURST

    def _submit(self, sent: Submission) -> EnterResponse:
        try:
            reply = self._book.submit(sent)
        except StorageError:  # Its own words would show visitors where the file is.
            return EnterResponse(503, {"error": tr("The scores cannot be stored just now.")})
        except GameError as error:
            return EnterResponse(422, {"error": str(error.for_visitors), "choices": []})
        except (OutOfReachError, StaleError) as error:
            return EnterResponse(
                409 if isinstance(error, StaleError) else 404, {"error": str(error)}
            )
        except ScorekeeperError as error:
            if sent.is_from_a_page:  # The advice is about typing, and a phone has only its form.
                return EnterResponse(422, {"error": str(error.cause), "choices": []})
            suggested = [
                {"label": error.suggested_line, "line": error.suggested_line, "sure": False}
            ]
            return EnterResponse(
                422, {"error": str(error), "choices": suggested if error.suggested_line else []}
            )
        if question := reply.question:
            said = " ".join(filter(None, [str(question.cause), would_store(question.proposal)]))
            data = {"error": said, "choices": _choices(question, reply, sent)}
            return EnterResponse(409 if isinstance(question, StaleError) else 422, data)
        self._board.nudge()
        return EnterResponse(
            200, status_json(reply.partie.id, reply.partie.standings) | {"seen": reply.seen}
        )


def _choices(question: ScorekeeperError, reply: Reply, sent: Submission) -> list[Json]:
    """Give each answer that a phone can send, as its label and the keys to send instead.

    A page answers for the partie as it was when the question was asked.
    """
    choices = [
        choice
        for choice in question.choices
        if not isinstance(question, DoubtError) or (choice.settles and choice.keys != YES)
    ]
    if isinstance(question, DoubtError):
        choices.append(Choice((), yes_label(question), accepts=question.keys))
    seen = {"seen": reply.seen} if sent.is_from_a_page else {}
    return [_choice(choice, question, reply, sent) | seen for choice in choices]


def _choice(choice: Choice, question: ScorekeeperError, reply: Reply, sent: Submission) -> Json:
    words, keys = choice.words, Json()
    if words[:1] == [Action.EDIT]:
        _, keys["edit"], *words = words
    line = join(words) or sent.line or ""
    if not words and isinstance(question, StaleError):
        # A line that an earlier answer chose was for the other hand, so the form counts again.
        keys["hand"], line = reply.partie.standings.hands + 1, "" if sent.sure else line
    accepts = " ".join(sorted(sent.answers.after(choice).accepted))
    label = str(choice.label or line)
    return {"label": label, "line": line, "sure": bool(accepts), "accepts": accepts} | keys


async def _body(request: Request) -> bytes:
    body = b""
    try:
        with fail_after(REQUEST_TIMEOUT_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > _MOST_BYTES:
                    raise HTTPException(413, tr("That is over the limit of 16 KB."))
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, tr("That took too long to come.")) from None
    return body


def _fields(body: bytes, content_type: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if "x-www-form-urlencoded" in content_type and not body.lstrip().startswith(b"{"):
            form: dict[str, Any] = dict(parse_qsl(body.decode(), errors="strict"))
            form |= {key: int(form[key]) for key in ("partie", "hand") if key in form}
            return form | {"sure": form.get("sure", "").lower() in ("true", "on", "1")}
        if isinstance(found := json.loads(body), dict):
            return {"line": None} | {
                key: found[key] for key in _TYPES if found.get(key) is not None
            }
    raise HTTPException(400, tr("Send a JSON object, or a form."))


def _submission(fields: Mapping[str, Any]) -> Submission:
    """Check the keys of a request. With no `line`, a form's other fields stand for one."""
    for key in filter(fields.__contains__, _TYPES):
        value = fields[key]
        is_sound = type(value) is _TYPES[key]
        if is_sound and isinstance(value, str) and key not in ("line", "accepts"):
            is_sound = is_one_line(value) and len(value) <= _LONGEST_TEXT
        if not is_sound or (key == "id" and not value):
            raise _malformed(key)
    sent = Submission(
        id=fields.get("id", ""),
        partie=fields.get("partie", 0),
        hand=fields.get("hand"),
        line=fields.get("line"),
        seen=fields.get("seen"),
        sure=fields.get("sure", False),
        by=fields.get("by", "").strip(),
        edit=fields.get("edit"),
        form={key: text for key, text in fields.items() if key not in _TYPES},
        accepts=fields.get("accepts", ""),
    )
    needed = ["id", "partie"]
    if not command_of(sent):
        needed.append("hand" if sent.edit is None else "seen")
    for key in needed:
        if key not in fields:
            raise _malformed(key)
    return sent


def _malformed(key: str) -> HTTPException:
    return HTTPException(400, tr("The key {key} is missing or malformed.", key=key))
