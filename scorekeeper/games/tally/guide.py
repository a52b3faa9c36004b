"""What teaches Tally."""

from scorekeeper.core.messages import Message
from scorekeeper.games.game import Guide, Section

GUIDE = Guide(
    summary=Message("any other game: 2 to 12 sides write down a number each hand"),
    seating=Message("Names in order of play. Ann+Cat is a team."),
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
    crib=(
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
                "The house rule `wins` says whether the highest or the lowest "
                "total wins. With a target, the partie ends after the hand in which any "
                "side has that many or more, unless the best sides are level. With `hands`, the "
                "leaders win after that many. With neither, `end` stops it."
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
