"""Parses dates as people write them."""

import calendar
import datetime
import re
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from scorekeeper.core.errors import AmbiguousError, UnreadableError
from scorekeeper.core.keywords import in_english
from scorekeeper.core.messages import SOURCE_LANGUAGE, language, using_language
from scorekeeper.core.text import ascii_spellings, unaccented

_LOCALES = ("en", "de", "de_AT", "fr", "nl")
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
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
_YEAR_OR_MONTH = re.compile(r"(\d{4})(?:-(\d\d?))?")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-./](\d{4})")
_MONTH_IN_WORDS = re.compile(r"([a-z]{3,})\.?(?: (\d{4}))?")
_DAYS_AGO = {"today": 0, "yesterday": 1}
_LATELY = {
    ("week", 0): "this week, diese woche, cette semaine, deze week",
    ("week", 1): "last week, letzte woche, vorige woche, semaine derniere, vorige week",
    ("month", 0): "this month, diesen monat, dieser monat, ce mois, ce mois-ci, deze maand",
    ("month", 1): "last month, letzten monat, letzter monat, mois dernier, vorige maand",
    ("year", 0): "this year, dieses jahr, cette annee, dit jaar",
    ("year", 1): "last year, letztes jahr, voriges jahr, annee derniere, an dernier, vorig jaar",
}
"""The names of a unit of time that is so many ago, in every language and without accents."""
_ARTICLE = re.compile(r"^(?:le |la |l['’])")
_YEARS_TO_A_LEAP_DAY = 8
_LONGEST = 60


class Period(NamedTuple):
    """The days from one date to another, both included."""

    first: datetime.date
    last: datetime.date


class PossibleDates(NamedTuple):
    """What a date such as 3/4/24 means in each order. At least one of the two is set."""

    day_first: datetime.date | None
    month_first: datetime.date | None


def parse_date(word: str, today: datetime.date) -> datetime.date:
    """Parse one day. `today` gives `yesterday` and a date without a year their meaning."""
    if day := _day(word, today):
        return day
    raise UnreadableError(
        "{word:q} is not a date.",
        "Write it as 2024-02-29 or 29.2.2024, or today or yesterday.",
        word=word,
    )


def check_unambiguous(word: str, today: datetime.date) -> None:
    """Refuse a date in a file if only the reader's language would say whether the day is first."""
    with using_language(SOURCE_LANGUAGE):
        _day(word, today)


def parse_period(word: str, today: datetime.date) -> Period:
    """Parse a day, a week, a month or a year. A weekday is the latest such day."""
    if day := _day(word, today):
        return Period(day, day)
    text = " ".join(unaccented(word).split())
    name, year, first, last = _ARTICLE.sub("", text), 0, 0, 0
    unit, ago = next((key for key, names in _LATELY.items() if name in names.split(", ")), ("", 0))
    if unit == "week":
        monday = today - datetime.timedelta(days=today.weekday(), weeks=ago)
        return Period(monday, monday + datetime.timedelta(days=6))
    if text.isalpha() and (weekday := _weekday_names().get(text)) is not None:
        day = today - datetime.timedelta(days=(today.weekday() - weekday) % 7)
        return Period(day, day)
    if unit == "month":
        year, before = divmod(today.year * 12 + today.month - 1 - ago, 12)
        first = last = before + 1
    elif unit == "year":
        year, first, last = today.year - ago, 1, 12
    elif match := _YEAR_OR_MONTH.fullmatch(text):
        year, first, last = int(match[1]), int(match[2] or 1), int(match[2] or 12)
    elif match := _MONTH_AND_YEAR.fullmatch(text):
        year, first, last = int(match[2]), int(match[1]), int(match[1])
    elif match := _MONTH_IN_WORDS.fullmatch(text):
        first = last = _month(match[1])
        year = int(match[2] or today.year - (first > today.month))
    if not year or not 1 <= first <= 12:
        raise UnreadableError(
            "{word:q} is not a date.",
            "Write a day, a month or a year: 2024-02-29, 2024-02, 2024, or today.",
            word=word,
        )
    days = calendar.monthrange(year, last)[1]
    return Period(datetime.date(year, first, 1), datetime.date(year, last, days))


