"""Klaverjassen is scored from who played, the card points and the roem."""

from collections.abc import Iterator

from scorekeeper.gamekit import (
    Contract,
    CountedHand,
    DeclaredFacts,
    Doubt,
    FinalScores,
    Guide,
    Hand,
    IllegalError,
    ImpossibleError,
    Message,
    Points,
    Result,
    Section,
    SideFacts,
    Situation,
    UsualRules,
    flag,
    house_rule,
    number,
    word,
)
from scorekeeper.games.jass import (
    ALL_POINTS,
    CARDS,
    Jass,
    card_points,
    check_all_tricks,
    check_meld_points,
    divided,
    plays,
)

_ROEM, _PIT = Message("roem"), Message("pit")
_MOST_ROEM = 900
"""Four jacks in one trick, and 100 in each of the other seven."""
_HIGH_MEAN = 230
"""A final score is queried if it needs more points a hand than this, besides one freak hand."""
_LOPSIDED = 5
"""It is also queried if one side has more than this many times the other's points."""


class KlaverjassenFacts(SideFacts):
    plays: bool = plays()
    points: int | None = card_points("pit", "nat")
    roem: int = number(word("roem", _ROEM), 0, 2000, step=10, repeats=True)
    pit: bool = flag(word("pit", _PIT), only_one=True, rare=True)
    nat: bool = flag(word("nat", Message("nat")), rare=True, of_the_declarer=True)


GUIDE = Guide(
    summary=Message("two partnerships divide 162 points and the roem, and who plays must win"),
    examples=(
        (
            "{0} plays 100 roem 20, {1} roem 40",
            Message("who plays, either side's card points, and the roem"),
        ),
        ("{0} plays nat", Message("the side that played did not make it")),
        ("{0} plays pit", Message("all the tricks")),
        ("{numbers}", Message("or the points, as counted")),
    ),
    points=(120, 62),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "The cards and the last trick are worth 162. If the side that plays has more than "
                "the other, roem included, each scores its own. Otherwise it is nat: it scores 0, "
                "and the other side 162 and all the roem. A pit is all the tricks, for 100 more, "
                "or {tegenpit} more for the side that did not play."
            ),
        ),
    ),
)


class KlaverjassenRules(UsualRules):
    tegenpit: int = house_rule(100, Message("the bonus for a pit by the side that did not play"))


class Klaverjassen(Jass):
    key, guide = "klaverjassen", GUIDE
    format = DeclaredFacts(KlaverjassenFacts, may_pass=True, home="nl")
    rules: KlaverjassenRules = KlaverjassenRules(hands=16)
    all_tricks = "pit", _PIT

    def check(self, hand: Hand[KlaverjassenFacts]) -> None:
        us, them = hand.facts.values()
        if them.nat:
            raise IllegalError("Only the side that plays can be {label:q}.", label=Message("nat"))
        is_counted = (us.points, them.points) != (None, None)
        for side, points in zip((us, them), divided(us.points, them.points), strict=True):
            if side.pit and is_counted:
                check_all_tricks(points, _PIT)
        if us.nat and (us.pit or (is_counted and _is_ahead(us, them))):
            raise IllegalError(
                "The side that plays has more, so it is not {label:q}.", label=Message("nat")
            )
        for side, other in ((us, them), (them, us)):
            check_meld_points(side.roem, _ROEM, _MOST_ROEM)
            if side.roem and other.pit:
                raise ImpossibleError("Roem is won in tricks, and after a pit that side has none.")

    def doubts(self, played: Situation) -> Iterator[Doubt]:
        yield from super().doubts(played)
        match played:
            case Hand():
                roem = sum(side.roem for side in played.facts.values())
                if ALL_POINTS + roem > self.most_likely:
                    said = Message("One hand is unlikely to have {roem} roem.", roem=roem)
                    yield Doubt("roem", said)
            case CountedHand():
                total = sum(played.points.values())
                extra = (total - ALL_POINTS) % 10
                if ALL_POINTS < total <= self.most_likely and extra not in (
                    0,
                    self.rules.tegenpit % 10,
                ):
                    said = Message(
                        "One hand of 162 points and roem cannot yield {total}.", total=total
                    )
                    yield Doubt("impossible", said)
            case FinalScores():
                yield from self._final_doubts(played)

    def _final_doubts(self, final: FinalScores) -> Iterator[Doubt]:
        scores = final.scores
        total, hands = sum(scores.values()), self.rules.hands
        low, high = sorted(scores.values())
        if any(score < final.score(player) for player, score in scores.items()):
            said = Message("That is less than the sheet has already. Is it for another table?")
            yield Doubt("below-the-sheet", said)
        if hands and total > self.most_likely + _HIGH_MEAN * (hands - 1):
            said = Message(
                "These add up to {total}, which is unlikely for {hands} hands of 162 points and "
                "roem.",
                total=total,
                hands=hands,
            )
            yield Doubt("too-many", said)
        elif total > self.most_likely and high > _LOPSIDED * low:
            said = Message(
                "{high} against {low} is unlikely. Is there a digit too many or too few?",
                high=high,
                low=low,
            )
            yield Doubt("lopsided", said)

    def score(self, hand: Hand[KlaverjassenFacts]) -> Iterator[Result]:
        (own, us), (other, them) = hand.facts.items()
        ours, theirs = _card_points(us, them)
        is_made = not (us.nat or them.pit) and _is_ahead(us, them)
        yield Contract(hand.side_of(own), is_made)
        if is_made:
            yield Points(own, "cards", CARDS, ours)
            yield Points(other, "cards", CARDS, theirs)
            bonuses = [
                (own, "roem", us.roem),
                (other, "roem", them.roem),
                (own, "pit", 100 * us.pit),
            ]
        else:
            working = Message(
                "{ours} against {theirs}", ours=ours + us.roem, theirs=theirs + them.roem
            )
            is_counted = (us.points, them.points) != (None, None)
            yield Points(own, "nat", Message("nat"), 0, [working] * is_counted)
            yield Points(other, "cards", CARDS, ALL_POINTS)
            bonuses = [
                (other, "roem", us.roem + them.roem),
                (other, "pit", self.rules.tegenpit * them.pit),
            ]
        labels = {"roem": _ROEM, "pit": _PIT}
        yield from (Points(side, kind, labels[kind], n) for side, kind, n in bonuses if n)


def _card_points(us: KlaverjassenFacts, them: KlaverjassenFacts) -> tuple[int, int]:
    return (ALL_POINTS, 0) if us.pit else divided(us.points, them.points)


def _is_ahead(us: KlaverjassenFacts, them: KlaverjassenFacts) -> bool:
    ours, theirs = _card_points(us, them)
    return ours + us.roem + 100 * us.pit > theirs + them.roem
