"""This module checks players' names, and finds those that one may be a typing error for."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_number, plain_minus
from scorekeeper.core.text import alphabetical, normalise, unaccented
from scorekeeper.core.words import one_line

LONGEST_NAME = 40
BLOCKED = "blocked"
_BLANK = ","
"""A wildcard for any one letter. No name has a comma."""
_PUNCTUATION = ',=+&"'


@lru_cache(maxsize=4096)
def parse_name(word: str) -> str:
    """Give a name in the form in which it is stored, and refuse one that could be misread."""
    name = unicodedata.normalize("NFC", " ".join(one_line(word).split()))
    if fault := _fault(name):
        raise UnreadableError(Message("{word:q} cannot be a name.", word=word) + fault)
    return name


def _fault(name: str) -> Message | None:
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        return Message("It is empty.")
    if len(name) > LONGEST_NAME:
        return Message("A name has at most {most} characters.", most=LONGEST_NAME)
    if any(mark in name for mark in _PUNCTUATION):
        return Message("A name has none of {punctuation}.", punctuation=" ".join(_PUNCTUATION))
    if plain_minus(name[0]) in "-#":
        return Message("A name does not begin with - or #.")
    if is_number(name):
        return Message("It would be read as points.")
    if normalise(name) == BLOCKED:
        return Message("It would be read as a blocked hand.")
    return None


class SimilarNames:
    """An index of names that finds those with one letter changed, moved, dropped or added.

    It also finds a name of several words by the first of them.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for name in names:
            letters = unaccented(name)
            for key in {letters, letters.partition(" ")[0], *_with_a_blank(letters)}:
                self._by_key[key].append(name)

    def of(self, name: str) -> list[str]:
        """Give the known names that this one may be a typing error for."""
        letters = unaccented(name)
        keys = [letters]
        if len(letters) > 1:
            keys += (letters[:at] + _BLANK + letters[at:] for at in range(len(letters) + 1))
        if len(letters) > 2:
            keys += _with_a_blank(letters)
            keys += (key.replace(_BLANK, "") for key in _with_a_blank(letters))
            keys += (
                letters[:a] + letters[b] + letters[a + 1 : b] + letters[a] + letters[b + 1 :]
                for a, b in combinations(range(len(letters)), 2)
            )
        return sorted(
            {near for key in keys for near in self._by_key.get(key, ())}, key=alphabetical
        )


def _with_a_blank(letters: str) -> Iterator[str]:
    return (letters[:at] + _BLANK + letters[at + 1 :] for at in range(len(letters)))


class Newcomer(NamedTuple):
    """A player whose name has not been seen before."""

    name: str
    resembles: tuple[str, ...]
    """The known players whose names this may be a typing error for."""
