"""A table that kept its score on paper."""

import pytest


def test_it_ends_the_partie_with_those_scores_whatever_came_before(sk):
    sk("new trep Ann Ben Cat", "hand 300 5 0", "final 320 505 210", "edit 1 hand 1 2 3 -y")
    shown = sk.json("show")
    assert (sk.scores, shown["winners"], shown["how"]) == ([320, 505, 210], ["Ben"], "ended")
    last = shown["lines"][-1]
    assert (last["line"], last["points"], shown["hands"]) == ("2a", [319, 503, 207], 1)
    assert {item["kind"] for item in last["items"]} == {"final"}
    assert sk.json("stats Ben")["games"]["treppenromme"]["best_hand"] == 2
    assert {each["record"] for each in sk.json("records")} == {"biggest-hand", "longest-streak"}
    sk.refuses("final 1 2 3", "over")


def test_the_best_score_wins_in_a_countdown_too(sk):
    assert "Ben wins on points." in sk("new rom Ann Ben", "final 4 -1")
    assert [row["points"] for row in sk.json("leaderboard")] == [22, 17]
    assert "count down from 21" in sk.run("edit 1a final 40 0").err
    sk("edit 1a final 3 3")
    assert sk.winners == ["Ann", "Ben"]


def test_it_needs_a_score_for_each_side_at_the_table(sk):
    sk("new tally Ann Ben Cat", "leave Ben")
    sk.refuses("final 1 2 3", "2 scores", "Ann and Cat")
    sk("final 1 2")
    sk.refuses("delete 1a", "line 1b")
    sk.refuses("insert 1b join Dan", "line 1b")


def test_a_player_called_final_comes_first(sk):
    sk("play tally Final Ben", stdin="final 5 ben 2\n/final 30 20")
    assert (sk.scores, sk.json("status")["hands"], sk.winners) == ([30, 20], 1, ["Final"])


def test_scores_go_by_name_too_and_a_correction_stays_a_final(sk):
    sk("new trep Ann Ben 'Mary Lou'")
    sk.refuses("final Ann=1 Ben=2", "3 scores")
    sk("final Mary Lou 3, ann 1, Ben=2")
    assert sk.scores == [1, 2, 3]
    sk("edit 1a ann 262")
    assert (sk.scores, sk.winners) == ([262, 2, 3], ["Ann"])
    sk("edit 1a 4 5 6")
    assert (sk.scores, sk.winners) == ([4, 5, 6], ["Mary Lou"])


@pytest.mark.parametrize("typed", ["Cor van Dijk 14 Mary Ann 13", "Mary Ann=13 Cor van Dijk=14"])
def test_names_of_several_words_need_no_quotes(sk, typed):
    sk("new tally 'Mary Ann' 'Cor van Dijk'", f"final {typed}")
    assert sk.scores == [13, 14]


def test_one_side_of_a_final_can_be_corrected_in_a_game_of_facts(sk):
    sk("new klaverjassen Wij Zij", "final 1500 1400", "edit 1a Wij 1480")
    assert sk.scores == [1480, 1400]


@pytest.mark.parametrize(
    ("correction", "label"),
    [("edit 1 Ann=15", "2a"), ("delete 1", "1a"), ("insert 2a penalty Ben 10", "2b")],
)
def test_a_correction_before_the_final_score_is_doubted_as_it_changes_no_total(
    sk, correction, label
):
    sk("new tally Ann Ben", "hand 5 3", "final 70 40")
    sk.doubts(correction, f"`edit {label}` corrects that")
    assert sk.scores == [70, 40]
    assert sk.run(f"edit {label} 70 30").err == ""
    assert sk.scores == [70, 30]


def test_a_final_score_that_was_first_entered_as_a_hand_is_doubted(sk):
    sk("new tally Ann Ben", "hand 370 318")
    sk.doubts("final 370 318", "`delete 1` removes it")
    sk("delete 1 --yes")
    assert (sk.scores, sk.json("status")["hands"]) == ([370, 318], 0)
