"""Klaverjassen and Belote both belong to the Jass family. This module has what they share.

Two partnerships divide 162 card points, and the side that plays must have more than the other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.engine.facts.declaration import flag, number, word
from scorekeeper.engine.facts.scoring import Owner, Scoring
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


@dataclass(frozen=True)
class Jass(Scoring[_F], TallyRules):
    """The rules that both games have."""

    owner = Owner.SIDE
    partners = 2
    ranks_by_points = True
    least_total: ClassVar[int] = ALL_POINTS
    """The fewest points that the two sides can score in one hand."""

    def counted_warning(
        self, points: Mapping[str, int], marked: Sequence[int], players: int
    ) -> Message | None:
        if (total := sum(points.values())) > MOST_LIKELY:
            return Message(
                "One hand is unlikely to yield {total} points. A whole partie's result is entered "
                "with `final`.",
                total=total,
            )
        if 0 < total < self.least_total:
            return Message("These add up to {total}, and the cards alone have 162.", total=total)
        if total != ALL_POINTS:
            return super().counted_warning(points, marked, players)
        return Message(
            "These add up to 162, as card points do, but were not scored as those. Who played? "
            "`NAME plays POINTS` finds out whether they made it."
        )
