"""Table mode at a terminal."""

import re
import shlex

import pytest

from tests.terminal import BACKSPACE, CTRL_C, CTRL_D, TAB, UP


def test_a_whole_partie_of_treppenromme_from_the_first_run(sk, terminal):
    table = terminal().wait_for("Game>")
    table.enter("tr", "Players>").enter("Ann", "Players> Ann").shows("2 to 6 players")
    table.enter(", Ben Cat", "Dealer>").enter("b", "Hand 1>").shows("Ann 777 QKA2 out")
    table.enter("b 456 left K", "Ann, Cat>").enter("b 456 +3 left K 9", "Ann, Cat>")
    table.type("c left A 5").shows("ace 15; laid nothing: doubled").shows("Missing: Ann.")
    table.enter("", "Ann>").enter("a 777 QKA2 out", "Hand 2>").shows("Ann 107 (1st) Ben 18")
    table.shows("Cat deals")
    table.enter("10 20", "Hand 2> 10 20").shows("needs 3").enter(" 30", "Hand 3>")
    table.enter("edit", "Hand 3> edit 2 hand 10 20 30").enter(BACKSPACE, "Hand 3>")
    assert table.type(CTRL_D).exit_code() == 0
    assert sk.scores == [117, 38, 3]

    table = terminal().wait_for("Hand 3>").type(UP).wait_for("Hand 3> hand 10 20 3")
    table.type(CTRL_C).wait_for("Hand 3>").enter("400 0 0", "Rematch? y/N>").shows("+400 517")
    table.press("y", "Dealer>").shows("Enter for Cat").enter("", "Hand 1>")
    assert table.type("quit\r").exit_code() == 0
    assert "Ann won (on points)" in table.text.partition("This evening")[2]
    assert sk.json("status")["dealer"] == "Cat"


def test_a_whole_partie_of_romestecq_at_40_columns_without_colour(sk, terminal):
    line = "play romestecq Ann Ben Eve Fay --rule start=8"
    table = terminal(line, columns=40, NO_COLOR="1").wait_for("Hand 1>")
    table.enter("f 77", "Hand 1>").shows("Marked: Fay's rome of sevens.")
    table.enter("a 777", "Hand 1> a 777").shows("5 sevens").type(CTRL_C).wait_for("Hand 1>")
    table.type(f"a tri{TAB} 9, b st{TAB}").wait_for("Hand 1> a triche 9, b stecq")
    table.enter("", "Hand 2>").enter("edit 1a", "Hand 2> edit 1a meld Fay rome 7")
    table.enter(BACKSPACE + "8", "Hand 2>").shows("Now 1a: meld Fay rome 8")
    table.close()

    table = terminal(columns=40, NO_COLOR="1").wait_for("Hand 2>").enter("4 5", "Hand 3>")
    table.enter("a KK, b rome, e last", "y/1>").shows("Ben+Fay got there first")
    table.enter("f", "Rematch? y/N>").shows("Ben+Fay win on points")
    assert sk.scores == [2, 0]
    table.enter("penalty Ben false-meld", "Rematch? y/N>").enter("n", "Over>")
    assert table.type(CTRL_C).exit_code() == 0
    assert sk.winners == ["Ann", "Eve"]
    assert not re.search(r"\x1b\[(\d+;)*[349][0-7][;m]|\x1b\[\?1049h|\x1b\[[23]J", table.raw)


def test_points_that_no_hand_yields_are_asked_about(sk, terminal):
    table = terminal("play romestecq Ann Ben").wait_for("Hand 1>")
    table.enter("12 1", "y/N>").enter("", "Hand 1> 12 1")
    assert sk.scores == [21, 21]
    table.enter("", "y/N>").press("y", "Hand 2>")
    assert sk.scores == [9, 20]


def test_a_line_with_an_option_gets_the_same_preview_and_questions(sk, terminal):
    sk("new romestecq Ann Ben")
    table = terminal("play tally Cat Dan").wait_for("Hand 1>")
    table.type("hand 12 1 --partie 1 --json").shows("Ann -12").enter("", "y/N>")
    table.press("y", "Hand 1>").shows('"score": 9')
    table.enter("edit 1 a rone --partie=1", "Hand 1> edit 1 a rome --partie=1").enter("", "y/N>")
    table.press("y", "Hand 1>")
    assert sk.json("show 1")["lines"][0]["entry"] == "meld Ann rome"


