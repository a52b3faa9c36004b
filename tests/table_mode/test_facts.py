"""The games of facts at the prompt, in a real terminal."""

from tests.terminal import TAB


def test_the_preview_has_the_working_and_tab_has_the_words(sk, terminal):
    sk("new skat Ann Ben Cat")
    table = terminal().wait_for("Hand 1>")
    table.type(f"b gra{TAB} 2").shows("grand 72 (24 times level 3)")
    table.enter("", "Hand 2>")
    assert sk.scores == [0, 72, 0]


def test_enter_asks_for_each_fact_and_leaves_the_line_to_be_added_to(sk, terminal):
    sk("new skat Ann Ben Cat")
    table = terminal().wait_for("Hand 1>").enter("", "Declarer>").enter("c", "Game played>")
    table.enter("kreuz", "Matadors>").enter("12", "Matadors>").shows("from 1 to 11")
    table.enter("2", "Hand 1> Cat clubs 2").enter("lost", "Hand 2>")
    assert sk.scores == [0, 0, -72]


def test_enter_asks_who_plays_and_for_both_sides_roem(sk, terminal):
    sk("new klaverjassen Wij Zij")
    table = terminal().wait_for("Hand 1>").enter("", "Who plays?>").enter("z", "Zij, Card points>")
    table.enter("90", "Zij, roem>").enter("", "Wij, roem>")
    table.enter("20", "Hand 1> Zij plays 90, Wij roem 20").enter("", "Hand 2>")
    assert sk.scores == [182, 0]


def test_passed_answers_who_plays(sk, terminal):
    sk("new belote Nous Eux")
    table = terminal().wait_for("Hand 1>").enter("", "Who plays?>")
    table.enter("passe", "Hand 1> passed").enter("", "Hand 2>")
    assert (sk.scores, sk.json("status")["dealer"]) == ([0, 0], "Eux")


def test_a_command_leaves_the_questions_and_undo_takes_back_only_the_answers(sk, terminal):
    sk("new klaverjassen Wij Zij", "hand Wij plays 100")
    table = terminal().wait_for("Hand 2>").enter("", "Who plays?>").enter("z", "Zij, Card points>")
    table.enter("undo", "Hand 2>").shows("Nothing was changed.")
    assert table.enter("", "Who plays?>").type("quit\r").exit_code() == 0
    assert sk.scores == [100, 62]


def test_enter_asks_for_bids_from_the_dealers_left_and_then_for_tricks(sk, terminal):
    sk("new oh-hell Ann Ben Cat --rule cards=2")
    table = terminal(columns=40).wait_for("Hand 1>").enter("", "Ben, Bid>")
    table.enter("1", "Cat, Bid>").enter("0", "Ann, Bid>").enter("1", "y/N>")
    table.shows("The bids add up to 2").press("y", "Ben, Tricks>")
    table.enter("2", "Cat, Tricks>").enter("0", "Ann, Tricks>").enter("0", "Hand 2>")
    assert sk.scores == [0, 2, 10]


def test_a_fact_that_was_asked_for_is_added_to_the_line(sk, terminal):
    sk("new skat Ann Ben Cat")
    table = terminal().wait_for("Hand 1>").enter("ann grand", "Hand 1> ann grand")
    table.enter("2", "Hand 2>")
    assert sk.scores == [72, 0, 0]


def test_a_line_that_lacked_a_fact_may_be_typed_anew(sk, terminal):
    table = terminal("play klaverjassen Wij Zij").wait_for("Hand 1>")
    table.enter("wij plays roem 20", "Hand 1> wij plays roem 20")
    table.enter("wij plays 100 roem 50", "Hand 2>")
    assert sk.scores == [150, 62]
