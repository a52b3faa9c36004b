"""Tally's seating and house rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.core.errors import IllegalError
from scorekeeper.games.rules import Rules, house_rule

_SIDES = range(2, 13)


@dataclass(frozen=True)
class TallyRules(Rules):
    key = "tally"
    title = "Tally"
    fewest_in_a_hand = 1
    blank_sits_out = True
    ends_with_its_sheet = True

    wins: str = house_rule("highest", "which total wins", "highest", "lowest")
    target: int | None = house_rule(None, "the total that ends the partie", least=1)
    hands: int | None = house_rule(None, "how many hands are played", least=1, optional=True)
    sum: int | None = house_rule(
        None, "what a hand adds up to; one side may then be `rest`", least=None, optional=True
    )
    unnamed: str = house_rule(
        "refuse", "sides that a hand by name leaves out", "refuse", "zero", "share", optional=True
    )

    @classmethod
    def form_sides(cls, teams: list[list[str]]) -> list[list[str]]:
        if len(teams) not in _SIDES:
            raise IllegalError(f"Tally takes 2 to 12 sides, not {len(teams)}.")
        return teams

    @property
    def fewer_is_better(self) -> bool:
        return self.wins == "lowest"

    @property
    def last_hand(self) -> int | None:
        return self.hands

    def counted_warning(
        self, points: Sequence[int], marked: Sequence[int], players: int
    ) -> str | None:
        if self.sum in (None, sum(points)):
            return None
        return f"This hand adds up to {sum(points)}, not {self.sum}."
