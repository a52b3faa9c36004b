"""Lets in what phones and scripts send, and stores one thing at a time."""

import datetime
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from anyio import CapacityLimiter, fail_after, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from scorekeeper.core.errors import StorageError, TooManyError
from scorekeeper.core.messages import tr
from scorekeeper.partie.partie import Partie
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.taps.values import Tap
from scorekeeper.scorebook.values import Reply, Submission
from scorekeeper.web.live import Board

REQUEST_TIMEOUT_SECONDS = 5
"""The longest that a request may take to arrive."""
_MOST_BYTES = 16 * 1024
_MOST_WAITING = 64
_BURST, _EACH_SECOND = 200, 50
_T = TypeVar("_T")


class Writer:
    """The server's one way to the database. It raises `HTTPException` for what it cannot take."""

    def __init__(self, book: Scorebook, board: Board) -> None:
        self._book, self._board = book, board
        self._turn = CapacityLimiter(1)
        self._backed_up_on: datetime.date | None = None
        self._used: dict[str, tuple[float, float]] = {}
        """How much of its allowance each client's address had used, and when."""

    async def admit(self, request: Request) -> bytes:
        """Give the body of a request that may write."""
        if not request.state.scores:
            raise HTTPException(403, tr("This address only reads."))
        if self._turn.statistics().tasks_waiting >= _MOST_WAITING or not self._use(request, 1):
            raise HTTPException(429, tr("Too many scores are being sent. Try again."))
        body = b""
        try:
            with fail_after(REQUEST_TIMEOUT_SECONDS):
                async for chunk in request.stream():
                    if len(body := body + chunk) > _MOST_BYTES:
                        raise HTTPException(413, tr("That is over the limit of 16 KB."))
        except (TimeoutError, ClientDisconnect):
            raise HTTPException(408, tr("That took too long to come.")) from None
        return body

    async def submit(self, request: Request, sent: Submission) -> Reply:
        return await self._store(request, lambda: self._book.submit(sent), lambda r: r.partie)

    async def take(self, request: Request, tap: Tap) -> None:
        await self._store(request, lambda: self._book.take(tap), lambda partie: partie)

    async def back_up(self) -> None:
        """Take the day's backup if it is due, and say nothing if that fails."""
        if self._backed_up_on != (today := datetime.date.today()):
            with suppress(StorageError):
                await to_thread.run_sync(self._book.back_up_daily, limiter=self._turn)
                self._backed_up_on = today

    async def _store(
        self, request: Request, change: Callable[[], _T], partie_of: Callable[[_T], Partie | None]
    ) -> _T:
        """Make a change, and show it on every page."""
        try:
            made = await to_thread.run_sync(self._board.make, change, partie_of, limiter=self._turn)
        except StorageError:  # Its own words would show visitors where the file is.
            raise HTTPException(503, tr("The scores cannot be stored just now.")) from None
        except TooManyError as error:
            raise HTTPException(429, str(error)) from None
        self._use(request, -1)  # The disk is limit enough for what is accepted.
        return made

    def _use(self, request: Request, cost: int) -> bool:
        sender, now = request.client.host if request.client else "", time.monotonic()
        used, then = self._used.get(sender, (0, now))
        used = max(used - (now - then) * _EACH_SECOND, 0) + cost
        if used <= _BURST:
            self._used[sender] = used, now
        return used <= _BURST
