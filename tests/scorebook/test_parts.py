"""The hand in progress, and correcting one side of a hand."""

import subprocess
import sys

import pytest

from scorekeeper.api import Scorebook


def waiting(sk):
    return sk.json("status")["waiting"]


def test_the_last_part_records_the_hand(sk):
    sk("new trep Ann Ben Cat")
    assert sk("part Cat /36") == "Waiting for Ann and Ben.\n"
    assert sk.json("part Ann 61/2")["waiting"] == ["Ben"]
    assert "So far: Cat left 36, Ann laid 61 left 2." in sk("status")
    assert sk.json("history") == [sk.json("status")]
    assert "61" not in sk("export").partition("--uid")[2].partition("\n")[2]
    assert "drops" not in sk("part Ben 80/")
    assert (waiting(sk), sk.scores) == ([], [61, 154, 0])
    sk("undo")
    assert (waiting(sk), sk.scores) == ([], [0, 0, 0])


def test_undo_takes_back_whichever_came_last(sk):
    sk("new tally Ann Ben Cat", "hand 1 1 1", "penalty Ann 5", "undo", "part Ann 7", "redo")
    assert "penalty" in sk("part Ben 8", "undo", "undo")
    assert (waiting(sk), sk.scores) == (["Ben", "Cat"], [1, 1, 1])
    assert "part entered for Ann" in sk("undo")
    sk("redo")
    assert (waiting(sk), sk.scores) == ([], [-4, 1, 1])


def test_a_second_part_replaces_the_first_until_it_is_undone(sk):
    sk("new tally Ann+Cat Ben", "part Cat 7")
    assert "replaces `Ann+Cat=7`" in sk("part Ann 8")
    sk("undo", "part Ben -")
    assert sk.scores == [7, 0]


@pytest.mark.parametrize(
    "line",
    ["hand 1 2 3", "join Dan", "leave Cat", "swap Ben Eve", "amend Ann Cat Ben", "end", "redo",
     "edit 1 500 0 0", "import longer.partie"],
)  # fmt: skip
def test_what_drops_the_parts_is_doubted(sk, line):
    sk("new trep Ann Ben Cat", "hand 1 2 3", "hand 4 5 6", "export -o longer.partie", "undo")
    sk("part Ann 61/2")
    sk.doubts(line, "drops", "Ann")
    assert waiting(sk) == []


@pytest.mark.parametrize(
    ("game", "part", "repeats", "differs"),
    [
        ("trep", "Ann 61/2", "61/2 80 /36", "61/3 80 /36"),
        ("trep", "Ann 777", "Ann 777 out, Ben /2, Cat /3", "Ann 888 out, Ben /2, Cat /3"),
        ("trep", "Ann=5", "5 6 7", "4 6 7"),
        ("trep", "Cat -", "61/2 80 -", "61/2 80 /3"),
        ("trep", "blocked", "5/2 6/2 7/2 blocked", "5/2 6 7/2"),
        ("tally", "Ann 5", "5 6 7", "- 6 7"),
        ("hearts", "Ann 26", "Ann moon", "13 13 0"),
        ("hearts", "Ann rest", "6 10 10", "- 13 13"),
        ("wizard", "Ann bid 1", "bids 1 0 0 tricks 1 0 0", "bids 0 0 0 tricks 1 0 0"),
    ],
)
def test_a_whole_hand_is_doubted_unless_it_repeats_the_parts(sk, game, part, repeats, differs):
    sk(f"new {game} Ann Ben Cat", f"part {part}")
    sk.refuses(f"hand {differs}", "This drops what was entered", "--yes")
    assert sk.json(f"hand {repeats}")["hands"] == 1


@pytest.mark.parametrize(
    "line",
    ["penalty Ben 5", "edit 1 3 2 1", "delete 1", "dealer Cat", "amend --note x",
     "players rename Ann Zoe"],
)  # fmt: skip
def test_what_leaves_them(sk, line):
    sk("new trep Ann Ben Cat", "hand 1 2 3", "part Ann 61/2", line)
    assert waiting(sk) == ["Ben", "Cat"]


