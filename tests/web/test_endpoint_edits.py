"""Correcting an earlier line from a script, with the key `edit`."""

import pytest

from tests.web.test_endpoint import enter


@pytest.fixture
def server(sk, serve_here):
    sk("new trep Ann Ben", "hand 61/2 80/", "hand 30/ 20/5")
    return serve_here()


def seen_now(server):
    """Get a token by sending a part, which no correction minds."""
    return enter(server, "Ann 9/9", 3)[1]["seen"]


def correct(server, label, line, seen, **more):
    return enter(server, line, None, edit=label, seen=seen, **more)


def test_edit_takes_some_sides_or_a_whole_entry_once(sk, server):
    seen = seen_now(server)
    code, answer = correct(server, "1", "Ann 16/2", seen, id="a", by="Ann")
    assert (code, answer["waiting"], sk.scores) == (200, ["Ben"], [51, 102])
    assert correct(server, "1", "Ann 16/2", seen, id="a")[0] == 200
    assert correct(server, "2", "Ann 16/2", seen, id="a")[0] == 409
    answer = correct(server, "2", "hand 1 2", answer["seen"])[1]
    assert (sk.scores, sk.json("log")[-2]["by"]) == ([17, 84], "Ann")
    assert enter(server, "undo", None, seen=answer["seen"])[0] == 200
    assert sk.scores == [51, 102]


@pytest.mark.parametrize(
    ("since", "code"),
    [
        (["part Ben 50/", "penalty Ann 1"], 200),
        (["hand 1 1", "undo"], 200),
        (["edit 1 5 5"], 409),
        (["edit 1 5 5", "undo"], 409),
        (["insert 1 5 5"], 409),
        (["delete 1"], 409),
        (["undo", "undo"], 409),
        (["undo", "undo", "hand 1 1"], 409),
    ],
)
def test_edit_is_stale_once_lines_have_changed(sk, server, since, code):
    seen = seen_now(server)
    sk(*(f"{line} -y" for line in since))
    assert correct(server, "2", "7 7", seen)[0] == code


def test_edit_reaches_only_hands_melds_and_penalties(sk, server):
    sk("dealer Ben")
    seen, before = seen_now(server), sk.json("show")
    assert correct(server, "3a", "1 2", seen)[0] == 422
    assert {correct(server, "1", line, seen)[0] for line in ("join Cat", "undo", "")} == {422}
    assert correct(server, "9", "1 2", seen)[0] == 409
    assert [correct(server, "1", "1 2", None)[0], correct(server, 1, "1 2", seen)[0]] == [400, 400]
    assert sk.json("show") == before


@pytest.mark.parametrize(
    ("since", "hand", "code"),
    [
        (["hand 5 5", "delete 1"], 3, 409),
        (["delete 1", "hand 5 5"], 3, 409),
        (["hand 5 5", "delete 3"], 3, 200),
        (["hand 5 5"], 4, 200),
        (["undo", "undo", "hand 5 5"], 3, 200),
    ],
)
def test_an_entry_is_stale_if_its_own_hand_is_on_the_sheet(sk, server, since, hand, code):
    seen = seen_now(server)
    sk(*(f"{line} -y" for line in since))
    assert enter(server, "5 5", hand, seen=seen)[0] == code


def test_a_correction_is_announced_above_the_prompt(sk, server, terminal):
    table = terminal("play").wait_for("Hand 3>")
    correct(server, "2", "Ben 25/5", seen_now(server), by="Ben")
    table.shows("edit 2: hand Ann=30 out, Ben=25 left=5").shows("Ben=20").shows("phone: Ben")
