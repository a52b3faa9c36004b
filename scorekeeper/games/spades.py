"""Spades is scored from each player's bid and tricks. Bags carry over from hand to hand."""

from collections.abc import Iterator

from scorekeeper.gamekit import (
    Carry,
    Contract,
    CountedHand,
    DeclaredFacts,
    Doubt,
    Game,
    Guide,
    Hand,
    HandSoFar,
    IllegalError,
    ImpossibleError,
    Message,
    PlayerFacts,
    Points,
    Result,
    Section,
    Situation,
    TablePlan,
    Teams,
    UsualRules,
    bid,
    house_rule,
    tricks,
    word,
)

_TRICKS = 13
_BLIND = "blind"
_BAGS = Carry("bags", Message("Bags"), is_by_side=True)
_NILS = {
    0: word("nil", Message("nil"), de="null", fr="nul", nl="nul"),
    _BLIND: word(_BLIND, Message("blind nil"), "blind-nil", fr="aveugle"),
}


class SpadesFacts(PlayerFacts):
    bid: int | str = bid(options=_NILS)
    took: int = tricks()


GUIDE = Guide(
    summary=Message("two partnerships bid for 13 tricks, and must not gather too many bags"),
    seating=Message("Four names in order of play, so that partners sit opposite."),
    examples=(
        ("bids {bids}", Message("everyone's bid, in seat order; they wait for the tricks")),
        ("tricks {tricks}", Message("everyone's tricks, which records the hand")),
        ("{1} bid nil", Message("or one player at a time; nil is no tricks, and may be `blind`")),
    ),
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


class SpadesRules(UsualRules):
    nil: int = house_rule(100, Message("the points for a nil"))
    bags: int = house_rule(
        10,
        Message("how many bags cost 100; 0 for never"),
        wording=Message("every {value} bags cost 100"),
    )


class Spades(Game):
    key, guide = "spades", GUIDE
    format = DeclaredFacts(SpadesFacts)
    rules: SpadesRules = SpadesRules(target=500)
    plan = TablePlan(partners=2)
    carries = (_BAGS,)

    def seat(self, teams: Teams) -> Teams:
        if sum(map(len, teams)) != 4:
            raise IllegalError("In Spades each player bids, so it needs all four names.")
        return super().seat(teams)

    def cards_in(self, hand: int) -> int:
        return _TRICKS

    def check_so_far(self, hand: HandSoFar) -> None:
        bids = {who: bid for who, bid in hand.given("bid").items() if bid != _BLIND}
        for side in hand.sides:
            if (total := sum(bids.get(who, 0) for who in side)) > _TRICKS:
                raise ImpossibleError(
                    "{side} bid {total} together, and a hand has only 13 tricks.",
                    side=hand.side_name(side[0]),
                    total=total,
                )

    def doubts(self, played: Situation) -> Iterator[Doubt]:
        if isinstance(played, CountedHand):
            most = 10 * _TRICKS + 4 * self.rules.nil + 200  # Two blind nils, and two lots of bags.
            yield from played.doubt_unless(lambda points: abs(points) <= most)

    def score(self, hand: Hand[SpadesFacts]) -> Iterator[Result]:
        for side in hand.sides:
            nils = [who for who in side if hand.facts[who].bid in _NILS]
            bidders = [who for who in side if who not in nils]
            bid = sum(int(hand.facts[who].bid) for who in bidders)
            took = sum(hand.facts[who].took for who in bidders)
            if bidders:
                working = [Message("bid {bid}, took {took}", bid=bid, took=took)]
                points = 10 * bid if took >= bid else -10 * bid
                yield Points(side[0], "contract", Message("contract"), points, working)
                yield Contract(bidders, took >= bid)
            for who in nils:
                yield from self._nil(hand, who)
            bags = max(took - bid, 0) + sum(hand.facts[who].took for who in nils)
            yield from self._bags(hand, side[0], bags)

    def _nil(self, hand: Hand[SpadesFacts], who: int) -> Iterator[Result]:
        facts = hand.facts[who]
        worth = self.rules.nil * (2 if facts.bid == _BLIND else 1)
        working = [Message("{name} took {took}", name=hand.name(who), took=facts.took)]
        yield Points(who, "nil", _NILS[facts.bid].label, -worth if facts.took else worth, working)
        yield Contract([who], not facts.took)

    def _bags(self, hand: Hand[SpadesFacts], player: int, new: int) -> Iterator[Result]:
        """Score a side's new bags, and charge for each full lot of them."""
        if new:
            yield Points(player, "bags", Message("bags"), new)
        gathered = new + hand.carried(_BAGS, player)
        full, rest = divmod(gathered, self.rules.bags) if self.rules.bags else (0, gathered)
        if full:
            working = [
                Message("{gathered} gathered, and {rest} stay", gathered=gathered, rest=rest)
            ]
            yield Points(player, "too-many-bags", Message("too many bags"), -100 * full, working)
        yield _BAGS.of(rest, player=player)
