import pytest

from scorekeeper.api import IllegalError, NotFoundError, Scorebook
from scorekeeper.core.errors import StaleError
from scorekeeper.games.treppenromme.entry import Laid

TWO = "new treppenromme Ann Ben"


def counted(sk):
    return [line["counted"] for line in sk.json("show")["lines"]]


def test_edit_insert_and_delete_show_before_and_after(sk):
    sk(TWO, "hand 100 50", "hand 10 20")
    shown = sk("edit 1 hand 90 -5")
    assert "Was 1: hand 100 50" in shown
    assert "Now 1: hand 90 -5" in shown
    assert "Deleted 2: hand 10 20" in sk("delete 2")
    sk("insert 1 penalty Ann 7 slow, again")
    assert [line["entry"] for line in sk.json("show")["lines"]] == [
        "penalty Ann 7 slow, again",
        "hand 90 -5",
    ]
    sk.refuses("edit 3b hand 1 1", "'3b'", "1a to 1")


def test_undo_goes_back_to_new_and_a_change_clears_redo(sk):
    sk(TWO, "hand 1 2", "amend --note hi", "end", "undo", "undo", "undo")
    sk.refuses("undo", "nothing to undo")
    sk("redo", "redo")
    assert sk.json("status")["note"] == "hi"
    sk("hand 3 4")
    sk.refuses("redo", "nothing to redo")
    actions = "new add amend end undo undo undo redo redo add"
    assert [change["action"] for change in sk.json("log")] == actions.split()
    assert "undo line 1: hand 1 2" in sk("log")


def test_a_correction_can_end_the_partie_sooner_or_reopen_it(sk):
    sk(TWO, "hand 100 50", "hand 10 20")
    assert "Line 2 is kept, but not counted" in sk("edit 1 hand 500 50 -y")
    assert (counted(sk), sk.scores) == ([True, False], [500, 50])
    sk.refuses("hand 1 1", "over")
    assert "open again" in sk("edit 1 hand 100 50")
    assert (counted(sk), sk.scores) == ([True, True], [110, 70])


def test_an_end_stands_unless_the_replay_wins_earlier(sk):
    sk(TWO, "hand 100 50", "end --abandon", "edit 1 hand 1 500 -y")
    assert sk.winners == ["Ben"]
    sk("edit 1 hand 1 2")
    assert sk.json("status")["state"] == "abandoned"
    sk.refuses("end", "over")


def test_ending_early_lets_level_leaders_share_the_win(sk):
    assert "Ann and Cat share the win" in sk(f"{TWO} Cat", "hand 5 1 5", "end")
    assert sk.sides("place") == [1, 3, 1]


@pytest.mark.parametrize(
    ("lines", "correction", "named"),
    [
        (["meld Ann 77", "hand Ben QQ stecq"], "edit 1a meld Ann QQQ", "line 1 "),
        (["hand Ann QQQ stecq", "hand Ben QQQ stecq"], "insert 2 meld Ann QQ", "line 2 "),
        (["hand 19 20", "hand Ben rome"], "edit 1 hand 19 10", "line 2 "),
        (["hand 10 10", "hand 3 3"], "amend --rule start=13", "line 2 "),
    ],
)
def test_a_correction_that_makes_another_line_impossible_names_it(sk, lines, correction, named):
    sk("new romestecq Ann Ben", *(f"{line} -y" for line in lines))
    sk.refuses(correction, named)


def test_a_stricter_check_does_not_lock_an_old_partie(sk, monkeypatch):
    sk(TWO, "hand 1 1", "hand Ann 777 out, Ben left 2")

    def stricter(entry, moment):
        raise IllegalError("no longer allowed")

    monkeypatch.setattr(Laid, "check", stricter)
    sk("edit 1 hand 2 2", "hand 1 1")
    assert sk.scores == [28, 3]


