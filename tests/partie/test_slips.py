"""Two people tap for the same thing."""

import datetime
import sqlite3
import uuid
from contextlib import closing

import pytest

from scorekeeper.api import Scorebook
from scorekeeper.partie import slips
from scorekeeper.partie.entering import Asking
from scorekeeper.scorebook.values import Submission


@pytest.mark.parametrize(("seconds", "asked"), [(600, [0, 1, 0, 0, 1, 0, 1]), (-1, [0] * 7)])
def test_a_tap_that_repeats_the_last_at_once_is_asked_about(sk, monkeypatch, seconds, asked):
    monkeypatch.setattr(slips, "_A_MOMENT", datetime.timedelta(seconds=seconds))
    sk("new rom Ann Ben")
    seen, answers = None, []
    with Scorebook() as book:
        for button, who in zip(["rome"] * 3 + ["stecq"] * 2 + ["undo"] * 2, "0010100", strict=True):
            answer = book.submit(
                Submission(str(uuid.uuid4()), 1, None, {"button": button, "for": who}, seen)
            )
            answers.append(isinstance(answer, Asking))
            seen = getattr(answer, "seen", seen)
    assert answers == asked


def test_a_form_asks_before_it_replaces_a_count_that_someone_else_sent(sk):
    sk("new tally Ann Ben Cat")
    with Scorebook() as book:
        answers = [
            book.submit(Submission(points, 1, 1, {"points-0": points}, by=by))
            for by, points in (("Ann", "4"), ("Ann", "5"), ("Ben", "6"))
        ]
    assert [isinstance(each, Asking) for each in answers] == [False, False, True]


def test_a_result_is_shown_to_its_players_though_a_later_partie_was_played_first(sk):
    sk("new tally Ann Ben", "draw tally Ann Ben", "final 1 2", "night end")
    with closing(sqlite3.connect(sk.db)) as file, file:
        file.execute("UPDATE partie SET played_at = '2020-01-01T00:00:00+00:00'")
    sk("final 3 4 --partie 1")
    with Scorebook() as book:
        assert book.board().table_of("Ann").id == 1
