"""Lines that could be read in two ways are refused, or read as their typist meant them."""

import re

import pytest

from scorekeeper.core.languages import load_language
from scorekeeper.core.messages import using_language
from scorekeeper.views.wording import phrases


@pytest.mark.parametrize(
    "line",
    [
        "hand 64,5 62",
        "hand '64,5 62'",
        "hand 64,5, 62",
        "hand 64,5/2 80/",
        "final 1,250 980",
        "edit 1 64,5 62",
        "--lang de hand 64,5/2 80/4 blockiert",
    ],
)
def test_a_comma_that_may_be_inside_a_number_is_refused(sk, line):
    sk("new trep Ann Ben Cat", "hand 1 2 3")
    sk.refuses(line, re.search(r"\d+,\d+", line)[0])


@pytest.mark.parametrize("line", ["10,20,30", "10, 20, 30", "10 , 20 , 30", "10, 20 30"])
def test_commas_may_part_all_the_numbers(sk, line):
    sk("new tally Ann Ben Cat", f"hand {line}")
    assert sk.scores == [10, 20, 30]


@pytest.mark.parametrize(
    ("language", "other", "left"),
    [
        ("de", "Restrepo", "Rest=15"),
        ("de", "Restrepo", "Rest = 15"),
        ("nl", "Overman", "over=15"),
        ("en", "Lefty", "left=15"),
    ],
)
def test_a_whole_keyword_is_not_the_start_of_a_name(sk, language, other, left):
    sk(f"new trep Ann {other}")
    sk.refuses(f"--lang {language} part {left}")
    sk(f"--lang {language} part Ann=48 {left}", f"part {other} 30/")
    assert sk.scores == [48, 45]


def test_a_player_who_is_called_by_the_keyword_keeps_the_name(sk):
    sk("new trep Ann Rest", "--lang de hand Ann=48 Rest=15")
    assert sk.scores == [48, 15]


@pytest.mark.parametrize(("score", "warns"), [(1499, False), (1500, True)])
def test_a_final_of_three_times_the_target_is_doubted(sk, score, warns):
    sk("new trep Ann Ben")
    assert ("far beyond the target of 500" in sk.run(f"final {score} 320 --yes").err) == warns
    assert sk.scores == [score, 320]


@pytest.mark.parametrize(
    ("first", "second", "scores"), [("AA", "KK", [18, 20]), ("QhQs", "JhJs", [19, 20])]
)
def test_the_advice_for_two_pairs_that_are_one_meld_can_be_followed(sk, first, second, scores):
    sk("new rom Ann Ben", "penalty Ann 1", f"meld Ann {first}")
    advice = re.search("`(edit 1b .*?)`", sk.refuses(f"meld Ann {second}"))[1]
    sk(advice)
    assert sk.scores == scores


@pytest.mark.parametrize("melds", [("Ann 7777", "Ben 8888"), ("Ben 8888", "Ann 7777")])
def test_only_the_higher_virlique_is_said_to_win(sk, melds):
    sk("new rom Ann Ben", *(f"meld {meld}" for meld in melds))
    shown = sk("show --items")
    assert "sevens 0 (beaten by a higher one)" in shown
    assert "eights 0 (the highest wins)" in shown
    assert "corrected" not in shown


@pytest.mark.parametrize("language", ["de", "fr", "nl"])
@pytest.mark.parametrize("when", ["5-12-2024", "5/12/2024", "12.2024"])
def test_the_day_comes_first_outside_english(sk, language, when):
    sk("new tally Ann Ben --date 2024-05-12", "new tally Ann Ben --date 2024-12-05")
    assert [each["partie"] for each in sk.json(f"--lang {language} history --on {when}")] == [2]


def test_a_date_in_a_partie_file_is_not_settled_by_the_readers_language(sk):
    sk.write("a.partie", "new tally Ann Ben --date 5/12/2024\nhand 1 2")
    sk.refuses("--lang de import a.partie", "5/12/2024")
    sk.refuses("new tally Ann Ben --date 5/12/2024", "could be")


@pytest.mark.parametrize(("locale", "word"), [("C", "Hand"), ("C.UTF-8", "Spiel")])
def test_language_is_ignored_under_the_plain_c_locale(sk, monkeypatch, locale, word):
    sk("new tally Ann Ben")
    monkeypatch.setenv("LANGUAGE", "de")
    monkeypatch.setenv("LC_ALL", locale)
    assert word in sk("show")


def test_a_search_takes_either_apostrophe_and_a_nights_note(sk):
    sk("""new tally Ann Ben --note "Ben's 60th" """, "new tally Ann Ben --note Ann’s")
    sk("draw trep Ann Ben --note 'Winter cup'")
    searches = ("Ben’s", '"Ann\'s"', "winter")
    assert [[p["partie"] for p in sk.json(f"history {each}")] for each in searches] == [
        [1],
        [2],
        [3],
    ]


def test_an_accented_letter_sorts_with_its_plain_one(sk):
    in_order = ["anna", "Émile", "Eva", "Øle", "Zoé"]
    sk(f"draw tally {' '.join(reversed(in_order))} --size 5", "final 1 1 1 1 1")
    for report in ("players", "leaderboard", "season"):
        assert [row["player"] for row in sk.json(report)] == in_order, report
    night = sk.json("night")
    assert night["present"] == [row["player"] for row in night["ranking"]] == in_order


def test_french_has_the_plural_of_negative_points(sk):
    with using_language(load_language("fr")):
        assert [phrases.points(count) for count in (-30, -1)] == ["-30 points", "-1 point"]


@pytest.mark.parametrize("line", ["part Ben 25,5", "part Ben=25,5", "hand Ann 80/, Ben 25,5/3"])
def test_a_comma_inside_a_players_number_is_named_as_the_cause(sk, line):
    sk("new trep Ann Ben")
    assert "Ben=25" not in sk.refuses(line, "one number or several").replace("'Ben=25,5'", "")
