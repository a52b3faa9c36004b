"""Users' text: comparing it, and showing it safely."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, line separators, direction overrides and the surrogates of undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Names pasted from contacts carry these. They are stored, but would reorder a terminal's numbers.
DIRECTION_MARKS = "\u200e\u200f\u061c"
_NO_MARKS = str.maketrans("", "", DIRECTION_MARKS)
_LONGEST_QUOTE = 60
_STROKES = str.maketrans({"ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ø": "ö"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa"})


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    """The form in which text is compared: without case, normal form or extra spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(text.lower().split())


def unaccented(text: str) -> str:
    """Folded, and without accents too."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFD", normalise(unmarked(text)))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[str, str]:
    """Give the key by which names are sorted, in which an accented letter is its plain one."""
    return unaccented(normalise(name).translate(_STROKES)), normalise(name)


@lru_cache(maxsize=1024)
def ascii_spellings(name: str) -> set[str]:
    """A name's spellings on a keyboard without its accents: jurgen and juergen."""
    key = normalise(name).translate(_STROKES)
    return {unaccented(key), unaccented(key.translate(_UMLAUTS))}


def unmarked(text: str) -> str:
    return text if text.isascii() else text.translate(_NO_MARKS)


def printable(text: str) -> str:
    """The text without direction marks, and with whatever else could steer a terminal escaped."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], unmarked(text))


def is_one_line(text: str) -> bool:
    return not _UNPRINTABLE.search(text)


def quoted(word: str) -> str:
    if len(word) > _LONGEST_QUOTE:
        word = word[:_LONGEST_QUOTE] + "..."
    return f"'{printable(word)}'"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """The few choices that `word` may be a slip for, the likeliest first."""
    import difflib

    wanted = normalise(word)[:_LONGEST_QUOTE]
    by_key = {normalise(choice): choice for choice in choices}
    shuffled = [key for key in by_key if sorted(key) == sorted(wanted)]
    close = difflib.get_close_matches(wanted, by_key, cutoff=cutoff)
    return [by_key[key] for key in dict.fromkeys(shuffled + close)][:3]


def digest(text: str) -> str:
    """Permanent once released, since stored parties are recognised by it."""
    return hashlib.blake2b(text.encode(errors="surrogateescape"), digest_size=8).hexdigest()
