"""Tarot, in the players' own notation."""

from random import Random

import pytest

from tests.games.facts import Pad, shuffled


@pytest.mark.parametrize(
    ("line", "each"),
    [
        ("garde 49 bouts 2 petit poignee 20", 106),
        ("garde sans +4 petit-against", 76),
        ("prise -7 petit poignée 20", -42),
        ("garde 87 2 poignee 20 petit chelem annoncé", 582),
        ("petite 41 2 bouts", 25),
        ("prise 2 bouts 40,5", -26),
        ("prise 41.5 2", 26),
        ("prise +0 poignee 20 poignee 30", 75),
        ("garde-c +3 chelem chuté", -32),
        ("prise 2 0 chelem défense", -279),
    ],
)
def test_what_each_defender_pays(line, each):
    assert Pad("tarot", 4).hand(f"Ben {line}") == [-each, 3 * each, -each, -each]


def test_among_five_a_partner_has_one_share_and_of_six_the_dealer_sits_out(sk):
    sk("new tarot Ann Ben Cat Dan Eve Fay", "hand Ben prise +5 avec Cat")
    assert sk.scores == [0, 60, 30, -30, -30, -30]
    sk.refuses("hand Ann prise +5 with Ben", "Ben deals")
    sk("hand Ann prise +5 with Ann")
    assert sk.scores == [120, 60, 0, -60, -60, -60]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("garde 92 bouts 1", "from 0 to 91"),
        ("garde 50 bouts 4", "from 0 to 3"),
        ("garde 49,5", "lacks 'Bouts'"),
        ("garde 49.3 2", "not a whole number"),
        ("garde 50 2 +9", "not both"),
        ("garde -0", "+0"),
        ("garde +3 with Cat", "5 players"),
        ("garde +3 poignee 25", "steps of 10"),
        ("garde -3 chelem", "cannot have lost"),
        ("garde c +3", "could be"),
    ],
)
def test_a_hand_that_cannot_be_is_refused(sk, line, words):
    sk("new tarot Ann Ben Cat Dan")
    sk.refuses(f"hand Ben {line}", words)


def test_a_french_half_point_is_not_blamed_for_another_fault(sk):
    sk("new tarot Ann Ben Cat Dan")
    sk.refuses("--lang fr hand Ben garde 49,5", "Bouts")


def plain_tarot(contract, points, bouts, petit, poignee):
    """Work out what each defender pays."""
    needed = {0: 56, 1: 51, 2: 41, 3: 36}[bouts]
    times = {"prise": 1, "garde": 2, "garde-sans": 4, "garde-contre": 6}[contract]
    value = (25 + int(abs(points - needed) + 0.5)) * times + poignee
    if points < needed:
        value = -value
    return value + {"": 0, "petit": 10, "petit-against": -10}[petit] * times


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_any_hand_adds_up_to_0_and_scores_as_a_plain_scorer_has_it(players):
    rng, pad = Random(players), Pad("tarot", players)
    for _ in range(120):
        playing = [name for name in pad.names if players < 6 or name != pad.dealer]
        taker, called = rng.sample(playing, 2)
        called = called if players > 4 and rng.random() < 0.8 else ""
        contract = rng.choice(["prise", "garde", "garde-sans", "garde-contre"])
        points, bouts = rng.randint(24, 158) / 2, rng.randint(0, 3)
        petit, poignee = rng.choice(["", "petit", "petit-against"]), rng.choice([0, 0, 20, 50])
        petit = "" if (petit, bouts) in [("petit", 0), ("petit-against", 3)] else petit
        said = [contract, f"{points:g} bouts {bouts}", petit, poignee and f"poignee {poignee}"]
        line = f"{taker} {shuffled(rng, [*said, called and f'with {called}'])}"
        scored = dict(zip(pad.names, pad.hand(line), strict=True))
        value = plain_tarot(contract, points, bouts, petit, poignee)
        assert sum(scored[name] for name in playing) == 0, line
        for name in set(playing) - {taker}:
            assert scored[name] == (value if name == called else -value), line
