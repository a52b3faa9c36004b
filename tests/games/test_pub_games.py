"""Skat's Ramsch, Doppelkopf, Coinche, Euchre and Gin Rummy, as they are typed."""

import pytest

from scorekeeper.api import ScorekeeperError
from scorekeeper.testing import Pad

PLAYERS = {"skat": "Ann Ben Cat", "coinche": "Nous Eux", "gin-rummy": "Ann Ben"}


def pad(game, *rules):
    return Pad(game, PLAYERS.get(game, "Ann Ben Cat Dan"), rules)


HANDS = {
    "skat": {
        "Ann ramsch 69": [-69, 0, 0],
        "Ben Ramsch 75 geschoben 1 Jungfrau": [0, -300, 0],
        "Cat ramsch 58 mit Ann": [-58, 0, -58],
        "Cat ramsch 50 with a re": [-200, 0, -200],
        "Ben durchmarsch pushed 2": [0, 480, 0],
        "Ann Eichel mit 1 Spiel 2 gewonnen": [24, 0, 0],
        "Ann Grün ohne 2 Spiel 3 Hand": [44, 0, 0],
        "Ann Rot mit 2 Spiel 4 Hand": [40, 0, 0],
        "Ann Schellen 1": [18, 0, 0],
        "Ann Ramsch 65 Augen": [-65, 0, 0],
        "Ann Ramsch 65 2 geschoben Contra": [-520, 0, 0],
        "a gr 1": [48, 0, 0],
        "a d 1": [18, 0, 0],
        "a sp 1": [22, 0, 0],
    },
    "doppelkopf": {
        "Ann+Dan 3": [3, -3, -3, 3],
        "Ann mit Dan 151 Augen re": [4, -4, -4, 4],
        "Ann with Dan took 121": [1, -1, -1, 1],
        "Ann with Dan took 120": [-2, 2, 2, -2],
        "Ann with Dan took 120 kontra": [3, -3, -3, 3],
        "Ann with Dan took 120 re kontra": [-6, 6, 6, -6],
        "Ann with Dan took 151 re extras 1": [5, -5, -5, 5],
        "Ann with Dan took 150 re-calls 90": [-5, 5, 5, -5],
        "Ann mit Dan Augen 130 Re-Absage 60": [-7, 7, 7, -7],
        "Ann with Dan took 100 kontra-calls 90": [4, -4, -4, 4],
        "Ann with Dan took 170 re-calls 60 kontra-calls 90": [2, -2, -2, 2],
        "Ben solo took 240 re-calls 0": [-11, 33, -11, -11],
        "Ben solo took 0": [5, -15, 5, 5],
    },
    "coinche": {
        "Nous enchère 120 105 belote": [250, 60],
        "Nous bid 120 79 belote annonces 20": [20, 300],
        "Nous bid 80 81": [0, 240],
        "Nous bid 100 chute": [0, 260],
        "Nous bid 100 110, Eux coinché belote": [520, 20],
        "Nous bid 100 90, Eux coinche belote": [0, 560],
        "Nous capot demandé capot, Eux annonces 50": [550, 0],
        "Nous bid-capot 150": [0, 410],
        "Nous bid 90 capot surcoinche": [1360, 0],
        "Nous bid 90, Eux capot": [0, 250],
    },
    "euchre": {
        "Ann plays 3": [1, 0],
        "Dan plays alone 4": [0, 1],
        "Ben plays march": [0, 2],
        "Cat plays 5 alone": [4, 0],
        "Ann plays 2": [0, 2],
        "Ben plays euchred alone": [2, 0],
    },
    "gin-rummy": {
        "Ann knocks 4 against 21": [17, 0],
        "Ann knocks 7 against 7": [0, 25],
        "Ben knocks 9 against 3": [31, 0],
        "Ben gin 12": [0, 37],
        "Ben big gin 12": [0, 43],
    },
}
EACH_HAND = [(game, line) for game, hands in HANDS.items() for line in hands]


@pytest.mark.parametrize(("game", "line"), EACH_HAND)
def test_a_hand_scores(game, line):
    assert pad(game).record(line) == HANDS[game][line]