def test_refused_parts_store_nothing(sk):
    sk("new trep Ann Ben", "part Ann 777 out")
    sk.refuses("part Ben 888 out", "only one")
    sk.refuses("part 1 2", "begins with its player's name")
    sk.refuses("part", "--clear", code=2)
    assert "Dropped the parts entered for Ann" in sk("part --clear")
    sk("new romestecq Ann Ben")
    sk.refuses("part Ann 77", "`meld`")


def test_a_bare_line_is_a_part_only_where_it_is_no_whole_hand(sk):
    sk("play tally Ann Ben", stdin="ann 5\nben=6\n")
    assert sk.scores == [5, 6]
    sk("play doppelkopf Ann Ben Cat Dan", stdin="ben 3 -y\npart ben 6\n")
    assert (sk.scores, waiting(sk)) == ([-1, 3, -1, -1], ["Ann", "Cat", "Dan"])


def test_a_pipe_drops_only_the_parts_of_its_own_bare_lines(sk):
    sk("new trep Ann Ben Cat Dan", "part Ann 61/2")
    assert sk.run("play", stdin="ben /5\npart cat /6\n").code == 1
    assert waiting(sk) == ["Ben", "Dan"]


def test_a_player_called_part_comes_first(sk):
    sk("play trep Part Ben", stdin="part 777 out\n/part Ben left 5\n")
    assert sk.scores == [31, 0]


@pytest.mark.parametrize(
    ("hand", "edit", "scores"),
    [
        ("61/2 80 /36", "Cat /30", [61, 142, 0]),
        ("61/2 80 /36", "Ann /9", [61, 161, 0]),
        ("61/2 80 /36", "Ann=71", [71, 154, 0]),
        ("61/2 80 /36", "Ann 0/2", [0, 156, 0]),
        ("61/2 80 /36", "Ben 777", [61, 95, 0]),
        ("61/2 80 /36", "Cat -", [61, 82, 0]),
        ("61/2 80 /36", "hand Ann out, Ben /3", [136, 80, 0]),
        ("10 20 30", "Ben 25", [10, 25, 30]),
        ("10 20 30", "Ben 234", [10, 234, 30]),
        ("10 20 30", "Ben=25 Cat=5", [10, 25, 5]),
    ],
)
def test_one_side_is_corrected(sk, hand, edit, scores):
    sk("new trep Ann Ben Cat", f"hand {hand}", f"edit 1 {edit}")
    assert sk.scores == scores


def test_a_correction_that_is_a_whole_hand_replaces_it(sk):
    sk("new skat Ann Ben Cat", "hand Ann=48", "edit 1 Ben=25 -y")
    assert sk.scores == [0, 25, 0]
    sk("new trep Ann Ben Cat", "hand 10 20 30")
    sk.refuses("edit 1 Cat /30")


def test_a_front_end_needs_no_code_of_table_mode_to_answer_a_question(sk):
    script = """if True:
        import sys
        from scorekeeper.partie.request import Request
        from scorekeeper.api import AmbiguousError
        from scorekeeper.scorebook.book import Scorebook

        book = Scorebook()
        book.enter(Request("Ann jqk 234 out".split(), may_be_part=True))
        try:
            book.enter(Request("Ben +a left 9".split(), may_be_part=True))
        except AmbiguousError as asking:
            book.enter(Request(asking.choices[-1].words, may_be_part=True))
            print(asking.cause, [name for name in sys.modules if "table_mode" in name])
    """
    sk("new trep Ann Ben")
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert (printed, sk.scores) == ("Where did Ben's ace go? []\n", [48, 1])


def test_replaced_parts_are_forgotten_but_the_latest_can_be_undone(sk):
    sk("new tally Ann Ben Cat", "part Ben=2")
    with Scorebook() as book:
        for points in range(100):
            book.part(f"Ann={points}")
        assert len(book.partie().parts) == 21
    sk("undo", "undo", "part Cat=3")
    assert sk.scores == [97, 2, 3]
