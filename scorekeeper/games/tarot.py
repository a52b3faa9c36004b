"""French Tarot is scored from the taker's contract, card points and bouts."""

import math
from collections.abc import Iterator

from scorekeeper.gamekit import (
    Contract,
    CountedHand,
    DeclaredFacts,
    Doubt,
    Game,
    Guide,
    Hand,
    IllegalError,
    ImpossibleError,
    Message,
    Plural,
    Points,
    Result,
    Section,
    Situation,
    TableFacts,
    TablePlan,
    UsualRules,
    choice,
    flag,
    number,
    player,
    playing_rule,
    word,
)

_MULTIPLIERS = {"prise": 1, "garde": 2, "garde-sans": 4, "garde-contre": 6}
_NEEDED = (56, 51, 41, 36)
"""The card points that the taker needs, by the number of bouts."""
_ALL_POINTS = 91
_BOUT = 4
"""The least that a bout brings: the Excuse's 4.5, less the low card that is given for it."""
_BEST_DOG = 27
"""The most that the six cards of the dog are worth."""
_LEAST_SHARE = 15
"""The least that a hand is worth: a prise that is just made, less the petit au bout."""
_ALONE = Message("with no partner")
_CHELEMS = {"chelem": 200, "chelem-announced": 400, "chelem-failed": -200, "": 0}
_CONTRACTS = (
    word("prise", Message("prise"), "petite"),
    word("garde", Message("garde")),
    word("garde-sans", Message("garde sans")),
    word("garde-contre", Message("garde contre")),
)


class TarotFacts(TableFacts):
    taker: int = player(Message("Taker"), 0, question=Message("Who took?"))
    contract: str = choice(Message("Contract"), *_CONTRACTS, needed=True)
    points: float = number(
        word("", Message("Card points")),
        0,
        _ALL_POINTS,
        step=0.5,
        not_with=("margin",),
        said=lambda points: Message("{points:g} card points", points=points),
        bare=True,
        needed=True,
        unless=("margin",),
    )
    bouts: int = number(
        word("bouts", Message("Bouts")),
        0,
        3,
        bare=True,
        may_follow=True,
        said=lambda bouts: Plural("{count} bout", "{count} bouts", bouts),
        needed=True,
        unless=("margin",),
    )
    margin: int | None = number(
        word("", Message("Margin")),
        -56,
        55,
        None,
        signed=True,
        rare=True,
        said="{:+}".format,
        runs_on=True,
    )
    partner: int | None = player(
        word("with", Message("Partner"), fr="avec", de="mit", nl="met"),
        least_players=5,
        not_with=("alone",),
        question=Message("Who was called?"),
        said=lambda name: Message("with {name}", name=name),
    )
    alone: bool = flag(
        word("alone", _ALONE, fr="seul", de="allein", nl="alleen"),
        least_players=5,
    )
    petit: str = choice(
        Message("Petit au bout"),
        word("petit", Message("petit for the taker")),
        word(
            "petit-against",
            Message("petit for the defence"),
            fr="petit-défense",
            de="petit-gegen",
            nl="petit-tegen",
        ),
        rare=True,
    )
    poignee: int = number(
        word("poignee", Message("Poignées"), fr="poignée"),
        0,
        200,
        step=10,
        repeats=True,
        summands=(20, 30, 40),
        rare=True,
        said=lambda points: Message("poignée {points}", points=points),
    )
    chelem: str = choice(
        Message("Chelem"),
        word("chelem", Message("chelem")),
        word(
            "chelem-announced",
            Message("chelem announced"),
            fr="chelem-annoncé",
            de="chelem-angesagt",
            nl="chelem-gemeld",
        ),
        word(
            "chelem-failed",
            Message("chelem failed"),
            fr="chelem-chuté",
            de="chelem-verfehlt",
            nl="chelem-mislukt",
        ),
        rare=True,
    )
    chelem_against: bool = flag(
        word(
            "chelem-against",
            Message("chelem by the defence"),
            fr="chelem-défense",
            de="chelem-gegen",
            nl="chelem-tegen",
        ),
        rare=True,
    )

    @property
    def over(self) -> int:
        """The points by which the taker made it, or below 0 failed. The winner gets a half."""
        if self.margin is not None:
            return self.margin
        over = self.points - _NEEDED[self.bouts]
        return math.ceil(over) if over > 0 else math.floor(over)


GUIDE = Guide(
    summary=Message("French Tarot, in which the taker wins from the defence or pays it"),
    seating=Message("3 to 6 names in order of play. Of six, the dealer sits out."),
    examples=(
        ("{1} garde 49 bouts 2", Message("the taker, the contract, the card points and the bouts")),
        ("{1} prise -7 petit poignee 20", Message("or the margin with its sign, and any bonuses")),
        ("{named}", Message("or the points, as counted")),
    ),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "The taker needs 56, 51, 41 or 36 of the 91 points, with 0, 1, 2 or 3 bouts. A "
                "hand is worth 25 and the margin, times 1 for prise, 2 for garde, 4 for garde sans "
                "and 6 for garde contre. Each defender pays that, or gets it if the taker failed. "
                "Among five, `with NAME` names the partner, who has one share, and `alone` says "
                "that there is none."
            ),
        ),
        Section(
            Message("Bonuses"),
            Message(
                "A poignée of 20, 30 or 40 goes to the side that wins. The petit au bout is 10 "
                "times the contract's multiplier, for the side that made it. A chelem adds 200, or "
                "400 if it was announced. One that fails, or that the defence makes, takes off 200."
            ),
        ),
    ),
)


