"""Tally scores any other game, as one number for each side in each hand."""

from functools import cached_property

from scorekeeper.core.messages import Message
from scorekeeper.engine.game import Game
from scorekeeper.engine.guide import Guide, Section
from scorekeeper.engine.plan import TablePlan
from scorekeeper.games.tally.moon import NumbersOrMoon
from scorekeeper.games.tally.rules import TallyRules

_USUAL_TARGET = 500
"""The target that the guide's example points suit."""
_MOON = ("{1} moon", Message("took every point, and so shot the moon"))
_GUIDE = Guide(
    summary=Message("any other game: 2 to 12 sides write down a number each hand"),
    examples=(
        ("{numbers}", Message("each side's points, in seat order; - sits out")),
        ("{named}", Message("or by name, in any order; 30+27 is added up")),
        ("penalty {0} 5", Message("a penalty of the table's own")),
    ),
    sample=(
        "new tally Ann Ben Cat --rule wins=lowest --rule target=50",
        "hand 26 0 -",
        "hand Ann=13+4 Ben=5 Cat=4",
        "hand 9 13 4",
    ),
    sections=(
        Section(
            Message("Play"),
            Message(
                "Each side writes down a number each hand, or sits the hand out. Ann+Cat is a "
                "team, teams sit alternately, and the deal moves on one seat each hand."
            ),
        ),
        Section(
            Message("Winning"),
            Message(
                "The highest total wins, or by a house rule the lowest. With a target, the partie "
                "ends after the hand in which any side has that many or more, unless the best "
                "sides are level. With a set number of hands, the leaders win after the last. With "
                "neither, `end` stops it."
            ),
        ),
        Section(
            Message("Penalties"),
            Message(
                "A penalty comes off the offender's total where the highest wins, and is added "
                "where the lowest wins. Only a hand can end the partie."
            ),
        ),
    ),
)


class Tally(Game):
    key = "tally"
    format = NumbersOrMoon()
    rules: TallyRules = TallyRules()

    @cached_property
    def plan(self) -> TablePlan:
        return TablePlan(partners=self.rules.team, takes_teams=True)

    @property
    def guide(self) -> Guide:
        """The guide, with examples that suit the house rules."""
        scale = max((self.rules.target or 0) // _USUAL_TARGET, 1)
        *hands, penalty = _GUIDE.examples
        return _GUIDE._replace(
            examples=[*hands, *[_MOON] * bool(self.rules.moon_points), penalty],
            points=tuple([scale * points for points in _GUIDE.points]),
        )
