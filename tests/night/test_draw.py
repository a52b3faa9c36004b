from collections import Counter
from itertools import combinations

import pytest


def names(count):
    return " ".join(f"P{n}" for n in range(count))


def tables(drawn):
    return [[side["players"] for side in partie["sides"]] for partie in drawn["parties"]]


@pytest.mark.parametrize("seed", range(3))
def test_twelve_play_five_rounds_with_no_partner_twice(sk, seed):
    rounds = [sk.json(f"draw romestecq {names(12) * (n == 0)} --seed {seed} -y") for n in range(5)]
    pairs = Counter(frozenset(side) for each in rounds for table in tables(each) for side in table)
    assert (len(pairs), max(pairs.values())) == (30, 1)
    assert sk.json("status") | {"table": 1} == rounds[-1]["parties"][0]


def test_of_thirteen_nobody_sits_out_twice_before_all_have(sk):
    out = [sk.json(f"draw romestecq {names(13)} --seed {n} -y")["sitting_out"] for n in range(13)]
    assert sorted(out) == sorted([name] for name in names(13).split())


def test_without_partners_it_avoids_opponents(sk):
    rounds = [sk.json(f"draw skat {names(9)} --size 3 --seed 1 -y") for _ in range(2)]
    met = [frozenset(a + b) for each in rounds for t in tables(each) for a, b in combinations(t, 2)]
    assert len(met) == len(set(met)) == 18


@pytest.mark.parametrize(
    ("words", "players", "sizes"),
    [
        ("treppenromme", 13, [4, 4, 5]),
        ("treppenromme", 6, [3, 3]),
        ("treppenromme --size 6", 12, [6, 6]),
        ("romestecq", 11, [4, 6]),
        ("romestecq", 3, [2]),
        ("romestecq --size 2", 6, [2, 2, 2]),
    ],
)
def test_tables_are_as_near_the_size_as_the_game_allows(sk, words, players, sizes):
    drawn = sk.json(f"draw {words} {names(players)} --dry-run")
    assert sorted(sum(map(len, table)) for table in tables(drawn)) == sizes
    assert len(drawn["sitting_out"]) == players - sum(sizes)
    assert not sk.db.exists()


def test_a_dry_run_shows_the_draw_of_its_seed(sk):
    line = f"draw hearts {names(8)} --seed 7"
    assert tables(sk.json(f"{line} --dry-run")) == tables(sk.json(line))


def test_only_todays_parties_of_the_game_say_who_is_here(sk):
    sk("new skat Ann Ben", "new skat Cat Dan", "end --abandon", "new skat Eve Fay", "discard 3")
    sk("new skat Gus Hal --date yesterday", "new tally Ivy Jo")
    assert sorted(*tables(sk.json("draw skat"))) == [["Ann"], ["Ben"]]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("", "Name the players"),
        ("Ann", "2 players or more"),
        ("Ann ann", "twice"),
        ("Ann+Ben Cat", "no partner for Cat"),
        ("Ann Ben --size 1", "2 players or more"),
    ],
)
def test_an_impossible_draw_is_refused(sk, words, why):
    sk.refuses(f"draw romestecq {words}", why)


def test_next_goes_round_the_tables_that_are_still_playing(sk):
    sk("play", stdin=f"draw tally {names(6)} --size 2\n1 0\nnext\n2 0\nend\nnext\n3 0\nnext\n10 0")
    assert [partie["sides"][0]["score"] for partie in sk.json("history")] == [3, 2, 11]
    assert sk.json("next")["partie"] == 3
    sk("end --partie 1")
    sk.refuses("next", "No other partie")


def test_next_passes_over_the_open_parties_of_other_days(sk):
    sk("new tally A B", "new tally C D --date yesterday", "new tally E F")
    assert [sk.json("next")["partie"] for _ in range(2)] == [1, 3]


@pytest.mark.parametrize("seed", range(4))
def test_a_player_who_was_swapped_out_has_sat_all_the_same(sk, seed):
    sk("new rom Ann Ben", "swap Ann Cat", "hand 1 2", "end")
    assert sk.json(f"draw rom Ann Dan Eve --seed {seed} --dry-run")["sitting_out"] == ["Ann"]
