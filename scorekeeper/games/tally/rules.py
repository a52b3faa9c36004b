"""Tally's seating and house rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.words import quote
from scorekeeper.games.rules import Rules, house_rule

_SIDES = range(2, 13)


@dataclass(frozen=True)
class TallyRules(Rules):
    key = "tally"
    title = "Tally"
    fewest_in_a_hand = 1
    blank_sits_out = True
    ends_with_its_sheet = True

    wins: str = house_rule("highest", Message("which total wins"), "highest", "lowest")
    target: int | None = house_rule(None, Message("the total that ends the partie"), least=1)
    hands: int | None = house_rule(
        None, Message("how many hands are played"), least=1, optional=True
    )
    sum: int | None = house_rule(
        None,
        Message("what a hand adds up to; one side may then be `rest`"),
        least=None,
        optional=True,
    )
    unnamed: str = house_rule(
        "refuse",
        Message("sides that a hand by name leaves out"),
        "refuse",
        "zero",
        "share",
        optional=True,
    )
    playing: int | None = house_rule(
        None,
        Message("how many sides play a hand; the dealer sits out"),
        least=1,
        optional=True,
        added_later=True,
    )
    moon: str = house_rule(
        "none",
        Message("what `NAME moon` does with the sum"),
        "none",
        "add",
        "subtract",
        optional=True,
        added_later=True,
    )

    @classmethod
    def form_sides(cls, teams: list[list[str]]) -> list[list[str]]:
        if len(teams) not in _SIDES:
            raise IllegalError("Tally takes 2 to 12 sides, not {count}.", count=len(teams))
        return teams

    @property
    def fewer_is_better(self) -> bool:
        return self.wins == "lowest"

    @property
    def one_side_scores(self) -> bool:
        return self.unnamed == "zero"

    @property
    def last_hand(self) -> int | None:
        return self.hands

    @property
    def hand_rules(self) -> str:
        return f"wins={self.wins} sum={self.sum} playing={self.playing}"

    @property
    def moon_points(self) -> int:
        """What shooting the moon is worth, or 0 in a game without it."""
        return 0 if self.moon == "none" else self.sum or 0

    def counted_warning(
        self, points: Mapping[str, int], marked: Sequence[int], players: int
    ) -> Message | None:
        total, moon, others = sum(points.values()), self.moon_points, len(points) - 1
        counts = Counter(points.values())
        if moon and counts in (Counter({0: 1, moon: others}), Counter({-moon: 1, 0: others})):
            return None
        if moon and counts == Counter({moon: 1, 0: others}):
            name = next(name for name in points if points[name])
            return Message(
                "{name} took all {moon}. For shooting the moon, enter `{other} moon`.",
                name=name,
                moon=moon,
                other=quote(name),
            )
        return (
            None
            if self.sum in (None, total)
            else Message("This hand adds up to {total}, not {sum}.", total=total, sum=self.sum)
        )
