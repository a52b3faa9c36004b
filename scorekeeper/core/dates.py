"""Dates as people write them."""

import datetime
import re
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.core.text import unaccented

_MONTH_NAMES = (
    "january januar janvier januari janner",
    "february februar fevrier februari",
    "march marz mars maart maerz mrt mrz",
    "april avril",
    "may mai mei",
    "june juni juin",
    "july juli juillet",
    "august aout augustus",
    "september septembre",
    "october oktober octobre",
    "november novembre",
    "december dezember decembre",
)
_TIME = re.compile(
    r"[t ,]+\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[-+]\d\d:?\d\d)?$"
)
_NUMERIC = re.compile(r"(?:[a-z]+\.?,? )?(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{1,2})\.?")
_IN_WORDS = re.compile(
    r"(?:[a-z]+\.?,? )?"
    r"(?:(?P<day>\d{1,2})(?:st|nd|rd|th|er|\.)?[- /]?(?:of )?(?P<month>[a-z]{3,})\.?"
    r"|(?P<month2>[a-z]{3,})\.?[- /](?P<day2>\d{1,2})(?:st|nd|rd|th)?)"
    r",?[- /](?P<year>\d{4}|\d\d)"
)
_LONGEST = 60


class Readings(NamedTuple):
    """What some text means in each order. At least one is a date."""

    day_first: datetime.date | None
    month_first: datetime.date | None


@lru_cache(maxsize=4096)
def readings(written: str) -> Readings | None:
    text = _TIME.sub("", unaccented(written[:_LONGEST]))
    if match := _NUMERIC.fullmatch(text):
        first, _, second, third = match.groups()
        if len(first) == 4:
            return in_any_order(date_of(first, second, third))
        if len(third) > 1:
            found = Readings(date_of(third, second, first), date_of(third, first, second))
            return found if any(found) else None
    if match := _IN_WORDS.fullmatch(text):
        month = _month(match["month"] or match["month2"])
        return in_any_order(date_of(match["year"], month, match["day"] or match["day2"]))
    return None


def in_any_order(date: datetime.date | None) -> Readings | None:
    return Readings(date, date) if date else None


def _month(word: str) -> int:
    months = [
        month
        for month, names in enumerate(_MONTH_NAMES, 1)
        if any(name.startswith(word) for name in names.split())
    ]
    return months[0] if len(months) == 1 else 0


def date_of(year: str, month: str | int, day: str) -> datetime.date | None:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000  # As POSIX has it.
    try:
        return datetime.date(century + int(year), int(month), int(day))
    except ValueError:
        return None
