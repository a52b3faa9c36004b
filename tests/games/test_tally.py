import pytest


def test_teams_sit_alternately_and_the_deal_moves_one_seat(sk):
    sk("new tally Ann+Cat Ben+Dan Eve")
    dealers = [sk.json("hand 1 2 3")["dealer"] for _ in range(5)]
    assert dealers == ["Ben", "Eve", "Cat", "Dan", "Ann"]
    assert sk.sides("needs") == [None, None, None]


def test_a_side_may_sit_out_but_not_all(sk):
    sk("new tally Ann Ben Cat", "hand 5 - -7", "hand a=- b=1 c=2")
    assert [line["points"] for line in sk.json("show")["lines"]] == [[5, None, -7], [None, 1, 2]]
    sk.refuses("hand - - -", "Every side sits out")


@pytest.mark.parametrize(
    ("wins", "winners", "charged"), [("highest", ["Ann"], -5), ("lowest", ["Ben"], 5)]
)
def test_the_target_ends_the_partie_and_penalties_hurt(sk, wins, winners, charged):
    sk(f"new tally Ann Ben --rule wins={wins} --rule target=50", "penalty Ben 5")
    assert sk.scores == [0, charged]
    sk("hand 50 10")
    assert sk.winners == winners


def test_a_penalty_past_the_target_waits_for_a_hand(sk):
    sk("new tally Ann Ben Cat --rule wins=lowest --rule target=10", "penalty Ann 20", "hand 0 1 1")
    assert sk.winners == []
    sk("hand 0 0 1")
    assert sk.winners == ["Ben"]


def test_two_to_twelve_sides(sk):
    sk("new tally " + " ".join("ABCDEFGHIJKL"))
    sk.refuses("new tally " + " ".join("ABCDEFGHIJKLM"), "2 to 12")
    sk.refuses("new tally Ann", "2 to 12")
    sk.refuses("score tally 777", "no cards")