def test_parts_outlive_a_killed_terminal(sk, terminal):
    table = terminal("play trep Ann Ben Cat").wait_for("Hand 1>").enter("a 777 out", "Ben, Cat>")
    table.enter("b left 2", "Cat>").close()
    terminal().wait_for("Cat>").shows("Waiting for Cat").enter("left 3", "Hand 2>")
    assert sk.scores == [31, 0, 0]


def test_a_part_from_elsewhere_shows_at_once_and_leaves_the_line_to_its_player(sk, terminal):
    table = terminal("play tally Ann Ben Cat").wait_for("Hand 1>").enter("", "Ann>")
    sk("part Ann 5")
    table.wait_for("Ben>").type("1").wait_for("Ben> 1")
    sk("part Ben 7")
    table.shows("So far: Ann 5, Ben 7.").enter("2", "Cat>").shows("replaces `Ben=7`")
    table.type("3").wait_for("Cat> 3")
    sk("part Cat 4")
    table.shows("hand 5 12 4").type("\r").shows("begun for hand 1")
    assert (sk.scores, sk.json("status")["waiting"]) == ([5, 12, 4], [])


def test_a_last_part_that_makes_the_hand_impossible_is_refused_and_can_be_recalled(sk, terminal):
    table = terminal("play treppenromme Ann Ben").wait_for("Hand 1>")
    table.enter("a 777 +2 out", "Ben>").enter("b left 5", "Ben> b left 5").shows("fits no meld")
    table.enter("Ann 777 out", "Ben>").type(UP + UP).wait_for("Ben> b left 5").enter("", "Hand 2>")
    assert sk.scores == [31, 0]


def test_it_stays_on_its_partie_and_shows_what_changed_elsewhere(sk, terminal):
    table = terminal("play tally Ann Ben").wait_for("Hand 1>").enter("1 2", "Hand 2>")
    table.type("un").wait_for("Hand 2> un")
    sk("hand 30 40", "new tally Cat Dan")
    table.shows("line 2: hand 30 40").wait_for("Hand 3> un")
    table.enter("do", "Hand 3> undo").shows("not carried out")
    assert sk.json("show 1")["hands"] == 2
    table.enter("", "Hand 2>").enter("5 5", "Hand 3>")
    assert (sk.json("show 1")["lines"][-1]["scores"], sk.scores) == ([6, 7], [0, 0])
    sk("discard 1")
    table.shows("Partie 1 was discarded").wait_for("Game>")


def test_tab_completes_known_players_penalties_and_commands(sk, terminal):
    sk("new tally 'Mary Lou' Benedict", "end")
    table = terminal().wait_for("Over>").enter("new rom", 'Players> "Mary Lou" Benedict')
    table.type(f"b{TAB} m{TAB}").wait_for('Players> Benedict "Mary Lou"')
    table.enter("", "Dealer>").enter("", "Hand 1>")
    table.type(f"pen{TAB} ex{TAB}").shows("[exposed-card] extra-card exposed-deck")
    table.type(TAB).wait_for("Hand 1> penalty extra-card").enter("", "Hand 1>")
    assert sk.scores == [21, 18]


def test_pasted_lines_run_in_turn_up_to_a_refusal(sk, terminal):
    table = terminal("play tally Ann Ben").wait_for("Hand 1>")
    table.enter("\x1b[200~1 2\r3 4\r5\r7 8\x1b[201~", "Hand 3> 5").shows("did not run")
    assert sk.scores == [4, 6]


def test_restore_asks_first(sk, terminal):
    sk("new tally Ann Ben", "backup a.db", "hand 1 2")
    table = terminal("restore a.db").wait_for("y/N>")
    assert (table.type("n\r").exit_code(), sk.scores) == (1, [1, 2])
    table = terminal("restore a.db").wait_for("y/N>")
    assert (table.type("y\r").exit_code(), sk.scores) == (0, [0, 0])


def test_a_long_import_shows_progress(sk, terminal):
    sk.write("long.csv", "Ann,Ben\n" + "3,2\n" * 1000)
    table = terminal("import long.csv")
    assert table.exit_code() == 0
    assert "Reading" in table.raw
    assert "Reading" not in table.text


