"""A real club's night: partnerships, fixed pairs, late tables, Swiss rounds and points."""

from itertools import combinations
from random import Random

import pytest

from tests.night.test_night import finish, seated


def sides(drawn):
    return [["+".join(side["players"]) for side in table["sides"]] for table in drawn["parties"]]


def ranking(sk):
    return [row["player"] for row in sk.json("night")["ranking"]]


def test_a_game_of_partnerships_seats_fours_and_the_rest_sit_out(sk):
    drawn = sk.json("draw klaverjassen A B C D E F G H I J --as-given")
    assert (sides(drawn), drawn["sitting_out"]) == ([["A+C", "B+D"], ["E+G", "F+H"]], ["I", "J"])
    assert sk.json("night")["rank"] == "points"


def test_tarot_is_drawn_at_tables_near_to_four(sk):
    assert [len(each) for each in sides(sk.json("draw tarot A B C D E F G H I J K"))] == [3, 4, 4]


@pytest.mark.parametrize("game", ["romestecq", "belote", "canasta"])
@pytest.mark.parametrize("order", ["", "--by standings", "--by swiss"])
def test_pairs_stay_together_and_sit_out_in_turn(sk, game, order):
    pairs, out = [{"A", "B"}, {"C", "D"}, {"E", "F"}], []
    for names in ("A+B C+D E+F", "", "F E D C B A"):
        drawn = sk.json(f"draw {game} {names} {order}")
        [table] = drawn["parties"]
        assert all(set(side["players"]) in pairs for side in table["sides"])
        sk("final 1 2")
        out += drawn["sitting_out"]
    assert sorted(out) == list("ABCDEF")


def test_pairs_follow_a_substitute_a_late_pair_and_a_file(sk):
    sk("draw belote A+B C+D --size 4", "swap B Eve", "final 1 2", "night add F+G H+I")
    sk("export --all -o night.partie")
    sk.use("other.db")
    sk("import night.partie")
    assert "A+Eve, C+D, F+G, H+I" in sk("night")
    sk("night drop F")
    sk.refuses("draw", "no partner for G")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("belote A+B C+D E", "no partner for E"),
        ("belote A+B B+C", "seated twice"),
        ("belote A+B", "two pairs"),
        ("romestecq A+B C+D+E", "different sizes"),
        ("treppenromme A+B C+D", "each plays alone"),
        ("belote A B C", "at least 4"),
        ("tally A B --rank luck", "wins or points"),
        ("tally --as-given", "needs the names"),
        ("--add A B", "No night is on"),
    ],
)
def test_a_draw_that_cannot_be_made_starts_nothing(sk, words, cause):
    sk("new tally Old Timer")
    sk.refuses(f"draw {words}", cause)


def test_latecomers_and_those_who_sit_out_get_a_table_of_the_same_round(sk):
    sk("draw klaverjassen A B C D E F --as-given", "night add G H")
    sk.refuses("new klaverjassen E G F H", "`draw --add E G F H --as-given`", "--yes")
    sk.refuses("draw --add A G H I", "A is at table 1 in round 1")
    added = sk.json("draw --add E G F H --as-given")
    assert (added["round"], added["parties"][0]["table"], sides(added)) == (1, 2, [["E+F", "G+H"]])
    [only] = sk.json("night")["rounds"]
    assert (len(only["tables"]), only["sitting_out"]) == (2, [])


def test_advice_at_a_finished_table_keeps_to_the_night(sk):
    sk("draw tally A B C D --size 2 --as-given", "final 1 2")
    assert "rematch" not in sk.refuses("final 3 4", "Go to another table with `next`")
    sk.refuses("rematch", "outside night 1", "`next`")
    sk("next", "final 3 4", "night end")
    assert ranking(sk) == ["D", "B", "C", "A"]
    sk.refuses("final 5 6", "Start another with `rematch`")


def test_a_draw_is_doubted_when_it_goes_on_with_the_night_of_another_day(sk):
    sk("draw tally A B --date 2024-03-01", "final 1 2")
    assert sk.run("draw --date 2024-03-01 --dry-run").err == ""
    sk.refuses("draw tally A B C", "the night of 2024-03-01. Add `--date today`", "--yes")
    assert sk.run("draw tally A B C --date today").err == ""
    assert len(sk.json("night list")) == 2


