"""In Wizard, Oh Hell and Boerenbridge, each player must take exactly the tricks that they bid."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Self

from scorekeeper.gamekit import (
    Contract,
    CountedHand,
    DeclaredFacts,
    Doubt,
    Game,
    Goal,
    Guide,
    Hand,
    HandSoFar,
    Message,
    PlayerFacts,
    Points,
    Result,
    Section,
    Situation,
    TablePlan,
    UsualRules,
    bid,
    house_rule,
    tricks,
)

_LADDERS = {
    "up": Message("the cards go up from 1"),
    "down": Message("the cards go down to 1"),
    "up-down": Message("the cards go up, and then down"),
    "down-up": Message("the cards go down, and then up"),
}
_HOOKS = {
    "no": Message("the bids may add up to the cards"),
    "yes": Message("bids that add up to the cards are queried"),
}
_PACKS = {
    "wizard": Message("a pack of 60 cards, for 3 to 6 players"),
    "plain": Message("an ordinary pack, for 3 to 7 players"),
}


class BidsFacts(PlayerFacts):
    bid: int = bid()
    took: int = tricks()


GUIDE = Guide(
    summary=Message("each player bids, and must take exactly that many tricks"),
    examples=(
        ("bids {bids}", Message("everyone's bid, in seat order; they wait for the tricks")),
        ("tricks {tricks}", Message("everyone's tricks, which records the hand")),
        ("{0} bid 1", Message("or one player at a time")),
    ),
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


class BidsRules(UsualRules):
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
        Message("whether bids that add up to the cards are queried"),
        *_HOOKS,
        wording=_HOOKS,
    )
    pack: str = house_rule(
        "wizard",
        Message("the pack, which sets the seats and the usual most cards"),
        *_PACKS,
        is_general=True,
        wording=_PACKS,
    )

    def fitted(self, players: int, before: int) -> Self:
        is_usual = self.cards in (None, self._usual_cards(before))
        return self.having({"cards": self._usual_cards(players)}) if is_usual else self

    def _usual_cards(self, players: int) -> int:
        return 60 // players if self.pack == "wizard" else min(10, 51 // players)

    @property
    def steps(self) -> list[int]:
        """The cards of each hand in turn. A ladder that turns plays its turn once."""
        up = list(range(1, (self.cards or 1) + 1))
        down = up[::-1]
        return {"up": up, "down": down, "up-down": up + down[1:], "down-up": down + up[1:]}[
            self.ladder
        ]


class Bids(Game):
    key, guide = "bids", GUIDE
    format = DeclaredFacts(BidsFacts)
    rules: BidsRules = BidsRules()

    @cached_property
    def plan(self) -> TablePlan:
        return TablePlan(range(3, 7 if self.rules.pack == "wizard" else 8))

    @cached_property
    def goal(self) -> Goal:
        steps = len(self.rules.steps)
        return super().goal._replace(last_hand=min(steps, self.rules.hands or steps))

    def cards_in(self, hand: int) -> int:
        return self.rules.steps[:hand][-1]

    def doubts(self, played: Situation) -> Iterator[Doubt]:
        if isinstance(played, CountedHand):
            yield from self._unlikely(played)
        elif isinstance(played, HandSoFar) and self.rules.hook == "yes":
            bids, cards = played.given("bid"), played.cards
            if len(bids) == len(played.players) and sum(bids.values()) == cards:
                said = Message(
                    "The bids add up to {cards}, so everyone could make theirs.", cards=cards
                )
                yield Doubt("hook", said)

    def _unlikely(self, hand: CountedHand) -> Iterator[Doubt]:
        """Doubt counted points that look like bids, or that no bid and tricks can score."""
        points, numbers = hand.points.values(), range(hand.cards + 1)
        if any(points) and all(n in numbers and n < self.rules.made for n in points):
            said = Message("These look like bids or tricks, and are taken as points.")
            advice = Message("Bids begin with `bids`, and tricks with `tricks`.")
            yield Doubt("bids-as-points", said, advice=advice)
            return
        possible = {self._points(bid, took) for bid, took in product(numbers, repeat=2)}
        yield from hand.doubt_unless(lambda n: n in possible)

    def _points(self, bid: int, took: int) -> int:
        rules = self.rules
        if bid == took:
            return rules.made + rules.per_trick * bid
        return rules.keep * took - rules.missed * abs(bid - took)

    def score(self, hand: Hand[BidsFacts]) -> Iterator[Result]:
        for who, facts in hand.facts.items():
            points = self._points(facts.bid, facts.took)
            working = [Message("bid {bid}, took {took}", bid=facts.bid, took=facts.took)]
            yield Contract([who], is_made := facts.bid == facts.took)
            if is_made:
                yield Points(who, "made", Message("made"), points, working)
            else:
                yield Points(who, "missed", Message("missed"), points, working)