@pytest.mark.parametrize("game", HANDS)
def test_the_hands_come_back_from_a_file(sk, game):
    players = PLAYERS.get(game, "Ann Ben Cat Dan")
    sk(f"new {game} {players} --rule target=none", *(f"hand {line}" for line in HANDS[game]))
    sk("export -o a.partie", "--db other.db import a.partie")
    assert sk.json("--db other.db show 1") == sk.json("show 1")


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("skat", "Ann ramsch", "lacks 'Card points'"),
        ("skat", "Ann ramsch 39", "from 40 to 120"),
        ("skat", "Ann ramsch 61 with Ben", "at most 60"),
        ("skat", "Ann ramsch 60 with Ann", "another player"),
        ("skat", "Ann ramsch 59 jungfrau", "at least 60"),
        ("skat", "Ann ramsch 70 pushed 4", "from 0 to 3"),
        ("skat", "Ann ramsch 70 lost", "Nobody declares"),
        ("skat", "Ann ramsch 70 hand", "Nobody declares"),
        ("skat", "Ann durchmarsch jungfrau", "no Jungfrau"),
        ("skat", "Ann grand 1 jungfrau", "Only a Ramsch"),
        ("skat", "Ann grand 1 with Ben", "Only a Ramsch"),
        ("skat", "Ann Kreuz mit 1 Spiel 3", "level is 2"),
        ("skat", "Ann grand 1 gewonnen verloren", "either won or lost"),
        ("skat", "Ann hearts 1 bid 23 won", "cannot be won"),
        ("skat", "Ann grand 2, Ben kontra", "second name"),
        ("doppelkopf", "Ann with Dan 151", "Are those card points"),
        ("doppelkopf", "Ann with Dan", "lacks"),
        ("doppelkopf", "Ann with Ann 3", "named twice"),
        ("doppelkopf", "Ann with Dan took 241", "from 0 to 240"),
        ("doppelkopf", "Ann with Dan took 160 re-calls 80", "steps of 30"),
        ("doppelkopf", "Ann solo took 130 extras 1", "no extras"),
        ("doppelkopf", "Ann with Dan 3 re", "everything in it"),
        ("coinche", "Nous bid 90", "lacks"),
        ("coinche", "Nous bid 95 100", "steps of 10"),
        ("coinche", "Nous bid 90 100, Eux bid-capot", "only one bid"),
        ("coinche", "Nous bid 90 150 capot", "all 162"),
        ("coinche", "Nous bid 90 100 dedans", "made their bid"),
        ("coinche", "Nous bid 90 100 annonces 20, Eux annonces 50", "Only one side"),
        ("euchre", "Ann plays", "lacks 'Tricks'"),
        ("euchre", "Ann plays 4 march", "all five"),
        ("euchre", "Ann plays 3 euchred", "fewer than three"),
        ("euchre", "Ann plays 3, Ben alone", "no other"),
        ("gin-rummy", "Ann knocks 11 against 30", "more than 10"),
        ("gin-rummy", "Ann knocks 0 against 30", "is a gin"),
        ("gin-rummy", "Ann gin 3 against 30", "twice"),
        ("gin-rummy", "Ann gin 10 big-gin 10", "twice"),
    ],
)
def test_a_hand_that_cannot_be_is_refused_with_its_cause(game, line, cause):
    with pytest.raises(ScorekeeperError, match=cause):
        pad(game).record(line)


@pytest.mark.parametrize(
    ("game", "rule", "line", "points"),
    [
        ("skat", "tournament=yes", "Ann ramsch 69", [-69, 0, 0]),
        (
            "doppelkopf",
            "announcements=double",
            "Ann+Ben took 160 re kontra extras 1",
            [12, 12, -12, -12],
        ),
        ("coinche", "counts=bid", "Nous bid 110 95 annonces 20", [110, 0]),
        ("coinche", "counts=bid", "Nous bid 100 belote, Eux 90 coinche", [20, 200]),
        ("gin-rummy", "undercut=10", "Ann knocks 8 against 3", [0, 15]),
    ],
)
def test_a_house_rule_changes_the_score(game, rule, line, points):
    assert pad(game, rule).record(line) == points


def test_a_belote_alone_does_not_win_coinche():
    table = pad("coinche", "target=260")
    table.record("Nous bid 120 105 belote")
    table.record("Nous bid 80 belote, Eux 100")
    assert (table.scores, table.standings.winners) == ([270, 300], ("Eux",))
    table = pad("coinche", "target=500")
    table.record("490 0")
    table.record("Nous bid 80 belote, Eux 100")
    assert (table.scores, table.standings.winners) == ([510, 240], ())
    table.record("Nous bid 80 100")
    assert table.standings.winners == ("Nous",)


@pytest.mark.parametrize(
    ("rules", "lines", "scores"),
    [
        ([], ["Ann gin 40", "passed", "Ann gin 10"], [350, 0]),
        ([], ["Ben gin 5", "60 0", "40 0"], [250, 55]),
        (["game=0", "box=40"], ["0 30", "0 30", "0 30", "100 0"], [140, 210]),
    ],
)
def test_whoever_reaches_gins_target_wins_and_the_bonuses_come_then(rules, lines, scores):
    table = pad("gin-rummy", *rules)
    for line in lines:
        table.record(line)
    assert (table.scores, table.standings.winners) == (scores, ("Ann",))


def test_a_euchre_of_ones_own_stays_ones_own(sk):
    sk("games add euchre --rule target=11", "new euchre Ann Ben", "hand 2 0")
    sk.refuses("hand Ann plays 3")
    assert sk.sides("needs") == [9, 11]
