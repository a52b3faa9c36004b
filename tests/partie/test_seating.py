"""People come and go."""

import csv
import io
import tracemalloc

import pytest

THREE = "new treppenromme Ann Ben Cat"


def lines(sk, key):
    return [line[key] for line in sk.json("show")["lines"]]


def dealer(sk):
    return sk.json("status")["dealer"]


def figures(sk, name, game="treppenromme"):
    stats = sk.json(f"stats {name}")["games"][game]
    return [stats[key] for key in ("parties", "wins", "hands", "points")]


def test_a_latecomer_brings_points_that_are_no_hand(sk):
    sk("new treppenromme Ann Ben", "hand 10 20")
    assert "Cat joins with -25" in sk("join Cat -25 --after Ann")
    assert (sk.scores, dealer(sk)) == ([10, -25, 20], "Ben")
    sk("hand 1 2 3", "edit 1 hand 15 20", "end")
    assert lines(sk, "points") == [[15, None, 20], [0, -25, 0], [1, 2, 3]]
    assert lines(sk, "scores") == [[15, None, 20], [15, -25, 20], [16, -23, 23]]
    assert [side["scores"] for side in sk.json("chart")["sides"]][1] == [None, -25, -23]
    assert figures(sk, "Cat") == [1, 0, 1, 2]
    assert "line 2: hand 1 2 3" in sk("log")
    rows = list(csv.reader(io.StringIO(sk("export --format csv"))))
    assert (rows[0][1:4], rows[1][1:4]) == (["Ann", "Cat", "Ben"], ["15", "", "20"])


def test_a_side_that_left_keeps_its_score_and_has_no_part_in_the_result(sk):
    sk("new tally Ann Ben Cat --rule wins=lowest --rule target=50", "hand 5 8 1", "leave Ben")
    assert (dealer(sk), sk.sides("needs")) == ("Cat", [45, None, 49])
    sk.refuses("hand Ann=1 Ben=1 Cat=1", "any more")
    sk("hand 50 30")
    assert (sk.winners, sk.sides("place"), sk.sides("left")) == (["Cat"], [2, 3, 1], [0, 1, 0])
    assert (lines(sk, "points")[-1], lines(sk, "scores")[-1]) == ([50, None, 30], [55, 8, 31])
    assert figures(sk, "Ben", "tally") == [0, 0, 1, 8]
    assert [row["player"] for row in sk.json("leaderboard")] == ["Cat", "Ann"]
    assert sk.json("versus Ann Ben")["parties"] == 0
    assert [row["record"] for row in sk.json("records --player Ben")] == ["biggest-hand"]
    assert [row["parties"] for row in sk.json("players")] == [1, 0, 1]
    assert sk.json("history --player Ben") == [sk.json("status")]
    sk("rematch")
    assert (sk.sides("players"), dealer(sk)) == ([["Ann"], ["Cat"]], "Cat")


def test_a_team_comes_back_to_its_seats_and_score(sk):
    sk("new tally Ann+Cat Ben Dan", "hand 1 2 3", "leave Cat", "hand 10 10")
    for options in ("5", "0", "--after Ben"):
        sk.refuses(f"join Ann {options}", "comes back")
    assert "Ann+Cat come back with 1" in sk("join cat")
    assert sk.scores == [1, 12, 13]


def test_a_substitute_has_their_own_hands_and_the_result(sk):
    sk("new romestecq Ann+Cat Ben+Dan --rule start=9", "hand Ann KKK, Ben stecq", "swap Ann Eve")
    assert (dealer(sk), sk.sides("former")) == ("Eve", [["Ann"], []])
    sk.refuses("swap Ben Ann", "`swap Eve Ann`")
    sk("hand Eve 77 stecq", "swap Eve Ann", "hand 1 0", "swap Ann Fay", "hand Fay AAA")
    assert (sk.winners, sk.sides("former")[0]) == (["Fay", "Cat"], ["Eve", "Ann"])
    assert [figures(sk, name, "romestecq") for name in ("Ann", "Eve", "Fay", "Cat")] == [
        [0, 0, 2, 4],
        [0, 0, 1, 2],
        [1, 1, 1, 3],
        [1, 1, 4, 9],
    ]
    assert sk.json("records")[0]["players"] == ["Cat", "Ann"]
    assert sk.json("history") == [sk.json("status")]
    sk.refuses("players merge Eve Ann", "two people")