def test_the_readme_shows_the_real_screen(terminal, project):
    readme = (project / "README.md").read_text(encoding="utf-8")
    shown = re.search(r"```text\n(Hand 1> .*?)\n```", readme, re.DOTALL)[1]
    *entered, (_, typing) = prompts = re.findall(r"^([\w ,]+>) (.*)$", shown, re.MULTILINE)
    table = terminal("play treppenromme Ann Ben Cat").wait_for("Hand 1>")
    for (_, line), (next_prompt, _) in zip(entered, prompts[1:], strict=True):
        table.enter(line, next_prompt)
    table.type(typing).shows(" ".join(shown.rpartition("> ")[2].split()))
    assert table.text.endswith(shown)


def test_a_restore_elsewhere_is_shown_even_where_the_revisions_coincide(sk, terminal):
    sk("new tally Ann Ben", "backup a.db", "hand 1 2")
    table = terminal().wait_for("Hand 2>").type("undo").wait_for("Hand 2> undo")
    sk("restore a.db --yes", "hand 30 40")
    table.shows("restoring a backup").shows("line 1: hand 30 40").type("\r").shows("not carried")
    assert sk.scores == [30, 40]


def test_a_database_that_vanishes_is_reported_and_play_goes_on_once_it_is_back(sk, terminal):
    table = terminal("play tally Ann Ben").wait_for("Hand 1>").enter("1 2", "Hand 2>")
    sk("backup a.db")
    sk.db.unlink()
    table.enter("3 4", "Hand 2> 3 4").shows("has vanished").shows("`restore 20")
    sk("restore a.db --yes")
    table.enter("", "Hand 3>")
    assert sk.scores == [4, 6]


def test_a_line_typed_ahead_is_never_glued_to_a_refused_one(sk, terminal):
    table = terminal("play tally Ann Ben").wait_for("Hand 1>")
    table.type("11 12\r13\r5 6\r").shows("did not run: '5 6'").wait_for("Hand 2> 13")
    assert sk.scores == [11, 12]
    table.enter(" 1", "Hand 3>").type("14\r2").wait_for("Hand 3> 2").enter(" 3", "Hand 4>")
    assert sk.scores == [26, 16]


def test_a_new_line_replaces_a_refused_one_that_was_not_noticed(sk, terminal):
    table = terminal("play tally Ann Ben").wait_for("Hand 1>").enter("13", "Hand 1> 13")
    table.enter("5 6", "Hand 2>").enter("1 2x", "Hand 2> 1 2x").enter(BACKSPACE + "0", "Hand 3>")
    assert sk.scores == [6, 26]


def test_a_line_typed_ahead_answers_no_question(sk, terminal):
    table = terminal("play romestecq Ann Ben").wait_for("Hand 1>")
    table.type("12 1\ry\r").shows("did not run: 'y'").wait_for("y/N>")
    table.enter("what", "y/N>").shows("Answer the question first").press("n", "Hand 1> 12 1")
    assert sk.scores == [21, 21]


def test_ctrl_c_at_a_commands_question_exits_130(sk, terminal):
    sk("new tally Ann Ben", "backup a.db", "hand 1 2")
    # Python sees a signal that comes just before it reads only when the read returns.
    assert terminal("restore a.db").wait_for("y/N>").type(CTRL_C + "\r").exit_code() == 130
    assert terminal("restore a.db").wait_for("y/N>").type(CTRL_D).exit_code() == 1
    assert sk.scores == [1, 2]


def test_ctrl_z_suspends_and_the_line_is_still_there(sk, terminal):
    play = shlex.join([*sk.program, "play", "tally", "Ann", "Ben"])
    sk.program = ("bash", "--norc")
    table = terminal("-i", PS1="$ ").wait_for("$").enter(play, "Hand 1>")
    table.type("1 2\x1a").shows("Stopped").wait_for("$")
    table.enter("fg", "Hand 1> 1 2").enter("0", "Hand 2>")
    assert sk.scores == [1, 20]


