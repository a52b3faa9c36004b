"""Romestecq's house rules and penalties."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Self

from scorekeeper.core.cards import SUITS
from scorekeeper.core.messages import Message
from scorekeeper.engine.rules import HouseRules, house_rule
from scorekeeper.engine.scoring import Offence

OFFENCES = (
    Offence("exposed-card", Message("showed an opponent's card while dealing"), by_dealer=True),
    Offence("changed-deal", Message("changed the size of the packets"), by_dealer=True),
    Offence("extra-card", Message("dealt someone more than five"), by_dealer=True),
    Offence("exposed-deck", Message("a card lay face up after the shuffle"), by_dealer=True),
    Offence("out-of-turn", Message("played out of turn")),
    Offence("unannounced-meld", Message("held a meld and did not announce it"), forfeits=True),
    Offence("false-meld", Message("announced a meld not held"), forfeits=True),
    Offence("revoke", Message("did not follow suit"), forfeits=True),
)


class RomestecqRules(HouseRules):
    start: int = house_rule(
        21,
        Message("the count (36 for six)"),
        least=1,
        wording=Message("the count starts at {value}"),
    )
    double_ningre: int = house_rule(3, Message("points for a double ningre"))
    high_triche: int = house_rule(3, Message("points for three aces or kings"))
    triche: int = house_rule(2, Message("points for a lower triche"))
    village: int = house_rule(2, Message("points for a village"))
    double_rome: int = house_rule(2, Message("points for a double rome"))
    rome: int = house_rule(1, Message("points for a rome"))
    stecq: int = house_rule(1, Message("points for the last trick"))
    penalty: int = house_rule(3, Message("points for an opponent's penalty"))
    dealer: str = house_rule(
        "fixed",
        Message("whether the deal moves on"),
        "fixed",
        "rotates",
        wording={
            "fixed": Message("one player deals the whole partie"),
            "rotates": Message("the deal moves on"),
        },
    )

    def usual(self, players: int) -> Self:
        return self.having({"start": 36}) if players == 6 else self

    @cached_property
    def points(self) -> dict[str, int]:
        """The points for each meld, by the key of its house rule."""
        return {key: value for key, value in self.values().items() if isinstance(value, int)}

    def most_in_a_hand(self, players: int) -> int:
        """Give an upper bound on what this many players can score in one hand."""
        return _most_from_melds(self, players, len(SUITS), len(SUITS)) + self.stecq


@cache
def _most_from_melds(rules: RomestecqRules, players: int, aces: int, kings: int) -> int:
    """Give an upper bound on what this many players can meld. Only aces and kings run out."""
    if not players:
        return 0
    return max(
        points + _most_from_melds(rules, players - 1, aces - used_aces, kings - used_kings)
        for used_aces, used_kings, points in _best_hands(rules)
        if used_aces <= aces and used_kings <= kings
    )


def _best_hands(rules: RomestecqRules) -> Iterator[tuple[int, int, int]]:
    """Give the aces, the kings and the points of each hand that is worth having."""
    yield 0, 0, max(rules.triche + rules.rome, 2 * rules.rome, rules.village)
    for count, other, points in (
        (2, 0, max(rules.double_rome + max(rules.triche, rules.rome), rules.double_ningre)),
        (3, 0, rules.high_triche + rules.rome),
        (3, 2, rules.high_triche + rules.double_rome),
    ):
        yield count, other, points
        yield other, count, points
