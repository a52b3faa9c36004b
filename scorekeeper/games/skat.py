"""Skat is scored from the game that was declared, and how it went."""

import math
from collections.abc import Iterator
from functools import cache

from scorekeeper.gamekit import (
    BOCK,
    BOCK_SECTION,
    Contract,
    CountedHand,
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
    choice,
    flag,
    house_rule,
    number,
    player,
    playing_rule,
    word,
)

_BASES = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12, "grand": 24}
_NULLS = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}
"""The value of a null game, by whether it is hand and whether it is ouvert."""
_RAMSCH, _DURCHMARSCH = _UNDECLARED = ("ramsch", "durchmarsch")
_NO_LEVEL = ("null", *_UNDECLARED)
_COUNTED_RAMSCH = range(33, 121)
"""The card points that the loser of a Ramsch can have, with or without the skat."""
_GAMES = (
    word(
        "diamonds",
        Message("diamonds"),
        de="Karo",
        fr="carreau",
        nl="ruiten",
        sign="♦",
        in_full="Schellen",
    ),
    word("hearts", Message("hearts"), de="Herz", fr="coeur", nl="harten", sign="♥", in_full="Rot"),
    word(
        "spades",
        Message("spades"),
        de="Pik",
        fr="pique",
        nl="schoppen",
        sign="♠",
        in_full="Grün Gruen Schippe",
    ),
    word(
        "clubs",
        Message("clubs"),
        de="Kreuz",
        fr="trèfle",
        nl="klaveren",
        sign="♣",
        in_full="Eichel",
    ),
    word("grand", Message("grand")),
    word("null", Message("null")),
    word(_RAMSCH, Message("Ramsch"), in_full=_RAMSCH),
    word(_DURCHMARSCH, Message("Durchmarsch"), in_full=_DURCHMARSCH),
)
_WITH = (
    word("with", Message("with"), de="mit", fr="avec", nl="met"),
    word("without", Message("without"), de="ohne", fr="sans", nl="zonder"),
)


class SkatFacts(TableFacts):
    declarer: int = player(Message("Declarer"), 0, question=Message("Who played?"))
    game: str = choice(Message("Game played"), *_GAMES, needed=True, common=6)
    holding: str = choice(Message("With or without"), *_WITH, runs_on=True, not_with=_NO_LEVEL)
    matadors: int = number(
        word("", Message("Matadors")),
        1,
        11,
        bare=True,
        needed=True,
        unless=_NO_LEVEL,
        not_with=_NO_LEVEL,
        common=4,
        said=str,
        runs_on=True,
    )
    points: int | None = number(
        word("points", Message("Card points"), de="Augen", in_full="points Augen"),
        40,
        120,
        None,
        bare=True,
        needed=True,
        may_follow=True,
        only_with=(_RAMSCH,),
        said=lambda points: Message("{points:g} card points", points=points),
    )
    tied: int | None = player(
        _WITH[0]._replace(label=Message("Second loser")),
        only_with=(_RAMSCH,),
        question=Message("Did someone have as many?"),
        said=lambda name: Message("with {name}", name=name),
    )
    jungfrau: bool = flag(
        word("jungfrau", Message("Jungfrau"), in_full="jungfrau"), only_with=(_RAMSCH,)
    )
    pushed: int = number(
        word("pushed", Message("Pushed"), de="geschoben", in_full="pushed geschoben"),
        0,
        3,
        may_follow=True,
        only_with=_UNDECLARED,
    )
    hand: bool = flag(
        word("hand", Message("hand game"), fr="main"),
        not_with=_UNDECLARED,
        said=lambda _: Message("hand"),
    )
    schneider: bool = flag(word("schneider", Message("schneider")), not_with=_NO_LEVEL)
    schwarz: bool = flag(word("schwarz", Message("schwarz")), rare=True, not_with=_NO_LEVEL)
    schneider_announced: bool = flag(
        word(
            "schneider-announced",
            Message("schneider announced"),
            de="schneider-angesagt",
            fr="schneider-annoncé",
            nl="schneider-gemeld",
        ),
        rare=True,
        not_with=_NO_LEVEL,
    )
    schwarz_announced: bool = flag(
        word(
            "schwarz-announced",
            Message("schwarz announced"),
            de="schwarz-angesagt",
            fr="schwarz-annoncé",
            nl="schwarz-gemeld",
        ),
        rare=True,
        not_with=_NO_LEVEL,
    )
    ouvert: bool = flag(word("ouvert", Message("ouvert"), "offen"), rare=True, not_with=_UNDECLARED)
    lost: bool = flag(
        word("lost", Message("lost"), de="verloren", fr="perdu", nl="verloren"),
        otherwise=Message("won"),
        not_with=_UNDECLARED,
    )
    won: bool = flag(
        word("won", Message("won"), de="gewonnen", in_full="won gewonnen gagné"), is_a_check=True
    )
    level: int = number(
        word("level", Message("Game level"), de="Spiel", in_full="level Spiel"),
        2,
        18,
        is_a_check=True,
    )
    bid: int = number(
        word("bid", Message("Bid up to"), de="gereizt", fr="enchère", nl="bod"),
        18,
        264,
        rare=True,
        not_with=_UNDECLARED,
        said=lambda bid: Message("bid up to {bid}", bid=bid),
    )
    kontra: bool = flag(word("kontra", Message("kontra"), in_full="contra"), rare=True)
    re: bool = flag(word("re", Message("re")), rare=True)
    bock: bool = flag(word("bock", Message("bock")), rare=True)

    @property
    def extra_levels(self) -> int:
        """The levels beyond the matadors and the game. Each includes those that it implies."""
        schwarz_announced = self.schwarz_announced or self.ouvert
        schneider_announced = self.schneider_announced or schwarz_announced
        schwarz = self.schwarz or schwarz_announced
        schneider = self.schneider or schwarz or schneider_announced
        hand = self.hand or schneider_announced
        return hand + schneider + schneider_announced + schwarz + schwarz_announced + self.ouvert


