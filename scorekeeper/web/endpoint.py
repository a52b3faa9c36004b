"""Answers `POST enter`, the one way in for scores from pages and scripts."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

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
from scorekeeper.core.words import join
from scorekeeper.partie.journal import Action
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.values import Reply, Submission
from scorekeeper.views.json.partie import Json, status_json
from scorekeeper.views.wording.doubts import would_store, yes_label
from scorekeeper.web.live import Board
from scorekeeper.web.posted import parse_body

REQUEST_TIMEOUT_SECONDS = 5
"""The longest that a request may take to arrive."""
_MOST_BYTES = 16 * 1024
_MOST_WAITING = 64
_BURST, _EACH_SECOND = 200, 50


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
            posted = parse_body(await _body(request), request.headers.get("content-type", ""))
            sent, fields = posted.submission(), posted.model_dump(exclude_none=True)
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