def test_swiss_moves_people_only_as_far_as_it_must(sk):
    first = sk.json("draw tally A B C D E F --size 2 --as-given")
    for table in first["parties"]:
        finish(sk, table, A=60, B=5, C=50, D=4, E=40, F=6)
    assert ranking(sk) == list("ACEFBD")
    # E and F have met, so one of them changes places with a neighbour.
    tables = [set(each) for each in sides(sk.json("draw --by swiss"))]
    assert tables in (
        [{"A", "C"}, {"E", "B"}, {"F", "D"}],
        [{"A", "E"}, {"C", "F"}, {"B", "D"}],
    )


@pytest.mark.parametrize("players", [12, 13])
def test_in_five_swiss_rounds_nobody_meets_twice(sk, players):
    rng, met, names = Random(players), [], " ".join(f"P{n}" for n in range(players))
    for round_ in range(5):
        drawn = sk.json(f"draw romestecq {names} --size 2 --by swiss --seed {round_}")
        for table in drawn["parties"]:
            met += combinations(sorted(seated(table)), 2)
            finish(sk, table, **{rng.choice(seated(table)): rng.randint(1, 20)})
    assert len(met) == len(set(met)) == 30


def test_a_night_by_points_is_so_in_the_recap_the_season_and_its_file(sk):
    sk("draw skat A B C D E F --as-given --rank points --date 2026-01-09")
    sk("final 1500 1400 200", "table 2", "final 600 250 100")
    assert ranking(sk)[:3] == ["A", "B", "D"]
    highlights = {each["kind"]: each for each in sk.json("recap")["highlights"]}
    assert (highlights["night-winner"]["players"], "most-wins" in highlights) == (["A"], False)
    sk("draw skat A B C --as-given --rank wins --date 2026-01-16", "final 100 900 300")
    sk("export --all -o season.partie")
    sk.use("other.db")
    sk("import season.partie")
    assert [sk.json(f"night {night}")["rank"] for night in (1, 2)] == ["points", "wins"]
    [own] = sk.json("season --by points --player B")
    [best] = sk.json("season --by points --best 1 --player B")
    assert [(row["rank"], row["points"]) for row in (own, best)] == [(1, 2300), (2, 1400)]
    assert "<td>2300</td>" in sk("export --all --format html").partition('id="season"')[2]


def test_a_season_by_points_counts_a_round_sat_out_and_lets_the_lowest_win(sk):
    sk("games add low --rule wins=lowest --rule team=2", "draw low A B C D E --as-given")
    sk("final 10 5", "draw E A B C D --as-given", "final 3 8")
    points = {row["player"]: row["points"] for row in sk.json("season --by points")}
    assert list(points.items()) == [("E", 6), ("B", 8), ("D", 10), ("A", 18), ("C", 18)]


def test_partners_win_together_and_a_wide_margin_is_no_close_finish(sk):
    sk("draw klaverjassen A+B C+D --as-given", "final 1700 1350", "night end")
    assert "A and B won the night together" in sk("recap")
    assert "closest-finish" not in [each["kind"] for each in sk.json("recap")["highlights"]]


def test_a_recap_gives_a_partie_only_for_what_happened_in_one(sk):
    sk("draw tally A B", "final A=9 B=5")
    assert sk("recap").splitlines()[2:] == ["- A won at Tally. (partie 1)"]
    sk("draw", "final A=9 B=8", "night end")
    assert sk("recap").splitlines()[1:] == [
        "- Tally: A won the night.",
        "- Most wins at Tally: A, with 2.",
        "- The closest finish at Tally: A, by 1 point. (partie 2)",
    ]


def test_the_shell_warns_of_a_name_that_is_someone_elses_too(sk):
    sk('draw tally "Jan de Vries" Ben Jan Eve --size 2 --as-given')
    assert "read as Jan de Vries" in sk.run("hand Jan=5 Ben=1").err
    sk("night drop Jan -y")
    assert sk.run("hand Jan=5 Ben=1").err == ""


