"""This guide teaches Treppenrommé, with examples and rules that are short enough to play from."""

from scorekeeper.core.messages import Message
from scorekeeper.engine.guide import Guide, Section

GUIDE = Guide(
    summary=Message("a German rummy: 2 to 6 players climb to 500"),
    examples=(
        (
            "{quick}",
            Message("points laid/left, in seat order; a lone number is the player who is out"),
        ),
        ("{0} 777 QKA2 out", Message("to settle a count, give that player's cards")),
        ("{1} 456 +3 left K 9", Message("lay-offs take a +; then what is left in hand")),
        ("{numbers}", Message("or what each player scores, all worked out")),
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
    sections=(
        Section(
            Message("Deal"),
            Message(
                "52 cards, seven each, and one turned up to start the discards. Everyone cuts: the "
                "highest card deals first, and the lowest keeps score. The dealer plays first "
                "(a ruling), and the deal passes to the left."
            ),
        ),
        Section(
            Message("Play"),
            Message(
                "The discards are fanned like a staircase. Draw from the stock, or take any "
                "discard with all that lie on it. What you take need not be played at once. "
                "Then meld, lay off and discard. A set is 3 or 4 "
                "of a rank. A run is 3 or more in sequence in one suit, and may go round the "
                "corner (Q K A 2). A lay-off adds a card to anyone's meld. The hand ends when "
                "someone is out of cards, with or without a last discard."
            ),
        ),
        Section(
            Message("Scoring"),
            Message(
                "Everyone scores what they melded and laid off. Whoever is out also scores the "
                "opponents' hands, times {unmelded} for an opponent who laid nothing (a ruling: "
                "only that opponent's). If the stock runs out, the hand is blocked and everyone "
                "scores only what they laid (a ruling). An ace keeps the value it had when laid (a "
                "ruling)."
            ),
            [
                (Message("2 to 10"), Message("face value")),
                (Message("J, Q, K"), Message("10")),
                (Message("ace in a set"), Message("{ace-set}")),
                (Message("high ace"), Message("{ace-high}: at the top of a run, Q K A")),
                (Message("corner ace"), Message("{ace-corner}: inside a run, K A 2")),
                (Message("low ace"), Message("{ace-low}: at the bottom of a run, A 2 3")),
                (Message("ace in hand"), Message("{ace-left}")),
            ],
        ),
        Section(
            Message("Winning"),
            Message(
                "The first to {target} or more at the end of a hand wins. If several get there the "
                "highest wins, and if the highest are level, play goes on (a ruling). A table's "
                "own penalty comes off the offender's total, and never ends the partie."
            ),
        ),
    ),
)
