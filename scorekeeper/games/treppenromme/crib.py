"""The rules of Treppenrommé, short enough to play from."""

from scorekeeper.core.model import Rules
from scorekeeper.games.protocol import Section


def crib(rules: Rules) -> list[Section]:
    return [
        Section(
            "Deal",
            "52 cards, seven each, and one turned up to start the discards. The highest card cut "
            "deals first. The dealer plays first, and the deal passes to the left.",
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
            f"opponents' hands, times {rules['unmelded']} for an opponent who laid nothing (a "
            "ruling: only that opponent's). If the stock runs out, the hand is blocked and "
            "everyone scores only what they laid (a ruling). An ace keeps the value it had when "
            "laid (a ruling).",
            [
                ("2 to 10", "face value"),
                ("J, Q, K", "10"),
                ("ace in a set", f"{rules['ace-set']}"),
                ("high ace", f"{rules['ace-high']}: at the top of a run, Q K A"),
                ("corner ace", f"{rules['ace-corner']}: inside a run, K A 2"),
                ("low ace", f"{rules['ace-low']}: at the bottom of a run, A 2 3"),
                ("ace in hand", f"{rules['ace-left']}"),
            ],
        ),
        Section(
            "Winning",
            f"The first to {rules['target']} or more at the end of a hand wins. If several get "
            "there the highest wins, and if the highest are level, play goes on (a ruling). "
            "A table's own penalty comes off the offender's total, and never ends the partie.",
        ),
    ]