GUIDE = Guide(
    summary=Message("three play a hand, and only the declarer scores"),
    seating=Message("Names in order of play. Of four, the dealer sits out."),
    examples=(
        ("{1} grand with 2 hand", Message("the declarer, the game, its matadors, and any more")),
        ("{1} clubs 1 lost", Message("a game that was lost")),
        ("{1} ramsch 69", Message("the loser of a Ramsch, and their card points")),
        ("passed", Message("everyone passed")),
        ("{1} -36", Message("or the points, as counted")),
    ),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "A game is worth its base times its level. The bases are 9 for diamonds, 10 for "
                "hearts, 11 for spades, 12 for clubs and 24 for grand. The level is the matadors, "
                "plus 1, plus 1 each for hand, schneider, schwarz, an announcement of either, and "
                "ouvert. Null is worth 23, with hand 35, with ouvert 46, and with both 59."
            ),
        ),
        Section(
            Message("Losing"),
            Message(
                "A game that is lost costs twice its value. One that is worth less than the bid is "
                "lost, at the least multiple of its base that reaches the bid. Kontra, re and bock "
                "each double the score. Of five or more players, add NAME=- for each who sits out "
                "beside the dealer."
            ),
        ),
        Section(
            Message("Ramsch"),
            Message(
                "The loser loses their card points, and so does a second one with as many. A "
                "Durchmarsch wins 120. A Jungfrau and each push double the score."
            ),
        ),
        BOCK_SECTION,
    ),
)


class SkatRules(UsualRules):
    unnamed = "zero"

    playing: int | None = playing_rule()
    bocks: str = bock_rule()
    tournament: str = house_rule(
        "no",
        Message("whether a game brings 50 more or less, and a lost one pays the others"),
        "no",
        "yes",
        wording={
            "no": Message("only the value of a game counts"),
            "yes": Message("tournament scoring: 50 more or less, and a lost game pays the others"),
        },
    )


