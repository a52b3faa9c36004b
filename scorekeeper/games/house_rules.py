"""House rules are data: a key, a default, and the values that may replace it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.model import RuleValue
from scorekeeper.core.points import read_points
from scorekeeper.core.text import listed, normalise, quoted, suggestion

_NONE = "none"


class HouseRule(NamedTuple):
    key: str
    default: RuleValue
    meaning: str
    choices: tuple[str, ...] = ()
    least: int = 0

    def read(self, word: str) -> RuleValue:
        if self.choices:
            if normalise(word) not in self.choices:
                raise IllegalError(
                    f"{self.key} is {listed(self.choices, 'or')}, not {quoted(word)}."
                )
            return normalise(word)
        if self.default is None and normalise(word) == _NONE:
            return None
        try:
            value = read_points(word)
        except UnreadableError as error:
            raise UnreadableError(f"House rule {self.key}: {error}") from None
        if value < self.least:
            raise IllegalError(f"{self.key} is {self.least} or more, not {quoted(word)}.")
        return value


def read_rules(words: Iterable[str], known: Sequence[HouseRule]) -> dict[str, RuleValue]:
    """The values that `KEY=VALUE` words set."""
    by_key = {rule.key: rule for rule in known}
    values: dict[str, RuleValue] = {}
    for word in words:
        key, equals, text = (part.strip() for part in word.partition("="))
        rule = by_key.get(normalise(key))
        if rule is None:
            raise UnreadableError(f"{quoted(key)} is no house rule here. {suggestion(key, by_key)}")
        if not equals:
            raise UnreadableError(
                f"{quoted(word)} needs a value, as in {write_rule(rule.key, rule.default)}."
            )
        value = rule.read(text)
        if values.setdefault(rule.key, value) != value:
            raise AmbiguousError(f"The house rule {quoted(key)} has two values. Give one.")
    return values


def write_rule(key: str, value: RuleValue) -> str:
    return f"{key}={_NONE if value is None else value}"
