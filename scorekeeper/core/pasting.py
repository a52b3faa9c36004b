"""Quotes a suggested line so that it is safe to paste where it is shown.

Lines are written as table mode reads them, in double quotes. A shell would run `"$(date)"`.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

BARE = re.compile(r"[\w+=:.,/@%♠♥♦♣-]+")
"""A word that needs no quotes, in table mode or in a shell."""
_WORD = re.compile(r'(?:"[^"]*"|\S)+')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_LIVE_IN_DOUBLE_QUOTES = re.compile(r'[$`"“”„!\\]')
_is_in_a_shell = ContextVar("is_in_a_shell", default=False)


@contextmanager
def shown_in_a_shell(is_so: bool) -> Iterator[None]:
    """Say whether suggestions are read in a shell, for the length of a `with` block."""
    token = _is_in_a_shell.set(is_so)
    try:
        yield
    finally:
        _is_in_a_shell.reset(token)


def pasteable(line: str) -> str:
    """Give a line of table mode, or a part of one, as it is typed where it will be shown."""
    return for_a_shell(line) if _is_in_a_shell.get() else line


def for_a_shell(line: str) -> str:
    """Quote the words of a line for sh, bash, zsh and fish, or on Windows for PowerShell."""
    return _WORD.sub(lambda found: _shell_word(unquoted(found[0])), line)


def unquoted(word: str) -> str:
    """Take table mode's quotes off a word."""
    return _QUOTED.sub(lambda found: found[1].replace('""', '"'), word)


def _shell_word(word: str) -> str:
    if BARE.fullmatch(word):
        return word
    if not _LIVE_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    if sys.platform == "win32":
        return for_powershell(word)
    # These two stand outside the quotes, since fish alone takes a backslash inside as an escape.
    return "'" + re.sub(r"['\\]", r"'\\\g<0>'", word) + "'"


def for_powershell(word: str) -> str:
    """Put a word in PowerShell's single quotes. It takes curly quotes for quotes too."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
