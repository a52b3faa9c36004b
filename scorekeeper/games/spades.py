"""Spades is scored from each player's bid and tricks. Bags carry over from hand to hand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError, ImpossibleError
from scorekeeper.core.messages import Message
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Moment, Played
from scorekeeper.engine.facts.declaration import Value, word
from scorekeeper.engine.facts.scoring import (
    Contract,
    Hand,
    Owner,
    Points,
    Result,
    Scoring,
)
from scorekeeper.engine.game import Guide, Section
from scorekeeper.engine.rules import house_rule
from scorekeeper.engine.scoring import Carried
from scorekeeper.engine.table import Table
from scorekeeper.games import bids
from scorekeeper.games.tally import TallyRules, impossible

_TRICKS = 13
_BLIND = "blind"
_NILS = {
    0: word("nil", Message("nil"), de="null", fr="nul", nl="nul"),
    _BLIND: word(_BLIND, Message("blind nil"), "blind-nil", fr="aveugle"),
}


@dataclass(frozen=True)
class PlayerFacts:
    bid: int | str = bids.bid(options=_NILS)
    took: int = bids.tricks()


GUIDE = Guide(
    summary=Message("two partnerships bid for 13 tricks, and must not gather too many bags"),
    seating=Message("Four names in order of play, so that partners sit opposite."),
    examples=(*bids.EXAMPLES, ("{1} bid nil", Message("a bid of no tricks; or `blind`"))),
    points=(52, -40),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "A side's bid is its players' bids added up. If it takes that many, it scores 10 "
                "for each, and 1 for each trick over, which is a bag. Otherwise it loses 10 for "
                "each trick bid. Bags carry over, and every {bags} of them cost 100."
            ),
        ),
        Section(
            Message("Nil"),
            Message(
                "A bid of 0 wins {nil} with no trick, and otherwise loses as much. A blind nil is "
                "twice that. A nil's tricks do not count towards the side's bid. Ruling: they are "
                "bags all the same, even where the side fails."
            ),
        ),
    ),
)


@dataclass(frozen=True)
class Spades(Scoring[PlayerFacts], TallyRules):
    title = "Spades"
    declaration, owner, guide, has_bags = PlayerFacts, Owner.PLAYER, GUIDE, True
    partners = 2

    nil: int = house_rule(100, Message("the points for a nil"))
    bags: int = house_rule(
        10,
        Message("how many bags cost 100; 0 for never"),
        wording=Message("every {value} bags cost 100"),
    )

    def make_sides(self, teams: list[list[str]]) -> list[list[str]]:
        if sum(map(len, teams)) != 4:
            raise IllegalError("In Spades each player bids, so it needs all four names.")
        return super().make_sides(teams)

    def cards_in(self, hand: int) -> int:
        return _TRICKS

    def check_each(self, key: str, values: Mapping[int, Value], table: Table) -> None:
        for side in table.playing if key == "bid" else ():
            said = (values.get(player, 0) for player in table.sides[side])
            if (total := sum(int(bid) for bid in said if bid != _BLIND)) > _TRICKS:
                raise ImpossibleError(
                    "{side} bid {total} together, and a hand has only 13 tricks.",
                    side=table.side_names[side],
                    total=total,
                )

    def doubts(self, played: Played, moment: Moment) -> Iterator[Doubt]:
        yield from super().doubts(played, moment)
        if isinstance(played, Counted):
            most = 10 * _TRICKS + 4 * self.nil + 200  # With two blind nils, and two lots of bags.
            points = played.of_those_playing(moment.table).values()
            yield from [impossible(n) for n in points if abs(n) > most][:1]

    def score(self, hand: Hand[PlayerFacts]) -> Iterator[Result]:
        carried = {}
        for side in hand.table.playing:
            players = {who: hand.facts[who] for who in hand.table.sides[side]}
            nils = {who: facts for who, facts in players.items() if facts.bid in _NILS}
            bidders = [who for who in players if who not in nils]
            bid = sum(int(players[who].bid) for who in bidders)
            took = sum(players[who].took for who in bidders)
            if bidders:
                working = [Message("bid {bid}, took {took}", bid=bid, took=took)]
                points = 10 * bid if took >= bid else -10 * bid
                yield Points(side, "contract", Message("contract"), points, working)
                yield Contract(bidders, took >= bid)
            for who, facts in nils.items():
                worth = self.nil * (2 if facts.bid == _BLIND else 1)
                working = [
                    Message("{name} took {took}", name=hand.table.names[who], took=facts.took)
                ]
                yield Points(
                    side, "nil", _NILS[facts.bid].label, -worth if facts.took else worth, working
                )
                yield Contract([who], not facts.took)
            if bags := max(took - bid, 0) + sum(facts.took for facts in nils.values()):
                yield Points(side, "bags", Message("bags"), bags)
            bags += hand.moment.carried.bags.get(side, 0)
            full, carried[side] = divmod(bags, self.bags) if self.bags else (0, bags)
            if full:
                yield Points(side, "too-many-bags", Message("too many bags"), -100 * full)
        yield Carried(bags=carried)


RULES = Spades
