"""The lines `bock` and `bonus`."""

import pytest

from scorekeeper.api import DoubtError, ScorekeeperError
from scorekeeper.testing import Pad


def played(game, *lines, rules=(), players="Ann Ben Cat"):
    pad = Pad(game, players, rules)
    for line in lines:
        pad.record(line)
    return pad


def test_bock_doubles_the_next_hands_that_are_played():
    pad = played("skat", "bock", "Ann grand 1", "passed", "Ben=-36", "bonus Cat 5")
    assert (pad.scores, pad.standings.bock) == ([96, -72, 5], 1)
    assert [pad.record("Cat clubs 1") for _ in range(2)] == [[0, 0, 48], [0, 0, 24]]


@pytest.mark.parametrize(
    ("rule", "points"), [("queue", [48, 48, 48, 48, 24]), ("stack", [96, 48, 48, 24, 24])]
)
def test_a_second_bock_waits_its_turn_or_doubles_again(rule, points):
    pad = played("skat", "bock", "bock 1", rules=[f"bocks={rule}"])
    assert [pad.record("Ann clubs 1")[0] for _ in points] == points


def test_tournament_points_are_not_doubled():
    pad = played("skat", "bock", "Ann clubs 1 lost", rules=["tournament=yes"])
    assert pad.scores == [-146, 40, 40]


def test_doppelkopf_has_a_hand_of_bock_for_each_who_is_seated():
    pad = played("doppelkopf", "bock", "Ben+Cat 2", players="Ann Ben Cat Dan Eve")
    assert (pad.scores, pad.standings.bock) == ([0, 4, 4, -4, -4], 4)


def test_the_word_bock_is_doubted_during_a_round():
    with pytest.raises(DoubtError) as asked:
        played("skat", "bock", "Ann grand 1 bock")
    assert [" ".join(each.words) for each in asked.value.choices] == ["hand Ann grand 1"]


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("hearts", "bock", "no Bock"),
        ("skat", "bock 0", "1 to 99"),
        ("skat", "bock 1 2", "at most"),
        ("skat", "bonus Ann", "Say who and what"),
        ("skat", "bonus Ann -5", "above 0"),
        ("skat", "bonus Zoe 5", "Zoe"),
    ],
)
def test_a_faulty_line_is_refused(game, line, cause):
    with pytest.raises(ScorekeeperError, match=cause):
        played(game, line)


@pytest.mark.parametrize(
    ("game", "scores"), [("tally", [5, 0]), ("hearts", [-5, 0]), ("romestecq", [16, 21])]
)
def test_a_bonus_is_in_its_players_favour_and_is_no_hand(game, scores):
    pad = played(game, "bonus Ann 5 birthday", players="Ann Ben")
    assert (pad.scores, pad.standings.hands) == (scores, 0)


def test_a_player_called_bock_keeps_their_name():
    pad = played("skat", "Bock grand 1", "/bock 1", "Bock grand 1", players="Bock Ben Cat")
    assert pad.scores == [144, 0, 0]


def test_corrections_rescore_and_a_file_keeps_both_lines(sk):
    sk("new skat Ann Ben Cat", "bock 2", "hand Ann grand 1", "bonus Ben 5 'came, early'")
    assert "Bock hands left: 1." in sk("status")
    sk("insert 1a hand Cat clubs 1", "edit 2a bock 3", "export -o a.partie")
    assert (sk.scores, sk.json("status")["bock"]) == ([96, 5, 24], 2)
    sk("--db other.db import a.partie")
    assert sk.json("--db other.db show 1") == sk.json("show")
    sk("delete 2a")
    assert (sk.scores, sk.json("history")[0]["bock"]) == ([48, 5, 24], 0)
    sk("new tally Ann Ben")
    assert sk.json("status")["bock"] is None
