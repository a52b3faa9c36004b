"""A night's ranking is the same everywhere, and counts each player once in a round."""

import datetime

import pytest

from scorekeeper.api import Scorebook
from tests.night.test_club import sides

EIGHT = "draw klaverjassen A B C D E F G H --as-given"


def points(sk, *names):
    rows = {row["player"]: (row["parties"], row["points"]) for row in sk.json("night")["ranking"]}
    return [rows.get(name) for name in names]


def tables(sk):
    return sides({"parties": sk.json("night")["rounds"][-1]["tables"]})


def through_a_file(sk):
    sk("export --all -o night.partie")
    sk.use("other.db")
    sk("import night.partie")


def test_swap_exchanges_two_seats_and_undo_exchanges_them_back(sk):
    sk(EIGHT)
    assert "At table 2 now: A, F, G and H." in sk("swap A E")
    assert tables(sk) == [["E+C", "B+D"], ["A+G", "F+H"]]
    assert (sk.json("status")["dealer"], len(sk.json("night")["present"])) == ("E", 8)
    sk("undo")
    assert tables(sk) == [["A+C", "B+D"], ["E+G", "F+H"]]
    sk("redo")
    assert tables(sk) == [["E+C", "B+D"], ["A+G", "F+H"]]


@pytest.mark.parametrize("line", ["swap B F", "amend E+C F+D"])
def test_fixed_pairs_follow_an_exchange_but_not_a_stand_in(sk, line):
    sk("draw klaverjassen A+C B+D E+G F+H --as-given", "swap A E", "table 2", "final 9 0")
    sk("table 1", f"{line} --yes", "final 900 500", "night add B")
    drawn = {frozenset(side.split("+")) for each in sides(sk.json("draw")) for side in each}
    assert drawn == set(map(frozenset, ["EC", "BD", "AG", "FH"]))


@pytest.mark.parametrize("line", ["swap A E", "amend E B C D"])
def test_a_stand_in_counts_at_the_table_where_they_sat_first(sk, line):
    sk(EIGHT, "table 2", "final 1500 1300", "table 1")
    sk.doubts(line, "E would have two tables in round 1, and would count only at table 2")
    sk("final 1600 1200")
    for _ in range(2):
        assert points(sk, "E", "C") == [(1, 1500), (1, 1600)]
        assert sk.json("season --player E")[0]["points"] == 1500
        assert sk.json("night")["rounds"][0]["tables"][0]["stand_ins"] == ["E"]
        assert "E stands in at table 1" in sk("night")
        if sk.db.name != "other.db":
            through_a_file(sk)


def test_someone_who_joins_two_tables_counts_at_the_one_they_joined_first(sk):
    sk("draw tally A B C D --size 2 --as-given", "table 2", "join Z", "final 1 2 3", "table 1")
    sk.doubts("join Z", "only at table 2")
    sk("final 1 2 30")
    assert points(sk, "Z") == [(1, 3)]


def test_a_stand_in_does_not_count_while_their_own_table_plays_on(sk):
    sk(EIGHT, "hand A plays 100", "swap A E --yes", "final 1600 1200")
    assert points(sk, "E") == [None]


def test_resume_doubts_a_second_table_and_takes_a_free_number(sk):
    sk("draw tally A B --size 2", "draw --add C D --as-given", "final 1 2", "discard 2")
    assert sk.json("draw --add C E --as-given")["parties"][0]["table"] == 2
    sk("final 10 20")
    sk.doubts("resume 2", "C would have two tables", "only at table 3")
    numbers = [(each["table"], each["partie"]) for each in sk.json("night")["rounds"][0]["tables"]]
    assert (numbers, points(sk, "C")) == ([(1, 1), (2, 3), (3, 2)], [(1, 1)])


def test_an_import_doubts_a_second_table(sk):
    sk("draw tally A B --size 2")
    through_a_file(sk)
    sk("resume 1", "draw --add C D --as-given", "final 10 20", "export --all -o theirs.partie")
    sk.use("scores.db")
    sk("draw --add C E --as-given", "final 1 2")
    sk.doubts("import theirs.partie", "gives C a second table in the round of partie 2")
    assert points(sk, "C", "D") == [(1, 1), (1, 20)]


