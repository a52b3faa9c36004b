"""How a game scores. Its house rules are the typed fields of a frozen value."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.messages import Message, suggestion, tr
from scorekeeper.core.points import parse_points
from scorekeeper.core.text import normalise

RuleValue = int | str | None

_NONE = "none"


class HouseRule(NamedTuple):
    key: str
    default: RuleValue
    meaning: Message
    choices: tuple[str, ...] = ()
    least: int | None = 0
    optional: bool = False
    """Whether a record leaves it out when it is not in force."""
    added_later: bool = False
    """Whether parties of named games were exported before it existed, and so without it."""
    wording: Message | Mapping[str, Message] | None = None
    """Says that the rule is in force: with a place for its `{value}`, or for each choice."""

    def in_words(self, value: RuleValue) -> str:
        """Say that the rule has this value, as the heading of a partie does."""
        words = self.wording.get(str(value)) if isinstance(self.wording, Mapping) else self.wording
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
        if self.default is None and normalise(word) == _NONE:
            return None
        try:
            value = parse_points(word)
        except UnreadableError as error:
            raise UnreadableError("House rule {key}: {error}", key=self.key, error=error) from None
        if self.least is not None and value < self.least:
            raise IllegalError(
                "{key} is {least} or more, not {word:q}.", key=self.key, least=self.least, word=word
            )
        return value


def house_rule(absent: RuleValue, meaning: Message, *choices: str, **details: object) -> Any:
    """A field of `Rules`. Its value when `absent` from a record is permanent once released."""
    return field(default=absent, metadata={"meaning": meaning, "choices": choices, **details})


class Offence(NamedTuple):
    """A penalty that a game's rules name."""

    key: str
    meaning: Message
    by_dealer: bool = False
    forfeits: bool = False


