"""A game's `Rules` say how it is seated and won. Its house rules are the fields of that value."""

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
    """A setting that a table may change with `--rule KEY=VALUE`."""

    key: str
    default: RuleValue
    meaning: Message
    choices: tuple[str, ...] = ()
    least: int | None = 0
    most: int | None = None
    optional: bool = False
    """Whether it is left out of a stored partie while it has its default."""
    added_later: bool = False
    """Whether this rule is newer than the partie file format.

    An exported partie that does not mention it was played without it.
    """
    wording: Message | Mapping[str, Message] | None = None
    """The phrase that says it is in force: one with a `{value}`, or one for each choice."""

    def in_words(self, value: RuleValue) -> str:
        """Say that the rule has this value, as the heading of a partie does."""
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
        if self.most is not None and value > self.most:
            raise IllegalError(
                "{key} is {most} or less, not {word:q}.", key=self.key, most=self.most, word=word
            )
        return value


def house_rule(absent: RuleValue, meaning: Message, *choices: str, **details: object) -> Any:
    """Declare a field of `Rules` as a house rule. `details` are further fields of `HouseRule`.

    `absent` is its value in a stored partie that lacks it, and so must never change once released.
    """
    return field(default=absent, metadata={"meaning": meaning, "choices": choices, **details})


class Offence(NamedTuple):
    """A penalty that a game's rules name."""

    key: str
    meaning: Message
    by_dealer: bool = False
    forfeits: bool = False