class TarotRules(UsualRules):
    sum, unnamed = 0, "share"

    playing: int | None = playing_rule()


class Tarot(Game):
    key, guide = "tarot", GUIDE
    format = DeclaredFacts(TarotFacts, may_pass=True, home="fr")
    rules = TarotRules(playing=5)
    plan = TablePlan(range(3, 7), hand_size=range(3, 6), usual_size=4)
    ranks_by_points = True

    def check(self, hand: Hand[TarotFacts]) -> None:
        [facts] = hand.facts.values()
        if facts.margin is not None and facts.points:
            raise IllegalError("Give either the card points or the margin, and not both.")
        if facts.poignee == 10:
            raise IllegalError("A poignée is 20, 30 or 40.")
        if _CHELEMS[facts.chelem] > 0 > facts.over or (facts.chelem_against and facts.over >= 0):
            raise IllegalError("The side that makes a chelem cannot have lost the hand.")
        if facts.alone and facts.partner not in (None, facts.taker):
            raise IllegalError("The taker either has a partner or plays alone, and not both.")
        if facts.margin is None:
            _check_cards(facts)
        elif _CHELEMS[facts.chelem] > 0 and facts.margin < _least_for_a_chelem(facts) - _NEEDED[2]:
            raise ImpossibleError("A chelem is all the tricks, so its points cannot be so few.")

    def doubts(self, played: Situation) -> Iterator[Doubt]:
        if isinstance(played, CountedHand):
            yield from played.doubt_unless(lambda points: not 0 < abs(points) < _LEAST_SHARE)
        elif isinstance(played, Hand):
            [facts] = played.facts.values()
            if len(played.players) > 4 and facts.partner is None and not facts.alone:
                said = Message("Among five, the hand must say who was called.")
                alone = [played.with_flag(facts.taker, "alone")._replace(label=_ALONE)]
                yield Doubt(
                    "no-partner", said, alone, advice=Message("Add `with NAME`, or `alone`.")
                )

    def score(self, hand: Hand[TarotFacts]) -> Iterator[Result]:
        [facts] = hand.facts.values()
        over, times = facts.over, _MULTIPLIERS[facts.contract]
        sign = -1 if over < 0 else 1
        result = Message("made by {by}: (25 + {by}) times {times}", by=over, times=times)
        if over < 0:
            result = Message("down by {by}: (25 + {by}) times {times}", by=-over, times=times)
        petit = {"petit": 10, "petit-against": -10, "": 0}[facts.petit] * times
        chelem = _CHELEMS[facts.chelem] - 200 * facts.chelem_against
        bonuses = [
            (sign * facts.poignee, Message("poignée {points:+}", points=sign * facts.poignee)),
            (petit, Message("petit au bout {points:+}", points=petit)),
            (chelem, Message("chelem {points:+}", points=chelem)),
        ]
        value = sign * (25 + abs(over)) * times + sum(points for points, _ in bonuses)
        partners = [each for each in hand.players if each == facts.partner != facts.taker]
        defenders = [each for each in hand.players if each not in (facts.taker, *partners)]
        shares = len(defenders) - len(partners)
        working = [result, *(said for points, said in bonuses if points)]
        working += [_ALONE] * (len(hand.players) > 4 and not partners)
        working.append(Message("{shares} shares of {value}", shares=shares, value=value))
        label = next(each.label for each in _CONTRACTS if each.english == facts.contract)
        yield Points(facts.taker, facts.contract, label, shares * value, working)
        yield from (Points(p, "partner", Message("partner"), value) for p in partners)
        yield from (Points(p, "defence", Message("defence"), -value) for p in defenders)
        yield Contract([facts.taker], over >= 0)


def _check_cards(facts: TarotFacts) -> None:
    """Refuse card points that the bouts or a chelem rule out, and a petit without its bout."""
    least, most = _BOUT * facts.bouts, _ALL_POINTS - _BOUT * (3 - facts.bouts)
    if not least <= facts.points <= most:
        raise ImpossibleError(
            "With those bouts the taker has {least} to {most} card points, not {points:g}.",
            least=least,
            most=most,
            points=facts.points,
        )
    if _CHELEMS[facts.chelem] > 0 and facts.points < _least_for_a_chelem(facts):
        raise ImpossibleError("A chelem is all the tricks, so its points cannot be so few.")
    if facts.chelem_against and facts.points > _BEST_DOG + _BOUT:
        raise ImpossibleError("After a chelem by the defence, the taker has only the dog's points.")
    if (facts.petit, facts.bouts) in (("petit", 0), ("petit-against", 3)):
        raise ImpossibleError("The petit is a bout, so the side that made it has one at least.")


def _least_for_a_chelem(facts: TarotFacts) -> int:
    """Give all the points but the Excuse, and in a garde contre but the dog too."""
    return _ALL_POINTS - _BOUT - _BEST_DOG * (facts.contract == "garde-contre")
