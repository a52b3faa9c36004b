"""A `final` line gives the result of a table that kept its score on paper."""

from collections.abc import Iterator, Sequence
from typing import Self

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import parse_points
from scorekeeper.engine.clauses import join_name, split_clauses
from scorekeeper.engine.counted import (
    NamedPoints,
    NumberForEachSide,
    check_commas,
    is_in_seat_order,
)
from scorekeeper.engine.entry import Moment
from scorekeeper.engine.scoring import Item, Scored, Stop, Verb, Win
from scorekeeper.engine.table import Table

_LABEL = Message("to match the paper sheet")
FAR_BEYOND = 3
"""A score of this many times the target is likely to be a typing error."""


class Final(NumberForEachSide):
    """The score with which each side finished on paper. It ends the partie."""

    __slots__ = ()
    type, key = "final", "scores"

    @classmethod
    def parse(cls, words: Sequence[str], table: Table, old: "Final | None" = None) -> Self:
        """Parse the scores, in seat order or by name.

        A side that is not named keeps its `old` one.
        """
        check_commas(words, table)
        words = [word for clause in split_clauses(words, table) for word in clause]
        if all(is_in_seat_order(word, table) for word in words):
            if len(words) != len(table.playing):
                raise _one_each(table)
            scores = dict(zip(table.playing, map(parse_points, words), strict=True))
        else:
            named = NamedPoints().plus([list(_named_scores(words, table))], table)
            scores = old.by_side(table) if old else {}
            scores |= {side: n for side, n in named.points.items() if isinstance(n, int)}
            if len(scores) != len(table.playing):
                raise _one_each(table)
        return cls(tuple([(table.first_players[side], scores[side]) for side in table.playing]))

    @property
    def verb(self) -> Verb:
        return Verb.FINAL

    def fits(self, table: Table) -> bool:
        sides = [table.side_of.get(player, -1) for player in self.players]
        return sorted(sides) == sorted(table.playing)

    def check(self, moment: Moment) -> None:
        if not self.fits(moment.table):
            raise _one_each(moment.table)

    def score(self, moment: Moment) -> Scored:
        table, scores = moment.table, self.by_side(moment.table)
        items = tuple(
            Item(
                side, None, self.type, table.goal.direction * (score - moment.scores[side]), _LABEL
            )
            for side, score in scores.items()
        )
        return Scored(items, win=Win(table.goal.leaders(scores), Stop.ENDED, items[0]))

    def write(self, table: Table) -> str:
        return " ".join(map(str, self.by_side(table).values()))

    def by_side(self, table: Table) -> dict[int, int]:
        """Give the score of each side that is at the table, in seat order."""
        scores = {table.side_of.get(player): score or 0 for player, score in self.points}
        return {side: scores[side] for side in table.playing if side in scores}


def final_doubts(final: Final, moment: Moment) -> Iterator[Doubt]:
    """Doubt a final score that is unlikely in any game."""
    goal, scores = moment.table.goal, final.by_side(moment.table)
    highest = max(scores.values())
    if goal.direction < 0 and highest > goal.start:
        said = Message("The scores count down from {start}, so none is higher.", start=goal.start)
        yield Doubt("above-the-start", said)
    if goal.target and highest >= FAR_BEYOND * goal.target:
        yield beyond_the_target(highest, goal.target)
    if moment.hand == 2 and all(n == moment.scores[side] for side, n in scores.items()):
        said = Message(
            "The only hand on the sheet has the same points. If it was this score and no hand, "
            "`delete 1` removes it, so that it sets no record."
        )
        yield Doubt("final-as-a-hand", said)


def beyond_the_target(score: int, target: int) -> Doubt:
    said = Message("{score} is far beyond the target of {target}.", score=score, target=target)
    return Doubt("beyond-the-target", said)


def _named_scores(words: Sequence[str], table: Table) -> Iterator[str]:
    """Write each `NAME SCORE` as `NAME=SCORE`. A name may be several words."""
    while words:
        name, *words = join_name(list(words), table)
        if "=" not in name:
            name, words = f"{name}={''.join(words[:1])}", words[1:]
        yield name


def _one_each(table: Table) -> IllegalError:
    return IllegalError(
        "`final` needs {sides} scores, by name or in seat order: {names:and}.",
        sides=len(table.playing),
        names=[table.side_names[side] for side in table.playing],
    )
