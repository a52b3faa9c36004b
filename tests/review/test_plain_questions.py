"""Periods as people say them, one line of a sheet, and the leaderboard over all games."""

import datetime

import pytest

from scorekeeper.core.dates import parse_period

A_THURSDAY = datetime.date(2026, 1, 1)


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("this week|Diese Woche|cette semaine|deze week", "2025-12-29", "2026-01-04"),
        ("last week|letzte Woche|la semaine dernière|vorige week", "2025-12-22", "2025-12-28"),
        ("this month|diesen Monat|ce mois-ci|deze maand", "2026-01-01", "2026-01-31"),
        ("last month|letzten Monat|le mois dernier|vorige maand", "2025-12-01", "2025-12-31"),
        ("this year|dieses Jahr|cette année|dit jaar", "2026-01-01", "2026-12-31"),
        ("last year|letztes Jahr|l'année dernière|vorig jaar", "2025-01-01", "2025-12-31"),
        ("Friday|Freitag|vendredi|vrijdag", "2025-12-26", "2025-12-26"),
        ("thursday", "2026-01-01", "2026-01-01"),
    ],
)
def test_a_period_in_each_language(words, first, last):
    found = {tuple(map(str, parse_period(word, A_THURSDAY))) for word in words.split("|")}
    assert found == {(first, last)}


def test_a_word_is_a_period_unless_a_note_has_it(sk):
    sk("new tally Ann Ben --date 2024-03-02", "final 1 2")
    sk("new tally Ann Ben --date 2023-05-01", "final 1 2")
    assert [each["partie"] for each in sk.json("history March 2024")] == [1]
    assert sk.json("recap 2023")["parties"] == 1
    sk("amend --note 'Cup 2024'")
    assert [each["partie"] for each in sk.json("history 2024")] == [2]
    assert sk.json("history nowhere") == []


def test_one_line_is_shown_with_its_working(sk):
    sk("new skat Ann Ben Cat", "hand Ann grand 1", "penalty Ben 5", "hand Ben clubs 2")
    shown = sk("show 1 2")
    assert ("12 times level 3" in shown, "grand" in shown) == (True, False)
    assert sk.json("show 1 2a")["points"] == [0, -5, 0]
    sk.refuses("show 1 3", "no line '3'")


def test_the_leaderboard_ends_with_all_games_and_says_what_it_left_out(sk):
    sk("new tally Ann Ben", "final 2 1")
    assert "All games" not in sk("leaderboard")
    sk("new hearts Ann Ben", "final 1 100", "new tally Ann Ben")
    overall = sk("leaderboard").partition("All games")[2].split()
    assert " ".join(overall).endswith("1 Ann 2/2 2 Ben 0/2 1 open partie is left out.")


def test_a_recap_tells_a_tie_once_and_no_first_hand_as_a_turning_point(sk):
    sk("new tally Ann Ben Cat --rule hands=2", "hand 50 50 0", "hand 1 1 0")
    told = sk("recap")
    assert (told.count("Ann and Ben"), "turning" in told.lower()) == (1, False)


def test_a_recap_names_the_level_leaders_of_a_night_once(sk):
    for _ in range(2):
        sk("draw tally Ann Ben Cat Dan --size 2 --as-given", "final 900 1", "next", "final 900 1")
    assert sk("night end", "recap").count("Ann and Cat") == 1
