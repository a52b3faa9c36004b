"""Which encoding a text file has, where it does not say."""

import codecs
import re
from collections import Counter
from contextlib import suppress

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.text import quoted

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WINDOWS, _MACINTOSH, _DOS = "windows-1252", "macintosh", "cp850"
_TITLES = {_WINDOWS: "Windows-1252", _MACINTOSH: "Macintosh", _DOS: "MS-DOS (cp850)"}
_ALIASES = {"mac": _MACINTOSH, "dos": _DOS, "ms-dos": _DOS, "msdos": _DOS, "windows": _WINDOWS}
_SAMPLE = 200_000
_WITH_NEIGHBOURS = re.compile(r"(?=(.)([^\x00-\x7f])(.))", re.DOTALL)
_WITHIN_WORDS = "’´–—…·\xa0\xad"
_NEVER_AFTER_A_LETTER = "‚ƒ„†‡ˆ‰‹‘"
_COMMONEST_LETTERS = "äöüßéèë"


def read_encoding(word: str) -> str:
    name = _ALIASES.get(word.lower(), word)
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise UnreadableError(
            f"{quoted(word)} is no encoding. Try utf-8, windows-1252, macintosh or cp850."
        ) from None
    return name


def unicode_encoding(data: bytes) -> str:
    """The one form of Unicode that the bytes could be."""
    for bom, name in _BOMS:
        if data.startswith(bom):
            return name
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 8 > len(data[:400]):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def guess(data: bytes) -> str | None:
    """Of Excel's three older encodings, the one in which the words look most like words."""
    sample = b" ".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    # Only Excel's Macintosh CSV ends its lines with a bare CR.
    order = (_MACINTOSH, _WINDOWS, _DOS) if b"\n" not in data else (_WINDOWS, _DOS, _MACINTOSH)
    scores = {}
    for name in order:
        with suppress(UnicodeError):
            scores[name] = _oddness(sample.decode(name))
    if order[0] == _WINDOWS and _WINDOWS in scores and not scores[_WINDOWS][0]:
        return _WINDOWS
    best = min(scores, key=scores.__getitem__)
    return best if not scores[best][0] else _WINDOWS if _WINDOWS in scores else None


def guessed_note(name: str) -> str:
    return f"The encoding was guessed: {_TITLES[name]}. If a name looks wrong, give --encoding."


def _oddness(text: str) -> tuple[int, int]:
    """How many characters cannot stand where they do, and how many are merely uncommon."""
    found = Counter(_WITH_NEIGHBOURS.findall(f" {text} "))
    return (
        sum(times for letters, times in found.items() if _is_odd(*letters)),
        sum(times for (_, own, _), times in found.items() if own.lower() not in _COMMONEST_LETTERS),
    )


def _is_odd(before: str, own: str, after: str) -> bool:
    if not before.isalpha():
        return False
    if own in _NEVER_AFTER_A_LETTER:
        return True
    if own.isalpha():
        return own.isupper() and (before.islower() or after.islower())
    return after.isalpha() and own not in _WITHIN_WORDS
