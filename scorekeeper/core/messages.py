"""Translates text for people, which is whole sentences with named places.

A place is written as for `str.format`. `{word:q}` quotes a user's word, and `{names:and}` and
`{names:or}` list several. `{sentences:each}` puts several one after another.

A place between backticks is part of a line to type. Its value is quoted as for table mode, and is
quoted afresh where it is shown in a shell.
"""

import datetime
import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from string import Formatter
from typing import Any, NamedTuple, SupportsFloat

from scorekeeper.core.pasting import for_a_shell, pasteable
from scorekeeper.core.text import nearest, quoted


class Language(NamedTuple):
    code: str
    catalogue: gettext.NullTranslations


SOURCE_LANGUAGE = Language("en", gettext.NullTranslations())
language = ContextVar("language", default=SOURCE_LANGUAGE)
"""The reader's language. It is a context variable, since one server answers in several."""


@contextmanager
def using_language(chosen: Language) -> Iterator[None]:
    """Make a language the reader's for the length of a `with` block."""
    token = language.set(chosen)
    try:
        yield
    finally:
        language.reset(token)


def tr(text: str, /, **places: Any) -> str:
    """Translate a text now, and fill in its places."""
    own = language.get().catalogue.gettext(text) if text else ""
    return _FORMATTER.vformat(own, (), places) if places else own


def ngettext(one: str, many: str, count: int, /, **places: Any) -> str:
    """Translate a text whose form depends on its `{count}`, and fill in its places."""
    own = language.get().catalogue.ngettext(one, many, abs(count))
    return _FORMATTER.vformat(own, (), {"count": count, **places})


class Message:
    """A text that is translated only when it is shown.

    So it can be a constant, and it can be English in JSON while the screen is in German.
    """

    def __init__(self, text: str, /, **places: Any) -> None:
        self.text = text
        self.places = {k: list(v) if isinstance(v, Iterator) else v for k, v in places.items()}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.format()

    def format(self, **more: Any) -> str:
        """Translate the text now, with `more` places filled in."""
        return tr(self.text, **self.places, **more)

    def __add__(self, other: "Message | None") -> "Message":
        """Join two sentences into one message. Adding None changes nothing."""
        return Message("{first} {second}", first=self, second=other) if other else self

    @property
    def kind(self) -> tuple[object, ...]:
        """A key that is equal for messages which differ only in their names and numbers."""
        return self.text, *(each.kind for each in self.places.values() if isinstance(each, Message))

    @property
    def values(self) -> list[object]:
        """What fills its places, in a form that is the same in every language."""
        return [(name, _untranslated(value)) for name, value in sorted(self.places.items())]


Phrase = str | Message
"""Words for a reader. Those of a game of one's own may be plain text."""


def as_message(phrase: Phrase) -> Message:
    """Make a message of plain text, which is then shown as it is in every language."""
    return Message("{text}", text=phrase) if isinstance(phrase, str) else phrase


def _untranslated(value: object) -> object:
    if isinstance(value, Message):
        return value.text, value.values
    return list(map(_untranslated, value)) if isinstance(value, list | tuple) else value


class Plural(Message):
    """A message whose form depends on its `{count}`."""

    def __init__(self, one: str, many: str, count: int, /, **places: Any) -> None:
        super().__init__(one, **places)
        self.many, self.count = many, count

    def format(self, **more: Any) -> str:
        return ngettext(self.text, self.many, self.count, **self.places, **more)

    @property
    def values(self) -> list[object]:
        return [self.count, *super().values]


def listed(words: Iterable[object], last: str = "and") -> str:
    """Join words as in "Ann, Ben and Cat", in the reader's language. `last` is `and` or `or`."""
    *head, tail = every = [str(word) for word in words] or [""]
    if language.get() == SOURCE_LANGUAGE:  # Which need not wait for Babel to load.
        return f"{', '.join(head)} {last} {tail}" if head else tail
    from babel.lists import format_list

    return format_list(every, "or" if last == "or" else "standard", language.get().code)


def day(date: datetime.date) -> str:
    """Write a date as the reader's language does."""
    if language.get() == SOURCE_LANGUAGE:
        return date.isoformat()
    from babel.dates import format_date

    return format_date(date, locale=language.get().code)


def month(date: datetime.date) -> str:
    """Give the name of a date's month in the reader's language."""
    from babel.dates import format_date

    return format_date(date, "LLLL", language.get().code)


def day_and_month(date: datetime.date) -> str:
    """Write a date in digits without its year, with the day first."""
    from babel.dates import format_skeleton

    code = language.get().code
    midnight = datetime.datetime.combine(date, datetime.time())
    return format_skeleton("Md", midnight, locale=code if code in ("de", "fr", "nl") else "en_GB")


def number(value: SupportsFloat, spec: str = ".1f") -> str:
    """Format a number with the reader's marks for decimals and thousands."""
    text, code = format(value, spec), language.get().code
    if language.get() == SOURCE_LANGUAGE or text.lstrip("-").isdecimal():
        return text
    from babel.numbers import get_decimal_symbol, get_group_symbol

    marks = {".": get_decimal_symbol(code), ",": get_group_symbol(code)}
    return "".join(marks.get(letter, letter) for letter in text)


def suggestion(word: str, choices: Iterable[str]) -> Message:
    """Advise what would work instead of `word`: the nearest choices, or else all of them."""
    choices = list(choices)
    if close := nearest(word, choices):
        return Message("Did you mean {words:or}?", words=close)
    return Message("Use {words:or}.", words=choices)


class _Formatter(Formatter):
    def parse(self, format_string: str) -> Iterator[tuple[str, str | None, str | None, str | None]]:
        before = ""
        for literal, name, spec, conversion in super().parse(format_string):
            before += literal
            if before.count("`") % 2 and not spec:
                is_for_the_shell = before.rpartition("`")[2].startswith("scorekeeper ")
                yield literal, name, "shell" if is_for_the_shell else "typed", conversion
            else:
                yield literal, name, spec, conversion

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in ("typed", "shell"):
            quoting = pasteable if format_spec == "typed" else for_a_shell
            return quoting(value) if isinstance(value, str) else str(value)
        if format_spec in ("and", "or"):
            return listed(value, format_spec)
        if format_spec == "each":
            return " ".join(map(str, value))
        if format_spec == "q":
            return quoted(str(value))
        if format_spec and isinstance(value, int | float):
            return number(value, format_spec)
        return day(value) if isinstance(value, datetime.date) else format(value, format_spec)


_FORMATTER = _Formatter()
