"""Tally: any other game, as one number for each side in each hand."""

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.model import Rules
from scorekeeper.games.house_rules import HouseRule
from scorekeeper.games.protocol import Game, Section

_SIDES = range(2, 13)


class Tally(Game):
    key = "tally"
    title = "Tally"
    summary = "any other game: 2 to 12 sides write down a number each hand"
    seating = "Names in order of play. Ann+Cat is a team."
    examples = (
        ("{numbers}", "each side's points, in seat order; - sits out"),
        ("{named}", "or by name, in any order; 30+27 is added up"),
        ("penalty {0} 5 misdeal", "a penalty of the table's own"),
    )
    sample = (
        "new tally Ann Ben Cat --rule wins=lowest --rule target=50",
        "hand 26 0 -",
        "hand Ann=13+4 Ben=5 Cat=4",
        "hand 9 13 4",
    )
    may_sit_out = True
    ends_with_its_sheet = True

    def house_rules(self, players: int) -> tuple[HouseRule, ...]:
        return (
            HouseRule("wins", "highest", "which total wins", choices=("highest", "lowest")),
            HouseRule("target", None, "the total that ends the partie", least=1),
        )

    def form_sides(self, teams: list[list[str]]) -> list[list[str]]:
        if len(teams) not in _SIDES:
            raise IllegalError(f"Tally takes 2 to 12 sides, not {len(teams)}.")
        return teams

    def lowest_wins(self, rules: Rules) -> bool:
        return rules["wins"] == "lowest"

    def crib(self, rules: Rules) -> list[Section]:
        return [
            Section(
                "Play",
                "Each side writes down a number each hand, or sits the hand out. Ann+Cat is a "
                "team, teams sit alternately, and the deal moves on one seat each hand.",
            ),
            Section(
                "Winning",
                f"The {rules['wins']} total wins. With a target, the partie ends after the hand "
                "in which any side has that many or more, unless the best sides are level. "
                "Without one, `end` stops it.",
            ),
            Section(
                "Penalties",
                "A penalty comes off the offender's total where the highest wins, and is added "
                "where the lowest wins. Only a hand can end the partie.",
            ),
        ]
