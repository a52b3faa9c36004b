"""Treppenrommé's house rules."""

from functools import cached_property

from scorekeeper.core.cards import SUITS
from scorekeeper.core.messages import Message
from scorekeeper.engine.rules import HouseRules, house_rule
from scorekeeper.games.treppenromme.melds import AcePlace

_SUIT_WITHOUT_ITS_ACE = sum(range(2, 11)) + 30


class TreppenrommeRules(HouseRules):
    target: int = house_rule(
        500, Message("the total that wins"), least=1, wording=Message("played to {value}")
    )
    unmelded: int = house_rule(2, Message("the factor for a hand that laid nothing"))
    ace_set: int = house_rule(15, Message("an ace in a set"))
    ace_high: int = house_rule(10, Message("an ace at the top of a run"))
    ace_corner: int = house_rule(5, Message("an ace inside a run"))
    ace_low: int = house_rule(1, Message("an ace at the bottom of a run"))
    ace_left: int = house_rule(15, Message("an ace left in a hand"))

    @cached_property
    def aces(self) -> dict[AcePlace, int]:
        """The value of an ace in each place."""
        return {
            AcePlace.SET: self.ace_set,
            AcePlace.HIGH: self.ace_high,
            AcePlace.CORNER: self.ace_corner,
            AcePlace.LOW: self.ace_low,
            AcePlace.LEFT: self.ace_left,
        }

    @property
    def pack(self) -> int:
        """The most that all the cards can be worth."""
        return len(SUITS) * (_SUIT_WITHOUT_ITS_ACE + max(self.aces.values()))
