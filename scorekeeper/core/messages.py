"""Text for people: whole sentences with named places, in the language of whoever reads them.

A place is written as for `str.format`. `{word:q}` quotes a user's word, and `{names:and}` and
`{names:or}` list several.
"""

import datetime
import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from string import Formatter
from typing import Any, NamedTuple

from scorekeeper.core.text import nearest, quoted


class Language(NamedTuple):
    code: str
    catalogue: gettext.NullTranslations


SOURCE_LANGUAGE = Language("en", gettext.NullTranslations())
language = ContextVar("language", default=SOURCE_LANGUAGE)
"""One server answers in several languages at once."""


@contextmanager
def using_language(chosen: Language) -> Iterator[None]:
    token = language.set(chosen)
    try:
        yield
    finally:
        language.reset(token)


def tr(text: str, /, **places: Any) -> str:
    """A marked text, translated now."""
    own = language.get().catalogue.gettext(text) if text else ""
    return _FORMATTER.vformat(own, (), places) if places else own


def ngettext(one: str, many: str, count: int, /, **places: Any) -> str:
    """As `tr`, for a text whose form depends on its `{count}`."""
    own = language.get().catalogue.ngettext(one, many, abs(count))
    return _FORMATTER.vformat(own, (), {"count": count, **places})


class Message:
    """A marked text that is translated only when it is shown, and so is English in JSON."""

    def __init__(self, text: str, /, **places: Any) -> None:
        self.text = text
        self.places = {k: list(v) if isinstance(v, Iterator) else v for k, v in places.items()}

    def __str__(self) -> str:
        return self.format()

    def format(self, **more: Any) -> str:
        return tr(self.text, **self.places, **more)

    def __add__(self, other: "Message | None") -> "Message":
        """One sentence after another."""
        return Message("{first} {second}", first=self, second=other) if other else self

    @property
    def kind(self) -> tuple[object, ...]:
        """What it says, apart from its names and numbers."""
        return self.text, *(each.kind for each in self.places.values() if isinstance(each, Message))


class Plural(Message):
    def __init__(self, one: str, many: str, count: int, /, **places: Any) -> None:
        super().__init__(one, **places)
        self.many, self.count = many, count

    def format(self, **more: Any) -> str:
        return ngettext(self.text, self.many, self.count, **self.places, **more)


def listed(words: Iterable[object], last: str = "and") -> str:
    *head, tail = every = [str(word) for word in words] or [""]
    if language.get() == SOURCE_LANGUAGE:  # Which need not wait for Babel to load.
        return f"{', '.join(head)} {last} {tail}" if head else tail
    from babel.lists import format_list

    return format_list(every, "or" if last == "or" else "standard", language.get().code)


def day(date: datetime.date) -> str:
    if language.get() == SOURCE_LANGUAGE:
        return date.isoformat()
    from babel.dates import format_date

    return format_date(date, locale=language.get().code)


def month(date: datetime.date) -> str:
    from babel.dates import format_date

    return format_date(date, "LLLL", language.get().code)


def number(value: float, spec: str = ".1f") -> str:
    """As `format`, with the language's own marks for decimals and thousands."""
    text, code = format(value, spec), language.get().code
    if language.get() == SOURCE_LANGUAGE or text.lstrip("-").isdecimal():
        return text
    from babel.numbers import get_decimal_symbol, get_group_symbol

    marks = {".": get_decimal_symbol(code), ",": get_group_symbol(code)}
    return "".join(marks.get(letter, letter) for letter in text)


def suggestion(word: str, choices: Iterable[str]) -> Message:
    """What would work instead of `word`: the nearest choices, or else all of them."""
    choices = list(choices)
    if close := nearest(word, choices):
        return Message("Did you mean {words:or}?", words=close)
    return Message("Use {words:or}.", words=choices)


class _Formatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in ("and", "or"):
            return listed(value, format_spec)
        if format_spec == "q":
            return quoted(str(value))
        if format_spec and isinstance(value, int | float):
            return number(value, format_spec)
        return day(value) if isinstance(value, datetime.date) else format(value, format_spec)


_FORMATTER = _Formatter()
