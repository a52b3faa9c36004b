"""Doppelkopf is scored from who was Re, and their card points or what the hand was worth."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scorekeeper.gamekit import (
    BOCK,
    BOCK_SECTION,
    Contract,
    DeclaredFacts,
    Doubt,
    Game,
    Guide,
    Hand,
    IllegalError,
    Message,
    Points,
    Result,
    Section,
    Situation,
    TableFacts,
    TablePlan,
    UsualRules,
    bock_rule,
    flag,
    house_rule,
    number,
    player,
    playing_rule,
    word,
)

_MOST = 240
"""More than any table's rules make one hand worth."""
_MOST_LIKELY = 32
_ALL_POINTS = 240
_CALLS = (90, 60, 30, 0)
"""What a party can promise to keep the other under. 0 is schwarz."""
_COUNTED = ("value",)


def _call(english: str, german: str, label: Message) -> Any:
    return number(
        word(english, label, de=german), 0, 90, None, step=30, rare=True, not_with=_COUNTED
    )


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
    took: int | None = number(
        word("took", Message("Re's card points"), de="Augen"),
        0,
        _ALL_POINTS,
        None,
        needed=True,
        may_follow=True,
        unless=_COUNTED,
        not_with=_COUNTED,
        said=lambda points: Message("{points:g} card points", points=points),
    )
    value: int = number(
        word("", Message("Value")),
        -_MOST,
        _MOST,
        bare=True,
        signed=True,
        not_with=("took",),
        said=lambda value: Message("worth {value:+}", value=value),
    )
    re: bool = flag(word("re", Message("re")), not_with=_COUNTED)
    kontra: bool = flag(word("kontra", Message("kontra"), in_full="contra"), not_with=_COUNTED)
    extras: int = number(
        word("extras", Message("Re's extras, less Kontra's"), de="Sonderpunkte"),
        -10,
        10,
        not_with=(*_COUNTED, "solo"),
        said=lambda extras: Message("extras {extras:+}", extras=extras),
    )
    re_calls: int | None = _call("re-calls", "Re-Absage", Message("Re calls"))
    kontra_calls: int | None = _call("kontra-calls", "Kontra-Absage", Message("Kontra calls"))


GUIDE = Guide(
    summary=Message("four play a hand, and what some win the others lose"),
    seating=Message("Names in order of play. Of five, the dealer sits out."),
    examples=(
        (
            "{1} with {2} took 151 re",
            Message("the two of Re, their card points, and what was said"),
        ),
        ("{1} with {2} 3", Message("or what each of them scores")),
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
        Section(
            Message("The value"),
            Message(
                "Re wins with 121, or with 120 if only kontra was said. A party that calls 90, 60, "
                "30 or 0 wins only by keeping the other under that. The winner gets 1, 2 each for "
                "re and kontra, and 1 for each call, and Kontra 1 more except against a solo. A "
                "party that has not lost gets 1 each for keeping the other under 90, 60 and 30, "
                "and at 0. Beating a call by 30 is 1 more. Re's extras, less Kontra's, are added."
            ),
        ),
        BOCK_SECTION,
    ),
)


class DoppelkopfRules(UsualRules):
    sum, unnamed = 0, "share"

    playing: int | None = playing_rule()
    announcements: str = house_rule(
        "add",
        Message("what re and kontra do to the value"),
        "add",
        "double",
        optional=True,
        wording={
            "add": Message("re and kontra each add 2"),
            "double": Message("re and kontra each double the value"),
        },
    )
    bocks: str = bock_rule()


class _Party(NamedTuple):
    """Re or Kontra in one hand."""

    sign: int
    """1 for Re, whose side the value is seen from, and -1 for Kontra."""
    points: int
    said: bool
    call: int | None

    @property
    def calls(self) -> list[int]:
        """Its lowest call, and the higher ones that it includes."""
        return [each for each in _CALLS if self.call is not None and each >= self.call]

    @property
    def keeps_under(self) -> list[int]:
        """The marks that it kept the other party under."""
        return [each for each in _CALLS if _ALL_POINTS - self.points < max(each, 1)]


