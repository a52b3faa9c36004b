"""What teaches Treppenrommé: examples, and rules short enough to play from."""

from scorekeeper.games.game import Guide, Section

GUIDE = Guide(
    summary="a German rummy: 2 to 6 players climb to 500",
    seating="2 to 6 names in order of play.",
    examples=(
        ("{quick}", "points laid/left, in seat order; a lone number is the player who is out"),
        ("{0} 777 QKA2 out", "to settle a count, give that player's cards"),
        ("{1} 456 +3 left K 9", "lay-offs take a +; then what is left in hand"),
        ("{numbers}", "or what each player scores, all worked out"),
    ),
    sample=(
        "new treppenromme Ann Ben Cat",
        "hand Ann 777 QKA2 out, Ben 456 +3 left K 9, Cat left A 5",
        "hand 35 162 48",
        "hand 40/12 75/22 130",
        "hand 171 20 64",
        "hand 24 151 96",
        "hand Ann 999 left 4 2, Ben AAA 10JQK 5678 out, Cat left K Q 3",
    ),
    crib=(
        Section(
            "Deal",
            "52 cards, seven each, and one turned up to start the discards. Everyone cuts: the "
            "highest card deals first, and the lowest keeps score. The dealer plays first, and "
            "the deal passes to the left.",
        ),
        Section(
            "Play",
            "The discards are fanned like a staircase. Draw from the stock, or take any discard "
            "with all that lie on it. Then meld, lay off and discard. A set is 3 or 4 of a rank. "
            "A run is 3 or more in sequence in one suit, and may go round the corner (Q K A 2). "
            "A lay-off adds a card to anyone's meld. The hand ends when someone is out of cards, "
            "with or without a last discard.",
        ),
        Section(
            "Scoring",
            "Everyone scores what they melded and laid off. Whoever is out also scores the "
            "opponents' hands, times {unmelded} for an opponent who laid nothing (a "
            "ruling: only that opponent's). If the stock runs out, the hand is blocked and "
            "everyone scores only what they laid (a ruling). An ace keeps the value it had when "
            "laid (a ruling).",
            [
                ("2 to 10", "face value"),
                ("J, Q, K", "10"),
                ("ace in a set", "{ace-set}"),
                ("high ace", "{ace-high}: at the top of a run, Q K A"),
                ("corner ace", "{ace-corner}: inside a run, K A 2"),
                ("low ace", "{ace-low}: at the bottom of a run, A 2 3"),
                ("ace in hand", "{ace-left}"),
            ],
        ),
        Section(
            "Winning",
            "The first to {target} or more at the end of a hand wins. If several get "
            "there the highest wins, and if the highest are level, play goes on (a ruling). "
            "A table's own penalty comes off the offender's total, and never ends the partie.",
        ),
    ),
)
