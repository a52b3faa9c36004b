"""The rules of Romestecq, short enough to play from."""

from scorekeeper.core.model import Rules
from scorekeeper.games.protocol import Offence, Section

OFFENCES = (
    Offence("exposed-card", "showed an opponent's card while dealing", by_dealer=True),
    Offence("changed-deal", "changed the size of the packets", by_dealer=True),
    Offence("extra-card", "dealt someone more than five", by_dealer=True),
    Offence("exposed-deck", "a card lay face up after the shuffle", by_dealer=True),
    Offence("out-of-turn", "played out of turn"),
    Offence("unannounced-meld", "held a meld and did not announce it", forfeits=True),
    Offence("false-meld", "announced a meld not held", forfeits=True),
    Offence("revoke", "did not follow suit", forfeits=True),
)


def crib(rules: Rules) -> list[Section]:
    return [
        Section(
            "Deal",
            "36 cards, ace down to 6. Opponents alternate round the table, and play runs "
            "counter-clockwise. Cut for partners: the high cards play together and the highest "
            "deals. One dealer deals the whole partie, five cards each and always in the same "
            "packets, after a cut by the player on the left.",
        ),
        Section(
            "Play",
            "The player on the dealer's right leads. There are no trumps. Follow suit if you can; "
            "the highest card of the suit led takes the trick and leads. Announce a meld as you "
            "play its first card: it scores at once.",
        ),
        Section(
            "Melds",
            "Every meld of both sides scores, and a card serves in one meld only (a ruling).",
            [
                ("virlique", "wins: four of a rank; the highest of one trick"),
                ("double-ningre", f"{rules['double-ningre']}: two pairs from aces, kings and tens"),
                ("triche", f"{rules['high-triche']}: three aces or three kings"),
                ("triche", f"{rules['triche']}: three of a lower rank"),
                ("village", f"{rules['village']}: two queens with the jacks of their suits"),
                ("double-rome", f"{rules['double-rome']}: two aces or two kings"),
                ("rome", f"{rules['rome']}: a lower pair"),
                ("stecq", f"{rules['stecq']}: the last trick"),
            ],
        ),
        Section(
            "Winning",
            "Both sides count down from the start. The first to reach 0 or less wins at once, "
            "even in the middle of a hand (a ruling: exactly 0 is enough), so enter melds in the "
            "order announced.",
        ),
        Section(
            "Penalties",
            "An extra card is drawn at random and set aside. A forfeit counts even straight "
            "after the winning line (a ruling).",
            [(offence.key, _penalty(offence, rules)) for offence in OFFENCES],
        ),
    ]


def _penalty(offence: Offence, rules: Rules) -> str:
    effect = "opponents win" if offence.forfeits else f"opponents score {rules['penalty']}"
    return f"{effect}: {offence.meaning}" + (" (dealer)" if offence.by_dealer else "")