def test_dropping_someone_warns_if_they_are_still_at_a_table(sk):
    sk("draw tally A B C D --size 2 --as-given", "final 3 4")
    assert sk.run("night drop A").err == ""
    assert "C still has a seat at table 2." in sk.run("night drop C").err


def test_a_line_for_another_table_is_told_which(sk):
    sk("draw tally Ann Ben Cat Dan --size 2 --as-given")
    assert "Cat is at table 2, and `table 2` goes there." in sk.run("play", stdin="cat 5\n").err


def test_a_line_that_an_edit_renumbers_had_its_old_label(sk):
    sk("new tally A B", "hand 250 296")
    assert sk("edit 1 final 250 296").startswith("Was 1: hand 250 296\nNow 1a:")


def test_a_correction_of_a_finished_table_gives_the_new_ranking(sk):
    sk("draw tally A B --as-given", "final 9 5", "night end")
    assert "B won the night." in sk("edit 1a final 5 9")
    assert "Ranking" not in sk("amend --note late")


def test_the_sheet_says_when_a_hand_was_a_moon(sk):
    sk("new hearts Ann Ben Cat", "hand Ben moon")
    assert "Ben shot the moon" in sk("show")
    assert "Ben shot the moon" in sk("export --format html")


@pytest.mark.parametrize("other", ["night add Cat", "night drop Ben", "players rename Ann Anna"])
def test_undo_is_doubted_after_who_came_or_a_name_was_changed(sk, other):
    sk("draw tally Ann Ben", "hand 1 2", f"{other} -y")
    sk.doubts("undo", "The last thing done", "take back “line 1: hand 1 2”")


def test_a_night_names_whoever_was_replaced(sk):
    sk("draw belote A B C D --as-given", "swap B Eve", "final 300 600")
    assert "Eve+D 600* (earlier B)" in sk("night")
    assert "(earlier <bdi>B</bdi>)" in sk("export --night 1 --format html").partition('"rounds"')[2]


def test_someone_who_has_only_sat_out_is_no_newcomer_on_taking_a_seat(sk):
    assert "Dirk" in sk.json("draw belote A B C D Dirk --as-given")["sitting_out"]
    assert sk.json("swap B Dirk")["newcomers"] == []
    assert sk.json("swap C Eve")["newcomers"] == ["Eve"]


def test_the_members_file_counts_a_players_parties_as_the_command_does(sk):
    sk("draw belote A B C D --as-given", "final 600 300", "draw", "swap B Eve")
    sk("final 300 600")
    page = sk("export --all --format html")
    assert '<bdi>A</bdi> <span class="quiet">2 parties</span>' in page
    assert '<bdi>B</bdi> <span class="quiet">1 partie</span>' in page


def test_records_say_why_only_one_of_two_equal_holders_is_named(sk):
    sk("new rom Ann Ben", "final 0 5", "rematch", "final 0 5")
    assert "the earlier stands" in sk("records")
    assert "the earlier stands" in sk("export --all --format html")


def test_a_club_that_ranks_by_points_has_that_season_first(sk):
    sk("draw belote A B C D", "final 600 300", "draw", "final 600 300")
    season = sk("export --all --format html").partition('id="season"')[2]
    assert season.index("By points") < season.index("By places")


def test_the_season_warns_of_a_table_that_is_not_finished(sk):
    sk("draw rom A B C D --size 2", "final 0 5", "night end -y")
    assert "ahead" in sk("night list")
    sk("draw rom A B", "final 0 5", "night end")
    assert "do not count yet: 2." in sk.run("season").err
    assert "do not count yet: 2." in sk("export --all --format html")
    sk("final 0 5 --partie 2")
    assert sk.run("season").err == ""


def test_finishing_a_table_of_an_earlier_round_says_which_round_still_plays(sk):
    sk("draw rom Ann Ben", "draw -y")
    assert "In round 2, table 1 is still playing." in sk("final 0 5 --partie 1")


def test_undo_after_a_draw_says_to_discard_all_its_tables(sk):
    sk("draw rom Ann Ben Cat Dan --size 2")
    sk.refuses("undo", "all its tables")
