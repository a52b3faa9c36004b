"""A line of table mode or of a partie file, split into words and joined again."""

import re
from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.text import quoted

_WORD = re.compile(r'(?:"[^"]*"|[^\s"]+)+')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_BARE = re.compile(r"[\w+=:.,/@%♠♥♦♣-]+")


def split(line: str) -> list[str]:
    """Only double quotes group words, so O'Brien needs none. A comment has no words."""
    if line.lstrip().startswith("#"):
        return []
    if '"' not in line:
        return line.split()
    if line.count('"') % 2:
        raise UnreadableError(
            f"The quote in {quoted(line[line.rindex(chr(34)) :])} is never closed. "
            'Close it, and write "" for a quote inside quotes.'
        )
    if all(map(_is_one_word, line.split('"')[1::2])) and '""' not in line:
        return line.replace('"', "").split()  # Many files quote every name, with need or without.
    return [_unquoted(word) if '"' in word else word for word in _WORD.findall(line)]


@lru_cache(maxsize=1024)
def _is_one_word(text: str) -> bool:
    return text.split() == [text]


@lru_cache(maxsize=1024)
def _unquoted(word: str) -> str:
    return _QUOTED.sub(lambda match: match[1].replace('""', '"'), word)


@lru_cache(maxsize=1024)
def quote(word: str) -> str:
    """Quote more than `split` needs, so that an O'Brien can be pasted into a shell too."""
    return word if _BARE.fullmatch(word) else '"' + word.replace('"', '""') + '"'


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))
