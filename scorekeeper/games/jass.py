"""Klaverjassen and Belote both belong to the Jass family. This module has what they share.

Two partnerships divide 162 card points, and the side that plays must have more than the other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError, ImpossibleError
from scorekeeper.core.messages import Message
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Moment, Played
from scorekeeper.engine.facts.declaration import flag, number, word
from scorekeeper.engine.facts.entry import Facts
from scorekeeper.engine.facts.given import GivenFacts
from scorekeeper.engine.facts.scoring import PASSED, Owner, Scoring
from scorekeeper.engine.table import Table
from scorekeeper.games.tally import TallyRules

_F = TypeVar("_F")

ALL_POINTS = 162
MOST_LIKELY = 700
"""A hand that yields more points than this is probably a typing error."""
CARDS = Message("cards")
SEATING = Message("Four names in order of play, so that partners sit opposite. Or two team names.")


def plays() -> Any:
    """Declare the fact that a side plays."""
    name = word("plays", Message("plays"), de="spielt", fr="prend", nl="speelt")
    return flag(name, needed=True, only_one=True)


def card_points(*unless: str) -> Any:
    """Declare a side's card points, which are needed `unless` the hand has one of those facts."""
    name = word("points", Message("Card points"), de="Augen", nl="punten")
    return number(name, 0, ALL_POINTS, None, bare=True, needed=True, adds_up=True, unless=unless)


def divided(own: int | None, other: int | None) -> tuple[int, int]:
    """Give both sides' card points from those of either. With neither, the first has none."""
    points = own if own is not None else 0 if other is None else ALL_POINTS - other
    return points, ALL_POINTS - points


def check_all_tricks(points: int, label: Message) -> None:
    """Refuse a side that took every trick, but has only these card points."""
    if points < ALL_POINTS:
        raise IllegalError(
            "{label:q} is all the tricks, so that side has all 162 points, not {points}.",
            label=label,
            points=points,
        )


def check_meld_points(points: int, label: Message, most: int) -> None:
    """Refuse a side's roem or annonces that no melds add up to. The least are 20 and 50."""
    if points in (10, 30) or points > most:
        raise ImpossibleError(
            "No cards make {points} of {label:q} for one side.", points=points, label=label
        )


@dataclass(frozen=True)
class Jass(Scoring[_F], TallyRules):
    """The rules that both games have."""

    owner, passing = Owner.SIDE, PASSED
    partners = 2
    ranks_by_points = True
    least_total: ClassVar[int] = ALL_POINTS
    """The fewest points that the two sides can score in one hand."""
    all_tricks: ClassVar[str]
    """The key of the fact that a side took every trick."""

    def doubts(self, played: Played, moment: Moment) -> Iterator[Doubt]:
        yield from super().doubts(played, moment)
        if isinstance(played, Counted):
            yield from _unlikely(
                [*played.of_those_playing(moment.table).values()], self.least_total
            )
        elif isinstance(played, Facts):
            yield from self._all_the_points(played, moment.table)

    def _all_the_points(self, hand: Facts, table: Table) -> Iterator[Doubt]:
        """Doubt a side that has all the card points, and is not said to have all the tricks."""
        given = GivenFacts(hand.given, table)
        if given.values(self.all_tricks):
            return
        for player, points in list(given.values("points").items())[:1]:
            if points in (0, ALL_POINTS):
                side = table.side_of[player] if points else 1 - table.side_of[player]
                own = next((p for p in hand.players if table.side_of[p] == side), None)
                with_it = hand.plus(
                    {(table.sides[side][0] if own is None else own, self.all_tricks): True}
                )
                said = Message(
                    "All 162 points nearly always mean all the tricks, which is {label:q}.",
                    label=self.facts[self.all_tricks].word.label,
                )
                yield Doubt("all-the-points", said, [with_it.as_choice(table)])


def _unlikely(points: Sequence[int], least_total: int) -> Iterator[Doubt]:
    """Doubt counted points that are too many or too few, or that look like card points."""
    if (total := sum(points)) > MOST_LIKELY:
        said = Message(
            "One hand is unlikely to yield {total} points. A whole partie's result is entered "
            "with `final`.",
            total=total,
        )
        yield Doubt("too-many", said)
    elif 0 < total < least_total:
        said = Message("These add up to {total}, and the cards alone have 162.", total=total)
        yield Doubt("too-few", said)
    elif total == ALL_POINTS and all(points):
        said = Message(
            "These add up to 162, as card points do, and would be stored as they are. "
            "`NAME plays POINTS` finds out whether the side that played made it."
        )
        yield Doubt("card-points", said, about=points)
