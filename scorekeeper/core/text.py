"""Compares users' text, and makes it safe to show."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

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
    """Give the form in which text is compared, without case, Unicode variants or extra spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(text.lower().split())


def unaccented(text: str) -> str:
    """Normalise text, and drop its accents too."""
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
    """Give the ways to type a name without its accents, such as jurgen and juergen."""
    key = normalise(name).translate(_STROKES)
    return {unaccented(key), unaccented(key.translate(_UMLAUTS))}


def unmarked(text: str) -> str:
    """Drop the invisible marks that set the direction of text."""
    return text if text.isascii() else text.translate(_NO_MARKS)


def printable(text: str) -> str:
    """Drop direction marks, and escape whatever else could steer a terminal."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], unmarked(text))


def is_one_line(text: str) -> bool:
    """Tell whether text has no line break or other control character."""
    return not _UNPRINTABLE.search(text)


def quoted(word: str) -> str:
    """Put a user's word in quotes for a message, made printable, and cut short if it is long."""
    if len(word) > _LONGEST_QUOTE:
        word = word[:_LONGEST_QUOTE] + "..."
    return f"'{printable(word)}'"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Give up to three choices that `word` may be a typing error for, the likeliest first."""
    import difflib

    wanted = normalise(word)[:_LONGEST_QUOTE]
    by_key = {normalise(choice): choice for choice in choices}
    shuffled = [key for key in by_key if sorted(key) == sorted(wanted)]
    close = difflib.get_close_matches(wanted, by_key, cutoff=cutoff)
    return [by_key[key] for key in dict.fromkeys(shuffled + close)][:3]


def digest(text: str) -> str:
    """Give a short hash of some text. It must never change, since stored data is known by it."""
    return hashlib.blake2b(text.encode(errors="surrogateescape"), digest_size=8).hexdigest()


def id_ranges(ids: Sequence[int]) -> str:
    """Write ascending IDs as `discard` takes them, such as `1-3 7`."""
    groups = groupby(enumerate(ids), key=lambda pair: pair[1] - pair[0])
    runs = ([partie for _, partie in group] for _, group in groups)
    return " ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
