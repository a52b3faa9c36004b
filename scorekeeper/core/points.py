"""Parses points as they are typed: whole numbers, or sums of them."""

import re
from functools import lru_cache

from scorekeeper.core.errors import UnreadableError

MOST_DIGITS = 6
_SUM = re.compile(r"[-+]?[0-9]+(?:[-+][0-9]+)*")
_TERM = re.compile(r"([-+]?)0*([0-9]+)")
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_MINUS_SIGNS = str.maketrans("−–—‒", "----")


def plain_minus(word: str) -> str:
    """Replace typographic minus signs and dashes with a plain hyphen."""
    return word if word.isascii() else word.translate(_MINUS_SIGNS)


@lru_cache(maxsize=4096)
def is_number(word: str) -> bool:
    """Tell whether a reader would take the word for a number, whole or not."""
    return _NUMBER.fullmatch(plain_minus(word)) is not None


def is_points(word: str) -> bool:
    """Tell whether the word has the form that `parse_points` takes."""
    return _SUM.fullmatch(plain_minus(word)) is not None


@lru_cache(maxsize=4096)
def parse_points(word: str) -> int:
    """Parse `45`, `-30` or `30+27`."""
    text = plain_minus(word)
    if not _SUM.fullmatch(text):
        raise UnreadableError("{word:q} is not a whole number, such as 45 or 30+27.", word=word)
    terms = _TERM.findall(text)
    if all(len(digits) <= MOST_DIGITS for _, digits in terms):
        total = sum(int(sign + digits) for sign, digits in terms)
        if abs(total) < 10**MOST_DIGITS:
            return total
    raise UnreadableError("{word:q} is too large: points have at most six digits.", word=word)
