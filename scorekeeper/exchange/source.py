"""A file's bytes and text, within the stated limits."""

import io
import re
import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from scorekeeper.core.errors import Fault, FaultyFileError, UnreadableError
from scorekeeper.core.files import explained
from scorekeeper.core.text import quoted
from scorekeeper.store.location import APPLICATION_ID, marks_of

EXPORTED = "# scorekeeper partie file, format"
MOST_BYTES = 50 * 1024 * 1024
MOST_LINES = 1_000_000
LONGEST_LINE = 1_000_000
MOST_COLUMNS = 1000
MOST_CELLS = 5_000_000
MOST_HANDS = 20_000
MOST_ENTRIES = 50_000
TOO_MANY_HANDS = f"The partie that begins here is over the limit of {MOST_HANDS:,} hands."
TOO_MANY_ENTRIES = f"The partie that begins here is over the limit of {MOST_ENTRIES:,} lines."

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_GUESSED = {"cp1252": "Windows-1252", "mac-roman": "Macintosh", "cp850": "MS-DOS (cp850)"}
_ALIASES = {
    "mac": "macintosh",
    "dos": "cp850",
    "ms-dos": "cp850",
    "msdos": "cp850",
    "windows": "cp1252",
}
_JSON = re.compile(r'\s*(?:\[\s*[\[{]|\{\s*"[^"]*"\s*:)')
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an old-style or password-protected Office file",
}


def read_bytes(path: Path) -> bytes:
    with explained("read", path), suppress(sqlite3.OperationalError):
        # Asked of SQLite, because reading a database here would drop this process's locks on it.
        marks = (marks_of(path) if path.is_file() else None) or ()
        if APPLICATION_ID in marks:
            raise UnreadableError(
                "The file is a scorekeeper database. To add its parties to these, write a partie "
                f"file with `scorekeeper --db {shlex.quote(str(path))} export --all -o "
                "club.partie`, and import that. `restore` would replace these with them."
            )
        if any(marks):
            raise _other_format("a database")
    with explained("read", path), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise too_large("The file")
    return data


def too_large(what: str) -> UnreadableError:
    return UnreadableError(f"{what} is over the limit of {MOST_BYTES >> 20} MB. Split it up.")


def read_lines(data: bytes, encoding: str | None) -> tuple[list[str], list[str]]:
    """The lines of a text file, whatever their endings, and a note if its encoding was guessed."""
    for start, name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise _other_format(name)
    name = _ALIASES.get(encoding.lower(), encoding) if encoding else _detected(data)
    try:
        lines = _lines(data, name)
    except LookupError:
        raise UnreadableError(
            f"{quoted(name)} is no encoding. Try utf-8, windows-1252, macintosh or cp850."
        ) from None
    except ValueError:
        raise UnreadableError(
            f"The file is not in {quoted(name)}. Give its --encoding, or save it as UTF-8."
        ) from None
    if encoding or name not in _GUESSED:
        return lines, []
    return lines, [
        f"The encoding was guessed: {_GUESSED[name]}. If a name looks wrong, give --encoding."
    ]


def _detected(data: bytes) -> str:
    import chardet  # Loaded late, since an export reads this module's limits too.

    found = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=MOST_BYTES,
        compat_names=False,
        include_encodings=[*_UNICODE, *_GUESSED],
    )
    # A few names are too little to tell the old encodings apart, and this is by far the commonest.
    return min((each["encoding"] or "utf-8" for each in found), key=lambda name: name != "cp1252")


def _lines(data: bytes, encoding: str) -> list[str]:
    lines = list(_checked_lines(io.TextIOWrapper(io.BytesIO(data), encoding))) or [""]
    if _JSON.match("".join(line[:200] for line in lines[:10])):
        raise _other_format("JSON")
    return lines


def _checked_lines(text: TextIO) -> Iterator[str]:
    longest, number = LONGEST_LINE, 0
    while read := text.readline(longest + 1):
        number += 1
        line = read.removesuffix("\n")
        if "\0" in line:
            raise UnreadableError("The file is not text: it has NUL bytes. Save it as CSV or xlsx.")
        if number > MOST_LINES:
            raise UnreadableError(
                f"The file is over the limit of {MOST_LINES:,} lines. Split it up."
            )
        if len(line) > longest:
            message = f"This is over the limit of {LONGEST_LINE:,} characters in a line."
            raise FaultyFileError([Fault(number, message)])
        if line.startswith(EXPORTED):
            longest = MOST_BYTES  # A note of any length can be stored, and so must come back.
        # Files joined end to end bring their byte-order marks with them.
        yield line.lstrip("\ufeff")


def _other_format(name: str) -> UnreadableError:
    return UnreadableError(f"The file is {name}. Import takes CSV, text, xlsx and ods.")
