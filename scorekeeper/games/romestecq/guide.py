"""This guide teaches Romestecq, with examples and rules that are short enough to play from."""

from scorekeeper.core.keywords import Keyword
from scorekeeper.core.messages import Message
from scorekeeper.engine.guide import Guide, Section
from scorekeeper.engine.scoring import Offence
from scorekeeper.games.romestecq.rules import OFFENCES


def _penalty(offence: Offence) -> Message:
    if offence.forfeits:
        return Message("opponents win the partie: {offence}", offence=offence.meaning)
    if offence.by_dealer:
        return Message("opponents score {penalty}: {offence} (dealer)", offence=offence.meaning)
    return Message("opponents score {penalty}: {offence}", offence=offence.meaning)


GUIDE = Guide(
    summary=Message(
        "a Dutch trick-taking game: two sides count down from 21, or 36 with six players"
    ),
    seating=Message(
        "2, 4 or 6 names, each sitting to the right of the last. Alternate seats are partners."
    ),
    examples=(
        ("{1} 77", Message("mark a meld as it is announced: here, a pair of sevens")),
        ("{0} triche 9", Message("or by its name: a triche is three of a kind, here nines")),
        ("{1} stecq", Message("the stecq is the last trick, and closes the hand")),
        ("{numbers}", Message("or what each side scored in this hand, in seat order")),
    ),
    sample=(
        "new romestecq Ann+Cat Ben+Dan --rule start=9",
        "hand Ben rome, Ann triche K, Dan village, Cat stecq",
        "penalty exposed-card",
        "meld Cat 99977",
        "hand Dan KK, Ann rome 8, Ben stecq",
    ),
    points=(3, 1),
    sections=(
        Section(
            Message("Deal"),
            Message(
                "36 cards: A K Q J 10 9 8 7 6, from high to low. Opponents alternate round the "
                "table, and play runs counter-clockwise. Cut for partners: the high cards play "
                "together and the highest deals. Of six, two players who sit opposite cut for the "
                "deal, and the higher deals or names the dealer. The player opposite the dealer "
                "keeps score. One dealer deals the whole partie, after a cut by the player on the "
                "left. Each gets five cards, beginning on the dealer's right, and always in the "
                "same packets, such as two cards and then three. The other cards are not used."
            ),
        ),
        Section(
            Message("Play"),
            Message(
                "The player on the dealer's right leads. There are no trumps. Follow suit if you "
                "can; the highest card of the suit led takes the trick and leads. Announce a meld "
                "as you play its first card: it scores at once. Of the tricks, only the last "
                "scores."
            ),
        ),
        Section(
            Message("Melds"),
            Message(
                "A meld is cards that one player holds. Every meld of both sides scores, and a "
                "card serves in one meld only (a ruling, which is our choice where the published "
                "rules are silent)."
            ),
            [
                (
                    "virlique",
                    Message("wins: four of a rank; if two come in one trick, the higher wins"),
                ),
                (
                    "double-ningre",
                    Message(
                        "{double-ningre}: two pairs from aces, kings and tens, always one meld"
                    ),
                ),
                ("triche", Message("{high-triche}: three aces or three kings")),
                ("triche", Message("{triche}: three of a lower rank")),
                (
                    "village",
                    Message("{village}: two queens with the jacks of their suits: Q♥ J♥ Q♠ J♠"),
                ),
                ("double-rome", Message("{double-rome}: two aces or two kings")),
                ("rome", Message("{rome}: a lower pair")),
                ("stecq", Message("{stecq}: the last trick")),
            ],
        ),
        Section(
            Message("Winning"),
            Message(
                "Both sides count down from the start. The first to reach 0 or less wins at once, "
                "even in the middle of a hand (a ruling: exactly 0 is enough), so enter melds in "
                "the order announced."
            ),
        ),
        Section(
            Message("Penalties"),
            Message(
                "Enter one after the offender's name, as in `NAME revoke`. An extra card is drawn "
                "at random and set aside. A forfeit counts even straight after the winning line (a "
                "ruling)."
            ),
            [(Keyword(offence.key), _penalty(offence)) for offence in OFFENCES],
        ),
    ),
)
