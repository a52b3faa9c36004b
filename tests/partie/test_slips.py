"""Two people tap for the same thing."""

import datetime
import uuid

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