@dataclass(frozen=True)
class Rules(ABC):
    """The rules of one partie, with its house rules. By default, the highest total wins."""

    key: ClassVar[str]
    title: ClassVar[str]
    offences: ClassVar[tuple[Offence, ...]] = ()
    direction: ClassVar[int] = 1
    """1 if a point that is earned raises the score, and -1 in a countdown."""
    fewest_in_a_hand: ClassVar[int | None] = None
    """The fewest sides that can play a hand, or None if no side may sit one out."""
    blank_sits_out: ClassVar[bool] = False
    """Whether a side that a hand does not mention sat that hand out."""
    ends_with_its_sheet: ClassVar[bool] = False
    """Whether an imported score sheet is a finished partie even though nobody won."""
    lead: ClassVar[int | None] = None
    """The number of seats from the dealer to whoever plays first, if the game says."""

    is_counter_clockwise: ClassVar[bool] = False
    """Whether play goes to the right, which a newcomer would not expect."""
    ranks_by_points: ClassVar[bool] = False
    """Whether clubs rank a night of it by points, and not by wins."""
    has_bags: ClassVar[bool] = False
    """Whether each side carries bags from hand to hand, as in Spades."""
    holds_points: ClassVar[bool] = False
    """Whether points can be held for the winner of a later hand, as in Belote."""

    @classmethod
    def usual(cls, players: int) -> Self:
        """Give the rules that a new partie of this many players has by default."""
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
        """Give the default of each house rule that is newer than the partie file format."""
        return {rule.key: rule.default for rule in cls.house_rules() if rule.added_later}

    def values(self) -> dict[str, RuleValue]:
        """Give the value of every house rule, by its key."""
        return {rule.key: getattr(self, rule.key.replace("-", "_")) for rule in self.house_rules()}

    def recorded(self) -> dict[str, RuleValue]:
        """Give the values to store with a partie, which omit optional rules at their default."""
        values = self.values()
        return {
            rule.key: values[rule.key]
            for rule in self.house_rules()
            if not rule.optional or values[rule.key] != rule.default
        }

    def having(self, values: Mapping[str, Any]) -> "Rules":
        """Give these rules with some house rules changed."""
        changes = {key.replace("-", "_"): value for key, value in values.items()}
        return replace(self, **changes)

    def fitted(self, players: int, before: int) -> Self:
        """Work out the house rules that depend on the number of players, which was `before`."""
        return self

    @abstractmethod
    def make_sides(self, teams: list[list[str]]) -> list[list[str]]:
        """Group the teams and single players that were typed into sides, or refuse them."""

    @property
    def scoring_key(self) -> str | None:
        """The permanent key of the facts that a hand is scored from, if it takes any."""
        return None

    @property
    def sides_come_and_go(self) -> bool:
        """Whether a side may join or leave in the middle of a partie."""
        return True

    @property
    def usual_table(self) -> int | None:
        """The number of players that a draw seats at a table, if the game has one."""
        return self.playing

    @property
    def partners(self) -> int:
        """The number of players that every side of a draw must have, or 1 if that is open."""
        return 1

    def cards_in(self, hand: int) -> int | None:
        """Give the cards dealt to each player for that hand, in a game whose tricks are bid."""
        return None

    @property
    def start(self) -> int:
        """The score that every side begins with."""
        return 0

    @property
    def target(self) -> int | None:
        """The score at which the partie ends, if there is one."""
        return None

    @property
    def has_an_end(self) -> bool:
        """Whether a partie ends by itself, at a target or after a number of hands."""
        return self.target is not None or self.last_hand is not None

    @property
    def hand_rules(self) -> str:
        """The house rules that shape a hand's points, as one text.

        The chances draw only on parties that have the same text.
        """
        return ""

    @property
    def last_hand(self) -> int | None:
        """The number of the hand after which the leaders win, if there is one."""
        return None

    @property
    def playing(self) -> int | None:
        """The number of sides that play a hand, in a game where more may be seated."""
        return None

    @property
    def one_side_scores(self) -> bool:
        """Whether a hand usually moves only one side's score, as in Skat."""
        return False

    @property
    def fewer_is_better(self) -> bool:
        """Whether the side that earns the fewest points wins, as in Hearts."""
        return False

    @property
    def deal_moves(self) -> bool:
        """Whether the next seat deals after each hand."""
        return True

    def merit(self, score: int) -> int:
        """Turn a score into a number that is higher for the better score."""
        return self.direction * (-score if self.fewer_is_better else score)

    def best(self, scores: Iterable[int]) -> int:
        return max(scores) if self.merit(1) > 0 else min(scores)

    def needs(self, score: int) -> int | None:
        """Give the points that are missing from a score to the target, if there is one."""
        return None if self.target is None else max(0, self.direction * (self.target - score))

    def leaders(self, scores: Mapping[int, int]) -> tuple[int, ...]:
        """Give the sides that have the best of these scores, which are by side."""
        best = self.best(scores.values())
        return tuple([side for side, score in scores.items() if score == best])

    def winners(self, scores: Mapping[int, int], closed: int | None) -> tuple[int, ...]:
        """Give the sides that have won on points after a line, or none.

        `closed` is the number of hands that count, if the line closed one of those.
        """
        if closed is not None and closed == self.last_hand:
            return self.leaders(scores)
        if closed is None or self.target is None or max(scores.values()) < self.target:
            return ()
        leaders = self.leaders(scores)
        return leaders if len(leaders) == 1 else ()

    def charge(self, side: int, points: int | None) -> tuple[int, int]:
        """Give the side whose points a penalty against `side` changes, and by how much.

        `points` is None for an offence that the rules name.
        """
        return side, (points or 0) * (1 if self.fewer_is_better else -1)

    def check_playing(self, playing: int, sitting_out: str) -> None:
        """Refuse a hand that only this many are `playing`. `sitting_out` names one who is not."""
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
        """Refuse counted points that the game does not allow. `scores` is None after a win."""

    def counted_ending(self, points: Mapping[int, int]) -> tuple[int, Message] | None:
        """Give a side and what it did, if the points of the sides that played show that."""
        return None

    def counted_meaning(self, points: Mapping[int, int]) -> Mapping[int, int]:
        """Give the points that are meant by those that were typed for the sides that played."""
        return points


def parse_rules(words: Sequence[str], rules: Rules) -> dict[str, RuleValue]:
    """Parse `KEY=VALUE` words into values for these rules. One value may bring further rules."""
    keys = rules.values()
    known = [word for word in words if normalise(word.partition("=")[0]) in keys]
    return _parse_values(words, rules.having(_parse_values(known, rules)))


def _parse_values(words: Sequence[str], rules: Rules) -> dict[str, RuleValue]:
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
