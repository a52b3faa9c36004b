"""Divides a sheet's columns into groups that fit a phone with no number cut off."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from scorekeeper.partie.sheet import Sheet

# What the narrowest phone and a sheet of A4 leave beside the hands' numbers.
_ON_A_PHONE, _ON_PAPER = 32, 84  # In a heading's letters.
_PHONE_PIXELS = 275
# In pixels, in DejaVu Sans, which is the widest of the usual system fonts.
_BOLD_DIGIT, _SMALL_DIGIT, _SIGN, _PADDING = 11.2, 8.7, 11.4, 6.4
_MOST_COLUMNS = 6


class Heading(NamedTuple):
    """The heading of a side's column: its players' names, and a short form for a narrow screen."""

    players: tuple[str, ...]
    short: str


class ColumnGroup(NamedTuple):
    """The sides whose columns stand beside each other in one table."""

    headings: list[Heading]
    sides: Sequence[int]
    room: str
    """Where the whole names fit over the columns: `anywhere`, on a `wide` screen, or `nowhere`."""


def column_groups(sheet: Sheet) -> list[ColumnGroup]:
    """Divide the sides into as few groups as fit the narrowest phone."""
    table = sheet.table
    scores = [score for line in sheet.lines for score in line.after.scores]
    points = [n or 0 for line in sheet.lines for n in line.points]
    widest = _PADDING + max(
        _BOLD_DIGIT * max(len(str(max(scores))), len(str(min(scores)))),
        _SIGN + _SMALL_DIGIT * len(str(max(map(abs, points)))),
    )
    count = math.ceil(len(table.order) / min(_PHONE_PIXELS // widest, _MOST_COLUMNS))
    each = math.ceil(len(table.order) / count)
    teams = [tuple([table.names[p] for p in table.sides[side]]) for side in table.order]
    short = _abbreviated([team[0] for team in teams], _ON_A_PHONE // each - 2)
    longest = 1 + max(len(word) for team in teams for name in team for word in name.split())
    room = (
        "anywhere"
        if longest * each <= _ON_A_PHONE
        else "wide"
        if longest * each <= _ON_PAPER
        else "nowhere"
    )
    headings = list(map(Heading, teams, short))
    return [
        ColumnGroup(headings[at : at + each], table.order[at : at + each], room)
        for at in range(0, len(table.order), each)
    ]


def isolated(text: str, names: Iterable[str]) -> Markup:
    """Escape text as HTML, and keep each right-to-left name from reordering what is round it."""
    safe = str(escape(text))
    turned = [] if text.isascii() else sorted(filter(_is_right_to_left, names), key=len)
    if turned:
        pattern = "|".join(re.escape(str(escape(name))) for name in reversed(turned))
        safe = re.sub(pattern, r"<bdi>\g<0></bdi>", safe)
    return Markup(safe)


def _is_right_to_left(name: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name)


def _abbreviated(names: Sequence[str], letters: int) -> list[str]:
    """Shorten names to their starts, or else their initials, or number them if those are alike."""
    starts = [name if len(name) <= letters else name[:letters].rstrip() for name in names]
    initials = ["".join(word[0] for word in name.split())[:letters] for name in names]
    numbered = [f"{name[: letters - 1]}{seat}" for seat, name in enumerate(names, 1)]
    return next((each for each in (starts, initials) if len(set(each)) == len(names)), numbered)
