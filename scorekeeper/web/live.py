"""This module reads tonight's tables once after each change, and sends them to every open page."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Callable, Hashable, Mapping
from contextlib import suppress

from markupsafe import Markup

from scorekeeper.core.errors import LockedError, ScorekeeperError
from scorekeeper.core.messages import language
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.values import Tonight
from scorekeeper.web.site import render

_POLL_SECONDS = 0.1
_HEARTBEAT_SECONDS = 5
_NOTHING = Tonight([], {}, [])


class Board:
    """The live state of tonight's tables, which follows the database."""

    def __init__(self, book: Scorebook) -> None:
        self._book = book
        self._had_a_file = False
        self._version: Hashable = self._poll_version()
        self.tonight: Tonight | None = self._read()
        """Tonight's tables, or None while the database cannot be read."""
        self.changes = self.listeners = 0
        self._rendered: dict[Hashable, Markup] = {}
        self._changed = asyncio.Event()
        self._nudged = threading.Event()
        self._polling = threading.Lock()
        self._stopped = False

    def start(self) -> None:
        """Begin to poll the database in a thread."""
        # In a thread, since a poll may have to wait for a writer.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._follow, args=(loop,), daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self._nudged.set()
        self._changed.set()

    def nudge(self) -> None:
        """Poll the database now, since something has changed."""
        self._nudged.set()

    async def caught_up(self) -> None:
        """Wait until whatever has been stored so far can be shown."""
        await asyncio.to_thread(self._poll, asyncio.get_running_loop())

    def fragment(
        self, template: str, key: Hashable = None, values: Callable[[], Mapping[str, object]] = dict
    ) -> Markup:
        """Render a template once for each `key` and language, however many pages show it."""
        whose = template, key, language.get().code
        if whose not in self._rendered:
            tonight, is_unreadable = self.tonight or _NOTHING, self.tonight is None
            html = render(template, tonight=tonight, is_unreadable=is_unreadable, **values())
            self._rendered[whose] = Markup(html)
        return self._rendered[whose]

    async def events(self, view: Callable[[], object]) -> AsyncIterator[str]:
        """Stream server-sent events: the view whenever it is new, and otherwise a heartbeat."""
        self.listeners += 1
        try:
            sent = None
            while not self._stopped:
                changed, shown = self._changed, view()
                yield (
                    "event: alive\ndata:\n\n"
                    if shown == sent
                    else f"event: board\ndata: {json.dumps(shown)}\n\n"
                )
                sent = shown
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
        finally:
            self.listeners -= 1

    def _poll_version(self) -> Hashable:
        """Give the database's version with the minute, since what is tonight changes with time."""
        return self._book.version(), time.time() // 60

    def _read(self) -> Tonight | None:
        """Read tonight's tables, or give None if there was a file and it has gone."""
        has_a_file = self._book.path.exists()
        self._had_a_file |= has_a_file
        return self._book.board() if has_a_file == self._had_a_file else None

    def _follow(self, loop: asyncio.AbstractEventLoop) -> None:
        while not self._stopped:
            self._nudged.wait(_POLL_SECONDS)
            self._nudged.clear()
            self._poll(loop)

    def _poll(self, loop: asyncio.AbstractEventLoop) -> None:
        """Read the database if it has changed, and hand what was read to the event loop."""
        with self._polling:
            try:
                if self._stopped or (version := self._poll_version()) == self._version:
                    return
                tonight, self._version = self._read(), version
            except LockedError:
                return
            except ScorekeeperError:
                if self._version is None:
                    return
                tonight, self._version = None, None
            with suppress(RuntimeError):  # The server has just stopped.
                loop.call_soon_threadsafe(self._publish, tonight)

    def _publish(self, tonight: Tonight | None) -> None:
        self.tonight, self._rendered, self.changes = tonight, {}, self.changes + 1
        waiting, self._changed = self._changed, asyncio.Event()
        waiting.set()
