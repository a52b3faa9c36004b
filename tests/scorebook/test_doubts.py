"""Nothing doubtful is stored unasked, whichever front end sends it."""

import json
import shlex
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.api import DoubtError, Scorebook, ScorekeeperError
from tests.terminal import CTRL_D

THREE = "new trep Ann Ben Cat"
KLAVERJASSEN = "new klaverjassen Jan Kees Piet Henk"


def offered(refusal):
    """Give the lines that a refusal offers, as the shell would run them."""
    [line] = [each for each in refusal.splitlines() if each.startswith("Did you mean")]
    return [shlex.split(each) for each in line.split("`")[1::2]]


def test_a_refusal_names_every_doubt_and_what_would_be_stored(sk):
    sk(THREE, "part Ben 61/2")
    sk.refuses(
        "hand 4500 20 0", "a great deal", "entered for Ben", "Ann +4500", "Ann wins", "--yes"
    )


@pytest.mark.parametrize("how", ["--yes", "-y", "SCOREKEEPER_YES"])
def test_a_script_accepts_and_is_told_what_it_accepted(sk, monkeypatch, how):
    sk("new hearts Ann Ben")
    monkeypatch.setenv("SCOREKEEPER_YES", "1" if how.isupper() else "0")
    option = "" if how.isupper() else how
    assert sk.json(f"hand 5 5 {option}")["warning"] == "This hand adds up to 10, not 26."
    assert sk.json(f"hand 20 6 {option}")["warning"] is None
    assert sk.run(f"hand 1 1 {option}").err.startswith("Accepted without asking: This hand")
    sk(f"play {option}", stdin="2 2\n")
    sk("play", stdin=f"3 3 {option}\n")
    assert sk.scores == [31, 17]


def test_a_pipe_stops_at_a_doubt(sk):
    stopped = sk.run("play hearts Ann Ben", stdin="20 6\n5 5\n13 13\n")
    assert (stopped.code, sk.scores) == (1, [20, 6])
    assert stopped.err.startswith("line 2: This hand adds up to 10")
    assert "--yes" in stopped.err


def test_the_api_raises_unless_the_doubts_are_accepted(sk):
    sk("new hearts Ann Ben")
    with Scorebook() as book:
        with pytest.raises(DoubtError) as doubted:
            book.record("5 5")
        assert isinstance(doubted.value, ScorekeeperError)
        assert list(map(str, doubted.value.doubts)) == ["This hand adds up to 10, not 26."]
        with pytest.raises(DoubtError, match="adds up to 11"):
            book.accepting(doubted.value).record("5 6")
        book.accepting(doubted.value).record("5 5")
        with pytest.raises(DoubtError, match="has changed since"):
            book.accepting(doubted.value).record("5 5")
    with Scorebook(yes=True) as book:
        book.record("1 2")
    assert sk.scores == [6, 7]


def test_the_shell_asks_at_a_terminal_and_enter_alone_stores_nothing(sk, terminal):
    sk(KLAVERJASSEN, "hand Jan plays 70 roem 50")
    for answer, code, scores in (
        ("\r", 1, [120, 92]),
        (CTRL_D, 1, [120, 92]),
        ("1\r", 0, [122, 90]),
    ):
        asked = terminal("edit 1 Jan plays 72").wait_for("y/1>").shows("Jan+Piet 0")
        assert (asked.enter("what", "y/1>").type(answer).exit_code(), sk.scores) == (code, scores)
    assert terminal("edit 1 Jan plays 72").wait_for("y/1>").type("y\r").exit_code() == 0
    assert sk.scores == [0, 162]


@pytest.mark.parametrize("at_the_prompt", [False, True])
def test_an_open_question_holds_no_lock_and_its_answer_is_judged_afresh(
    sk, terminal, at_the_prompt
):
    sk("new hearts Ann Ben")
    asked = terminal().wait_for("Hand 1>").type("5 5\r") if at_the_prompt else terminal("hand 5 5")
    asked.wait_for("y/N>")
    sk("hand 20 6")
    asked.enter("y", "y/N>").shows("The partie has changed since you were asked.")
    assert sk.scores == [20, 6]
    asked.type("y\r").shows("Ann 25")
    assert sk.scores == [25, 11]


def test_a_yes_to_an_undo_never_takes_back_what_came_after_the_question(sk, terminal):
    sk("new tally Ann Ben", "new tally Cat Dan", "hand 1 2", "hand 3 4 --partie 1")
    asked = terminal("undo").wait_for("y/1>")
    sk("hand 5 6")
    assert asked.enter("y", "y/N>").shows("hand 5 6").type("\r").exit_code() == 1
    assert sk.scores == [6, 8]


def test_the_prompt_offers_the_known_name_while_it_seats_the_players(sk, terminal):
    sk("new tally Ann Ben", "end")
    table = terminal("play trep").wait_for("Players>").enter("Ann Benn", "Dealer>")
    table.enter("benn", "y/1>").shows("slip for Ben").enter("1", "Hand 1>")
    assert (sk.sides("players"), sk.json("status")["dealer"]) == ([["Ann"], ["Ben"]], "Ben")


