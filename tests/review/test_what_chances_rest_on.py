"""Which hands the chances draw on, and which hand they credit with a rise."""

import numpy as np
import pytest

from scorekeeper.engine.goal import Goal
from scorekeeper.engine.simulation import HandPool
from scorekeeper.review.futures import Futures


def play_sixty_hands(sk, rules=""):
    hands = "".join(f"hand {n % 14} {13 - n % 14} 13\n" for n in range(60))
    sk("import " + sk.write("old.partie", f"new tally Ida Odo Uwe {rules}\n{hands}end"))


@pytest.mark.parametrize("rule", ["wins=lowest", "sum=26", "playing=3"])
def test_history_is_only_of_parties_with_the_same_kind_of_hands(sk, rule):
    play_sixty_hands(sk)
    sk(f"new tally Ann Ben Cat --rule hands=3 --rule {rule}", "hand 10 10 6")
    sk.refuses("chances", "there are only 1.")
    play_sixty_hands(sk, f"--rule {rule} --date 2020-01-01")
    assert sk.json("chances")["basis"] == "history"


def test_a_leave_is_no_hands_turning_point(sk):
    sk("new trep Ann Ben Cat", "hand 200 150 450 -y", "hand 1 1 1")
    before = sk.json("chances")["sides"]
    sk("leave Cat")
    assert sk.json("chances")["sides"] == before
    sk("hand 1 1", "hand 100 0")
    assert sk.json("chances")["turning_point"]["hand"] == 4


def test_a_leap_scatters_as_its_hands_would():
    """In 400 hands of +1 or -1 the margin has a deviation of 40, so 20 ahead is half of that."""
    futures = Futures(HandPool([[[1, -1]]]))
    chances = futures.chances(Goal(last_hand=400), [20, 0], 0, 10_000)
    assert (chances[0], futures.work) == (pytest.approx(0.69, abs=0.02), 10_000)


def test_the_figures_need_no_matrix_that_depends_on_the_processor(sk, monkeypatch):
    monkeypatch.delattr(np.linalg, "eigh")
    sk("new trep Ann Ben Cat --rule target=20000", "hand 400 0 0")
    assert 0.4 < sk.json("chances")["sides"][0]["chances"][-1] < 0.6


def highlight(sk, kind):
    found = sk.json("recap --since 2021")["highlights"]
    return next(each for each in found if each["kind"] == kind)


def test_there_most_often_leads_to_the_latest_partie_and_not_the_highest_id(sk):
    for day in ("2024-05-02", "2024-05-01"):
        sk(f"new tally Ann Ben --date {day}", "hand 1 2", "end")
    assert highlight(sk, "most-days")["partie"] == 1


def test_the_recap_has_the_chances_of_a_tally_that_was_ended_early(sk):
    play_sixty_hands(sk, "--date 2020-01-01")
    sk("new tally Ann Ben Cat --rule hands=9", "hand 0 13 13", "hand 40 0 0", "end")
    assert highlight(sk, "turning-point")["players"] == ["Ann"]
