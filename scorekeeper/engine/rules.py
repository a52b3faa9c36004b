"""A game's house rules are plain data: the fields of its `HouseRules`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from decimal import Decimal
from functools import cache
from inspect import get_annotations
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.messages import Message, Phrase, number, suggestion, tr
from scorekeeper.core.money import parse_stake
from scorekeeper.core.points import parse_points
from scorekeeper.core.text import normalise

RuleValue = int | str | None

NONE, STAKE = "none", "stake"


class HouseRule(NamedTuple):
    """A setting that a table may change with `--rule KEY=VALUE`."""

    key: str
    default: RuleValue
    meaning: Phrase
    choices: tuple[str, ...] = ()
    least: int | None = 0
    most: int | None = None
    optional: bool = False
    """Whether it is left out of a stored partie while it has its default."""
    is_general: bool = False
    """Whether it says what sort of game this is. Help lists it only for a game that sets it."""
    needs: str = ""
    """The key of a house rule without which this one means nothing."""
    wording: Phrase | Mapping[str, Phrase] | None = None
    """The phrase that says it is in force: one with a `{value}`, or one for each choice."""
    is_money: bool = False

    def in_words(self, value: RuleValue) -> str:
        """Say that the rule has this value, as the heading of a partie does."""
        value = number(Decimal(value), "f") if self.is_money and value else value
        words = self.wording.get(str(value)) if isinstance(self.wording, Mapping) else self.wording
        if value is None:
            return tr("{meaning}: not set", meaning=self.meaning)
        return (
            words.format(value=value)
            if words
            else tr("{meaning}: {value}", meaning=self.meaning, value=value)
        )

    def parse(self, word: str) -> RuleValue:
        if self.choices:
            if normalise(word) not in self.choices:
                raise IllegalError(
                    "{key} is {choices:or}, not {word:q}.",
                    key=self.key,
                    choices=self.choices,
                    word=word,
                )
            return normalise(word)
        if self.default is None and normalise(word) == NONE:
            return None
        if self.is_money:
            return parse_stake(word)
        try:
            value = parse_points(word)
        except UnreadableError as error:
            raise UnreadableError("House rule {key}: {error}", key=self.key, error=error) from None
        if self.least is not None and value < self.least:
            raise IllegalError(
                "{key} is {least} or more, not {word:q}.", key=self.key, least=self.least, word=word
            )
        if self.most is not None and value > self.most:
            raise IllegalError(
                "{key} is {most} or less, not {word:q}.", key=self.key, most=self.most, word=word
            )
        return value


def house_rule(absent: RuleValue, meaning: Phrase, *choices: str, **details: object) -> Any:
    """Declare a field of `HouseRules`: a number, or one of some `choices`.

    `absent` is its value in a stored partie that lacks it, and so must never change once released.
    `details` are further fields of `HouseRule`.
    """
    if isinstance(absent, str) != bool(choices) or (choices and absent not in choices):
        raise TypeError(f"a house rule is a number or one of its choices, and {absent!r} is not")
    return field(default=absent, metadata={"meaning": meaning, "choices": choices, **details})


@dataclass(frozen=True, kw_only=True)
class _OfEveryGame:
    stake: str | None = house_rule(
        None,
        Message("the money for one point"),
        optional=True,
        is_money=True,
        wording=Message("{value} for a point"),
    )


@dataclass_transform(frozen_default=True)
class HouseRules(_OfEveryGame):
    """The house rules of one partie. A subclass is a frozen dataclass of `house_rule` fields.

    Every game has the terms below. It may leave one as it is, fix it, or make it a house rule.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    wins: str = "highest"
    target: int | None = None
    hands: int | None = None
    playing: int | None = None
    """The number of sides that play a hand, in a game where more may be seated."""
    sum: int | None = None
    """What a hand adds up to."""
    unnamed: str = "refuse"
    """What counted points give the sides that they do not name: `refuse`, `zero` or `share`."""
    bocks: str = "queue"
    """Whether a second round of Bock comes after the first, or is to `stack` on it."""

    def __init_subclass__(cls) -> None:
        inherited = getattr(cls, "__dataclass_fields__", {}).keys() - get_annotations(cls).keys()
        for name in inherited.intersection(vars(cls)):  # A dataclass would ignore it.
            raise TypeError(f"give {name} its default in the game's `rules`, and not in the class")
        dataclass(frozen=True)(cls)

    @classmethod
    @cache
    def declared(cls) -> dict[str, HouseRule]:
        """Give each house rule by its key."""
        rules = (
            HouseRule(each.name.replace("_", "-"), getattr(cls, each.name), **each.metadata)
            for each in sorted(fields(cls), key=lambda each: each.name == STAKE)
        )
        return {rule.key: rule for rule in rules}

    @property
    def hand_rules(self) -> str:
        """The terms that shape a hand's points. The chances compare parties that share them."""
        return f"wins={self.wins} sum={self.sum} playing={self.playing}"

    def values(self) -> dict[str, RuleValue]:
        """Give the value of every house rule, by its key."""
        return {key: getattr(self, key.replace("-", "_")) for key in self.declared()}

    def recorded(self) -> dict[str, RuleValue]:
        """Give the values to store with a partie, which omit optional rules at their default."""
        values = self.values()
        return {
            key: values[key]
            for key, rule in self.declared().items()
            if not rule.optional or values[key] != rule.default
        }

    def having(self, values: Mapping[str, RuleValue]) -> Self:
        """Give these rules with some changed."""
        merged: dict[str, Any] = {**self.values(), **values}
        return type(self)(**{key.replace("-", "_"): value for key, value in merged.items()})

    def usual(self, players: int) -> Self:
        """Give these defaults as they are for a new partie of this many players."""
        return self

    def fitted(self, players: int, before: int) -> Self:
        """Work out the house rules that depend on the number of players, which was `before`."""
        return self

    def parse(self, words: Sequence[str]) -> dict[str, RuleValue]:
        """Parse `KEY=VALUE` words into values that these rules can have."""
        declared, values = self.declared(), dict[str, RuleValue]()
        for word in words:
            key, equals, text = (part.strip() for part in word.partition("="))
            rule = declared.get(normalise(key))
            if rule is None:
                raise UnreadableError(
                    "{key:q} is no house rule here.", suggestion(key, declared), key=key
                )
            if not equals:
                raise UnreadableError(
                    "{word:q} needs a value, as in {example}.",
                    word=word,
                    example=write_rule(rule.key, rule.default),
                )
            value = rule.parse(text)
            if values.setdefault(rule.key, value) != value:
                raise AmbiguousError("The house rule {key:q} has two values.", "Give one.", key=key)
        return values


