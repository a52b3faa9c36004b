"""The rules of Skat, Doppelkopf and Hearts that decide who gets a hand's points."""

import re

import pytest

FIVE = "Ann Ben Cat Dan Eve"


@pytest.mark.parametrize(
    ("partie", "hand", "points"),
    [
        (f"doppelkopf {FIVE}", "Ben=3 Cat=3", [None, 3, 3, -3, -3]),
        (f"doppelkopf {FIVE}", "Ben 3, Cat 3, Eve -", [-3, 3, 3, -3, None]),
        (f"doppelkopf {FIVE}", "Ben=3 Cat=3 Dan=-3 Eve=rest", [None, 3, 3, -3, -3]),
        ("doppelkopf Ann Ben Cat Dan", "-1 3 -1 -1", [-1, 3, -1, -1]),
        ("hearts Ann Ben Cat Dan", "26 0 0 0", [0, 26, 26, 26]),
        ("hearts Ann Ben Cat Dan", "0 0 rest -", [26, 26, 0, None]),
        ("hearts Ann Ben Cat --rule moon=subtract", "Ann=0 Ben=26 Cat=0", [0, -26, 0]),
        ("hearts Ann Ben", "Ben moon", [26, 0]),
        ("hearts Ann Ben Cat --rule moon=none", "26 0 0", [26, 0, 0]),
        ("skat Ann Ben Cat Dan", "Ben=24", [None, 24, 0, 0]),
        ("skat Ann Ben Cat Dan", "Ann=24", [24, 0, 0, 0]),
        ("tally Ann Ben Cat --rule playing=2", "Ben=1 Cat=2", [None, 1, 2]),
        ("hearts Ann Ben Cat Dan", "ann moon", [0, 26, 26, 26]),
        ("hearts Ann Ben Cat Dan", "0 0 moon 0", [26, 26, 0, 26]),
        ("hearts Ann Ben Cat Dan", "Ann=moon Dan=-", [0, 26, 26, None]),
        ("hearts Ann Ben Cat Dan", "26 0 26 -", [26, 0, 26, None]),
        ("hearts Ann Ben Cat Dan", "0 0 -26 0", [0, 0, -26, 0]),
        (f"hearts {FIVE} --rule playing=4", "Ben moon", [None, 0, 26, 26, 26]),
        ("hearts Ann Ben Cat --rule moon=subtract", "Ben moon", [0, -26, 0]),
        ("hearts Ann Ben Cat --rule moon=subtract", "26 0 26", [26, 0, 26]),
    ],
)
def test_who_gets_what(sk, partie, hand, points):
    sk(f"new {partie}")
    answer = sk.json(f"hand {hand}")
    assert (answer["line"]["points"], answer["warning"]) == (points, None)


@pytest.mark.parametrize(
    ("partie", "hand", "why"),
    [
        (f"doppelkopf {FIVE}", "Ann=3 Cat=3", "Who sat out?"),
        (f"doppelkopf {FIVE} Fay", "Ben=3 Cat=3", "Who sat out?"),
        ("hearts Ann Ben Cat Dan", "0 26 26 rest", "NAME moon"),
        ("hearts Ann Ben Cat Dan", "Ann moon, Ben 3", "takes every point"),
        ("hearts Ann Ben Cat Dan", "Ann moon, Ben moon", "takes every point"),
        ("hearts Ann Ben Cat --rule sum=none", "Ann moon", "no rule for taking every"),
        ("hearts Ann Ben Cat --rule moon=none", "Ann moon", "`amend --rule moon=add`"),
    ],
)
def test_what_would_be_a_guess_is_refused(sk, partie, hand, why):
    sk(f"new {partie}")
    sk.refuses(f"hand {hand}", why)


@pytest.mark.parametrize(
    ("players", "hand", "pair", "scores"),
    [
        ("Ann Ben Cat Dan", "Ben 3", "`hand Ben=3 Dan=3`", [-1, 3, -1, -1]),
        (f"{FIVE} Fay", "Ben=9 Fay=-", "`hand Ben=9 Fay=- Cat=9`", [0, 9, -3, -3, -3, 0]),
    ],
)
def test_one_name_alone_in_doppelkopf_is_doubted(sk, players, hand, pair, scores):
    sk(f"new doppelkopf {players}")
    sk.doubts(f"hand {hand}", "solo", pair)
    assert sk.scores == scores


@pytest.mark.parametrize("game", ["skat", "doppelkopf", "canasta", "tarot"])
@pytest.mark.parametrize("word", ["durchmarsch", "rest"])
def test_no_other_game_is_advised_to_take_the_rules_of_hearts(sk, game, word):
    sk(f"new {game} Karl Uwe Jan")
    said = sk.run(f"--lang de hand Karl {word}, Uwe 0, Jan 0").err
    assert "--rule" not in said
    assert word == "rest" or "NAME=PUNKTE" in said


@pytest.mark.parametrize(
    ("game", "hand"),
    [
        ("skat", "ben 18 verloren"),
        ("skat", "ann 5, ben 18 verloren"),
        ("romestecq", "ben 3 verloren"),
        ("romestecq", "ben 13 stecq"),
    ],
)
def test_advice_drops_no_word(sk, game, hand):
    sk(f"new {game} Ann Ben")
    assert not re.search(r"=\d", sk.refuses(f"hand {hand}"))


def test_an_exported_partie_has_only_the_rules_that_it_states(sk):
    sk("new hearts Ann Ben --rule moon=none", "new skat Ann Ben Cat")
    exported = sk("export --all")
    new_lines = "".join(line for line in exported.splitlines() if line.startswith("new"))
    assert ("moon" in new_lines, new_lines.count("playing=")) == (False, 1)
    sk.use("other.db")
    sk(f"import {sk.write('a.partie', exported + 'new hearts Cat Dan')}")
    rules = [sk.json(f"show {partie}")["rules"] for partie in (1, 2, 3)]
    assert [(r.get("moon"), r["playing"]) for r in rules] == [
        ("none", None),
        (None, 3),
        ("add", None),
    ]


@pytest.mark.parametrize(
    ("game", "players", "sizes"),
    [
        ("skat", 10, [3, 3, 4]),
        ("skat", 12, [3] * 4),
        ("skat", 5, [5]),
        ("doppelkopf", 7, [7]),
        ("doppelkopf", 14, [4, 5, 5]),
        ("doppelkopf", 3, [3]),
        ("skat --size 4", 12, [4] * 3),
    ],
)
def test_a_draw_makes_tables_that_can_play(sk, game, players, sizes):
    drawn = sk.json(f"draw {game} " + " ".join(f"P{n}" for n in range(players)))
    assert sorted(len(partie["sides"]) for partie in drawn["parties"]) == sizes