@pytest.mark.parametrize(
    ("new", "old", "correction", "kept"),
    [
        (KLAVERJASSEN, "Jan plays 70 roem 50", "Jan plays 72", "Jan plays 72 roem 50"),
        (KLAVERJASSEN, "Jan plays 70 roem 50", "Piet plays 72", "Piet plays 72 roem 50"),
        (
            KLAVERJASSEN,
            "Jan plays 70 roem 50",
            "Jan plays 70, Kees roem 20",
            "Jan plays 70 roem 50, Kees roem 20",
        ),
        (KLAVERJASSEN, "Jan plays 100 roem 20", "Jan plays nat", "Jan plays roem 20 nat"),
        ("new skat A B C", "A grand 2 lost", "A grand 3", "A grand 3 lost"),
        ("new skat A B C", "A grand 2 lost", "B clubs 1", "B clubs 1 lost"),
        ("new skat A B C", "A grand 2 lost", "A 3", "A grand 3 lost"),
        ("new tarot A B C D E", "A garde +5 with B", "A garde +7", "A garde +7 with B"),
        ("new rom Ann Ben", "Ann KK, Ben last", "Ann 77", "Ann rome 7, Ben stecq"),
        (
            "new rom Ann Ben",
            "Ann 99977, Ben last",
            "Ann 999, Ben last",
            "Ann rome 7, Ann triche 9, Ben stecq",
        ),
        (
            "new trep Ann Ben",
            "Ann 777 234 out, Ben left K",
            "Ann 888",
            "Ann 888 234 out, Ben left K",
        ),
    ],
)
def test_a_correction_that_drops_facts_offers_to_keep_them(sk, new, old, correction, kept):
    sk(new, f"hand {old}")
    keep, replace, *_ = offered(sk.refuses(f"edit 1 {correction}", "This drops", "--yes"))
    assert json.loads(sk([*keep, "--json"]))["line"]["entry"] == f"hand {kept}"
    sk("undo")
    replaced = json.loads(sk([*replace, "--json", "--yes"]))["line"]
    sk("undo")
    assert sk.json(f"edit 1 {correction} --yes")["line"] == replaced


@pytest.mark.parametrize(
    ("new", "old", "correction"),
    [
        (KLAVERJASSEN, "Jan plays 70 roem 50", "hand Jan plays 72"),
        (KLAVERJASSEN, "Jan plays 70 roem 50", "Jan plays 72 roem 20"),
        (KLAVERJASSEN, "Jan plays 70 roem 50", "Kees plays 92 roem 50"),
        ("new skat A B C", "A grand 2 lost", "B grand 2 lost"),
        ("new skat A B C", "A grand 2", "A null"),
        ("new skat A B C", "A 48", "A grand 2"),
        ("new rom Ann Ben", "Ann KK, Ben last", "Ann 77, Ben last"),
        ("new rom Ann Ben", "Ann KK, Ben last", "Ben KK, Ann last"),
        ("new trep Ann Ben", "Ann 777 234 out, Ben left K", "Ann=40"),
        ("new oh-hell A B C", "bids 3 3 4 tricks 3 3 4", "tricks 4 3 3"),
    ],
)
def test_a_correction_that_only_changes_or_moves_facts_is_not_doubted(sk, new, old, correction):
    sk(new, f"hand {old} --yes")
    assert sk.json(f"edit 1 {correction}")["warning"] is None


def test_a_correction_of_one_fact_comes_back_with_the_rest_of_its_line(sk, terminal):
    sk("new skat A B C", "hand B hearts 3 hand")
    table = terminal().wait_for("Hand 2>")
    table.enter("edit 1 B lost", "Hand 2> edit 1 hand B hearts 3 hand lost").enter("", "Hand 2>")
    assert sk.scores == [0, -100, 0]


def test_a_line_that_is_typed_again_at_a_question_is_run_instead(sk, terminal):
    table = terminal("play hearts Ann Ben").wait_for("Hand 1>")
    table.enter("Ann 31", "y/N>").enter("Ann 13", "Ben>").enter("31", "y/N>").enter("13", "Hand 2>")
    assert sk.scores == [13, 13]


def test_an_offered_line_goes_to_the_same_database_and_partie(sk):
    sk("--db b.db new skat A B C", "--db b.db new tally A B")
    refusal = sk.refuses("--db b.db hand A grand 4 ouvert schneider --partie 1", "it is lost")
    [lost] = offered(refusal)
    sk(lost)
    assert sk.json("--db b.db status --partie 1")["sides"][0]["score"] == -528


