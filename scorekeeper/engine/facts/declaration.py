"""A game declares its facts as the fields of a dataclass, with the functions in this module."""

from collections.abc import Mapping
from dataclasses import field, fields
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import parse_points

Value = bool | int | float | str
Given = Mapping[tuple[int, str], Value]
"""The facts that have been given of a hand, by a player and the fact's key.

A fact that names a player, such as the declarer, is that player's, and is True.
"""
SITS_OUT_KEY = "sits-out"
"""The key under which a player is marked as sitting the hand out."""
_HALF = ".5"


class Word(NamedTuple):
    """A word of a game's notation."""

    english: str
    """What files have. It is empty for a fact that is typed with no word of its own."""
    label: Message
    """What a button or a refusal calls it."""
    local: Mapping[str, str] = {}
    """What is typed instead in other languages, by their codes. These are read in all."""
    also: tuple[str, ...] = ()
    """Further spellings."""


class Kind(Enum):
    """The kinds of value that a fact can have."""

    NUMBER = auto()
    FLAG = auto()
    CHOICE = auto()
    PLAYER = auto()


class Fact(NamedTuple):
    """One thing that is said of a hand, such as its trumps or a player's bid."""

    key: str
    """The permanent key under which it is stored, which is its field's name with hyphens."""
    kind: Kind
    word: Word
    options: Mapping[Value, Word] = {}
    """The values of a choice, or those of a number that have a name, each with its word."""
    needed: bool = False
    unless: tuple[str, ...] = ()
    """It is not needed after all once the hand has a fact or a choice with one of these keys."""
    only_one: bool = False
    """Whether at most one side can have it."""
    rare: bool = False
    """Whether a phone folds it away, and the prompt does not ask for it."""
    least_players: int = 0
    """The fewest players of a hand that can have it."""
    least: int = 0
    most: int | None = None
    """The greatest number. None stands for the cards that each player was dealt."""
    step: float = 1
    bare: bool = False
    """Whether a number with no word before it is this one."""
    signed: bool = False
    """Whether a number that begins with + or - is this one."""
    may_follow: bool = False
    """Whether its word may also come after the number, as in `2 bouts`."""
    repeats: bool = False
    """Whether it may be given several times, which are added up."""
    adds_up: bool = False
    """Whether everyone's numbers add up to `most`."""
    plural: str = ""
    """The word before a list with everyone's number, such as `bids`."""
    waiting: Message | None = None
    """The sentence that says which `{names}` still owe it."""

    def parse_number(self, word: str) -> int | float:
        """Parse this fact's number. It may end in a half if that is its step."""
        if self.step < 1 and word.endswith(_HALF) and word.removesuffix(_HALF).isdecimal():
            return parse_points(word.removesuffix(_HALF)) + 0.5
        return parse_points(word)

    def check(self, value: Value, cards: int) -> None:
        """Refuse a number that is out of range, when each player was dealt that many cards."""
        if self.kind is not Kind.NUMBER or isinstance(value, str):
            return
        most = cards if self.most is None else self.most
        if not self.least <= value <= most:
            raise IllegalError(
                "{label:q} goes from {least} to {most}, so it cannot be {value:g}.",
                label=self.word.label,
                least=self.least,
                most=most,
                value=value,
            )
        if value % self.step:
            raise IllegalError(
                "{label:q} comes in steps of {step}, so it cannot be {value}.",
                label=self.word.label,
                step=self.step,
                value=value,
            )

    def write(self, value: Value) -> str:
        """Write a number or a choice as it is typed, without the fact's own word."""
        if value in self.options:
            return self.options[value].english
        return f"{value:+}" if self.signed else str(value)


def word(english: str, label: Message, *also: str, **local: str) -> Word:
    """Make a word. `also` are further spellings, and `local` has the word in other languages."""
    return Word(english, label, local, also)


def number(name: Word, least: int, most: int | None, absent: int | None = 0, **details: Any) -> Any:
    """Declare a fact that is a number. A scorer sees `absent` if it was not given."""
    return _declare(absent, Kind.NUMBER, name, least=least, most=most, **details)


def flag(name: Word, **details: Any) -> Any:
    """Declare a fact that is true when its word is said."""
    return _declare(False, Kind.FLAG, name, **details)


def choice(label: Message, *options: Word, **details: Any) -> Any:
    """Declare a fact that is one of some words. A scorer sees the English one, or no text."""
    by_key = {option.english: option for option in options}
    return _declare("", Kind.CHOICE, Word("", label), options=by_key, **details)


def player(name: Word, absent: int | None = None, **details: Any) -> Any:
    """Declare a fact that names a player. With no word of its own, it begins the line."""
    return _declare(absent, Kind.PLAYER, name, **details)


def _declare(absent: Value | None, kind: Kind, name: Word, **details: Any) -> Any:
    return field(default=absent, metadata={"kind": kind, "word": name, **details})


@cache
def facts_of(declaration: Any) -> dict[str, Fact]:
    """Give the facts that a dataclass declares, by their keys and in its order."""
    facts = (Fact(each.name.replace("_", "-"), **each.metadata) for each in fields(declaration))
    return {fact.key: fact for fact in facts}
