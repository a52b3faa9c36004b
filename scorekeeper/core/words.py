"""Splits a typed line into words, and joins words into a line again."""

import re
from collections.abc import Iterable

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.keywords import in_english
from scorekeeper.core.pasting import BARE, unquoted
from scorekeeper.core.text import is_one_line, normalise

_WORD = re.compile(r'(?:"[^"]*"|[^\s"]+)+')


def split(line: str) -> list[str]:
    """Split a line into words. Only double quotes group words, so O'Brien needs none.

    A line that begins with # is a comment, and has no words.
    """
    if line.lstrip().startswith("#"):
        return []
    if '"' not in line:
        return line.split()
    if line.count('"') % 2:
        rest = line[line.rindex('"') :]
        raise UnreadableError(
            "The quote in {rest:q} is never closed.",
            'Close it, and write "" for a quote inside quotes.',
            rest=rest,
        )
    return list(map(unquoted, _WORD.findall(line)))


def quote(word: str) -> str:
    """Put a word in double quotes if `split` or a shell would need them."""
    return word if BARE.fullmatch(word) else '"' + word.replace('"', '""') + '"'


def join(words: Iterable[str]) -> str:
    """Join words into a line that `split` reads back as the same words."""
    return " ".join(map(quote, words))


def is_flag(word: str) -> bool:
    """Tell whether a word is meant as an option, and is no negative number or quoted text."""
    return word.startswith("-") and word.lstrip("-")[:1].isalpha() and " " not in word


def is_yes(answer: str) -> bool:
    return (in_english(answer) or normalise(answer)) in ("y", "yes")


def is_no(answer: str) -> bool:
    """Tell whether an answer means no, as an empty one does."""
    return (in_english(answer) or normalise(answer)) in ("", "n", "no")


def one_line(text: str) -> str:
    """Trim a name, note or reason, and refuse one that could not stand on one line of a file."""
    if not is_one_line(text):
        raise UnreadableError(
            "{text:q} has a control character or a line break, and so cannot be stored.", text=text
        )
    return text.strip()


def command_name(word: str) -> str:
    """Give the command that a word names, which may be typed in capitals or after a slash."""
    return word.lower().removeprefix("/")
