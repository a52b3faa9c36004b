"""Treppenrommé in a few keys."""

import pytest

THREE = "new treppenromme Ann Ben Cat"


@pytest.mark.parametrize(
    ("entry", "points"),
    [
        *[(f"61/2 {out} /36", [61, 154, 0]) for out in ("80", "80/", "80/0", "50+30")],
        ("30+27/10+9 120 18 / 4", [57, 143, 18]),
        ("Ann 61/2, Ben 80, Cat 456 left K 9", [61, 101, 15]),
        ("Ann=61/2 Ben 235/ Cat 456 /19", [61, 256, 15]),
        ("61/2 80/3 /4 blocked", [61, 80, 0]),
        ("Ann 61/2, Ben 234, Cat -, blocked", [61, 9, None]),
        ("- 40 /7", [None, 54, 0]),
        ("Ann 777 out, Ben left 2, Cat=-", [25, 0, None]),
        ("5 - 6", [5, None, 6]),
    ],
)
def test_hands(sk, entry, points):
    sk(THREE)
    line = sk.json(f"hand {entry}")["line"]
    assert line["points"] == points
    assert sk.json(line["entry"])["line"]["points"] == points


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("61/2 80 18", "Ben and Cat are each 'out'"),
        ("61/2 80/3 18/4", "`blocked`"),
        ("61/2 80 18/4 blocked", "nobody is out in a blocked hand"),
        ("61 80 18 blocked", "LAID/LEFT"),
        ("61/2 80", "needs 3"),
        ("61/2 0 18/4", "laid nothing"),
        ("61/2 80 18/-4", "negative"),
        ("61/2 80 18/4/2", "not LAID/LEFT"),
        ("Ann 61/2, Ben 235, Cat /4", "235/"),
        ("Ann 61/2, Ben 234, Cat /4", "234/"),
        ("Ann 777 left 2, Ben 80, Cat left 4", "80/"),
        ("Ann 777 61/2, Ben 80/, Cat /4", "name alone"),
        ("Ann left K /2, Ben 80/, Cat /4", "second ending"),
        ("- 40/ -", "At least 2"),
    ],
)
def test_what_is_refused(sk, entry, words):
    sk(THREE)
    sk.refuses(f"hand {entry}", words)


@pytest.mark.parametrize(
    ("entry", "warned"),
    [("300/2 90 /4", False), ("300/2 90 /5", True), ("400 0 0", False), ("401 0 0", True)],
)
def test_more_than_the_pack_holds_is_doubted(sk, entry, warned):
    sk(THREE)
    assert ("--yes" in sk.run(f"hand {entry}").err, sk.json("status")["hands"]) == (
        warned,
        not warned,
    )


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        ("b 456 +3; c left 4; b left k 9; a 777 out", [48, 18, 0]),
        ("b left k 9; a out; b 456; c /4; a 777", [48, 15, 0]),
        ("b=15; b /19; c 2/4; a 21/", [44, 15, 2]),
        ("b 456; b 999; b left 2; c /4; a 21/", [31, 27, 0]),
        ("b 456 left 2; b left 3; c /4; a 21/", [35, 0, 0]),
        ("b 456 left 2; b left 3; undo; c /4; a 21/", [31, 15, 0]),
        ("b 456; b 0/3; c /4; a 21/", [35, 0, 0]),
        ("a 777; b 456; c; blocked", [21, 15, 0]),
    ],
)
def test_a_players_second_line_joins_or_replaces_the_first(sk, lines, scores):
    typed = "\n".join([THREE, *lines.split("; ")])
    sk("play", stdin=typed)
    assert sk.scores == scores
    if "undo" not in lines:
        [partie] = sk.json(f"import {sk.write('a.partie', typed)}")["parties"]
        assert [side["score"] for side in partie["sides"]] == scores


def test_a_replacement_says_what_it_replaced(sk):
    result = sk.run("play", f"{THREE}\nb 456 left 2\nb left 3\nc 777\na 999 out")
    assert "replaces `b 456 left 2`" in result.out
    assert (result.code, "it lacks Cat" in result.err) == (1, True)