@pytest.mark.parametrize("last", [[], ["end --abandon"], ["night end --yes"]])
def test_a_round_that_nobody_finished_credits_nobody(sk, last):
    sk("draw klaverjassen A B C D --as-given", "final 1300 1500")
    sk("draw klaverjassen E A C D B --as-given", *last)
    assert [row["sat_out"] for row in sk.json("night")["ranking"]] == [0] * 4
    assert sk.json("night list")[0]["leaders"] == ["B", "D"]
    assert [row["points"] for row in sk.json("season")] == [1500, 1500, 1300, 1300]


def test_a_round_sat_out_is_credited_when_its_last_table_has_stopped(sk):
    sk("draw klaverjassen A B C D E F G H I --as-given", "final 2 1")
    assert points(sk, "I") == [None]
    sk("next", "end --abandon")
    assert sk.json("night")["ranking"][-1]["sat_out"] == 1


@pytest.mark.parametrize(
    "draw", ["draw --add E+F G+H", "draw A+B C+D E+F --rank wins --size 6", "draw --add E F G"]
)
def test_a_discarded_draw_leaves_the_night_as_it_was(sk, draw):
    sk("draw romestecq A B C D E --as-given --rank points", "final 0 5")
    before = sk.json("night"), sk.json("draw --dry-run --seed 1"), sk("export --all")
    sk(draw, "discard 2")
    assert (sk.json("night"), sk.json("draw --dry-run --seed 1"), sk("export --all")) == before


def test_who_was_added_by_name_stays_when_a_draw_is_discarded(sk):
    sk("draw tally A B", "final 1 2", "draw", "night add C", "swap A Z", "discard 2")
    assert sk.json("night")["present"] == ["A", "B", "C"]


def test_skat_is_ranked_by_points_and_each_games_season_goes_its_own_way(sk):
    sk("draw skat A B C D E F --as-given", "final 1500 1400 300", "next", "final 600 500 400")
    assert [row["player"] for row in sk.json("night")["ranking"]][:3] == ["A", "B", "D"]
    sk("draw tally A B --as-given", "final 7 9")
    best = {row["game"]: (row["by"], row["points"]) for row in sk.json("season --player B")}
    assert best == {"skat": ("points", 1400), "tally": ("places", 2)}


def test_fixed_pairs_are_ranked_as_pairs(sk):
    sk("draw klaverjassen A+C B+D --as-given", "final 1300 1500")
    rows = [line.split()[:2] for line in sk("night").splitlines()[-4:]]
    assert (rows[0], rows[2:]) == (["#", "Pair"], [["1", "B+D"], ["2", "A+C"]])
    assert [row["rank"] for row in sk.json("night")["ranking"]] == [1, 1, 3, 3]


@pytest.mark.parametrize("line", ["edit 1a final 2 1", "undo --yes", "amend --note x"])
def test_correcting_an_old_table_does_not_put_it_on_the_board(sk, line):
    day = datetime.date.today() - datetime.timedelta(days=7)
    sk(f"draw tally A B --date {day}", "final 1 2", "night end")
    through_a_file(sk)
    sk("draw tally C D", "resume 1", line)
    if line.startswith("undo"):
        sk("final 5 6")
    with Scorebook(sk.db) as book:
        assert [partie.id for partie in book.board().tables] == [2]


@pytest.mark.parametrize("size", [7, 10**6, 10**19 - 1])
def test_a_size_that_the_game_cannot_seat_is_refused(sk, size):
    sk.refuses(f"draw tarot A B C --size {size}", "at most 6 players")
    sk.refuses(f"draw klaverjassen A+B C+D --size {size}", "at most 4 players")


def test_a_rematch_has_the_ladder_of_its_own_table(sk):
    sk("new wizard A B C", "join D", "end", "rematch")
    assert sk.json("show")["rules"]["cards"] == 15
    sk("new wizard A B C --rule cards=5", "join D", "end", "rematch")
    assert sk.json("show")["rules"]["cards"] == 5
