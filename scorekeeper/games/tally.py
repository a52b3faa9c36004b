"""Tally: any other game, as one number for each side in each hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.points import read_points
from scorekeeper.games.game import Game, Guide, Section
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

    @property
    def has_fixed_sum(self) -> bool:
        return self.sum is not None

    def rest(self, others: int) -> int:
        if self.sum is None:
            raise IllegalError(
                "The rest of what? Say what a hand adds up to, as in `amend --rule sum=26`."
            )
        return read_points(str(self.sum - others))  # Held to the limit of points that are typed.

    @property
    def scores_the_unnamed(self) -> bool:
        return self.unnamed != "refuse"

    def unnamed_points(self, others: int, sides: int) -> int:
        rest = self.rest(others) if self.unnamed == "share" else 0
        if rest % sides:
            raise IllegalError(
                f"The other {sides} sides cannot share {rest} equally. Name them too; "
                "NAME=- sits out."
            )
        return rest // sides

    def counted_warning(
        self, points: Sequence[int], marked: Sequence[int], players: int
    ) -> str | None:
        if self.sum in (None, sum(points)):
            return None
        return f"This hand adds up to {sum(points)}, not {self.sum}."


_GUIDE = Guide(
    summary="any other game: 2 to 12 sides write down a number each hand",
    seating="Names in order of play. Ann+Cat is a team.",
    examples=(
        ("{numbers}", "each side's points, in seat order; - sits out"),
        ("{named}", "or by name, in any order; 30+27 is added up"),
        ("penalty {0} 5 misdeal", "a penalty of the table's own"),
    ),
    sample=(
        "new tally Ann Ben Cat --rule wins=lowest --rule target=50",
        "hand 26 0 -",
        "hand Ann=13+4 Ben=5 Cat=4",
        "hand 9 13 4",
    ),
    crib=(
        Section(
            "Play",
            "Each side writes down a number each hand, or sits the hand out. Ann+Cat is a "
            "team, teams sit alternately, and the deal moves on one seat each hand.",
        ),
        Section(
            "Winning",
            "The {wins} total wins. With a target, the partie ends after the hand "
            "in which any side has that many or more, unless the best sides are level. "
            "With `hands`, the leaders win after that many. With neither, `end` stops it.",
        ),
        Section(
            "Penalties",
            "A penalty comes off the offender's total where the highest wins, and is added "
            "where the lowest wins. Only a hand can end the partie.",
        ),
    ),
)

TALLY = Game(TallyRules, _GUIDE)
