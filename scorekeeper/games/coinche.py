"""Coinche is Belote with bidding, and is scored from the bid, the card points and any doubling."""

from collections.abc import Iterator

from scorekeeper.gamekit import (
    Contract,
    DeclaredFacts,
    Guide,
    Hand,
    IllegalError,
    Message,
    Points,
    Result,
    ScoredHand,
    Section,
    SideFacts,
    UsualRules,
    Winners,
    flag,
    house_rule,
    number,
    word,
)
from scorekeeper.games.jass import (
    CARDS,
    Jass,
    card_points,
    check_all_tricks,
    check_meld_points,
    divided,
)

_BELOTE, _ANNONCES = Message("belote"), Message("annonces")
_CAPOT, _DEDANS = Message("capot"), Message("dedans")
_CAPOT_POINTS, _CAPOT_BID, _BELOTE_POINTS, _MOST_ANNONCES = 252, 250, 20, 550


class CoincheFacts(SideFacts):
    bid: int = number(
        word("bid", Message("Contract"), "prend", de="Gebot", fr="enchère", nl="bod"),
        80,
        650,
        step=10,
        needed=True,
        unless=("bid-capot",),
        not_with=("bid-capot",),
        only_one=True,
        question=Message("The bid, for the side that took"),
    )
    bid_capot: bool = flag(
        word("bid-capot", Message("capot bid"), fr="capot-demandé"), only_one=True, rare=True
    )
    points: int | None = card_points("capot", "dedans")
    belote: bool = flag(word("belote", _BELOTE), only_one=True)
    coinche: bool = flag(word("coinche", Message("coinche")), only_one=True)
    surcoinche: bool = flag(word("surcoinche", Message("surcoinche")), only_one=True, rare=True)
    annonces: int = number(
        word("annonces", _ANNONCES), 0, 2000, step=10, repeats=True, only_one=True, rare=True
    )
    capot: bool = flag(word("capot", _CAPOT), only_one=True, rare=True)
    dedans: bool = flag(word("dedans", _DEDANS, "chute"), only_one=True, rare=True)

    @property
    def contract(self) -> int:
        return _CAPOT_BID if self.bid_capot else self.bid


GUIDE = Guide(
    summary=Message("Belote with bidding, in which the takers must reach their bid"),
    examples=(
        ("{0} bid 120 105 belote", Message("the takers' bid, their card points, and any more")),
        ("{0} bid 100 dedans, {1} coinche", Message("a bid that was doubled, and failed")),
        ("{0} bid-capot capot", Message("all the tricks, bid and made")),
        ("{numbers}", Message("or the points, as counted")),
    ),
    points=(250, 60),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "A side's total is its share of 162, or 252 for a capot, with its annonces and 20 "
                "for the belote. The takers must reach their bid and beat the defence. Each side "
                "then scores its total, and the takers their bid too. Scores are rounded to tens."
            ),
        ),
        Section(
            Message("Failing and doubling"),
            Message(
                "If the takers fail, or there is a coinche, the winning side scores 160, or 250 "
                "for the takers' capot, with the bid, all annonces and its belote. A coinche "
                "doubles that, and a surcoinche again. The other side scores only its belote, and "
                "a belote alone does not win the partie."
            ),
        ),
    ),
)


class CoincheRules(UsualRules):
    counts: str = house_rule(
        "both",
        Message("whether the points that were made count beside the bid"),
        "both",
        "bid",
        wording={
            "both": Message("the bid and the points that were made count"),
            "bid": Message("only the bid counts"),
        },
    )