@dataclass(frozen=True)
class Rules(ABC):
    """The defaults describe a race upwards."""

    key: ClassVar[str]
    title: ClassVar[str]
    offences: ClassVar[tuple[Offence, ...]] = ()
    direction: ClassVar[int] = 1
    """What a point earned does to the score."""
    fewest_in_a_hand: ClassVar[int | None] = None
    """How many sides must play a hand, if not all."""
    blank_sits_out: ClassVar[bool] = False
    """Whether a side of which a line says nothing sat it out."""
    sides_come_and_go: ClassVar[bool] = True
    ends_with_its_sheet: ClassVar[bool] = False
    """Whether an imported score sheet is a finished partie even though nobody won."""
    lead: ClassVar[int | None] = None
    """How many seats after the dealer the first player sits, if the game says."""

    @classmethod
    def usual(cls, players: int) -> Self:
        """What a new partie plays by, unless it is told otherwise."""
        return cls()

    @classmethod
    @cache
    def house_rules(cls) -> tuple[HouseRule, ...]:
        return tuple(
            HouseRule(each.name.replace("_", "-"), getattr(cls, each.name), **each.metadata)
            for each in fields(cls)
        )

    @classmethod
    def later_rules(cls) -> dict[str, RuleValue]:
        """What an exported partie means where it says nothing of a rule that was added later."""
        return {rule.key: rule.default for rule in cls.house_rules() if rule.added_later}

    def values(self) -> dict[str, RuleValue]:
        return {rule.key: getattr(self, rule.key.replace("-", "_")) for rule in self.house_rules()}

    def recorded(self) -> dict[str, RuleValue]:
        values = self.values()
        return {
            rule.key: values[rule.key]
            for rule in self.house_rules()
            if not rule.optional or values[rule.key] != rule.default
        }

    def having(self, values: Mapping[str, Any]) -> Self:
        changes = {key.replace("-", "_"): value for key, value in values.items()}
        return replace(self, **changes)

    @classmethod
    @abstractmethod
    def make_sides(cls, teams: list[list[str]]) -> list[list[str]]:
        """The sides that these typed teams and single players make, or a refusal."""

    @property
    def start(self) -> int:
        return 0

    @property
    def target(self) -> int | None:
        return None

    @property
    def has_an_end(self) -> bool:
        """Whether a partie ends by itself, at a target or after a number of hands."""
        return self.target is not None or self.last_hand is not None

    @property
    def hand_rules(self) -> str:
        """The house rules in which two parties of a game must agree for their hands to be alike.

        It is stored with each result.
        """
        return ""

    @property
    def last_hand(self) -> int | None:
        """The number of the hand after which the leaders win, if there is one."""
        return None

    @property
    def playing(self) -> int | None:
        """How many sides play a hand, where more may be seated."""
        return None

    @property
    def one_side_scores(self) -> bool:
        """Whether a hand usually moves only one side's score, as in Skat."""
        return False

    @property
    def fewer_is_better(self) -> bool:
        """Whether a side would rather not earn points."""
        return False

    @property
    def deal_moves(self) -> bool:
        return True

    def merit(self, score: int) -> int:
        """A number that is higher for the better score."""
        return self.direction * (-score if self.fewer_is_better else score)

    def best(self, scores: Iterable[int]) -> int:
        return max(scores) if self.merit(1) > 0 else min(scores)

    def needs(self, score: int) -> int | None:
        return None if self.target is None else max(0, self.direction * (self.target - score))

    def leaders(self, scores: Mapping[int, int]) -> tuple[int, ...]:
        best = self.best(scores.values())
        return tuple([side for side, score in scores.items() if score == best])

    def winners(self, scores: Mapping[int, int], closed: int | None) -> tuple[int, ...]:
        """The sides that have won on points after a line, which may have `closed` that hand."""
        if closed is not None and closed == self.last_hand:
            return self.leaders(scores)
        if closed is None or self.target is None or max(scores.values()) < self.target:
            return ()
        leaders = self.leaders(scores)
        return leaders if len(leaders) == 1 else ()

    def charge(self, side: int, points: int | None) -> tuple[int, int]:
        """The side that gets points for a side's penalty, and how many. None is a named offence."""
        return side, (points or 0) * (1 if self.fewer_is_better else -1)

    def check_playing(self, playing: int, sitting_out: str) -> None:
        """Refuse a hand that so few play, for the sake of a side that is `sitting_out`."""
        if self.fewest_in_a_hand is None:
            raise IllegalError(
                "{sitting_out} needs a number, 0 for nothing: no side sits out ('-') in {title}.",
                sitting_out=sitting_out,
                title=self.title,
            )
        if not playing:
            raise IllegalError("Every side sits out ('-').", "At least one needs a number.")
        if playing < self.fewest_in_a_hand:
            raise IllegalError(
                "At least {fewest_in_a_hand} must play a hand of {title}.",
                fewest_in_a_hand=self.fewest_in_a_hand,
                title=self.title,
            )

    def check_counted(self, points: Sequence[int], scores: Sequence[int] | None) -> None:  # noqa: B027
        """Refuse counted points that the game does not allow. No `scores` means it is won."""

    def counted_warning(
        self, points: Mapping[str, int], marked: Sequence[int], players: int
    ) -> Message | None:
        """Why the points of the sides that played, on top of any `marked`, need a second look."""
        return None


def parse_rules(words: Iterable[str], rules: type[Rules]) -> dict[str, RuleValue]:
    """The values that `KEY=VALUE` words set."""
    by_key = {rule.key: rule for rule in rules.house_rules()}
    values: dict[str, RuleValue] = {}
    for word in words:
        key, equals, text = (part.strip() for part in word.partition("="))
        rule = by_key.get(normalise(key))
        if rule is None:
            raise UnreadableError(
                "{key:q} is no house rule here.", suggestion(key, by_key), key=key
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


def write_rule(key: str, value: RuleValue) -> str:
    return f"{key}={_NONE if value is None else value}"
