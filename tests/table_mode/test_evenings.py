"""Whole evenings at a terminal, in the fewest keys."""

from tests.terminal import CTRL_D


def go_round(table, answers, then):
    """Press Enter, and give each seat's answer at its prompt."""
    prompts = [f"{name}>" for name in answers]
    for line, prompt in zip(["", *answers.values()], [*prompts, then], strict=True):
        table.enter(line, prompt)
    return table


def test_treppenromme_with_a_latecomer_and_a_substitute(sk, terminal):
    table = terminal("play trep Ann Ben and Cat").wait_for("Hand 1>").shows("61/2 80 18/24")
    table.type("61/2 80 /36").shows("Ben +154").enter("", "Hand 2>")
    go_round(table, {"Ann": "/5", "Ben": "456+3 l k9", "Cat": "40"}, "Hand 3>")
    assert sk.scores == [61, 172, 69]

    table.enter("join Dan 50 --after Ann", "Hand 3>").enter("swap Ben Eve", "Hand 3>")
    go_round(table, {"Ann": "jqk 234 o", "Dan": "+a l 9"}, "s/h/c/l>").shows("Dan's ace")
    table.press("l", "Eve>").enter("-", "Cat>").enter("undo", "Eve>").enter("status", "Eve>")
    table.enter("777", "c>").enter("c", "Eve>").enter("l 2", "Cat>")
    table.enter("8 9 10 l 5", "Cat> Cat 8910 left 5").enter("", "Hand 4>")
    assert sk.scores == [61 + 39 + 16, 51, 193, 96]

    table.enter("leave Dan", "Hand 4>")
    go_round(table, {"Ann": "10/2", "Eve": "20/3", "Cat": "/4"}, "b>").press("b", "Hand 5>")
    go_round(table, {"Ann": "1", "Eve": "345"}, "y/c>").press("y", "Cat>").enter(
        "0", "Rematch? y/N>"
    )
    assert (sk.scores, sk.winners) == ([127, 51, 558, 96], ["Eve"])
    table.press("y", "Dealer>").enter("", "Hand 1>")
    assert table.type(CTRL_D).exit_code() == 0
    assert sk.sides("players") == [["Ann"], ["Eve"], ["Cat"]]


def test_an_ace_is_asked_about_only_if_it_matters_and_in_a_whole_line_too(sk, terminal):
    table = terminal("play trep Ann Ben").wait_for("Hand 1>")
    table.enter("b +a left 9", "Ann>").enter("jqk o", "Hand 2>")
    line = "hand a jqk 234 out, b +a left 9"
    table.enter(line, "h/l>").enter("", f"Hand 2> {line}").enter("", "h/l>").enter("l", "Hand 3>")
    assert sk.scores == [39 + 48, 11]


def test_a_round_of_tally_takes_numbers_and_can_be_left(sk, terminal):
    table = terminal("play tally Ann+Cat Ben").wait_for("Hand 1>")
    table.enter("", "Ann+Cat>").enter("undo", "Hand 1>").enter("", "Ann+Cat>")
    table.enter("5x", "Ann+Cat> 5x").enter("-5", "Ben>").enter("1 2", "Ben> 1 2")
    table.enter("-", "Hand 2>").enter("", "Ann+Cat>").enter("1 2", "Hand 3>")
    assert sk.scores == [-4, 2]


def test_romestecq_with_marked_melds_and_two_virliques(sk, terminal):
    table = terminal("play rom Ann Ben Cat Dan").wait_for("Hand 1>")
    table.enter("ann has kkk", "Hand 1>").enter("4 1", "y/1>").shows("Ann+Cat 3").enter(
        "1", "Hand 2>"
    )
    table.enter("b 77", "Hand 2>").enter("1 1", "y/1>").press("y", "Hand 3>")
    assert sk.scores == [16, 18]
    table.enter("swap Dan Eve", "Hand 3>").enter("exposed card", "Hand 3> penalty exposed-card")
    table.enter("", "Hand 3>").enter("e 8888", "Rematch? y/N>").enter("c kkkk", "Rematch? y/N>")
    assert (sk.scores, sk.winners) == ([16, 15], ["Ann", "Cat"])


def test_six_long_names_fit_40_columns(sk, terminal):
    names = "Bartholomew Maximiliane Wilhelmina Konstantin Annemarie Christopher"
    table = terminal(f"play rom {names}", columns=40).wait_for("Hand 1>").enter("b kkk", "Hand 1>")
    table.shows("1 marked")
    assert len(table.text.rpartition("Hand 1>")[2].strip().splitlines()) <= 3
    table.enter("show", "Hand 1>").shows("Annemarie │ Christopher")
    assert table.text.count("┼─") == 2


