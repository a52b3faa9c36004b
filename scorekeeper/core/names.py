"""Checks players' names, and finds those that one may be a typing error for."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_number, plain_minus
from scorekeeper.core.text import alphabetical, ascii_spellings, normalise
from scorekeeper.core.words import one_line

LONGEST_NAME = 40
BLOCKED = "blocked"
_BLANK = ","
"""A wildcard for any one letter. No name has a comma."""
_LONG_NAME = 5
_PUNCTUATION = ',=+&"'


@lru_cache(maxsize=4096)
def parse_name(word: str) -> str:
    """Give a name in the form in which it is stored, and refuse one that could be misread."""
    name = unicodedata.normalize("NFC", " ".join(one_line(word).split()))
    if fault := _fault(name):
        raise UnreadableError(Message("{word:q} cannot be a name.", word=word) + fault)
    return name


def parse_team(word: str) -> list[str]:
    """Parse `Ann+Cat`, or a single name, into the names."""
    names = word.split("+")
    if len(names) > 1 and not all(name.strip() for name in names):
        raise UnreadableError(
            "{word:q} needs a name on each side of the +, as in Ann+Cat.", word=word
        )
    return [parse_name(name) for name in names]


def check_distinct(names: Sequence[str]) -> None:
    """Refuse a list that has one name twice."""
    seen = set()
    for name in names:
        if normalise(name) in seen:
            raise IllegalError(
                "{name:q} is seated twice.", "Give each player their own name.", name=name
            )
        seen.add(normalise(name))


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
    """An index of names that finds those which a new one is likely to be a slip for.

    Many real names differ in one letter, as Jan and Dan or Maria and Mario do. So only these
    count: other accents, a doubled letter, two letters swapped, a first name alone, and in a long
    name one letter that is wrong, missing or too many, unless it is the first or the last.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for name in names:
            for letters in ascii_spellings(name):
                first_name = letters.partition(" ")[0]
                for key in {letters, _undoubled(letters), first_name, *_with_a_blank(letters)}:
                    self._by_key[key].append(name)

    def of(self, name: str) -> list[str]:
        """Give the known names that this one may be a typing error for."""
        keys = set()
        for letters in ascii_spellings(name):
            keys |= {letters, _undoubled(letters), *_with_a_blank(letters)}
            keys |= {
                letters[:at] + letters[at + 1] + letters[at] + letters[at + 2 :]
                for at in range(1, len(letters) - 1)
            }
        return sorted(
            {near for key in keys for near in self._by_key.get(key, ())}, key=alphabetical
        )


def _undoubled(letters: str) -> str:
    """Write each doubled letter once. The key is marked, so that only another such is equal."""
    return "=" + "".join(letter for letter, _ in groupby(letters))


def _with_a_blank(letters: str) -> Iterator[str]:
    """Put a blank inside a long name, in place of each letter and between each two."""
    for at in range(1, len(letters)) if len(letters) >= _LONG_NAME else ():
        yield letters[:at] + _BLANK + letters[at:]
        if letters[at + 1 :]:
            yield letters[:at] + _BLANK + letters[at + 1 :]


class Newcomer(NamedTuple):
    """A player whose name has not been seen before."""

    name: str
    resembles: tuple[str, ...]
    """The known players whose names this may be a typing error for."""


def slips(newcomers: Iterable[Newcomer]) -> Iterator[Doubt]:
    """Doubt each new name that resembles a known one, and offer the line with that instead."""
    for name, resembles in newcomers:
        if resembles:
            said = Message(
                "{name} has never played, and may be a slip for {known:or}.",
                name=name,
                known=resembles,
            )
            meant = [
                Choice([known], Message("it is {name}", name=known), replaces=name)
                for known in resembles
            ]
            yield Doubt("slip", said, meant)
