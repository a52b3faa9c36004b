"""Reads a file's bytes and lines, and refuses one that is over the stated limits."""

import io
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from scorekeeper.core.errors import Fault, FaultyFileError, UnreadableError
from scorekeeper.core.files import file_errors
from scorekeeper.core.messages import Message
from scorekeeper.core.words import quote
from scorekeeper.store.location import APPLICATION_ID, header_of

EXPORTED = "# scorekeeper partie file, format"
MOST_BYTES = 50 * 1024 * 1024
MOST_LINES = 1_000_000
LONGEST_LINE = 1_000_000
MOST_COLUMNS = 1000
MOST_CELLS = 5_000_000
MOST_HANDS = 20_000
MOST_ENTRIES = 50_000
TOO_MANY_HANDS = Message(
    "The partie that begins here is over the limit of {most:,} hands.", most=MOST_HANDS
)
TOO_MANY_ENTRIES = Message(
    "The partie that begins here is over the limit of {most:,} lines.", most=MOST_ENTRIES
)

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
GUESSED = {"cp1252": "Windows-1252", "mac-roman": "Macintosh", "cp850": "MS-DOS (cp850)"}
_ALIASES = {
    "mac": "macintosh",
    "dos": "cp850",
    "ms-dos": "cp850",
    "msdos": "cp850",
    "windows": "cp1252",
}
_JSON = re.compile(r'\s*(?:\[\s*[\[{]|\{\s*"[^"]*"\s*:)')
_OTHER_FORMATS = {
    b"%PDF": Message("a PDF"),
    b"<!DOCTYPE": Message("a web page"),
    b"<!doctype": Message("a web page"),
    b"<html": Message("a web page"),
    b"<?xml": Message("XML"),
    b"{\\rtf": Message("rich text"),
    b"\xd0\xcf\x11\xe0": Message("an old-style or password-protected Office file"),
}


def read_bytes(path: Path) -> bytes:
    """Read a whole file, and refuse a database or a file that is too large."""
    with file_errors("read", path), suppress(sqlite3.OperationalError):
        # Asked of SQLite, because reading a database here would drop this process's locks on it.
        marks = (header_of(path) if path.is_file() else None) or ()
        if APPLICATION_ID in marks:
            raise UnreadableError(
                "The file is a scorekeeper database.",
                "To add its parties to these, write a partie file with `scorekeeper --db {path} "
                "export --all -o club.partie`, and import that. `restore` would replace these with "
                "them.",
                path=quote(str(path)),
            )
        if any(marks):
            raise _other_format(Message("a database"))
    with file_errors("read", path), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise UnreadableError(
            "The file is over the limit of {most} MB.", "Split it up.", most=MOST_BYTES >> 20
        )
    return data


def read_lines(data: bytes, encoding: str | None) -> tuple[list[str], str | None]:
    """Decode a text file into lines, and give its encoding with them if that was guessed."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise _other_format(kind)
    name = _ALIASES.get(encoding.lower(), encoding) if encoding else _detected(data)
    try:
        lines = _lines(data, name)
    except LookupError:
        raise UnreadableError(
            "{name:q} is no encoding.", "Try utf-8, windows-1252, macintosh or cp850.", name=name
        ) from None
    except ValueError:
        raise UnreadableError(
            "The file is not in {name:q}.", "Give its --encoding, or save it as UTF-8.", name=name
        ) from None
    return lines, name if name in GUESSED and not encoding else None


def guess_note(encoding: str) -> Message:
    return Message("The encoding was guessed: {guessed}.", guessed=GUESSED[encoding])


def _detected(data: bytes) -> str:
    import chardet  # Loaded late, since an export reads this module's limits too.

    found = chardet.detect(
        data, max_bytes=MOST_BYTES, compat_names=False, include_encodings=[*_UNICODE, *GUESSED]
    )
    return found["encoding"] or "utf-8"


def _lines(data: bytes, encoding: str) -> list[str]:
    lines = list(_checked_lines(io.TextIOWrapper(io.BytesIO(data), encoding))) or [""]
    if _JSON.match("".join(line[:200] for line in lines[:10])):
        raise _other_format(Message("JSON"))
    return lines


def _checked_lines(text: TextIO) -> Iterator[str]:
    longest, number = LONGEST_LINE, 0
    while read := text.readline(longest + 1):
        number += 1
        line = read.removesuffix("\n")
        if "\0" in line:
            raise UnreadableError(
                "The file is not text: it has NUL bytes.", "Save it as CSV or xlsx."
            )
        if number > MOST_LINES:
            raise UnreadableError(
                "The file is over the limit of {most:,} lines.", "Split it up.", most=MOST_LINES
            )
        if len(line) > longest:
            message = Message(
                "This is over the limit of {most:,} characters in a line.", most=LONGEST_LINE
            )
            raise FaultyFileError([Fault(number, message)])
        if line.startswith(EXPORTED):
            longest = MOST_BYTES  # A note of any length can be stored, and so must come back.
        # Files joined end to end bring their byte-order marks with them.
        yield line.lstrip("\ufeff")


def _other_format(name: Message) -> UnreadableError:
    return UnreadableError(
        "The file is {name}.", "Import takes CSV, text, xlsx and ods.", name=name
    )