def test_a_round_ends_with_the_ranking_wherever_its_last_table_finishes(sk, terminal):
    sk("draw tally Ann Ben Cat Dan --size 2")
    table = terminal(columns=40).wait_for("Table 1, Hand 1>").enter("table 2", "Table 2, Hand 1>")
    table.enter("final 1 2", "Table 2, Over>").shows("Table 1 is still playing")
    sk("final 3 4 --partie 1")
    table.shows("Ranking by wins").shows("`draw` seats the next").wait_for("Table 2, Over>")
    table.enter("draw", "Table 1, Hand 1>").shows("Round 2")


def test_a_night_is_not_ended_unasked_while_a_table_plays(sk, terminal):
    sk("draw tally Ann Ben Cat Dan --size 2", "final 3 4")
    table = terminal().wait_for("Table 1, Over>").enter("night end", "y/N>")
    table.shows("Still playing: table 2").enter("n", "Table 1, Over> night end")
    assert "open" in sk("night").splitlines()[0]
    table.enter("night end", "y/N>").enter("y", "Table 1, Over>").shows("Night 1 is over")


def test_at_a_night_a_whole_name_is_queried_as_the_start_of_another(sk, terminal):
    sk('draw klaverjassen "Jan de Vries" Ben Cat Dan Jan Eve Fay Gus --as-given')
    table = terminal().wait_for("Table 1, Hand 1>").enter("Ben roem 20, jan plays 100", "y/N>")
    table.shows("is read as Jan de Vries").enter("y", "Table 1, Hand 2>")
    table.enter("Jan de Vries plays 90", "Table 1, Hand 3>")
    table.enter("ja plays 90", "Table 1, Hand 4>")
    assert sk.scores == [280, 82 + 72 + 72]


def test_taking_a_draw_back_does_not_ask_for_a_game(sk, terminal):
    sk("draw tally Ann Ben", "final 3 4", "draw")
    table = terminal().wait_for("Table 1, Hand 1>").enter("discard 2", "Game>")
    assert "Which game" not in table.shows("`draw` seats a round").text


def test_a_correction_is_queried_after_the_sheet_of_another_partie(sk, terminal):
    sk("draw tally Ann Ben Cat Joke --size 2 --as-given", "hand 1 2", "table 2", "hand 3 4")
    table = terminal().wait_for("Table 2, Hand 2>").enter("show 1", "Table 2, Hand 2>")
    table.enter("delete 1", "y/1>").shows("The sheet above is of partie 1")
    table.enter("", "Table 2, Hand 2> delete 1").enter("edit 1 7 7 --partie 1", "Table 2, Hand 2>")
    assert (sk.scores, sk.json("status --partie 1")["sides"][0]["score"]) == ([3, 4], 7)


def test_at_a_night_the_initial_of_another_tables_player_is_no_yes(sk, terminal):
    sk("draw klaverjassen Ann Ben Cat Dan Yan Eve Fay Gus --as-given")
    table = terminal().wait_for("Table 1, Hand 1>").enter("1312 1490", "y/N>").shows("`final`")
    table.enter("Yan plays 90", "Table 1, Hand 1> Yan plays 90")
    assert sk.scores == [0, 0]


def test_the_rest_of_a_yes_or_a_no_is_not_taken_for_the_next_answer(sk, terminal):
    table = terminal("play rom Mia Tom Esther Omar").wait_for("Hand 1>")
    table.enter("mia 77", "Hand 1>").enter("1 1", "y/1>").press("y", "Hand 2>")
    table.enter("es", "Hand 2>").enter("tom revoke", "Rematch? y/N>").press("y", "Dealer>")
    table.enter("es", "Dealer>").enter("", "Hand 1>")
    assert sk.json("status")["dealer"] == "Tom"


def test_a_remark_that_begins_with_n_is_no_answer(sk, terminal):
    table = terminal("play rom Ann Ben").wait_for("Hand 1>").enter("ann 77", "Hand 1>")
    table.type("2 0").shows("would come on top").enter("", "y/1>")
    table.enter("never mind", "y/1>").shows("Answer the question first").enter("1", "Hand 2>")
    assert sk.scores == [19, 21]


def test_on_a_short_screen_the_later_games_are_only_named(sk, terminal):
    table = terminal(columns=40, LINES="24").wait_for("Game>").shows("boerenbridge, spades")
    assert "a Dutch trick-taking" in table.text
    assert len(table.text.splitlines()) <= 24


def test_a_line_that_came_back_shows_no_score_until_it_is_touched(sk, terminal):
    table = terminal("play rom Ann Ben").wait_for("Hand 1>").enter("ben 88", "Hand 1>")
    table.enter("insert 1a ben 88", "Hand 1> insert 1a ben 88").shows("Ann 21 Ben 20")
    assert "rome of eights 1" not in table.text.rpartition("Hand 1>")[2]