@pytest.mark.parametrize(
    ("new", "line", "words"),
    [
        ("skat A B C", "hand A 2", "No hand of this game scores 2."),
        ("skat A B C", "hand A 4500", "scores 4500"),
        ("skat A B C", "hand A grand 2 schwarz-announced schneider", "lost`"),
        ("tarot A B C", "hand A 6", "scores 6"),
        ("wizard A B C", "hand 300 20 -10", "scores 300"),
        ("wizard A B C", "hand 1 0 0", "Bids begin with `bids`"),
        ("spades A B C D", "hand 5300 40", "scores 5300"),
        ("hearts A B C", "hand 30 -4 0", "scores 30"),
        ("rummy-500 A B", "hand 4500 20", "far beyond the target of 500"),
        ("doppelkopf A B C D", "final 10 5 -3 -21", "add up to -9, not 0"),
    ],
)
def test_what_no_hand_of_the_game_can_score_is_doubted(sk, new, line, words):
    sk(f"new {new}")
    sk.doubts(line, words)


@pytest.mark.parametrize("line", ["A grand 2 bock bock", "A grand 2 lost lost", "A grand grand 2"])
def test_a_fact_that_is_given_twice_is_refused(sk, line):
    sk("new skat A B C")
    sk.refuses(f"hand {line} --yes", "is given twice")


def test_a_correction_that_wins_before_later_hands_is_doubted(sk):
    sk("new tally Ann Ben --rule target=100", "hand 60 1", "hand 1 1")
    sk.doubts("edit 1 160 1", "won at line 1")


def age(sk, hours):
    then = f"strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now', '-{hours} hours')"
    with closing(sqlite3.connect(sk.db)) as file, file:
        file.execute(f"UPDATE change SET made_at = {then}")
        file.execute(f"UPDATE partie SET played_at = {then}")


def test_a_line_for_last_weeks_partie_with_no_end_is_doubted_once(sk):
    sk("new hearts A B", "new skat A B C", "hand A 48")
    age(sk, 23)
    sk("hand B 48")
    age(sk, 25)
    sk("hand 20 6 --partie 1")
    sk.doubts("part A 48", "may never have been ended", "`end` or `rematch`")
    sk("part B 0", "part C 0")
    age(sk, 25)
    sk("edit 1 A 72")


def test_a_files_doubtful_rows_are_asked_about_once_and_together(sk):
    rows = "Ann,Ben,Cat\n0,0,26\n" + "1,2,3\n" * 12
    command = f"import {sk.write('a.csv', rows)} --game hearts --per-hand"
    assert "Line 3: This hand adds up to 6" in sk(f"{command} --dry-run")
    sk.doubts(command, "Line 3: ", "Line 12: ", "2 more lines are in doubt")
    assert [side["score"] for side in sk.json("show 1")["sides"]] == [38, 50, 36]
    sk.write("a.csv", rows + "13,13,0\n")
    assert sk.json(command)["parties"][0]["lines_added"] == 1


def test_a_sheet_with_a_corrected_row_is_not_imported_a_second_time_unasked(sk):
    sk.write("a.csv", "Ann,Ben\n1,9\n8,2\n3,7")
    sk("import a.csv --per-hand")
    sk.write("a.csv", "Ann,Ben\n4,9\n8,2\n3,7")
    sk.refuses("import a.csv --per-hand", "`discard 1` first", "--yes")
    sk("discard 1", "import a.csv --per-hand")
    assert [each["partie"] for each in sk.json("history")] == [2]


def test_a_typed_files_lines_after_the_win_are_doubted(sk):
    sk.write("a.partie", "new tally Ann Ben --rule target=10\nhand 10 0\nhand 1 2\nhand 3 4")
    assert sk.doubts("import a.partie", "Line 3: The partie is won before").count("Line") == 1


def test_a_moon_is_doubted_in_a_sheet_whose_totals_count_it_otherwise(sk):
    sk.write("a.csv", "Hand,Ann,Ben,Cat\n1,0,0,26\n2,13,13,0\nTotal,13,13,26")
    sk.doubts("import a.csv --game hearts", "Line 2: This is read as the moon")


def test_an_exported_partie_raises_no_doubt_and_keeps_its_scores(sk):
    sk("new tally Ann Ben")
    new = "new hearts Ann Benn Cat --rule moon=add"
    lines = "hand 26 0 0", "hand 5 5 5"
    sk.import_lines(f"{new} --uid c2b4b566-eafa-4aef-9980-4e92cee0ca91", *lines)
    sk("import a.partie --as-new")
    sk.write("typed.partie", "\n".join([f"{new} --date 2020-01-01", *lines]))
    sk.doubts("import typed.partie", "Line 3: This hand adds up to 15")
    scores = [[side["score"] for side in sk.json(f"show {n}")["sides"]] for n in (2, 3, 4)]
    assert scores == [[31, 5, 5], [31, 5, 5], [5, 31, 31]]


def test_a_night_is_not_ended_or_drawn_again_under_a_table(sk):
    sk("draw tally A B C D --size 2 --as-given", "final 1 2")
    sk.refuses("draw", "Still playing: table 2 (partie 2)", "--yes")
    sk.refuses("new tally A Zoe", "outside night 1", "--yes")
    sk.refuses("night drop C", "still has a seat", "--yes")
    sk("night drop A", "new tally A B --date 2020-01-01", "new hearts A B")
    sk.doubts("night end", "Still playing: table 2 (partie 2)")
