"""Two people tap for the same thing."""

import datetime
import sqlite3
import uuid
from contextlib import closing

import pytest

from scorekeeper.api import Scorebook
from scorekeeper.scorebook import phones
from scorekeeper.scorebook.values import Submission


@pytest.fixture
def tap(sk, monkeypatch):
    """Sends a form some seconds after the last change, and gives the question that it raises."""
    seen = [None]

    def send(form, *, seconds_later=1, by=""):
        with Scorebook() as book:
            then = book.log()[-1].made_at + datetime.timedelta(seconds=seconds_later)
            monkeypatch.setattr(phones, "_now", lambda: then)
            sent = Submission(str(uuid.uuid4()), 1, None, None, seen[-1], by=by, form=form)
            reply = book.submit(sent)
        seen.append(reply.seen)
        return reply.question and str(reply.question.cause)

    return send


ANNS_ROME, BENS_ROME = {"button": "rome", "for": "0"}, {"button": "rome", "for": "1"}
ANNS_STECQ, BENS_STECQ = {"button": "stecq", "for": "0"}, {"button": "stecq", "for": "1"}
TAKE_BACK = {"button": "undo"}


@pytest.mark.parametrize(
    ("first", "second", "question"),
    [
        (ANNS_ROME, ANNS_ROME, "The same has only just been entered."),
        (
            ANNS_STECQ,
            BENS_STECQ,
            "A hand has only just been entered. Is this the next one already?",
        ),
        (TAKE_BACK, TAKE_BACK, "Something has only just been taken back. Take back more?"),
    ],
)
def test_a_repeat_is_asked_about_only_if_it_comes_at_once(sk, tap, first, second, question):
    sk("new rom Ann Ben", "penalty Ann 1")
    assert [tap(BENS_ROME), tap(first)] == [None, None]
    assert tap(second) == question
    assert tap(second, seconds_later=5) is None


def test_a_form_asks_before_it_replaces_a_count_that_someone_else_sent(sk, tap):
    sk("new tally Ann Ben Cat")
    assert [tap({"points-0": "4"}, by="Ann"), tap({"points-0": "5"}, by="Ann")] == [None, None]
    question = tap({"points-0": "6"}, by="Ben")
    assert (
        question == "A count for Ann is in already, perhaps from another phone. This replaces it."
    )


def test_a_result_is_shown_to_its_players_though_a_later_partie_was_played_first(sk):
    sk("new tally Ann Ben", "draw tally Ann Ben", "final 1 2", "night end")
    with closing(sqlite3.connect(sk.db)) as file, file:
        file.execute("UPDATE partie SET played_at = '2020-01-01T00:00:00+00:00'")
    sk("final 3 4 --partie 1")
    with Scorebook() as book:
        assert book.board().table_of("Ann").id == 1


def test_a_yes_accepts_only_the_doubts_that_were_shown_with_it(sk):
    def send(form, by, accepts=""):
        sent = Submission(
            str(uuid.uuid4()), 1, 1, None, None, bool(accepts), by, None, form, accepts
        )
        return book.submit(sent).question

    sk("new hearts Ann Ben Cat")
    with Scorebook() as book:
        everyones = {"points-0": "10", "points-1": "10", "points-2": "3"}
        first = send(everyones, "Ann")
        assert [each.kind for each in first.doubts] == ["sum"]
        assert send({"points-1": "13"}, "Ben") is None
        second = send(everyones, "Ann", " ".join(first.keys))
        assert [each.kind for each in second.doubts] == ["changed", "sum", "overwrites"]
        assert sk.scores == [0, 0, 0]
        assert send(everyones, "Ann", " ".join(second.keys)) is None
    assert sk.scores == [10, 10, 3]
