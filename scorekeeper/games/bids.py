"""In Wizard, Oh Hell and Boerenbridge, each player must take exactly the tricks that they bid."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from scorekeeper.core.messages import Message
from scorekeeper.engine.facts.declaration import number, word
from scorekeeper.engine.facts.scoring import (
    Contract,
    Hand,
    Owner,
    Points,
    Result,
    Scoring,
    each_alone,
)
from scorekeeper.engine.game import Guide, Section
from scorekeeper.engine.rules import house_rule
from scorekeeper.games.tally import TallyRules

_LADDERS = {
    "up": Message("the cards go up from 1"),
    "down": Message("the cards go down to 1"),
    "up-down": Message("the cards go up, and then down"),
    "down-up": Message("the cards go down, and then up"),
}
_HOOKS = {
    "no": Message("the bids may add up to the cards"),
    "yes": Message("bids that add up to the cards get a warning"),
}
_PACKS = {
    "wizard": Message("Wizard's pack of 60, for 3 to 6 players"),
    "plain": Message("an ordinary pack, for 3 to 7 players"),
}
EXAMPLES = (
    ("bids {bids}", Message("everyone's bid, in seat order; they wait for the tricks")),
    ("tricks {tricks}", Message("everyone's tricks, which records the hand")),
    ("{0} bid 1", Message("or one player at a time")),
)


def bid(**details: Any) -> Any:
    """Declare a player's bid."""
    name = word("bid", Message("Bid"), "bids", de="Ansage", fr="annonce", nl="bod")
    waiting = Message("Waiting for the bids of {names:and}.")
    return number(name, 0, None, needed=True, plural="bids", waiting=waiting, **details)


def tricks() -> Any:
    """Declare the tricks that a player took."""
    name = word("took", Message("Tricks"), "tricks", de="Stiche", fr="plis", nl="slagen")
    waiting = Message("Waiting for the tricks of {names:and}.")
    return number(name, 0, None, needed=True, plural="tricks", waiting=waiting, adds_up=True)


@dataclass(frozen=True)
class PlayerFacts:
    bid: int = bid()
    took: int = tricks()


GUIDE = Guide(
    summary=Message("each player bids, and must take exactly that many tricks"),
    seating=Message("Three or more names, in order of play."),
    examples=EXAMPLES,
    points=(30, -10, 20),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "A bid that is made scores {made}, and {per-trick} for each of its tricks. One "
                "that is missed loses {missed} for each trick over or under, and scores {keep} for "
                "each trick taken. No bid is above the cards dealt, and the tricks add up to them."
            ),
        ),
        Section(
            Message("Winning"),
            Message(
                "The number of cards goes up or down by one each hand, between 1 and {cards}. The "
                "partie ends with the last step of that ladder, and the highest total wins. Tables "
                "differ a lot, so all of this is house rules."
            ),
        ),
    ),
)


@dataclass(frozen=True)
class Bids(Scoring[PlayerFacts], TallyRules):
    declaration, owner, guide = PlayerFacts, Owner.PLAYER, GUIDE

    made: int = house_rule(20, Message("the points for a bid that is made"))
    per_trick: int = house_rule(10, Message("the points for each trick of a bid that is made"))
    missed: int = house_rule(10, Message("the points lost for each trick over or under"))
    keep: int = house_rule(0, Message("the points for each trick of a missed bid"))
    cards: int | None = house_rule(None, Message("the most cards dealt to each"), least=1, most=100)
    ladder: str = house_rule(
        "up", Message("how the number of cards changes"), *_LADDERS, wording=_LADDERS
    )
    hook: str = house_rule(
        "no",
        Message("whether bids that add up to the cards get a warning"),
        *_HOOKS,
        wording=_HOOKS,
    )
    pack: str = house_rule(
        "wizard",
        Message("the pack, which sets the seats and the usual most cards"),
        *_PACKS,
        wording=_PACKS,
    )

    def fitted(self, players: int, before: int) -> Self:
        is_usual = self.cards in (None, self._usual_cards(before))
        return replace(self, cards=self._usual_cards(players)) if is_usual else self

    def _usual_cards(self, players: int) -> int:
        return 60 // players if self.pack == "wizard" else min(10, 51 // players)

    def make_sides(self, teams: list[list[str]]) -> list[list[str]]:
        return each_alone(teams, range(3, 7 if self.pack == "wizard" else 8))

    @property
    def _steps(self) -> list[int]:
        """The cards of each hand in turn. A ladder that turns plays its turn once."""
        up = list(range(1, (self.cards or 1) + 1))
        down = up[::-1]
        return {"up": up, "down": down, "up-down": up + down[1:], "down-up": down + up[1:]}[
            self.ladder
        ]

    @property
    def last_hand(self) -> int:
        return min(len(self._steps), self.hands or len(self._steps))

    def cards_in(self, hand: int) -> int:
        return self._steps[:hand][-1]

    def facts_warning(self, hand: Hand[PlayerFacts], known: set[str]) -> Message | None:
        cards, total = self.cards_in(hand.moment.hand), sum(own.bid for own in hand.facts.values())
        if self.hook == "yes" and "bid" in known and total == cards:
            return Message(
                "The bids add up to {cards}, so everyone could make theirs.", cards=cards
            )
        return None

    def counted_warning(
        self, points: Mapping[str, int], marked: Sequence[int], players: int
    ) -> Message | None:
        if any(points.values()) and all(
            0 <= n <= (self.cards or 0) and n < self.made for n in points.values()
        ):
            return Message(
                "These are taken as points. Bids begin with `bids`, and tricks with `tricks`."
            )
        return super().counted_warning(points, marked, players)

    def score(self, hand: Hand[PlayerFacts]) -> Iterator[Result]:
        for who, facts in hand.facts.items():
            side, off = hand.side_of(who), abs(facts.bid - facts.took)
            working = [Message("bid {bid}, took {took}", bid=facts.bid, took=facts.took)]
            yield Contract([who], not off)
            if off:
                points = self.keep * facts.took - self.missed * off
                yield Points(side, "missed", Message("missed"), points, working)
            else:
                points = self.made + self.per_trick * facts.bid
                yield Points(side, "made", Message("made"), points, working)


RULES = Bids
