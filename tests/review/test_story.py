"""Chances, recaps, form and luck."""

import random
from itertools import combinations

import pytest

from scorekeeper.core.cards import Card
from scorekeeper.games.romestecq.melds import PACK, melds_in
from scorekeeper.partie.standings import Finish, Placing
from scorekeeper.review.trend import trend_of
from tests.runs import runs
from tools.benchmarks import calibration


def chances(sk, words=""):
    return [side["chances"] for side in sk.json(f"chances {words}")["sides"]]


def imported(sk, *lines):
    sk.import_lines(*lines, options="--as-new --yes")


def test_romestecq_follows_the_house_rules_to_the_exact_odds(sk):
    """With no points for melds, it is a race of even last tricks."""
    melds = "double-ningre high-triche triche village double-rome rome".split()  # noqa: SIM905
    sk("new rom Ann Ben --rule start=3 " + "".join(f" --rule {meld}=0" for meld in melds))
    sk("hand Ann stecq", "penalty Ben 1")
    assert chances(sk)[0] == pytest.approx([1 / 2, 11 / 16, 7 / 8], abs=0.02)
    assert chances(sk) == chances(sk)
    sk("penalty Ann revoke")
    assert [each[-1] for each in chances(sk)] == [0, 1]


def test_a_fixed_number_of_hands_with_ties_and_the_lowest_winning(sk):
    sk("new tally Ann Ben --rule hands=3 --rule wins=lowest", "hand 0 2", "hand 1 1")
    sk.refuses("chances", "50 whole hands", "only 2")
    imported(
        sk,
        "new tally Cat Dan --rule wins=lowest",
        *["0 2"] * 998,
        "new tally A B C",
        *["9 0 0"] * 60,
    )
    assert sk.json("chances")["basis"] == "history"
    assert chances(sk)[0] == pytest.approx([1 / 2, 3 / 4, 3 / 4], abs=0.02)
    sk("hand 2 0")
    assert [each[-1] for each in chances(sk)] == [0.5, 0.5]


def test_an_open_partie_is_never_certain_and_a_side_has_no_chance_while_away(sk):
    sk(
        "new trep Ann Ben --rule target=5000",
        "hand 400 0",
        "join Cat",
        *["hand 400 0 0"] * 10,
        "leave Ben",
        "hand 1 1",
    )
    ann, ben, cat = chances(sk)
    assert (ann[0], cat[0], ben[-1], 0.99 < ann[-1] < 1, cat[-1] > 0) == (
        0.5,
        None,
        None,
        True,
        True,
    )
    assert ann[-1] + cat[-1] == pytest.approx(1)
    assert "Ann >99%" in sk("chances")


def test_what_has_no_chances_says_why(sk):
    sk("new tally Ann Ben")
    sk.refuses("chances", "`target`")
    sk("new trep Ann Ben", "final 1 2")
    sk.refuses("chances", "paper")


def test_scores_that_never_reach_their_target_still_get_an_answer(sk):
    imported(sk, "new tally Ann Ben --rule target=10", *["-1 -1"] * 50)
    assert {each[-1] for each in chances(sk, "1")} == {0.5}


@pytest.mark.parametrize("game", list(calibration.GAMES)[: runs(quick=1, full=3)])
def test_the_chances_come_true(sk, game):
    """The benchmark does this with 2,000 parties, and holds it to 0.03."""
    assert calibration.error_in_dealt_parties(game, 60) < 0.08


def test_a_recap_agrees_with_records_and_chances(sk):
    imported(
        sk,
        *("new trep Ann Ben --date 2025-05-02", "500 20"),
        *("new trep Ann Ben --date 2025-05-03", "10 480", "495 0"),
        *("new trep Cat Ann --date 2025-05-03", "100 200", "0 300"),
        *("new trep Cat Ben --date 2025-05-03", "400 0", "end --abandon"),
    )
    recap = sk.json("recap")
    told = {
        each["record"] or each["kind"]: (each["players"], each["partie"], each["value"])
        for each in recap["highlights"]
    }
    low = chances(sk, "2")[0][1]
    assert (recap["parties"], recap["hands"]) == (2, 4)
    assert told == {
        "most-wins": (["Ann"], 3, 2),
        "closest-finish": (["Ann"], 2, 25),
        "unlikeliest-win": (["Ann"], 2, low),
        "turning-point": (["Ann"], 2, 1 - low),
    } | {
        each["record"]: (each["players"], each["partie"], each["value"])
        for each in sk.json("records")
        if each["partie"] > 1
    }
    assert "There most often: Ann and Ben, on 2 of 2 days." in sk("recap --on 2025")
    assert sk.json("recap --on 2024") == {"parties": 0, "hands": 0, "highlights": []}
    assert "by 25 points" in sk("export --all --format html").partition("Leaderboard</h2>")[0]


def test_form_calls_a_real_change_and_seldom_noise(sk):
    imported(sk, *(f"new tally Ann Ben Cat\n{n // 10 * 3} 1 2\nend" for n in range(19)))
    assert sk.json("stats Ann")["games"]["tally"]["form"] is None
    imported(sk, "new tally Ann Ben Cat\n2 1 3\nend")
    assert sk.json("stats Ann")["games"]["tally"]["form"] == {
        "recent": 0.95,
        "before": 0,
        "trend": "better",
    }
    assert "Worse" in sk("stats Cat")

    rng, trends = random.Random(0), 0
    for _ in range(400):
        places = (rng.sample(range(1, 5), 4) for _ in range(30))
        sides = (
            [Placing((p,), place, place == 1, 0) for p, place in enumerate(each)] for each in places
        )
        trends += (
            trend_of(0, [Finish(0, "", None, False, each) for each in sides]).trend != "steady"
        )
    assert 0 < trends <= 20


def test_luck_counts_own_melds_in_closed_hands_against_the_whole_pack(sk):
    sk("new rom Ann Ben Cat Dan --rule rome=2", "meld Ann 77", "hand Ann KKK, Cat 88, Ben stecq")
    sk("meld Ann 99", "hand 1 0", "hand Ben stecq", "meld Ann AA")
    points = sk.json("show")["rules"]
    pack = [Card(rank, suit) for rank in PACK for suit in "shdc"]
    every = [sum(points.get(m.rule, 0) for m in melds_in(five)) for five in combinations(pack, 5)]
    expected = pytest.approx(2 * sum(every) / len(every), abs=1e-5)
    assert sk.json("stats Ann")["games"]["romestecq"]["luck"] == {
        "hands": 2,
        "points": 5,
        "expected": expected,
    }
    assert "too few hands" in sk("stats Ann")