class Doppelkopf(Game):
    key, guide = "doppelkopf", GUIDE
    format = DeclaredFacts(
        DoppelkopfFacts, may_pass=True, counts_passed=True, home="de", plays_in_pairs=True
    )
    rules: DoppelkopfRules = DoppelkopfRules(playing=4)
    carries = (BOCK,)
    plan = TablePlan(takes_teams=True, hand_size=range(4, 5))

    def check(self, hand: Hand[DoppelkopfFacts]) -> None:
        [(first, facts)] = hand.facts.items()
        if facts.solo and facts.partner is not None:
            raise IllegalError("A solo has no partner.")
        if facts.partner == first:
            raise IllegalError(
                "{name} is named twice.", "One player alone is a `solo`.", name=hand.name(first)
            )
        further = ("took", "re", "kontra", "re-calls", "kontra-calls", "extras")
        if hand.given("value") and any(map(hand.given, further)):
            raise IllegalError(
                "The value has everything in it, so nothing can be added to it.",
                "Give the value alone, or Re's card points with `took`.",
            )
        if facts.solo and facts.extras:
            raise IllegalError("A solo has no extras.")
        if len(hand.players) > 4:
            raise IllegalError(
                "Only {most} play a hand, and this one has {playing}.",
                "Who sat out? Add NAME=- for each who did.",
                most=4,
                playing=len(hand.players),
            )

    def doubts(self, played: Situation) -> Iterator[Doubt]:
        if isinstance(played, Hand):
            [(first, facts)] = played.facts.items()
            if abs(value := facts.value) > _MOST_LIKELY:
                said = Message(
                    "A hand is seldom worth {value}. Are those card points?", value=value
                )
                yield Doubt("value", said, [played.changed(first, value=None, took=abs(value))])

    def score(self, hand: Hand[DoppelkopfFacts]) -> Iterator[Result]:
        [(first, facts)] = hand.facts.items()
        re = [first] if facts.partner is None else [first, facts.partner]
        value, is_won, working = self._value(facts)
        for who in hand.players:
            if who not in re:
                yield Points(who, "kontra", Message("Kontra"), -value)
            elif facts.solo:
                shares = Message("{shares} shares of {value}", shares=3, value=value)
                yield Points(who, "solo", Message("solo"), 3 * value, [*working, shares])
            else:
                yield Points(who, "re", Message("Re"), value, working * (who == first))
        yield Contract(re, is_won)

    def _value(self, facts: DoppelkopfFacts) -> tuple[int, bool, list[Message]]:
        """Give what each of Re scores, whether Re has won, and the working."""
        if facts.took is None:
            return facts.value, facts.value > 0, []
        re = _Party(1, facts.took, facts.re or facts.re_calls is not None, facts.re_calls)
        said = facts.kontra or facts.kontra_calls is not None
        kontra = _Party(-1, _ALL_POINTS - facts.took, said, facts.kontra_calls)
        winner, doubles = _winner(re, kontra), self.rules.announcements == "double"
        steps = [*_steps(re, kontra, winner, is_solo=facts.solo)]
        if winner and not doubles:
            steps[1:1] = [(Message("announced"), 2 * winner.sign * (re.said + kontra.said))]
        steps.append((Message("extras"), facts.extras))
        working = [Message("{what} {points:+}", what=what, points=n) for what, n in steps if n]
        value = sum(n for _, n in steps)
        if winner and doubles and (times := 2 ** (re.said + kontra.said)) > 1:
            value *= times
            working.append(Message("times {times} for re or kontra", times=times))
        return value, winner is re, working if winner else [Message("nobody wins"), *working]


def _winner(re: _Party, kontra: _Party) -> _Party | None:
    if not (re.calls or kontra.calls):
        return re if re.points > 120 - (kontra.said and not re.said) else kontra
    for own, other in ((re, kontra), (kontra, re)):
        if own.call in own.keeps_under if own.calls else other.call not in other.keeps_under:
            return own
    return None


def _steps(
    re: _Party, kontra: _Party, winner: _Party | None, *, is_solo: bool
) -> Iterator[tuple[Message, int]]:
    """Give the points of the value as Re sees them, but for the announcements and the extras."""
    if winner:
        yield Message("won") if winner is re else Message("lost"), winner.sign
        yield Message("against the queens"), -(winner is kontra and not is_solo)
        yield Message("calls"), winner.sign * len(re.calls + kontra.calls)
    for own, other in ((re, kontra), (kontra, re)):
        for mark in own.keeps_under if winner is not other else ():
            yield Message("under {mark}", mark=mark) if mark else Message("schwarz"), own.sign
        for call in (call for call in other.calls if own.points >= call + 30):
            yield Message("{points} against {call}", points=call + 30, call=call), own.sign
