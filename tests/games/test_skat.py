"""Skat, in the players' own notation."""

from random import Random

import pytest

from tests.games.facts import Pad, shuffled


@pytest.mark.parametrize(
    ("game", "points"),
    [
        ("diamonds with 1", 18),
        ("grand with 2 hand", 96),
        ("spades without 1 lost", -44),
        ("clubs 3 schwarz", 72),
        ("hearts 1 schneider announced lost", -100),
        ("grand 4 ouvert", 264),
        ("null", 23),
        ("null hand", 35),
        ("null ouvert", 46),
        ("null ouvert hand bid 59", 59),
        ("hearts 1 bid 33", -80),
        ("hearts 1 kontra", 40),
        ("Pik ohne 2 re bock verloren", -528),
        ("Kreuz 1 Schwarz angesagt", 84),
        ("2 ha gr", 96),
        ("-36", -36),
    ],
)
def test_what_a_game_is_worth(game, points):
    assert Pad("skat", 3).hand(f"Ben {game}") == [0, points, 0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Ann grand 5", "at most 4 matadors"),
        ("Ann clubs 12", "from 1 to 11"),
        ("Ann clubs", "lacks 'Matadors'"),
        ("Ann with 2", "lacks 'Game played'"),
        ("Ann null schneider", "A null has no"),
        ("Ann null bid 24", "worth 23"),
        ("Ann grand clubs 2", "given twice"),
        ("Ann h 2", "hand or hearts"),
        ("Ann grnad 2", "Did you mean grand?"),
        ("Ann grand 2 3", "unclear what '3' is"),
        ("Ann grand 2 Ben=5", "counted points"),
        ("Ann grand 2 passed", "no other facts"),
        ("Ann grand 2 Ben=-", "needs 3 players"),
    ],
)
def test_a_game_that_cannot_be_is_refused(sk, line, words):
    sk("new skat Ann Ben Cat")
    sk.refuses(f"hand {line}", words)


def test_the_reply_shows_the_working(sk):
    sk("new skat Ann Ben Cat")
    assert "hearts -80 (overbid, since it was worth 20; 10 times level 4; lost," in sk(
        "hand Ann hearts 1 bid 33"
    )


def test_a_passed_hand_moves_the_deal_on_and_can_be_the_last(sk):
    sk("new skat Ann Ben Cat --rule hands=2", "hand Ann grand 1")
    assert sk.json("status")["dealer"] == "Ben"
    sk("hand eingepasst")
    assert (sk.scores, sk.winners) == ([48, 0, 0], ["Ann"])


def test_the_dealer_of_four_sits_out_and_of_five_so_does_whoever_is_marked(sk):
    sk("new skat Ann Ben Cat Dan")
    sk.refuses("hand Ann grand 1", "Ann deals")
    sk("hand Ben grand 1", "join Eve", "hand Cat null Dan=-")
    assert [line["points"] for line in sk.json("show")["lines"]][::2] == [
        [None, 48, 0, 0, None],
        [0, None, 23, None, 0],
    ]


def test_tournament_scoring_can_be_switched_on_afterwards(sk):
    sk("new skat Ann Ben Cat Dan", "hand Ben grand 1", "hand Cat diamonds 1 lost kontra")
    sk("amend --rule tournament=yes")
    assert sk.scores == [30, 48 + 50 + 30, -72 - 50, 30]


def plain_skat(game, matadors, said, bid):
    """Score a game for its declarer, as the rule book lists the cases."""
    if game == "null":
        value = {0: 23, 1: 35, 2: 46, 3: 59}[("hand" in said) + 2 * ("ouvert" in said)]
    else:
        if "ouvert" in said:
            extra = 6
        elif "schwarz-announced" in said:
            extra = 5
        elif "schneider-announced" in said:
            extra = 4 if "schwarz" in said else 3
        else:
            extra = ("hand" in said) + (2 if "schwarz" in said else "schneider" in said)
        base = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12, "grand": 24}[game]
        value = base * (matadors + 1 + extra)
        while value < bid:
            value, said = value + base, {*said, "lost"}
    value *= -2 if "lost" in said else 1
    value *= 4 if "re" in said else 2 if "kontra" in said else 1
    return value * 2 if "bock" in said else value


def test_any_game_scores_as_a_plain_scorer_has_it():
    rng, pad = Random(1), Pad("skat", 3)
    for _ in range(400):
        game = rng.choice(["diamonds", "hearts", "spades", "clubs", "grand", "null"])
        words = ["hand", "ouvert", "lost", "kontra", "re", "bock"]
        if game != "null":
            words += ["schneider", "schwarz", "schneider-announced", "schwarz-announced"]
        said = {word for word in words if rng.random() < 0.2}
        matadors = 0 if game == "null" else rng.randint(1, 4 if game == "grand" else 11)
        bid = 23 if game == "null" else rng.choice([18, 30, 48, 72])
        line = shuffled(rng, [game, matadors and f"with {matadors}", f"bid {bid}", *sorted(said)])
        assert pad.hand(f"Ben {line}") == [0, plain_skat(game, matadors, said, bid), 0], line
