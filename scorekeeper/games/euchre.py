"""Euchre is scored from the tricks of the makers, who chose trumps."""

from collections.abc import Iterator

from scorekeeper.gamekit import (
    Contract,
    DeclaredFacts,
    Game,
    Guide,
    Hand,
    IllegalError,
    Message,
    Points,
    Result,
    Section,
    SideFacts,
    TablePlan,
    UsualRules,
    flag,
    number,
    word,
)

_TRICKS, _NEEDED = 5, 3
_MARCH, _EUCHRED, _ALONE = Message("march"), Message("euchred"), Message("alone")


class EuchreFacts(SideFacts):
    plays: bool = flag(
        word("plays", Message("plays"), de="spielt", fr="prend", nl="speelt"),
        needed=True,
        only_one=True,
        question=Message("Who chose trumps?"),
    )
    tricks: int | None = number(
        word("tricks", Message("Tricks"), de="Stiche", fr="plis", nl="slagen"),
        0,
        _TRICKS,
        None,
        bare=True,
        needed=True,
        unless=("march", "euchred"),
        of_the_declarer=True,
    )
    alone: bool = flag(
        word("alone", _ALONE, de="allein", fr="seul", nl="alleen"), of_the_declarer=True
    )
    march: bool = flag(word("march", _MARCH), rare=True, of_the_declarer=True)
    euchred: bool = flag(word("euchred", _EUCHRED), rare=True, of_the_declarer=True)


GUIDE = Guide(
    summary=Message("the side that chooses trumps needs three of the five tricks"),
    examples=(
        ("{0} plays 3", Message("who chose trumps, and their side's tricks")),
        ("{1} plays march alone", Message("all five, without the partner")),
        ("{0} plays euchred", Message("fewer than three")),
        ("passed", Message("everyone passed")),
        ("{numbers}", Message("or the points, as counted")),
    ),
    points=(2, 0),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "Three or four tricks score 1. A march, which is all five, scores 2, or 4 alone. "
                "With fewer than three the makers are euchred, and the defence scores 2."
            ),
        ),
    ),
)


class Euchre(Game):
    key, guide = "euchre", GUIDE
    format = DeclaredFacts(EuchreFacts, may_pass=True)
    rules = UsualRules(target=10)
    plan = TablePlan(partners=2)

    def check(self, hand: Hand[EuchreFacts]) -> None:
        makers, defence = hand.facts.values()
        if defence != EuchreFacts():
            raise IllegalError("Give the facts for the side that chose trumps, and no other.")
        tricks = _tricks(makers)
        if (makers.march and tricks < _TRICKS) or (makers.euchred and tricks >= _NEEDED):
            raise IllegalError("A march is all five tricks, and euchred is fewer than three.")

    def score(self, hand: Hand[EuchreFacts]) -> Iterator[Result]:
        (maker, facts), (defender, _) = hand.facts.items()
        tricks = _tricks(facts)
        yield Contract(hand.side_of(maker), tricks >= _NEEDED)
        if tricks < _NEEDED:
            yield Points(defender, "euchre", Message("euchre"), 2, [Message("fewer than three")])
        elif tricks < _TRICKS:
            yield Points(maker, "made", Message("made"), 1, [Message("three or four tricks")])
        else:
            yield Points(maker, "march", _MARCH, 4 if facts.alone else 2, [_ALONE] * facts.alone)


def _tricks(makers: EuchreFacts) -> int:
    return _TRICKS * makers.march if makers.tricks is None else makers.tricks
