"""The live board: rendered once after each change, and sent to every open page."""

import asyncio
import datetime
import json
import threading
from collections.abc import AsyncIterator, Hashable
from contextlib import suppress
from contextvars import copy_context

from markupsafe import Markup

from scorekeeper.core.errors import LockedError, ScorekeeperError
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.web.site import render_board

_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BETWEEN_SIGNS_OF_LIFE = 5


class Board:
    def __init__(self, book: Scorebook) -> None:
        self._book = book
        self._version: Hashable = book.version(), datetime.date.today()
        self.html = render_board(book)
        self.listeners = 0
        self._changed = asyncio.Event()
        self._stopped = threading.Event()

    def start(self) -> None:
        # In a thread, since a look may have to wait for a writer.
        loop = asyncio.get_running_loop()
        threading.Thread(target=copy_context().run, args=(self._follow, loop), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self._changed.set()

    async def events(self) -> AsyncIterator[str]:
        self.listeners += 1
        try:
            sent = None
            while not self._stopped.is_set():
                changed, html = self._changed, self.html
                yield (
                    "event: alive\ndata:\n\n"
                    if html is sent
                    else f"event: board\ndata: {json.dumps(html)}\n\n"
                )
                sent = html
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _SECONDS_BETWEEN_SIGNS_OF_LIFE)
        finally:
            self.listeners -= 1

    def _follow(self, loop: asyncio.AbstractEventLoop) -> None:
        while not self._stopped.wait(_SECONDS_BETWEEN_LOOKS):
            try:
                version = self._book.version(), datetime.date.today()
                if version == self._version:
                    continue
                html, self._version = render_board(self._book), version
            except LockedError:
                continue
            except ScorekeeperError:
                html, self._version = render_board(None), None
            if html != self.html:
                with suppress(RuntimeError):  # The server has just stopped.
                    loop.call_soon_threadsafe(self._publish, html)

    def _publish(self, html: Markup) -> None:
        self.html, waiting, self._changed = html, self._changed, asyncio.Event()
        waiting.set()