def test_counted_points_follow_the_side_through_a_swap_that_is_put_in_or_taken_out(sk):
    sk(THREE, "hand 1 2 3", "hand 4 5 6", "insert 2 swap Ann Eve")
    assert (figures(sk, "Ann")[3], figures(sk, "Eve")[3]) == (1, 4)
    sk("delete 2a")
    assert figures(sk, "Ann")[3] == 5


def test_later_lines_follow_a_corrected_arrival(sk):
    sk("new treppenromme Ann Ben", "join Kat", "hand a left 2, b left 2, k 777 out")
    sk("edit 1a join Cat 5 --after Ann", "amend Ann Bob")
    assert lines(sk, "entry") == [
        "join Cat 5 --after Ann",
        "hand Ann left 2, Cat 777 out, Bob left 2",
    ]
    sk.refuses("delete 1a", "line 1 ", "Cat would not be at the table")
    sk.refuses("insert 1a swap Bob Dan", "line 1 ", "Bob would not")
    sk.refuses("amend Ann Bob Cat", "line 1a", "already")


def test_the_deal_goes_on_from_whoever_really_dealt_and_takes_its_penalties_along(sk):
    sk("new romestecq Ann Ben --rule dealer=rotates", "penalty extra-card", "dealer Ben")
    assert (lines(sk, "entry"), sk.scores) == (["dealer Ben", "penalty extra-card"], [18, 21])
    sk("dealer Ann")
    assert sk.scores == [21, 18]
    sk("undo", "hand 1 0")
    assert dealer(sk) == "Ann"


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ("new romestecq Ann Ben", "join Cat", "`swap"),
        ("new romestecq Ann Ben Cat Dan", "leave Cat", "`swap"),
        ("new romestecq Ann Ben; meld Ann 77", "swap Ann Cat", "between hands"),
        ("new romestecq Ann Ben; meld Ann 77", "dealer Ben", "`insert 1a`"),
        ("new treppenromme A B C D E F", "join G", "2 to 6"),
        (THREE, "join Dan+Eve", "alone"),
        (THREE, "join Dan 500", "target of 500"),
        (THREE, "join ann", "already"),
        (THREE, "join Mary Lou", "double quotes"),
        (THREE, "join 42", "points"),
        (THREE, "swap Ann Ben", "already"),
        (THREE, "leave Ann+Ben", "one side"),
        (f"{THREE}; leave Cat", "leave Ben", "`end`"),
        (f"{THREE}; leave Cat", "swap Ben Cat", "`join Cat`"),
        (f"{THREE}; hand 500 0 0", "join Dan", "over"),
    ],
)
def test_what_is_refused(sk, before, line, words):
    sk(*(f"{each} -y" for each in before.split("; ")))
    sk.refuses(line, words)


def test_a_name_to_join_is_never_a_prefix_and_is_spelt_as_known(sk):
    sk("new tally Cat Bne", "new tally Annette Ben -y", "players merge Bne Ben")
    assert "Newcomer: Ann." in sk("join cat", "join Ann")
    assert sk.sides("players") == [["Annette"], ["Ben"], ["Cat"], ["Ann"]]
    sk.refuses("join Bne", "already")


def test_a_player_called_like_a_command_comes_first(sk):
    sk("play treppenromme Join Ben", stdin="join 777 out\nb left 2\n/join Cat\nleave Cat")
    assert lines(sk, "entry")[1:] == ["/join Cat", "leave Cat"]
    exported = sk("edit 2a /join Cat 5", "export")
    sk.use("other.db")
    assert sk(f"import {sk.write('a.partie', exported)}", "export 1") == exported


@pytest.mark.parametrize("name", ["Show", "Night", "Undo", "Quit", "New"])
def test_one_rule_serves_the_names_of_all_commands(sk, name):
    sk(f"play tally {name} Joiner", stdin=f"{name} 5 Joiner 2\njoin Cat\n/undo\nstatus")
    assert sk.scores == [5, 2]


