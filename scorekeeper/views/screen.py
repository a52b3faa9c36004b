"""Prints results to stdout and refusals to stderr, on any terminal."""

import codecs
import io
import json
import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import TextIO

from rich.text import Text

from scorekeeper.core.messages import SOURCE_LANGUAGE, Message, using_language
from scorekeeper.core.text import DIRECTION_MARKS, printable, unmarked
from scorekeeper.exchange.report import Progress
from scorekeeper.views.terminal.layout import Lines, as_shown

View = Callable[[int], Lines]
"""A function that lays something out for a given width."""

_NARROWEST = 20
_LOOKALIKES = dict(zip("─│┌┐└┘┤┬┴┼●■▲♠♥♦♣", "-|++++++++*HAshdc", strict=True))
_STEPS_BETWEEN_UPDATES = 500


def prepare_streams() -> None:
    """Make stdout and stderr replace a character that they cannot encode with one like it."""
    codecs.register_error("lookalike", _lookalike)
    # A stream that was closed before the start is None.
    sys.stdout, sys.stderr = sys.stdout or _nowhere(), sys.stderr or _nowhere()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lookalike")


def _nowhere() -> TextIO:
    return Path(os.devnull).open("w", encoding="utf-8")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    plain = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(letter) or plain or "?", error.start + 1


def width() -> int:
    return max(shutil.get_terminal_size().columns, _NARROWEST)


def height() -> int:
    return shutil.get_terminal_size().lines


def is_interactive() -> bool:
    """Tell whether both stdin and stdout are terminals."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def has_toolbar() -> bool:
    """Tell whether the terminal can show the standings under table mode's prompt."""
    return is_interactive() and os.environ.get("TERM") != "dumb"


def show(view: View) -> None:
    """Print a view at the terminal's width, in colour if it may be."""
    lines = list(map(as_shown, view(width())))
    for line in lines:
        line.rstrip()
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from rich.console import Console, Group

        Console().print(Group(*lines), soft_wrap=True)
    else:
        print("".join(f"{line.plain}\n" for line in lines), end="", flush=True)


def say(text: str) -> None:
    """Print a sentence to stdout."""
    print(_fitted(text, wrap=sys.stdout.isatty()), flush=True)


def complain(text: str) -> None:
    """Print a refusal or a warning to stderr."""
    print(_fitted(text, wrap=sys.stderr.isatty()), file=sys.stderr, flush=True)


def show_json(data: Callable[[], object]) -> None:
    """Print what `data` gives as JSON. Its messages are in English, whatever the language."""
    utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    with using_language(SOURCE_LANGUAGE):
        text = json.dumps(data(), indent=2, ensure_ascii=not utf8, default=str)
    for mark in DIRECTION_MARKS:
        text = text.replace(mark, f"\\u{ord(mark):04x}")
    print(text, flush=True)


def answer(as_json: bool, data: Callable[[], object], view: View) -> None:
    """Print the data as JSON, or else the view."""
    if as_json:
        show_json(data)
    else:
        show(view)


def tell(as_json: bool, data: object, sentence: str) -> None:
    """Print the data as JSON, or else the sentence."""
    if as_json:
        show_json(lambda: data)
    else:
        say(sentence)


def show_code(rows: Iterable[Iterable[int]]) -> None:
    """Print a QR code with two rows to a line, and in fixed colours so that it scans."""
    dots = [list(row) for row in rows]
    pairs = zip_longest(dots[::2], dots[1::2], fillvalue=[0] * len(dots[0]))
    lines = [
        "".join("█▀▄ "[2 * bool(a) + bool(b)] for a, b in zip(*pair, strict=True)) for pair in pairs
    ]
    show(lambda width: [Text(line, "bright_white on black") for line in lines])


def write_utf8(chunks: Iterable[str]) -> None:
    """Print a file's contents as UTF-8, whatever the terminal's encoding."""
    if sys.stdout.isatty():
        chunks = map(unmarked, chunks)
    sys.stdout.flush()
    sys.stdout.buffer.writelines(chunk.encode() for chunk in chunks)
    sys.stdout.buffer.flush()


@contextmanager
def progress() -> Iterator[Progress]:
    """Show a progress bar on a terminal's stderr, once the work proves to be long."""
    from rich.console import Console
    from rich.progress import Progress as Bar

    bar = Bar(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("")

    def report(stage: Message, done: int, total: int) -> None:
        if done % _STEPS_BETWEEN_UPDATES == 0:
            bar.update(task, description=str(stage), completed=done, total=total)
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


def _fitted(text: str, *, wrap: bool) -> str:
    lines = [printable(line).rstrip() for line in text.split("\n")]
    if wrap:
        wrapper = textwrap.TextWrapper(width(), break_long_words=False, break_on_hyphens=False)
        lines = [wrapper.fill(line) for line in lines]
    return "\n".join(lines)