def test_lines_follow_their_player_and_a_dealers_penalty_the_dealer(sk):
    sk("new romestecq Ann Ben Cat Dan", "hand Ben KKK, Dan stecq", "penalty Ann exposed-card")
    sk("amend Ann Cat Ben Dan")
    assert sk.scores == [18, 17]
    sk("amend --dealer Cat")
    assert sk.scores == [15, 20]
    sk("amend Ann Cat Eve Dan")
    assert sk.json("show")["lines"][0]["entry"] == "hand Eve triche K, Dan stecq"
    assert [each["player"] for each in sk.json("players")] == ["Ann", "Cat", "Dan", "Eve"]


def test_what_amend_cannot_do(sk):
    sk("new romestecq Ann Ben Cat Dan", "hand 3 1", "meld Dan rome", "amend Dan Cat Ben Ann")
    assert sk.scores == [19, 18]
    sk.refuses("amend Ann Cat Ben Dan", "Partnerships", "line 1")
    sk.refuses("amend Eve Fay Cat Dan", "one name at a time")
    sk.refuses("amend Ann Cat", "line 1")
    sk.refuses("amend", "Say what to change", code=2)


def test_a_latecomer_sits_out_earlier_hands_only_where_the_game_allows(sk):
    sk(TWO, "hand 1 2")
    sk.refuses("amend Ann Ben Cat", "line 1", "Cat")
    sk("new tally Ann Ben", "hand 1 2", "amend Ann Cat Ben")
    assert sk.json("show")["lines"][0]["entry"] == "hand 1 - 2"


def test_the_default_count_follows_the_number_of_players(sk):
    sk("new romestecq A B C D", "amend A B C D E F")
    assert sk.scores == [36, 36]
    sk("amend --rule start=30", "amend A B")
    assert sk.scores == [30, 30]


def test_a_rematch_keeps_the_rules_and_moves_the_deal(sk):
    first = sk.json(f"{TWO} --rule target=300 --note x --date 2020-01-01 --dealer Ben")
    again = sk.json("rematch")
    assert (again["partie"], again["dealer"], again["note"]) == (2, "Ann", None)
    assert again["date"] != first["date"]
    assert sk.sides("needs") == [300, 300]
    assert sk.json("rematch --dealer Ann")["dealer"] == "Ann"


def test_discard_resume_and_other_parties(sk):
    sk(TWO, TWO, TWO, "hand 1 2 --partie 1", "discard 2-3")
    sk.refuses("status", "No partie", "resume")
    sk.refuses("hand 1 2 --partie 3", "discarded")
    sk.refuses("discard 1 4", "no partie 4")
    assert [each["partie"] for each in sk.json("history")] == [1]
    sk("resume 3")
    assert [(each["partie"], each["hands"]) for each in sk.json("history")] == [(3, 0), (1, 1)]


def test_lines_are_lettered_past_z(sk):
    sk(TWO, *["penalty Ann 1"] * 28, "delete 1AB")
    assert sk.json("show")["lines"][-1]["line"] == "1aa"


def test_a_change_to_what_was_not_seen_is_refused(sk):
    sk(TWO, "hand 1 2")
    with Scorebook(sk.db) as book:
        seen = book.partie().revision
        sk("hand 3 4")
        with pytest.raises(StaleError):
            book.undo(seen=seen)
        assert book.partie().sheet.scores == (4, 6)


def test_a_hand_never_goes_to_another_partie_that_a_restore_gave_the_same_id(sk):
    sk("--db other.db new tally Cat Dan", TWO)
    with Scorebook(sk.db) as book:
        partie = book.partie()
        sk("restore other.db --yes")
        with pytest.raises(NotFoundError, match="restored"):
            book.record("hand 1 2", partie)
    assert sk.scores == [0, 0]


def test_an_undo_that_a_merge_has_made_impossible_says_why(sk):
    sk("new tally Ann Ben Pai", "amend Ann Ben Pia", "players merge Pai Ann")
    sk.refuses("undo", "merged into Ann", "`amend`", "`restore`")