def test_a_command_alone_is_never_a_name_and_an_older_files_slash_is_read(sk):
    sk("play tally Undo Ben", stdin="1 2\n3 4\nundo")
    assert sk.scores == [1, 2]
    sk.import_lines("new tally Joiner Ben", "/join Cat", "hand 1 2 3")
    assert len(sk.json("show 2")["sides"]) == 3


def test_a_file_that_went_on_with_a_latecomer_comes_back(sk):
    sk(THREE, "hand 1 2 3", "export -o short.partie", "join Dan", "swap Ben Eve", "hand 1 2 3 4")
    exported = sk("export -o long.partie", "export")
    for name, first in (("a.db", "import short.partie"), ("b.db", "play")):
        sk.use(name)
        sk(first, stdin=(sk.folder / "short.partie").read_text())
        assert sk("import long.partie", "export 1") == exported
        assert sk.json("check")["ok"]


def test_nobody_wins_a_partie_that_was_not_played(sk):
    sk(THREE, "dealer Ben")
    assert sk.json("end")["state"] == "abandoned"
    sk(THREE, "penalty Ann 5", "end")
    assert sk.winners == ["Ben", "Cat"]


def test_a_substitute_deals_only_for_the_one_who_would_have(sk):
    sk("new tally Ann Ben Cat", "swap Ben Dan")
    assert sk.json("status")["dealer"] == "Ann"
    assert sk.json("swap Ann Eve")["dealer"] == "Eve"


@pytest.mark.parametrize(
    ("lines", "correction"),
    [
        ("new tally Ann Ben Cat;leave Cat;join Cat", "amend Ann Ben Kate"),
        ("new tally Ann Ben Cat;swap Cat Dan;swap Dan Cat", "amend Ann Ben Kate"),
        ("new tally Ann Ben;join Cat;leave Cat;join Cat", "edit 1a join Kate"),
        ("new tally Ann Ben Dan;swap Dan Cat;swap Cat Eve;swap Eve Cat", "edit 1a swap Dan Kate"),
    ],
)
def test_a_replaced_name_does_not_come_back(sk, lines, correction):
    sk(*lines.split(";"), "hand 1 2 9", correction, "end")
    assert (sk.winners, "Cat" in sk("export") + sk("players")) == (["Kate"], False)


@pytest.mark.parametrize("away", ["leave Cat\njoin Cat", "swap Cat Dan\nswap Dan Cat"])
def test_a_grown_file_keeps_to_a_name_that_was_changed_here(sk, away):
    begun = "new tally Ann Ben Cat\nhand 1 2 9\n"
    sk(f"import {sk.write('a.partie', begun)}", "players rename Cat Kate", "resume 1")
    assert "Cat" not in sk.json(f"import {sk.write('a.partie', begun + away)}")["newcomers"]
    assert "Cat" not in sk("export") + sk("log") + sk("players")


def test_a_correction_that_breaks_a_later_change_of_seats_is_refused(sk):
    sk("new tally Ann Ben Cat", "leave Cat", "join Cat", "swap Cat Dan")
    sk.refuses("delete 1a", "line 1b impossible")
    sk("new romestecq Ann Ben", "meld Ann rome", "meld Ben rome")
    sk.refuses("insert 1b join Cat", "the sides stay")


def test_the_memory_for_swaps_grows_no_faster_than_their_number(sk):
    def peak(count):
        sk.use(f"{count}.db")
        tracemalloc.start()
        sk.import_lines("new tally P0 Ben", *(f"swap P{n} P{n + 1}" for n in range(count)))
        sk("log --partie 1", "show 1")
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(1)  # Which loads the modules.
    assert peak(600) < 5 * peak(150)


def test_a_swap_that_replaces_another_leaves_the_first_substitute_free(sk):
    sk("new tally Ann Ben", "swap Ann Cat", "swap Cat Dan", "hand 1 2", "edit 1b swap Ben Dan")
    assert sk.sides("former") == [["Ann"], ["Ben"]]
    sk.refuses("swap Cat Ben", "swap Dan Ben")
    sk("swap Dan Ben", "swap Cat Ann")
    assert (sk.sides("players"), sk.sides("former")) == ([["Ann"], ["Ben"]], [["Cat"], ["Dan"]])
