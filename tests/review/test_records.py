"""Whose records they are, and which of two stands."""

import pytest


def records(sk, options=""):
    return [
        (each["record"], each["value"], *each["players"], each["partie"])
        for each in sk.json(f"records {options}")
    ]


def test_the_earlier_of_two_equal_records_stands(sk):
    for players, day in (("Ann Ben", "2025-02-01"), ("Cat Dan", "2025-01-01")):
        sk(f"new tally {players} --date {day}", "hand 0 1", "hand 5 0", "end")
    assert {(record[0], record[-1]) for record in records(sk)} >= {
        (key, 2)
        for key in ("biggest-hand", "biggest-comeback", "shortest-partie", "longest-partie")
    }
    assert ("biggest-comeback", 1, "Cat", 2) in records(sk)


def test_a_winner_who_was_never_behind_made_no_comeback(sk):
    sk("new tally Ann Ben", "hand 1 0", "end")
    assert "biggest-comeback" not in [record[0] for record in records(sk)]
    assert ("biggest-hand", 1, "Ann", 1) in records(sk)


@pytest.fixture
def virliques(sk):
    sk("new romestecq Ann Ben --date 2025-01-01", "hand 1 0", "hand Ben 9999")
    sk("new romestecq Cat Dan --date 2025-02-01", "hand Cat 7777")
    return sk


@pytest.mark.parametrize(
    ("options", "holders"),
    [
        ("", [("Ben", 1), ("Cat", 2)]),
        ("--player Ben", [("Ben", 1)]),
        ("--player Ann", []),
        ("--since 2025-02", [("Cat", 2)]),
    ],
)
def test_every_virlique_in_question_is_listed_in_order(virliques, options, holders):
    assert [each[2:] for each in records(virliques, options) if each[0] == "virlique"] == holders


def test_a_players_longest_partie_is_one_that_they_finished(sk):
    sk("new tally Ann Ben Cat", "hand 1 2 3", "leave Cat", "hand 1 2", "end")
    sk("new tally Ann Cat", "hand 1 2", "end")
    [longest] = [each for each in records(sk, "--player Cat") if each[0] == "longest-partie"]
    assert (longest[1], longest[-1]) == (1, 2)
