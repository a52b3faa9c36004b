"""Dates as sheets spell them, and settling whether the day or the month comes first."""

import datetime
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.core.errors import Fault
from scorekeeper.core.text import quoted, unaccented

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
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
# Spreadsheets count days from here. The range is 1954 to 2119.
_SERIAL_EPOCH = datetime.date(1899, 12, 30)
_SERIAL = re.compile(r"([2-7]\d{4})(?:\.\d+)?")
_LONGEST = 60


class Readings(NamedTuple):
    """What a cell means in each order. At least one is a date."""

    day_first: datetime.date | None
    month_first: datetime.date | None


@lru_cache(maxsize=4096)
def readings(cell: str) -> Readings | None:
    text = _TIME.sub("", unaccented(cell[:_LONGEST]))
    if match := _NUMERIC.fullmatch(text):
        first, _, second, third = match.groups()
        if len(first) == 4:
            return _either(_date(first, second, third))
        if len(third) > 1:
            found = Readings(_date(third, second, first), _date(third, first, second))
            return found if any(found) else None
    if match := _IN_WORDS.fullmatch(text):
        month = _month(match["month"] or match["month2"])
        return _either(_date(match["year"], month, match["day"] or match["day2"]))
    return None


def in_date_column(cell: str) -> Readings | None:
    """Under a heading that says so, a bare number can be a date too."""
    if match := _COMPACT.fullmatch(cell):
        return _either(_date(*match.groups()))
    if match := _SERIAL.fullmatch(cell):
        return _either(_SERIAL_EPOCH + datetime.timedelta(days=int(match[1])))
    return readings(cell)


def settle(
    cells: Mapping[str, int], day_first: bool | None
) -> tuple[dict[str, datetime.date], list[Fault]]:
    """The date of each cell, given with its first line, in the one order that fits them all."""
    found = {cell: in_date_column(cell) for cell in cells}
    if day_first is None:
        telling = (each for each in found.values() if each and not all(each))
        day_first = next((each.day_first is not None for each in telling), None)
    dates, faults, asked = {}, [], False
    for cell, each in found.items():
        if each is None:
            faults.append(
                Fault(cells[cell], f"expected a date with its year, found {quoted(cell)}.")
            )
        elif day_first is None and each.day_first != each.month_first:
            if not asked:
                message = (
                    f"{quoted(cell)} may be {each.day_first} or {each.month_first}, and no other "
                    "date settles it. Give --day-first or --month-first."
                )
                faults.append(Fault(cells[cell], message))
            asked = True
        elif date := each.day_first if day_first else each.month_first:
            dates[cell] = date
        else:
            order = "day" if day_first else "month"
            faults.append(
                Fault(cells[cell], f"expected a date with the {order} first, found {quoted(cell)}.")
            )
    return dates, faults


def _either(date: datetime.date | None) -> Readings | None:
    return Readings(date, date) if date else None


def _month(word: str) -> int:
    months = [
        month
        for month, names in enumerate(_MONTH_NAMES, 1)
        if any(name.startswith(word) for name in names.split())
    ]
    return months[0] if len(months) == 1 else 0


def _date(year: str, month: str | int, day: str) -> datetime.date | None:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000  # As POSIX has it.
    try:
        return datetime.date(century + int(year), int(month), int(day))
    except ValueError:
        return None
