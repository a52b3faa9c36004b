"""Table mode in a real pseudo-terminal, read through a terminal emulator."""

import os
import shlex
import termios
import time

import pexpect
import pyte
from pexpect.fdpexpect import fdspawn

from tests.processes import Process

CTRL_C, CTRL_D, TAB, UP, BACKSPACE = "\x03", "\x04", "\t", "\x1b[A", "\x7f"
TIMEOUT_SECONDS = 60
_FULL_SCREEN = "\x1b[?1049h"


class Terminal:
    def __init__(self, sk, line="play", columns=80, **environment):
        self.screen = pyte.Screen(columns, 300)
        self.raw = ""
        self._stream = pyte.Stream(self.screen)
        # Python loses the end of an unbuffered write if a resize interrupts it.
        env = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "PYTHONUNBUFFERED")}
        env |= {"TERM": "xterm", "PYTHONUTF8": "1"} | environment
        ours, theirs = os.openpty()
        self._line = fdspawn(ours, encoding="utf-8")
        self.resize(300, columns)
        self.process = Process([*sk.program, *shlex.split(line)], env, theirs, theirs, theirs)
        os.close(theirs)
        self._mark = 0

    @property
    def text(self):
        return "\n".join(self._rows_from(0)).rstrip()

    @property
    def prompt(self):
        return self._row(self.screen.cursor.y).replace("\xa0", " ").rstrip()

    def type(self, keys):
        self._mark = self.screen.cursor.y
        self._line.send(keys)
        return self

    def enter(self, line, prompt):
        """Enter a line, and wait for the next prompt."""
        return self.type(f"{line}\r").wait_for(prompt, moved=True)

    def press(self, key, prompt):
        """Answer a question with one key."""
        return self.type(key).wait_for(prompt, moved=True)

    def wait_for(self, prompt, moved=False):
        self._until(
            lambda: self.prompt == prompt and (not moved or self.screen.cursor.y > self._mark)
        )
        return self

    def shows(self, words):
        """Wait for words, wrapped or not, at or below the line where typing last began."""
        self._until(lambda: words in " ".join(" ".join(self._rows_from(self._mark)).split()))
        return self

    def resize(self, rows, columns):
        termios.tcsetwinsize(self._line.fileno(), (rows, columns))

    def exit_code(self):
        self._line.expect(pexpect.EOF, timeout=TIMEOUT_SECONDS)
        self._feed(self._line.before)
        assert "Traceback" not in self.raw
        return self.process.wait()

    def close(self):
        """Close the terminal's window, and end whatever still runs in it."""
        self._line.close()
        self.process.kill()
        self.process.wait()

    @property
    def _is_redrawing(self):
        """Whether the cursor is away from the prompt, which hides it for as long as that lasts."""
        return self.screen.cursor.hidden and _FULL_SCREEN not in self.raw

    def _row(self, number):
        """Read one row. The emulator's own `display` draws all 300, which is slow."""
        cells = self.screen.buffer[number]
        return "".join(cells[x].data for x in range(max(cells, default=-1) + 1)).rstrip()

    def _rows_from(self, first):
        return [self._row(number) for number in range(first, self.screen.lines)]

    def _feed(self, output):
        self.raw += output
        self._stream.feed(output)

    def _until(self, done):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self._is_redrawing or not done():
            assert time.monotonic() < deadline, self.text
            try:
                self._feed(self._line.read_nonblocking(65536, timeout=1))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                raise AssertionError(self.text) from None
