import datetime

import pytest

from scorekeeper.engine.table import Table
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.notation.prompts import examples
from scorekeeper.partie.doubts import game_doubts
from scorekeeper.partie.line import opening
from scorekeeper.partie.setups import Options, parse_setup
from tests.playing import parse_entry


@pytest.mark.parametrize(
    ("rules", "hand", "scores"),
    [
        ("sum=26", "13 4 rest 0", [13, 4, 9, 0]),
        ("sum=26", "REST 4 - 30", [-8, 4, 0, 30]),
        ("sum=26", "d=1 a=rest b=2 c=3", [20, 2, 3, 1]),
        ("sum=-6", "1 1 1 rest", [1, 1, 1, -9]),
        ("unnamed=zero", "Cat=-96", [0, 0, -96, 0]),
        ("unnamed=zero sum=26", "Ann=5 Dan=rest", [5, 0, 0, 21]),
        ("unnamed=share sum=0", "Ann=3 Cat=3", [3, -3, 3, -3]),
        ("unnamed=share sum=0", "Ben=6 Ann=-", [0, 6, -3, -3]),
    ],
)
def test_the_rules_work_out_what_is_not_typed(sk, rules, hand, scores):
    sk(f"new tally Ann Ben Cat Dan --rule {rules.replace(' ', ' --rule ')}")
    assert sk.json(f"hand {hand}")["warning"] is None
    assert sk.scores == scores
    sk("play", stdin=hand)
    assert sk.scores == [2 * score for score in scores]


@pytest.mark.parametrize(
    ("rules", "hand", "why"),
    [
        ("wins=lowest", "1 2 rest 3", "no fixed sum"),
        ("sum=26", "1 rest rest 3", "Only one side"),
        ("sum=26", "1 rest 3", "needs 4"),
        ("sum=26", "Ann=rest Ben=1", "No points for Cat and Dan"),
        ("unnamed=share", "Ann=3", "no fixed sum"),
        ("unnamed=share sum=0", "Ann=5", "cannot share -5"),
        ("unnamed=share sum=0", "Ann=3 Ben=rest", "Name them"),
    ],
)
def test_points_that_cannot_be_worked_out_are_refused(sk, rules, hand, why):
    sk(f"new tally Ann Ben Cat Dan --rule {rules.replace(' ', ' --rule ')}")
    sk.refuses(f"hand {hand}", why)


def test_another_sum_is_recorded_with_a_warning(sk):
    sk("new tally Ann Ben --rule sum=26")
    assert sk.json("hand 20 7 -y")["warning"] == "This hand adds up to 27, not 26."
    assert sk.scores == [20, 7]


def test_level_leaders_share_the_win_after_the_last_hand(sk):
    sk("new tally Ann Ben Cat --rule hands=2", "hand 5 0 0")
    assert "1 hand to go." in sk("penalty Cat 1")
    assert sk.winners == []
    sk("hand 0 5 0")
    assert sk.winners == ["Ann", "Ben"]
    sk("amend --rule hands=1 -y")
    assert sk.winners == ["Ann"]


def test_a_side_and_its_number_are_a_hand_only_where_the_others_need_no_naming(sk):
    sk("new skat Ann Ben Cat", "hand cat 48", "hand ann -96 ben 10 -y")
    assert sk.scores == [-96, 10, 48]
    sk.refuses("hand ann 1 ann 2", "twice")
    sk("new tally Ann Ben Cat")
    sk.refuses("hand cat 48", "No points for Ann and Ben")


@pytest.mark.parametrize("game", ["hearts", "skat", "doppelkopf"])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_examples_follow_the_games_own_rules(game, players):
    table = Table(
        parse_setup(Catalogue().find(game), "ABCDE"[:players], Options(), datetime.date.today())
    )
    for line, _ in examples(table):
        moment = opening(table)
        assert game_doubts([parse_entry(line.split(), moment)], moment) == []
