"""Runs `watch`, which makes the whole terminal a scoreboard."""

import asyncio
import signal
import sys
from collections.abc import Hashable
from contextlib import suppress

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from scorekeeper.core.errors import LockedError, ScorekeeperError, StorageError
from scorekeeper.core.messages import tr
from scorekeeper.partie.partie import Partie
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.table_mode.prompt import styled_lines
from scorekeeper.views.terminal.big_digits import board_lines
from scorekeeper.views.terminal.layout import prose

_POLL_SECONDS = 0.1
_IN_ASCII = str.maketrans("█▀▄…", "##_~")


class Watcher:
    """Shows one partie in large digits, and follows the database until q is pressed."""

    def __init__(self, book: Scorebook, partie: int | None) -> None:
        self._book, self._which = book, partie
        self._shown: Partie | str = ""
        self._version: Hashable = None
        keys = KeyBindings()
        for key in ("q", "c-c", "c-d", "<sigint>"):
            keys.add(key)(lambda event: event.app.exit())
        keys.add("c-z")(lambda event: event.app.suspend_to_background())
        board = Window(FormattedTextControl(self._text), always_hide_cursor=True)
        self._app: Application[None] = Application(
            Layout(board), key_bindings=keys, full_screen=True
        )

    def run(self) -> None:
        self._poll()
        self._app.run(pre_run=self._begin)

    def _begin(self) -> None:
        with suppress(NotImplementedError):  # Windows has no such signal.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self._app.exit)
        self._app.create_background_task(self._follow())

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self._poll():
                self._app.invalidate()

    def _poll(self) -> bool:
        """Read the partie if the database has changed, and tell whether there is anything new."""
        before = self._shown
        try:
            if (version := self._book.version()) != self._version:
                self._version = version
                self._shown = self._book.partie(self._which)
        except StorageError as error:
            self._version = None  # It may be only a lock, so look again.
            self._shown = before if isinstance(error, LockedError) and before else str(error)
        except ScorekeeperError as error:
            self._shown = str(error)
        return self._shown is not before and (isinstance(before, Partie) or self._shown != before)

    def _text(self) -> StyleAndTextTuples:
        height, width = self._app.output.get_size()
        if isinstance(self._shown, str):
            lines = prose(tr("{shown} This screen follows; q leaves it.", shown=self._shown), width)
        else:
            lines = board_lines(self._shown, width - 1, height)
        if not (sys.stdout.encoding or "").lower().startswith("utf"):
            for line in lines:
                line.plain = line.plain.translate(_IN_ASCII)
        return styled_lines(lines)
