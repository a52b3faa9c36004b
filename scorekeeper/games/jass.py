"""Klaverjassen, Belote and Coinche belong to the Jass family. Here is what they share.

Two partnerships divide 162 card points, and the side that plays must have more than the other.
"""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from scorekeeper.gamekit import (
    CountedHand,
    Doubt,
    Game,
    Hand,
    IllegalError,
    ImpossibleError,
    Message,
    Situation,
    TablePlan,
    flag,
    number,
    word,
)

ALL_POINTS = 162
CARDS = Message("cards")


def plays() -> Any:
    """Declare the fact that a side plays."""
    name = word("plays", Message("plays"), de="spielt", fr="prend", nl="speelt")
    return flag(name, needed=True, only_one=True, question=Message("Who played?"))


def card_points(*unless: str) -> Any:
    """Declare a side's card points, which are needed `unless` the hand has one of those facts."""
    name = word("points", Message("Card points"), de="Augen", nl="punten")
    return number(
        name,
        0,
        ALL_POINTS,
        None,
        bare=True,
        needed=True,
        adds_up=True,
        unless=unless,
        said=lambda points: Message("{points:g} card points", points=points),
    )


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


class Jass(Game):
    """What these games have in common."""

    plan = TablePlan(partners=2)
    ranks_by_points = True
    least_total: ClassVar[int] = ALL_POINTS
    """The fewest points that the two sides can score in one hand."""
    most_likely: ClassVar[int] = 700
    """A hand that yields more points than this is probably a typing error."""
    all_tricks: ClassVar[tuple[str, Message]]
    """The key and the label of the fact that a side took every trick."""

    def doubts(self, played: Situation) -> Iterator[Doubt]:
        if isinstance(played, CountedHand):
            yield from _unlikely([*played.points.values()], self.least_total, self.most_likely)
        elif isinstance(played, Hand):
            yield from self._all_the_points(played)

    def _all_the_points(self, hand: Hand[Any]) -> Iterator[Doubt]:
        """Doubt a side that has all the card points, and is not said to have all the tricks."""
        (key, label), (us, them) = self.all_tricks, hand.facts.values()
        if hand.given(key) or not hand.given("points"):
            return
        for player, points in zip(hand.facts, divided(us.points, them.points), strict=True):
            if points == ALL_POINTS:
                said = Message(
                    "All 162 points nearly always mean all the tricks, which is {label:q}.",
                    label=label,
                )
                yield Doubt("all-the-points", said, [hand.with_flag(player, key)])


def _unlikely(points: Sequence[int], least_total: int, most_likely: int) -> Iterator[Doubt]:
    """Doubt counted points that are too many or too few, or that look like card points."""
    if (total := sum(points)) > most_likely:
        said = Message("One hand is unlikely to yield {total} points.", total=total)
        advice = Message("A whole partie's result is entered with `final`.")
        yield Doubt("too-many", said, advice=advice)
    elif 0 < total < least_total:
        said = Message("These add up to {total}, and the cards alone have 162.", total=total)
        yield Doubt("too-few", said)
    elif total == ALL_POINTS and all(points):
        said = Message("These add up to 162, as card points do, and would be stored as they are.")
        advice = Message("`NAME plays POINTS` finds out whether the side that played made it.")
        yield Doubt("card-points", said, about=points, advice=advice)