def test_a_dumb_terminal_gets_no_escape_codes(sk, terminal):
    sk.write("long.csv", "Cat,Dan\n" + "3,2\n" * 1000)
    table = terminal("play tally Ann Ben", TERM="dumb").wait_for("Hand 1>")
    table.enter("13", "Hand 1> 13").enter(f"{BACKSPACE} 2", "Hand 2>").shows("Ann 1 Ben 2")
    table.enter("import long.csv", "Hand 2>").enter("chart", "Hand 2>")
    assert (table.type(CTRL_D).exit_code(), "\x1b" in table.raw) == (0, False)


def test_no_direction_mark_reaches_the_table(sk, terminal):
    sk(["new", "treppenromme", "\u200fAnn", "Ben\u200e"], "hand a 777 out, b left 2")
    table = terminal().wait_for("Hand 2>").enter("a 777 out", "Ben>").enter("b left 2", "Hand 3>")
    table.enter("edit 1", 'Hand 3> edit 1 hand "Ann" 777 out, "Ben" left 2').enter("", "Hand 3>")
    table.enter("export", "Hand 3>").type(f"a{TAB}").wait_for("Hand 3> Ann")
    assert not re.search("[\u200e\u200f]", table.raw)


def test_no_is_an_answer_and_two_numbers_come_back_as_laid_and_left(sk, terminal):
    table = terminal("play trep Ann Ben Cat").wait_for("Hand 1>")
    table.enter("1/2 3/4 5/6", "b>").enter("n", "Hand 1> 1/2 3/4 5/6")
    assert "Answer the question" not in table.text
    table.type(CTRL_C).wait_for("Hand 1>").enter("", "Ann>").enter("29 3", "Ann> 29/3")
    table.enter("", "Ben>").enter("score KA2", "Ben>").shows("17 points")


def test_a_triche_without_its_rank_is_asked_for_it(sk, terminal):
    table = terminal("play rom Ann Ben").wait_for("Hand 1>")
    table.enter("ann triche, ben stecq", "6/7/8/9/t/j/q/k/a>").press("k", "Hand 2>")
    table.enter("score rome 7", "Hand 2>").shows("1 point")
    assert sk.scores == [18, 20]


def test_a_players_part_at_a_question_mends_the_hand_and_is_no_answer(sk, terminal):
    table = terminal("play trep Ann Ben Cat").wait_for("Hand 1>").enter("61/2 80/4 /36", "b>")
    table.enter("ben 80/", "Hand 2>")
    assert sk.scores == [61, 154, 0]
    table.enter("1/2 3/4 5/6", "b>").type("b").wait_for("b> b").enter("", "Hand 3>")
    assert sk.scores == [62, 157, 5]


def test_a_line_at_a_question_with_digits_for_keys_runs_in_its_place(sk, terminal):
    table = (
        terminal("play rom Ann Ben").wait_for("Hand 1>").enter("ann triche", "6/7/8/9/t/j/q/k/a>")
    )
    table.enter("ann 77", "Hand 1>").shows("'ann triche' was not carried out")
    table.enter("ben triche", "6/7/8/9/t/j/q/k/a>").enter("10", "Hand 1>").shows("triche of tens")
    assert sk.scores == [20, 19]


def test_a_new_game_offers_the_same_players_again(sk, terminal):
    sk(["new", "tally", "Ann", "Mary Lou"])
    table = terminal().wait_for("Hand 1>").enter("new trep", 'Players> Ann "Mary Lou"')
    table.enter("", "Dealer>").enter("", "Hand 1>")
    assert (sk.json("status")["game"], sk.sides("players")) == (
        "treppenromme",
        [["Ann"], ["Mary Lou"]],
    )


@pytest.mark.parametrize(("start", "has_wins"), [("new", True), ("draw", False)])
def test_leaving_counts_the_wins_unless_a_night_does(sk, terminal, start, has_wins):
    sk(f"{start} rom Ann Ben", f"{start} rom Ann Ben -y")
    table = terminal().shows("Hand 1>")
    for partie in (1, 2):
        table.type(f"final 0 5 --partie {partie}\r").shows("wins on points")
    assert table.type("quit\r").exit_code() == 0
    summary = table.text.partition("This evening")[2]
    assert (summary.count("Romestecq"), "Wins:" in summary) == (2, has_wins)
