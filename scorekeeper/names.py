"""What a player may be called."""

import unicodedata

from scorekeeper.errors import UnreadableError
from scorekeeper.points import is_number, plain_minus
from scorekeeper.text import fold, one_line, quoted, unaccented

LONGEST_NAME = 40
BLOCKED = "blocked"
_PUNCTUATION = ',=+&"'


def read_name(word: str) -> str:
    """A name in its stored form. Whatever the notation would misread is refused."""
    name = unicodedata.normalize("NFC", " ".join(one_line(word, "a name").split()))
    if fault := _fault(name):
        raise UnreadableError(f"{quoted(word)} cannot be a name: {fault}.")
    return name


def _fault(name: str) -> str | None:
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        return "it is empty"
    if len(name) > LONGEST_NAME:
        return f"a name has at most {LONGEST_NAME} characters"
    if any(mark in name for mark in _PUNCTUATION):
        return f"a name has none of {' '.join(_PUNCTUATION)}"
    if plain_minus(name[0]) in "-#":
        return "a name does not begin with - or #"
    if is_number(name):
        return "it would be read as points"
    if fold(name) == BLOCKED:
        return "it would be read as a blocked hand"
    return None


def is_nearly(name: str, other: str) -> bool:
    """Whether one name could be a slip for the other: a letter changed, moved or dropped."""
    a, b = (unaccented(each) for each in (name, other))
    if len(a) == len(b):
        slips = sum(x != y for x, y in zip(a, b, strict=True))
        return slips == 0 or (
            len(a) > 2 and (slips == 1 or (slips == 2 and sorted(a) == sorted(b)))
        )
    short, long = sorted((a, b), key=len)
    return len(short) > 1 and any(long[:i] + long[i + 1 :] == short for i in range(len(long)))
