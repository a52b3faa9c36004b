"""What a game of facts is given to check, doubt and score, and what it yields.

A game deals only in players, who are numbers. A side goes by any of its players.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.messages import Phrase
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Moment
from scorekeeper.engine.scoring import Carried, Carry, Scored, Verb
from scorekeeper.formats.facts.declaration import Given, Kind, Owner, Value
from scorekeeper.formats.facts.given import GivenFacts
from scorekeeper.formats.numbers import impossible

_F = TypeVar("_F")


class _Named(int):
    """A player whom a fact names. It is true even for player 0, so that `if` can test it."""

    def __bool__(self) -> bool:
        return True


class Situation:
    """The state of a partie before a hand."""

    def __init__(self, moment: Moment) -> None:
        self._moment, self._table = moment, moment.table
        self.number, self.dealer = moment.hand, moment.dealer

    @property
    def cards(self) -> int:
        """The cards that each player was dealt, or 0 if the game does not say."""
        return self._table.game.cards_in(self.number) or 0

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """The players of each side that is at the table, in seat order."""
        return [self._table.sides[side] for side in self._table.playing]

    def side_of(self, player: int) -> tuple[int, ...]:
        """Give a player and their partners."""
        return self._table.sides[self._table.side_of[player]]

    def opponent(self, player: int) -> int:
        """Give the first player of the next side after this player's."""
        sides = self.sides
        return sides[(sides.index(self.side_of(player)) + 1) % len(sides)][0]

    def name(self, player: int) -> str:
        return self._table.names[player]

    def side_name(self, player: int) -> str:
        return self._table.side_names[self._table.side_of[player]]

    def score(self, player: int) -> int:
        """Give the score that a player's side has so far."""
        return self._moment.scores[self._table.side_of[player]]

    def carried(self, carry: Carry, player: int | None = None) -> int:
        """Give what earlier hands have left, for the table or for a player's side."""
        carry.check_whose(player)
        side = None if player is None else self._table.side_of[player]
        return self._moment.carried.get((carry.key, side), 0)


class HandSoFar(Situation):
    """The facts that are in of a hand, which may not be all."""

    def __init__(self, given: Given, moment: Moment) -> None:
        super().__init__(moment)
        self._given = GivenFacts(given, moment.table)

    @cached_property
    def players(self) -> list[int]:
        """Those who do not sit the hand out, in order of play."""
        return self._given.players(self._moment)

    def given(self, key: str) -> dict[int, Any]:
        """Give the values of one fact, by the players for whom it was said."""
        return self._given.values(key.replace("_", "-"))


class Hand(HandSoFar, Generic[_F]):
    """A whole hand of facts."""

    @cached_property
    def facts(self) -> Mapping[int, _F]:
        """The facts of each player, of each side, or of the one who played the hand.

        A side's are under its first player. Whoever played the hand comes first.
        """
        declaration, table = self._given.declaration, self._table
        declarer = list(self.given(declaration.first.key))[: declaration.has_a_declarer]

        def owner(player: int) -> int:
            if declaration.owner is Owner.TABLE:
                return declarer[0]
            return self.side_of(player)[0] if declaration.owner is Owner.SIDE else player

        fields: dict[int, dict[str, Value]] = {owner(p): {} for p in (*declarer, *table.players)}
        for (player, key), value in self._given.given.items():
            if fact := declaration.facts.get(key):
                own = _Named(player) if fact.kind is Kind.PLAYER else value
                fields[owner(player)][key.replace("-", "_")] = own
        make: Any = declaration.fact_set
        return {whose: make(**own) for whose, own in fields.items()}

    def with_flag(self, player: int, key: str) -> Choice:
        """Offer this hand with one more flag, as the line that may have been meant."""
        given, is_shared = self._given.given, self._given.declaration.owner is Owner.SIDE
        speakers = (each for each, _ in given if is_shared and each in self.side_of(player))
        more = {**given, (next(speakers, player), key.replace("_", "-")): True}
        return Choice([Verb.HAND, *split(GivenFacts(more, self._table).write())])

    def changed(self, player: int, **facts: Value | None) -> Choice:
        """Offer this hand with other facts for a player, or with None without one."""
        new = {(player, key.replace("_", "-")): value for key, value in facts.items()}
        given = {
            at: value for at, value in {**self._given.given, **new}.items() if value is not None
        }
        return Choice([Verb.HAND, *split(GivenFacts(given, self._table).write())])


class ScoredHand(Situation):
    """A hand that was played, with its `points` and the `totals` after it, by side.

    It may have been given as facts, or as counted points.
    """

    def __init__(self, scored: Scored, moment: Moment) -> None:
        super().__init__(moment)
        self.points = {side[0]: 0 for side in self.sides}
        for item in scored.items:
            self.points[moment.table.sides[item.side][0]] += item.points
        self.totals = {player: self.score(player) + n for player, n in self.points.items()}


class CountedHand(Situation):
    """A hand whose `points` the table has worked out. They are by each side's first player."""

    def __init__(self, points: Mapping[int, int], moment: Moment) -> None:
        super().__init__(moment)
        self.points = {moment.table.sides[side][0]: n for side, n in points.items()}

    def doubt_unless(self, is_possible: Callable[[int], bool]) -> Iterator[Doubt]:
        """Doubt the first side's points that no hand of the game can score."""
        yield from [impossible(n) for n in self.points.values() if not is_possible(n)][:1]


class FinalScores(Situation):
    """The `scores` of a partie that was kept on paper. They are by each side's first player."""

    def __init__(self, scores: Mapping[int, int], moment: Moment) -> None:
        super().__init__(moment)
        self.scores = {moment.table.sides[side][0]: n for side, n in scores.items()}


class Points(NamedTuple):
    """Some points that a player earns for their side."""

    player: int
    kind: str
    """A permanent key, which the JSON shows."""
    label: Phrase
    points: int
    working: Sequence[Phrase] = ()
    """The steps by which they were worked out."""
    is_fixed: bool = False
    """Whether Bock leaves them as they are."""


class Contract(NamedTuple):
    """What some players undertook, and whether they made it. The statistics count these."""

    players: Sequence[int]
    is_made: bool


class Winners(NamedTuple):
    """Those who win the partie with this hand, whatever the totals. With none, play goes on."""

    players: Sequence[int]


Result = Points | Contract | Carried | Winners
"""What a game's `score` and `after_hand` yield."""
