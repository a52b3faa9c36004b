"""In Wizard, Oh Hell and Boerenbridge, each player must take exactly the tricks that they bid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Moment, Played
from scorekeeper.engine.facts.declaration import number, word
from scorekeeper.engine.facts.entry import Facts, UnfinishedFacts
from scorekeeper.engine.facts.given import GivenFacts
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
from scorekeeper.games.tally import TallyRules, impossible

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
        Message("whether bids that add up to the cards are queried"),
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

    def doubts(self, played: Played, moment: Moment) -> Iterator[Doubt]:
        yield from super().doubts(played, moment)
        cards = self.cards_in(moment.hand)
        if isinstance(played, Counted):
            yield from self._unlikely([*played.of_those_playing(moment.table).values()], cards)
        elif isinstance(played, Facts | UnfinishedFacts) and self.hook == "yes":
            bids = GivenFacts(played.given, moment.table).values("bid")
            if len(bids) == len(moment.table.players) and sum(map(int, bids.values())) == cards:
                said = Message(
                    "The bids add up to {cards}, so everyone could make theirs.", cards=cards
                )
                yield Doubt("hook", said)

    def _unlikely(self, points: Sequence[int], cards: int) -> Iterator[Doubt]:
        """Doubt counted points that look like bids, or that no bid and tricks can score."""
        if any(points) and all(0 <= n <= cards and n < self.made for n in points):
            said = Message(
                "These are taken as points. Bids begin with `bids`, and tricks with `tricks`."
            )
            yield Doubt("bids-as-points", said)
            return
        possible = {self._points(bid, took) for bid, took in product(range(cards + 1), repeat=2)}
        yield from [impossible(n) for n in points if n not in possible][:1]

    def _points(self, bid: int, took: int) -> int:
        if bid == took:
            return self.made + self.per_trick * bid
        return self.keep * took - self.missed * abs(bid - took)

    def score(self, hand: Hand[PlayerFacts]) -> Iterator[Result]:
        for who, facts in hand.facts.items():
            side, points = hand.side_of(who), self._points(facts.bid, facts.took)
            working = [Message("bid {bid}, took {took}", bid=facts.bid, took=facts.took)]
            yield Contract([who], is_made := facts.bid == facts.took)
            if is_made:
                yield Points(side, "made", Message("made"), points, working)
            else:
                yield Points(side, "missed", Message("missed"), points, working)


RULES = Bids
