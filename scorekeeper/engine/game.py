"""A `Game` seats the players, checks, doubts and scores their hands, and says who has won."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.engine.format import HandFormat
from scorekeeper.engine.goal import Goal
from scorekeeper.engine.guide import Guide, Section
from scorekeeper.engine.plan import TablePlan, Teams
from scorekeeper.engine.rules import HouseRules, RuleValue, UsualRules
from scorekeeper.engine.scoring import Carry, Offence
from scorekeeper.engine.simulation import Simulation


class Feat(NamedTuple):
    """A thing that players do which the statistics count, such as going out or melding a triche."""

    key: str
    label: Message
    basis: str
    """The key of another feat, which counts the hands that were typed fully enough to show this."""
    notable: bool = False
    """Whether `records` lists every time that it happened."""


class Game:
    """A game. Its class is the game itself, and an instance has the house rules of one partie."""

    key: ClassVar[str]
    """What the registry knows it by. It is stored, and so is permanent."""
    format: ClassVar[HandFormat]
    rules: HouseRules = UsualRules()
    """The house rules. Those of the class are the defaults."""
    carries: ClassVar[Sequence[Carry]] = ()
    """What one hand can leave to the next."""
    offences: ClassVar[Sequence[Offence]] = ()
    feats: ClassVar[Sequence[Feat]] = ()
    simulation: ClassVar[Simulation | None] = None
    ranks_by_points: ClassVar[bool] = False
    """Whether clubs rank a night of it by points, and not by wins."""

    def __init__(self, rules: HouseRules | None = None, title: str = "") -> None:
        """Take the house rules, and the `title` that it is played under, such as Hearts."""
        self.rules, self.title = rules or self.rules, title or type(self).__name__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.key, self.rules) == (other.key, other.rules)

    def __hash__(self) -> int:
        return hash((self.key, self.rules))

    def __repr__(self) -> str:
        return f"{self.key}({self.rules})"

    def having(self, values: Mapping[str, RuleValue]) -> Self:
        """Give the game with some house rules changed."""
        return type(self)(self.rules.having(values), self.title)

    @property
    def guide(self) -> Guide:
        """The texts that teach it. By default they are the paragraphs of its docstring."""
        summary, _, prose = inspect.cleandoc(self.__doc__ or "").partition("\n\n")
        sections = [Section(Message("Scoring"), " ".join(prose.split()))] * bool(prose)
        return Guide(" ".join(summary.split()).removesuffix(".") or self.title, sections)

    @cached_property
    def plan(self) -> TablePlan:
        """How its table is arranged."""
        return TablePlan()

    @cached_property
    def goal(self) -> Goal:
        """What the sides play for."""
        return Goal(self.rules.target, self.rules.hands, self.rules.wins == "lowest")

    def seat(self, teams: Teams) -> Teams:
        """Group the teams and single players that were typed into sides, or refuse them."""
        return self.plan.seat(teams, self.title)

    def cards_in(self, hand: int) -> int | None:
        """Give the cards dealt to each player for that hand, in a game whose tricks are bid."""
        return None

    def check_so_far(self, hand: Any) -> None:
        """Refuse what has been given of a hand, if nothing that is to come could make it right."""

    def check(self, hand: Any) -> None:
        """Refuse a whole hand that cannot be."""

    def doubts(self, played: Any) -> Iterable[Doubt]:
        """Say why a legal hand, some parts of one, or a `final` may not be what was meant.

        Here and in `check` and `score`, the game's format says in which form it is given.
        """
        return ()

    def score(self, hand: Any) -> Iterable[Any]:
        """Yield what a hand comes to, if its format leaves that to the game. It never refuses."""
        raise NotImplementedError

    def after_hand(self, hand: Any) -> Iterable[Any]:
        """Yield whatever follows from a hand's points, such as the bonuses that end a partie."""
        return ()

    def winners(self, scores: Mapping[int, int], closed: int | None) -> tuple[int, ...]:
        """Give the sides that have won on points after a line, or none.

        `closed` is the number of hands that count, if the line closed one of those.
        """
        goal = self.goal
        if closed is not None and closed == goal.last_hand:
            return goal.leaders(scores)
        if closed is None or goal.target is None or max(scores.values()) < goal.target:
            return ()
        leaders = goal.leaders(scores)
        return leaders if len(leaders) == 1 else ()

    def charge(self, side: int, points: int | None) -> tuple[int, int]:
        """Give the side whose points a penalty against `side` changes, and by how much.

        `points` is None for an offence that the rules name.
        """
        return side, (points or 0) * (1 if self.goal.fewer_is_better else -1)