class UsualRules(HouseRules):
    """The house rules that say when a partie ends and who wins it, which most games have."""

    wins: str = house_rule(
        "highest",
        Message("which total wins"),
        "highest",
        "lowest",
        is_general=True,
        wording={
            "highest": Message("the highest total wins"),
            "lowest": Message("the lowest total wins"),
        },
    )
    target: int | None = house_rule(
        None,
        Message("the total that ends the partie"),
        least=1,
        wording=Message("played to {value}"),
    )
    hands: int | None = house_rule(
        None,
        Message("how many hands are played"),
        least=1,
        optional=True,
        wording=Message("the last hand is hand {value}"),
    )


def playing_rule() -> Any:
    """Declare the house rule `playing`, for a game in which the dealer may sit out."""
    return house_rule(
        None,
        Message("how many sides play a hand; the dealer sits out"),
        least=1,
        optional=True,
        is_general=True,
        wording=Message("{value} play each hand"),
    )


def bock_rule() -> Any:
    """Declare the house rule `bocks`, for a game that has `BOCK` among its carries."""
    return house_rule(
        "queue",
        Message("what a second round of Bock does"),
        "queue",
        "stack",
        optional=True,
        wording={
            "queue": Message("a second Bock comes after the first"),
            "stack": Message("a second Bock runs at once, and doubles again"),
        },
    )


def write_rule(key: str, value: RuleValue) -> str:
    return f"{key}={NONE if value is None else value}"