class Coinche(Jass):
    key, guide = "coinche", GUIDE
    format = DeclaredFacts(CoincheFacts, may_pass=True, home="fr")
    rules: CoincheRules = CoincheRules(target=2000)
    all_tricks = "capot", _CAPOT
    least_total, most_likely = 80, 2000

    def check(self, hand: Hand[CoincheFacts]) -> None:
        if hand.given("bid") and hand.given("bid-capot"):
            raise IllegalError("A hand has only one bid.")
        (_, us), (_, them) = _takers_first(hand)
        if them.dedans:
            raise IllegalError("Only the side that plays can be {label:q}.", label=_DEDANS)
        is_counted = bool(hand.given("points"))
        for side, points in zip((us, them), divided(us.points, them.points), strict=True):
            check_meld_points(side.annonces, _ANNONCES, _MOST_ANNONCES)
            if side.capot and is_counted:
                check_all_tricks(points, _CAPOT)
        if us.dedans and (is_counted or us.capot) and _reaches_the_bid(us, them):
            raise IllegalError(
                "The takers made their bid, so they are not {label:q}.", label=_DEDANS
            )

    def score(self, hand: Hand[CoincheFacts]) -> Iterator[Result]:
        (taker, us), (defender, them) = _takers_first(hand)
        is_made = not us.dedans and _reaches_the_bid(us, them)
        yield Contract(hand.side_of(taker), is_made)
        times = 4 if hand.given("surcoinche") else 2 if hand.given("coinche") else 1
        bid = Points(taker if is_made else defender, "bid", Message("bid"), us.contract)
        if is_made and times == 1 and self.rules.counts == "both":
            earned = [*_totals(taker, us, them), *_totals(defender, them, us), bid]
        else:
            earned = [*self._to_the_winner(bid, us, them, is_made=is_made)]
            earned += (_belote(side) for side, facts in hand.facts.items() if facts.belote)
        for side in (taker, defender):
            own = [points for points in earned if points.player == side]
            yield from own
            total = sum(points.points for points in own)
            if side == bid.player and times > 1:
                working = [Message("{points} times {times}", points=total, times=times)]
                yield Points(side, "coinche", Message("coinche"), total * (times - 1), working)
            elif rounding := (total + 5) // 10 * 10 - total:
                yield Points(side, "rounding", Message("rounding"), rounding)

    def _to_the_winner(
        self, bid: Points, us: CoincheFacts, them: CoincheFacts, *, is_made: bool
    ) -> Iterator[Points]:
        """Give the points of a hand in which only one side scores, but for the belote."""
        yield bid._replace(working=[] if is_made else [Message("the takers failed")])
        if self.rules.counts == "both":
            is_capot = is_made and us.capot
            kind, label, points = ("capot", _CAPOT, 250) if is_capot else ("cards", CARDS, 160)
            yield Points(bid.player, kind, label, points)
            if annonces := us.annonces + them.annonces:
                yield Points(bid.player, "annonces", _ANNONCES, annonces)

    def after_hand(self, hand: ScoredHand) -> Iterator[Result]:
        if all(hand.points[side] <= _BELOTE_POINTS for side in self.goal.leaders(hand.totals)):
            yield Winners([])


def _takers_first(hand: Hand[CoincheFacts]) -> list[tuple[int, CoincheFacts]]:
    return sorted(hand.facts.items(), key=lambda side: not side[1].contract)


def _belote(player: int) -> Points:
    return Points(player, "belote", _BELOTE, _BELOTE_POINTS)


def _totals(player: int, own: CoincheFacts, other: CoincheFacts) -> Iterator[Points]:
    """Give what a side has made. A capot takes the other side's annonces."""
    if own.capot:
        yield Points(player, "capot", _CAPOT, _CAPOT_POINTS)
    elif not other.capot:
        yield Points(player, "cards", CARDS, divided(own.points, other.points)[0])
    if annonces := own.annonces * (not other.capot) + other.annonces * own.capot:
        yield Points(player, "annonces", _ANNONCES, annonces)
    if own.belote:
        yield _belote(player)


def _reaches_the_bid(us: CoincheFacts, them: CoincheFacts) -> bool:
    ours, theirs = (sum(p.points for p in _totals(0, *sides)) for sides in ((us, them), (them, us)))
    return us.capot if us.bid_capot else ours >= us.bid and ours > theirs
