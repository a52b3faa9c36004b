"""Doppelkopf is scored from who was Re, and what the hand was worth."""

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
    TableFacts,
    TablePlan,
    UsualRules,
    flag,
    number,
    player,
    playing_rule,
    word,
)

_MOST = 200
"""More than any table's rules make one hand worth."""


class DoppelkopfFacts(TableFacts):
    player_of_re: int = player(Message("Re"), 0, question=Message("Who was Re?"))
    partner: int | None = player(
        word("with", Message("Partner"), de="mit", fr="avec", nl="met"),
        needed=True,
        unless=("solo",),
        not_with=("solo",),
        question=Message("With whom?"),
        said=lambda name: Message("with {name}", name=name),
    )
    solo: bool = flag(word("solo", Message("solo")))
    value: int = number(
        word("", Message("Value")),
        -_MOST,
        _MOST,
        bare=True,
        signed=True,
        needed=True,
        said=lambda value: Message("worth {value:+}", value=value),
    )


GUIDE = Guide(
    summary=Message("four play a hand, and what some win the others lose"),
    seating=Message("Names in order of play. Of five, the dealer sits out."),
    examples=(
        ("{1} with {2} 3", Message("the two of Re, and what each of them scores")),
        ("{1} solo -2", Message("a solo, which scores three times its value")),
        ("passed", Message("everyone passed")),
    ),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "Each of Re scores the value, and a soloist three times. Each of Kontra pays it. "
                "Of six or more players, add NAME=- for each who sits out beside the dealer."
            ),
        ),
    ),
)


class DoppelkopfRules(UsualRules):
    sum, unnamed = 0, "share"

    playing: int | None = playing_rule()


class Doppelkopf(Game):
    key, guide = "doppelkopf", GUIDE
    format = DeclaredFacts(
        DoppelkopfFacts, may_pass=True, counts_passed=True, home="de", plays_in_pairs=True
    )
    rules = DoppelkopfRules(playing=4)
    plan = TablePlan(takes_teams=True, hand_size=range(4, 5))

    def check(self, hand: Hand[DoppelkopfFacts]) -> None:
        [(first, facts)] = hand.facts.items()
        if facts.solo and facts.partner is not None:
            raise IllegalError("A solo has no partner.")
        if facts.partner == first:
            raise IllegalError(
                "{name} is named twice.", "One player alone is a `solo`.", name=hand.name(first)
            )
        if len(hand.players) > 4:
            raise IllegalError(
                "Only {most} play a hand, and this one has {playing}.",
                "Who sat out? Add NAME=- for each who did.",
                most=4,
                playing=len(hand.players),
            )

    def score(self, hand: Hand[DoppelkopfFacts]) -> Iterator[Result]:
        [(first, facts)] = hand.facts.items()
        re = [first] if facts.partner is None else [first, facts.partner]
        for who in hand.players:
            if who not in re:
                yield Points(who, "kontra", Message("Kontra"), -facts.value)
            elif facts.solo:
                working = [Message("{shares} shares of {value}", shares=3, value=facts.value)]
                yield Points(who, "solo", Message("solo"), 3 * facts.value, working)
            else:
                yield Points(who, "re", Message("Re"), facts.value)
        yield Contract(re, facts.value > 0)
