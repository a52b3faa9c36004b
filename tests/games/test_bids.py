"""Wizard, Oh Hell, Boerenbridge and Spades, in the players' own notation."""

from random import Random

import pytest

from tests.games.facts import Pad, dealt_out


def status(sk, key):
    return sk.json("status")[key]


def spaced(numbers):
    return " ".join(map(str, numbers))


def test_the_bids_wait_for_the_tricks(sk):
    assert "Ann deals 1 card each" in sk("new wizard Ann Ben Cat")
    sk("part Ben bid 1")
    assert status(sk, "waiting") == ["Ann", "Cat"]
    assert "Bid: Ann 0, Ben 1, Cat 0. That is 1 of 1." in sk("part Ann Ansage 0, Cat b 0")
    assert status(sk, "waiting") == ["Ann", "Ben", "Cat"]
    sk("part Ann took 0", "part Ben took 0", "undo")
    assert status(sk, "waiting") == ["Ben", "Cat"]
    sk("part slagen 0 0 1")
    assert (sk.scores, status(sk, "cards")) == ([20, -10, -10], 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("part tricks 1 1 0", "add up to 1, but Ann 1, Ben 1 and Cat 0 make 2"),
        ("part tricks 0 0 0", "add up to 1"),
        ("part tricks 1 0", "needs one for each"),
        ("part Ann bid 2", "from 0 to 1"),
        ("part Ann 1", "could be a fact"),
        ("part Ann=20", "has facts"),
        ("hand 1 0 0", "has facts"),
        ("hand tricks 1 0 0", "`part`"),
    ],
)
def test_while_bids_wait_nothing_else_passes_for_the_tricks(sk, line, words):
    sk("new wizard Ann Ben Cat", "part bids 1 0 0")
    sk.refuses(line, words)


def test_counted_points_move_the_ladder_on_and_take_no_facts(sk):
    sk("new wizard Ann Ben Cat", "hand 30 20 20", "part Ann=20")
    assert status(sk, "cards") == 2
    sk.refuses("part bids 1 0 0", "counted points already")
    assert "Bids begin with" in sk.run("hand 1 0 1").err


def test_an_edit_changes_only_the_facts_that_it_names(sk):
    sk("new wizard Ann Ben Cat", "hand bids 1 0 0 tricks 0 1 0", "edit 1 Ann took 1, Ben took 0")
    assert sk.json("show")["lines"][0]["entry"] == "hand bids 1 0 0 tricks 1 0 0"
    sk.refuses("edit 1 Cat took 1", "add up to 1")


@pytest.mark.parametrize(
    "correction",
    ["delete 1", "amend --rule ladder=down", "amend --rule scoring=none", "insert 2 join Dan"],
)
def test_a_correction_that_would_strand_a_line_is_refused(sk, correction):
    sk("new wizard Ann Ben Cat", "hand 30 20 20", "hand bids 1 0 0 tricks 1 1 0")
    sk.refuses(correction, "line 2 impossible")


def test_the_ladder_is_fixed_at_the_start_whoever_comes(sk):
    sk("new wizard Ann Ben Cat Dan --rule ladder=down")
    assert status(sk, "cards") == 15
    sk("amend Ann Ben Cat", "join Eve")
    assert status(sk, "cards") == 20


def test_the_hook_warns_as_soon_as_the_bids_are_in(sk):
    sk("new oh-hell Ann Ben Cat")
    assert "add up to 10" in sk.run("part bids 3 3 4").err
    assert sk.run("part Cat bid 5").err == ""


def test_a_script_may_leave_bids_waiting(sk):
    sk("play", stdin="new boerenbridge Ann Ben Cat\nbod 1 1 0\n")
    assert status(sk, "waiting") == ["Ann", "Ben", "Cat"]


def test_who_may_sit_and_what_has_no_chances(sk):
    sk.refuses("new wizard A B C D E F G", "3 to 6")
    sk.refuses("new spades Us Them", "all four names")
    sk("new oh-hell A B C D E F G")
    assert status(sk, "cards") == 7
    sk.refuses("chances", "number of cards changes")


def test_bags_carry_over_and_follow_a_correction(sk):
    sk("new spades Ann Ben Cat Dan", "hand bids 2 3 2 2 tricks 5 2 4 2", "hand 0 0")
    assert (sk.scores, sk.sides("bags")) == ([45, -50], [5, 0])
    sk("part Ann bid 3, Ben nil, Cat bid 1", "part Dan bid 4")
    assert status(sk, "waiting") == ["Ann", "Ben", "Cat", "Dan"]
    sk("part tricks 5 0 4 4")
    assert (sk.scores, sk.sides("bags")) == ([-10, 90], [0, 0])
    sk("edit 1 Ann took 4, Ben took 3")
    assert (sk.scores, sk.sides("bags")) == ([89, 190], [9, 0])
    assert sk.json("stats Ben")["games"]["spades"]["contracts"] == {"played": 2, "made": 2}


@pytest.mark.parametrize(
    ("game", "ladder", "score"),
    [
        ("wizard", range(1, 16), lambda b, t: 20 + 10 * b if b == t else -10 * abs(b - t)),
        ("oh-hell", [*range(10, 0, -1), *range(2, 11)], lambda b, t: 10 + t if b == t else t),
        (
            "boerenbridge",
            [*range(1, 11), *range(9, 0, -1)],
            lambda b, t: 10 + 2 * b if b == t else -2 * abs(b - t),
        ),
    ],
)
def test_a_whole_ladder_scores_as_a_plain_scorer_has_it(game, ladder, score):
    for seed in range(5):
        rng, pad = Random(seed), Pad(game, 4)
        for cards in ladder:
            assert not pad.is_over
            bids, tricks = dealt_out(rng, rng.randint(0, cards), 4), dealt_out(rng, cards, 4)
            line = f"bids {spaced(bids)} tricks {spaced(tricks)}"
            assert pad.hand(line) == list(map(score, bids, tricks)), line
        assert pad.is_over


def test_any_hand_of_spades_scores_as_a_plain_scorer_has_it():
    rng, pad, bags = Random(3), Pad("spades", 4, "target=none"), [0, 0]
    for _ in range(300):
        bids, tricks = rng.choices(["nil", "blind", 1, 2, 3, 3, 4, 5], k=4), dealt_out(rng, 13, 4)
        expected = []
        for side in (0, 1):
            points = bid = took = new_bags = 0
            for own_bid, own_tricks in zip(bids[side::2], tricks[side::2], strict=True):
                if own_bid in ("nil", "blind"):
                    points += (100 if own_bid == "nil" else 200) * (-1 if own_tricks else 1)
                    new_bags += own_tricks
                else:
                    bid, took = bid + own_bid, took + own_tricks
            points += 10 * bid if took >= bid else -10 * bid
            new_bags += max(0, took - bid)
            points, bags[side] = points + new_bags, bags[side] + new_bags
            while bags[side] >= 10:
                points, bags[side] = points - 100, bags[side] - 10
            expected.append(points)
        line = f"bids {spaced(bids)} tricks {spaced(tricks)}"
        assert pad.hand(line) == expected, line