def parse_end(word: str, start: datetime.date | None, today: datetime.date) -> datetime.date:
    """Parse the last day of a span. A month alone is never before the start: September to May."""
    last, text = parse_period(word, today).last, unaccented(word).strip()
    if start and last < start and _month(text):
        return parse_period(f"{text} {start.year + (last.month < start.month)}", today).last
    return last


def _day(word: str, today: datetime.date) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date.fromisoformat(word)
    text = in_english(word) or unaccented(word)
    if text in _DAYS_AGO:
        return today - datetime.timedelta(days=_DAYS_AGO[text])
    if found := possible_dates(text):
        return _one_of(found, word)
    # With no year, the latest such day is meant.
    gap = " " if re.search("[a-z]", text) or text.endswith(".") else "/" if "/" in text else "."
    for year in range(today.year, today.year - _YEARS_TO_A_LEAP_DAY - 1, -1):
        found = possible_dates(f"{text}{gap}{year}")
        if found and (day := _one_of(found, word)) and day <= today:
            return day
    return None


def _one_of(found: PossibleDates, word: str) -> datetime.date | None:
    """Choose between the two orders. The day is first, but English is ambiguous without dots."""
    day_first, month_first = found
    if "." in word:
        return day_first
    if day_first and month_first and day_first != month_first and language.get() == SOURCE_LANGUAGE:
        raise AmbiguousError(
            "{word:q} could be {day_first} or {month_first}.",
            "Write which.",
            word=word,
            day_first=day_first,
            month_first=month_first,
        )
    return day_first or month_first


@lru_cache(maxsize=4096)
def possible_dates(written: str) -> PossibleDates | None:
    """Give what a date with a year may mean, or None if the text is no such date."""
    text = _TIME.sub("", unaccented(written[:_LONGEST]))
    if match := _NUMERIC.fullmatch(text):
        first, _, second, third = match.groups()
        if len(first) == 4:
            return in_any_order(date_of(first, second, third))
        if len(third) > 1:
            found = PossibleDates(date_of(third, second, first), date_of(third, first, second))
            return found if any(found) else None
    if match := _IN_WORDS.fullmatch(text):
        month = _month(match["month"] or match["month2"])
        return in_any_order(date_of(match["year"], month, match["day"] or match["day2"]))
    return None


def in_any_order(date: datetime.date | None) -> PossibleDates | None:
    """Wrap a date whose day and month cannot be confused."""
    return PossibleDates(date, date) if date else None


def _month(word: str) -> int:
    months = {month for name, month in _month_names().items() if name.startswith(word)}
    return months.pop() if len(months) == 1 else 0


@cache
def _month_names() -> dict[str, int]:
    """Give the months by their names and abbreviations in every language, without accents."""
    from babel.dates import get_month_names

    names = {"mrz": 3}  # As German Excel writes it.
    for locale, width in product(_LOCALES, _WIDTHS):
        for month, name in get_month_names(width, locale=locale).items():
            names |= dict.fromkeys({unaccented(name), *ascii_spellings(name)}, month)
    return names


@cache
def _weekday_names() -> dict[str, int]:
    """Give the weekdays by their whole names in every language. Monday is 0."""
    from babel.dates import get_day_names

    names = (get_day_names("wide", locale=locale) for locale in _LOCALES)
    return {unaccented(name): day for each in names for day, name in each.items()}


def date_of(year: str, month: str | int, day: str) -> datetime.date | None:
    """Make a date from its digits, or give None if there is no such day."""
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000  # As POSIX has it.
    try:
        return datetime.date(century + int(year), int(month), int(day))
    except ValueError:
        return None