class Skat(Game):
    key, guide = "skat", GUIDE
    format = DeclaredFacts(SkatFacts, may_pass=True, counts_passed=True, home="de")
    rules: SkatRules = SkatRules(playing=3)
    plan = TablePlan(takes_teams=True, hand_size=range(3, 4))
    carries, ranks_by_points = (BOCK,), True

    def check(self, hand: Hand[SkatFacts]) -> None:
        [facts] = hand.facts.values()
        if facts.game in _UNDECLARED:
            _check_ramsch(facts)
            return
        if (
            facts.points is not None
            or facts.tied is not None
            or facts.jungfrau
            or hand.given("pushed")
        ):
            raise IllegalError(
                "Only a Ramsch has card points, a second loser, a Jungfrau or a push."
            )
        if facts.won and facts.lost:
            raise IllegalError("A game is either won or lost.")
        # Players count "with 2, game 3, hand 4", so the level may be either.
        level = facts.matadors + 1 + facts.extra_levels
        if facts.game != "null" and facts.level not in (0, facts.matadors + 1, level):
            raise IllegalError(
                "This game's level is {level}, and not {said}.", level=level, said=facts.level
            )
        if facts.won and _BASES.get(facts.game, facts.bid) * level < facts.bid:
            raise IllegalError("This game is worth less than its bid, so it cannot be won.")
        if facts.game == "grand" and facts.matadors > 4:
            raise IllegalError("A grand has at most 4 matadors, not {count}.", count=facts.matadors)
        if facts.game != "null":
            return
        levels = facts.schneider, facts.schwarz, facts.schneider_announced, facts.schwarz_announced
        if facts.matadors or facts.holding or facts.level or any(levels):
            raise IllegalError("A null has no matadors, schneider or schwarz.")
        if (value := _NULLS[facts.hand, facts.ouvert]) < facts.bid:
            raise IllegalError(
                "This null is worth {value}, so it cannot follow a bid of {bid}.",
                value=value,
                bid=facts.bid,
            )

    def doubts(self, played: Situation) -> Iterator[Doubt]:
        if isinstance(played, CountedHand):
            extras = (0, 50, -50) if self.rules.tournament == "yes" else (0,)
            yield from played.doubt_unless(lambda n: any(n - e in _possible() for e in extras))
        elif isinstance(played, Hand):
            [facts] = played.facts.values()
            if facts.bock and played.carried(BOCK):
                said = Message(
                    "A round of Bock doubles this hand already, and this doubles it again."
                )
                yield Doubt("bock", said, [played.changed(facts.declarer, bock=None)])
            is_short = facts.schneider and not facts.schwarz
            if (facts.ouvert or facts.schwarz_announced) and is_short and not facts.lost:
                said = Message("This game needs schwarz, so with only schneider it is lost.")
                yield Doubt("lost", said, [played.with_flag(facts.declarer, "lost")])

    def score(self, hand: Hand[SkatFacts]) -> Iterator[Result]:
        [(declarer, facts)] = hand.facts.items()
        if facts.game in _UNDECLARED:
            yield from _ramsch(facts)
            return
        value, is_won, working = _NULLS[facts.hand, facts.ouvert], not facts.lost, []
        if base := _BASES.get(facts.game):
            level = facts.matadors + 1 + facts.extra_levels
            if base * level < facts.bid:
                working.append(Message("overbid, since it was worth {value}", value=base * level))
                level, is_won = math.ceil(facts.bid / base), False
            value = base * level
            working.append(Message("{base} times level {level}", base=base, level=level))
        if not is_won:
            value *= -2
            working.append(Message("lost, so it counts double"))
        yield _doubled(declarer, value, working, facts)
        yield Contract([declarer], is_won)
        if self.rules.tournament == "yes":
            yield _tournament(declarer, 50 if is_won else -50)
            others = [] if is_won else [side[0] for side in hand.sides if declarer not in side]
            for other in others:
                yield _tournament(other, 30 if others[2:] else 40)


def _doubled(player: int, value: int, working: list[Message], facts: SkatFacts) -> Points:
    """Give the points of a game after any kontra, re or bock."""
    if (times := 2 ** ((facts.kontra or facts.re) + facts.re + facts.bock)) > 1:
        working = [*working, Message("times {times} for kontra, re or bock", times=times)]
    label = next(game.label for game in _GAMES if game.english == facts.game)
    return Points(player, facts.game, label, value * times, working)


def _tournament(player: int, points: int) -> Points:
    return Points(player, "tournament", Message("tournament"), points, is_fixed=True)


def _check_ramsch(facts: SkatFacts) -> None:
    declared = facts.holding, facts.matadors, facts.extra_levels, facts.level, facts.bid
    if any(declared) or facts.lost or (facts.won and facts.game == _RAMSCH):
        raise IllegalError("Nobody declares a Ramsch, so it has no matadors, levels, bid or loss.")
    if facts.game == _DURCHMARSCH and (facts.points or facts.tied is not None or facts.jungfrau):
        raise IllegalError("A Durchmarsch is all the tricks, so it has no loser and no Jungfrau.")
    if facts.tied == facts.declarer:
        raise IllegalError("The second loser must be another player.")
    if facts.tied is not None and (facts.points or 0) > 60:
        raise IllegalError("Two losers have at most 60 card points each.")
    if facts.jungfrau and (facts.points or 0) < 60:
        raise IllegalError("With a Jungfrau, the loser has at least 60 card points.")


def _ramsch(facts: SkatFacts) -> Iterator[Points]:
    points = facts.points or 120
    working = [Message("{points:g} card points", points=points)]
    if (times := 2 ** (facts.jungfrau + facts.pushed)) > 1:
        working.append(Message("times {times} for a Jungfrau or pushing", times=times))
    value = points * times * (-1 if facts.game == _RAMSCH else 1)
    for who in (facts.declarer, *([] if facts.tied is None else [facts.tied])):
        yield _doubled(who, value, working, facts)


@cache
def _possible() -> set[int]:
    """Give all that a side can score in a game or a Ramsch, whoever the table books it for."""
    values = {*_NULLS.values(), 120}
    for base in _BASES.values():
        values |= {base * level for level in range(2, 12 if base == _BASES["grand"] else 19)}
    values |= {-value for value in (*values, *_COUNTED_RAMSCH)}
    return {0, *(value * 2**doublings for value in values for doublings in range(5))}
