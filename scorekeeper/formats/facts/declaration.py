"""A game declares its facts as the fields of a class, with the functions in this module."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message, Phrase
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
    label: Phrase
    """What a button or a refusal calls it."""
    local: Mapping[str, str] = {}
    """What is typed instead in other languages, by their codes. These are read in all."""
    also: tuple[str, ...] = ()
    """Further spellings."""
    sign: str = ""
    """What a button shows instead of the label, such as a suit."""
    in_full: tuple[str, ...] = ()
    """The spellings that cannot be cut short, so that other words stay short."""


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
    question: Phrase = ""
    """What a phone asks above it, if not its label."""
    not_with: tuple[str, ...] = ()
    """A phone does not offer it once the hand has a fact or a choice with one of these keys."""
    only_with: tuple[str, ...] = ()
    """It is offered, and needed, only once the hand has one of these."""
    is_a_check: bool = False
    """Whether it only confirms the other facts, so that a phone has no use for it."""
    of_the_declarer: bool = False
    """Whether a phone offers it only for the side that played, in `SideFacts`."""
    otherwise: Phrase = ""
    """What a flag is called while it is off, if a phone should show both as buttons."""
    common: int | None = None
    """The highest of a number's buttons that a phone shows at once, or how many of a choice's."""
    summands: tuple[int, ...] = ()
    """The few numbers that it is a sum of, for which a phone has a switch each."""
    said: Callable[[Any], Phrase] | None = None
    """How the sheet words a value, if its label with the value will not do."""
    runs_on: bool = False
    """Whether the sheet puts it after the fact before it with no comma, as in "grand with 2"."""

    def goes_with(self, given: Given) -> bool:
        """Tell whether a hand with these facts can have this one."""
        said = said_in(given)
        return said.isdisjoint(self.not_with) and not (
            self.only_with and said.isdisjoint(self.only_with)
        )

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


def said_in(given: Given) -> set[Value]:
    """Give the keys of a hand's facts, and those of its choices."""
    return {*(key for _, key in given), *given.values()}


def word(
    english: str, label: Phrase, *also: str, sign: str = "", in_full: str = "", **local: str
) -> Word:
    """Make a word. `also` are further spellings, and `local` has the word in other languages.

    `in_full` lists, between spaces, any of those or others that cannot be cut short.
    """
    return Word(english, label, local, (*also, *in_full.split()), sign, (*in_full.split(),))


def number(
    name: Word | Phrase,
    least: int = 0,
    most: int | None = None,
    absent: int | None = 0,
    **details: Any,
) -> Any:
    """Declare a fact that is a number. A scorer sees `absent` if it was not given.

    Here and below, a `name` that is only a label is typed as the name of its field.
    """
    return _declare(absent, Kind.NUMBER, name, least=least, most=most, **details)


def flag(name: Word | Phrase, **details: Any) -> Any:
    """Declare a fact that is true when its word is said."""
    return _declare(False, Kind.FLAG, name, **details)


def choice(label: Phrase, *options: Word | str, **details: Any) -> Any:
    """Declare a fact that is one of some words. A scorer sees the English one, or no text."""
    words = (each if isinstance(each, Word) else Word(each, each) for each in options)
    by_key = {option.english: option for option in words}
    return _declare("", Kind.CHOICE, Word("", label), options=by_key, **details)


def player(name: Word | Phrase, absent: int | None = None, **details: Any) -> Any:
    """Declare a fact that names a player."""
    return _declare(absent, Kind.PLAYER, name, **details)


def _declare(absent: Value | None, kind: Kind, name: Word | Phrase, **details: Any) -> Any:
    return field(default=absent, metadata={"kind": kind, "word": name, **details})


class Owner(Enum):
    """Whom a game's facts belong to."""

    TABLE = auto()
    SIDE = auto()
    PLAYER = auto()


@dataclass_transform(frozen_default=True)
class FactSet:
    """The facts of one owner in one hand. A subclass is a frozen dataclass of declared fields."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    owner: ClassVar[Owner]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class TableFacts(FactSet):
    """The one set of facts that a hand has. The first is the player whose name begins the line."""

    owner = Owner.TABLE


class SideFacts(FactSet):
    """The facts of one side, which are a clause under the name of any of its players."""

    owner = Owner.SIDE


class PlayerFacts(FactSet):
    """The facts that each player gives. They wait as parts until the hand is complete."""

    owner = Owner.PLAYER


PASSED = word("passed", Message("all passed"), de="eingepasst", fr="passe", nl="gepast")


class Declaration(NamedTuple):
    """All that a game has declared about its hands."""

    fact_set: type[FactSet]
    facts: dict[str, Fact]
    """The facts by their keys, in their order."""
    may_pass: bool
    counts_passed: bool

    @property
    def owner(self) -> Owner:
        return self.fact_set.owner

    @property
    def first(self) -> Fact:
        return next(iter(self.facts.values()))

    @property
    def has_a_declarer(self) -> bool:
        """Whether the first fact says who played the hand, as against everyone else."""
        is_of_one_side = self.first.kind is Kind.FLAG and self.first.only_one and self.first.needed
        return self.owner is Owner.TABLE or (self.owner is Owner.SIDE and is_of_one_side)


def facts_of(fact_set: type[FactSet]) -> dict[str, Fact]:
    """Give the facts that a class declares, and refuse a declaration that could not be typed."""
    facts: dict[str, Fact] = {}
    for each in fields(fact_set):
        if "kind" not in each.metadata:
            raise TypeError(f"declare {each.name} with number(), flag(), choice() or player()")
        fact = Fact(each.name.replace("_", "-"), **each.metadata)
        name = fact.word if isinstance(fact.word, Word) else Word(fact.key, fact.word)
        if fact_set.owner is Owner.TABLE and not facts:
            if fact.kind is not Kind.PLAYER:
                raise TypeError(f"the first fact of {fact_set.__name__} must be a player()")
            fact, name = fact._replace(needed=True), name._replace(english="")
        elif fact.kind is Kind.PLAYER and fact_set.owner is not Owner.TABLE:
            raise TypeError(f"{each.name} is a player(), which only TableFacts can have")
        also = (*name.also, fact.plural) if fact.plural else name.also
        facts[fact.key] = fact._replace(word=name._replace(also=also))
    _check_words(facts.values())
    if not any(fact.needed for fact in facts.values()):
        raise TypeError(f"at least one fact of {fact_set.__name__} must be needed=True")
    return facts


def _check_words(facts: Collection[Fact]) -> None:
    """Refuse a word that would not be read back as it is written."""
    words = [each.english for fact in facts for each in (fact.word, *fact.options.values())]
    choices = {each.english for fact in facts for each in fact.options.values()}
    for fact in facts:  # What follows it tells `with 2` from `with Ann`.
        if fact.kind is Kind.PLAYER and fact.word.english in choices:
            words.remove(fact.word.english)
    for each in filter(None, words):
        if not re.fullmatch(r"[^\W\d_]\w*(?:-\w+)*", each):
            raise TypeError(f"{each!r} must be one word that begins with a letter, as no-trumps is")
        if words.count(each) > 1 or each == PASSED.english:
            raise TypeError(f"the word {each!r} has two meanings")
