"""Reads tonight's tables once after each change, and sends them to every open page."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from scorekeeper.core.errors import LockedError, ScorekeeperError
from scorekeeper.core.messages import language
from scorekeeper.partie.partie import Partie
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.taps.values import Pending
from scorekeeper.scorebook.values import Tonight
from scorekeeper.views.wording import tiles
from scorekeeper.web.site import render

_POLL_SECONDS = 0.1
_HEARTBEAT_SECONDS = 5
_T = TypeVar("_T")

View = Callable[[], Awaitable[object]]
"""What gives a page's live content, as it is to be sent in JSON."""


class Snapshot(NamedTuple):
    """All that the live pages show."""

    tonight: Tonight = Tonight([], {}, [])
    pending: Sequence[Pending] = ()
    is_unreadable: bool = False


class Board:
    """The live state of tonight's tables, which follows the database."""

    def __init__(self, book: Scorebook, pending: Callable[[], Sequence[Pending]]) -> None:
        """Take a scorebook to read, and what settles and gives the phones' `pending` taps."""
        self._book, self._pending = book, pending
        self._had_a_file = False
        self._polled_at = self._poll_due = 0.0
        self._version: Hashable = self._poll_version()
        self._latest = self.shown = self._read()
        self.changed_at = time.time()
        """When `shown` was new, by which a page tells the later of two things that it is sent."""
        self.listeners = self._beats = 0
        self._rendered: dict[tuple[int | None, str, str], Markup] = {}
        self._woken = asyncio.Event()
        self._reading = threading.Lock()
        self._stopped = threading.Event()

    def start(self) -> None:
        """Begin to poll the database, in a thread, since a poll may have to wait for a writer."""
        self._loop = asyncio.get_running_loop()
        self._beat()
        threading.Thread(target=self._follow, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self._woken.set()

    def make(self, change: Callable[[], _T], partie_of: Callable[[_T], Partie | None]) -> _T:
        """Make a change in this thread, and show it without waiting for the next poll."""
        with self._reading:
            made = change()
            # Reading at once would only hold up the pages that the change is going to.
            self._poll_due = min(time.monotonic(), self._polled_at + 1) + _POLL_SECONDS
            if (partie := partie_of(made)) and (now := self._latest.tonight.with_played(partie)):
                self._hand_over(self._latest._replace(tonight=now), partie.id)
            else:
                self._poll()
        return made

    def tables(self) -> Markup:
        """Render the board."""
        return self.shared("tables", None, shared=self.shared, tiles=tiles)

    def shared(self, template: str, partie: Partie | None, **values: object) -> Markup:
        """Render something of one table, or of all, once for all the pages of a language."""
        if (key := (partie and partie.id, template, language.get().code)) not in self._rendered:
            html = render(template, partie=partie, **self.shown._asdict(), **values)
            self._rendered[key] = Markup(html)
        return self._rendered[key]

    async def events(self, name: str, view: View) -> AsyncIterator[str]:
        """Stream server-sent events: the view whenever it is new, and otherwise a heartbeat."""
        self.listeners += 1
        try:
            sent, beats = None, self._beats
            yield f"event: time\ndata: {time.time()}\n\n"  # A phone's own clock may be off.
            while not self._stopped.is_set():
                woken, at = self._woken, self.changed_at
                if (shown := await view()) != sent:
                    yield f"event: {name}\nid: {at}\ndata: {_as_json(shown)}\n\n"
                elif beats != self._beats:
                    yield "event: alive\ndata:\n\n"
                sent, beats = shown, self._beats
                await woken.wait()
        finally:
            self.listeners -= 1

    def _poll_version(self) -> Hashable:
        """Give the database's version with the minute, since what is tonight changes with time."""
        return self._book.version(), time.time() // 60

    def _read(self) -> Snapshot:
        has_a_file = self._book.path.exists()
        self._had_a_file |= has_a_file
        if has_a_file != self._had_a_file:
            return Snapshot(is_unreadable=True)
        pending = self._pending()  # First, since it applies the taps whose hands have begun.
        return Snapshot(self._book.board(), pending)

    def _follow(self) -> None:
        while not self._stopped.wait(self._poll_due - time.monotonic()):
            with self._reading:
                if (now := time.monotonic()) >= self._poll_due:
                    self._poll()
                    self._polled_at, self._poll_due = now, time.monotonic() + _POLL_SECONDS

    def _poll(self) -> None:
        """Read the database if it has changed."""
        try:
            if self._stopped.is_set() or (version := self._poll_version()) == self._version:
                return
            snapshot, self._version = self._read(), version
        except LockedError:
            return
        except ScorekeeperError:
            if self._version is None:
                return
            snapshot, self._version = Snapshot(is_unreadable=True), None
        self._hand_over(snapshot)

    def _hand_over(self, snapshot: Snapshot, only: int | None = None) -> None:
        """Give the event loop what has been read, in which `only` one partie may be new."""
        self._latest = snapshot
        with suppress(RuntimeError):  # The server has just stopped.
            self._loop.call_soon_threadsafe(self._publish, snapshot, only)

    def _publish(self, snapshot: Snapshot, only: int | None) -> None:
        kept = self._rendered.items() if only else ()
        self._rendered = {key: html for key, html in kept if key[0] not in (None, only)}
        self.shown, self.changed_at = snapshot, time.time()
        self._wake()

    def _beat(self) -> None:
        self._beats += 1
        self._wake()
        self._loop.call_later(_HEARTBEAT_SECONDS, self._beat)

    def _wake(self) -> None:
        waiting, self._woken = self._woken, asyncio.Event()
        waiting.set()


_text_as_json = lru_cache(maxsize=4)(json.dumps)


def _as_json(shown: object) -> str:
    """Encode a view. The board is one text for all who show it, and is encoded once."""
    return _text_as_json(shown) if isinstance(shown, str) else json.dumps(shown)
