"""A night: who is there, its rounds, its ranking, and the season."""

import datetime
import sqlite3
import uuid
from collections import Counter
from contextlib import closing

import pytest
from rich.cells import cell_len

from tests.playing import play_night


def hours_pass(sk, hours):
    with closing(sqlite3.connect(sk.db)) as file, file:
        earlier = f"strftime('%Y-%m-%dT%H:%M:%S+00:00', played_at, '-{hours} hours')"
        for table in ("night", "partie"):
            file.execute(f"UPDATE {table} SET played_at = {earlier}")


def seated(table):
    return [name for side in table["sides"] for name in side["players"]]


def finish(sk, table, **scores):
    words = " ".join(str(scores.get(side["players"][0], 0)) for side in table["sides"])
    sk(f"final {words} --partie {table['partie']}")


def ranking(sk, words=""):
    return [(row["rank"], row["player"]) for row in sk.json(f"night {words}")["ranking"]]


def test_a_later_draw_seats_those_who_are_present(sk):
    [out] = sk.json("draw rom Ann Ben Cat Dan Eve --note 'Winter cup'")["sitting_out"]
    sk("final 0 7")
    second = sk.json("draw")
    assert (second["round"], out in seated(second["parties"][0])) == (2, True)
    sk("final 3 0", "night drop ann Ben", "night add Fay")
    assert sorted(seated(sk.json("draw")["parties"][0])) == ["Cat", "Dan", "Eve", "Fay"]
    assert sorted(seated(sk.json("draw Cat Gus -y")["parties"][0])) == ["Cat", "Gus"]
    assert (sk.json("night")["present"], sk.json("night")["note"]) == (["Cat", "Gus"], "Winter cup")


def test_who_is_present_follows_the_seats_and_their_corrections(sk):
    sk("draw trep Ann Ben Cat", "leave Cat", "join Dan", "swap Ann Eve")
    assert sk.json("night")["present"] == ["Ben", "Dan", "Eve"]
    sk("undo", "undo", "undo")
    assert sk.json("night")["present"] == ["Ann", "Ben", "Cat"]


def test_someone_who_takes_a_seat_has_not_sat_the_round_out(sk):
    drawn = sk.json("draw rom Ann Ben Cat")
    sk(f"swap {seated(drawn['parties'][0])[0]} {drawn['sitting_out'][0]}")
    assert sk.json("night")["rounds"][0]["sitting_out"] == []
    sk("undo")
    night = sk.json("night")
    assert (night["rounds"][0]["sitting_out"], len(night["present"])) == (drawn["sitting_out"], 3)


def test_a_round_sat_out_is_half_a_win_or_the_players_own_mean(sk):
    night = "night rom --date 2026-01-01 --sat-out 1=Cat --sat-out 2=Ben --uid " + str(
        uuid.UUID(int=1)
    )
    place = f"--date 2026-01-01 --night {uuid.UUID(int=1)} --table 1 --round"
    lines = [night, f"new rom Ann Ben {place} 1", "final 0 1", f"new rom Ann Cat {place} 2"]
    sk.import_lines(*lines, "final 15 14")
    assert ranking(sk) == [(1, "Cat"), (2, "Ann"), (3, "Ben")]
    assert ranking(sk, "1 --by points") == [(1, "Ben"), (2, "Ann"), (3, "Cat")]


def test_the_fewest_points_rank_first_where_they_win(sk):
    finish(sk, sk.json("draw hearts Ann Ben Cat Dan")["parties"][0], Ann=100, Ben=40, Cat=40)
    assert (
        ranking(sk)
        == ranking(sk, "--by points")
        == [(1, "Dan"), (2, "Ben"), (2, "Cat"), (4, "Ann")]
    )
    assert [row["points"] for row in sk.json("season")] == [4, 2, 2, 1]


def test_by_standings_the_leaders_meet_and_everyone_deals_first_in_turn(sk):
    scores = {name: 10 * n for n, name in enumerate("ABCDEFGH")}
    for table in sk.json("draw tally A B C D E F G H")["parties"]:
        finish(sk, table, **scores)
    order = [name for _, name in ranking(sk)]
    tables = sk.json("draw --by standings")["parties"]
    assert [set(seated(table)) for table in tables] == [set(order[:4]), set(order[4:])]
    first = Counter(sk.json("draw trep A B C D -y")["parties"][0]["dealer"] for _ in range(4))
    assert first == Counter("ABCD")


def test_a_night_outlasts_its_day_by_six_hours_of_play_and_is_then_over_for_good(sk):
    sk("draw tally Ann Ben Cat Dan --size 2 --date yesterday")
    hours_pass(sk, 5)
    sk("hand 1 2")
    hours_pass(sk, 5)
    sk("edit 1 3 4")
    assert sk.json("night")["state"] == "open"
    hours_pass(sk, 2)
    sk("hand 5 6")
    assert sk.json("night")["state"] == "over"
    sk.refuses("night add Eve", "is over")
    drawn = sk.json("draw tally")
    assert (drawn["night"], drawn["parties"][0]["date"]) == (2, str(datetime.date.today()))


def test_an_import_is_not_play(sk):
    sk.import_lines("new tally A B --date yesterday", "1 2")
    sk("new tally C D")
    sk.refuses("next", "No other")
    sk("hand 1 1 --partie 1")
    assert sk.json("next")["partie"] == 1


def test_a_partie_leaves_its_night_while_discarded_or_of_another_date(sk):
    sk("draw tally Ann Ben", "final 1 2", "draw", "discard 2")
    assert sk.json("draw")["round"] == 2
    sk.doubts("amend --date 2020-01-01", "would leave night 1")
    assert len(sk.json("night 1")["rounds"]) == 1
    sk("undo", "discard 1")
    assert [[t["partie"] for t in each["tables"]] for each in sk.json("night")["rounds"]] == [[3]]
    sk("discard 3")
    sk.refuses("night", "no night")
    assert sk.json("night list") == []


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("table 3", "no table 3"),
        ("night drop Ann Zoe", "'Zoe' is not present"),
        ("night add 12", "cannot be a name"),
        ("night 2", "no night 2"),
        ("night --by luck", "wins or points"),
        ("draw --by luck", "standings"),
        ("draw romsteq Ann Ben", "romestecq"),
        ("draw Ann", "alone"),
        ("season --best 0", "1 night or more"),
        ("export --night 9", "no night 9"),
    ],
)
def test_bad_input_changes_nothing(sk, line, why):
    sk("draw tally Ann Ben Cat Dan --size 2")
    sk.refuses(line, why)


def test_it_says_which_tables_are_playing_and_when_the_round_is_over(sk):
    sk("draw tally Ann Ben Cat Dan --size 2")
    assert "Table 2 is still playing" in sk("final 1 2")
    assert "table 2 (partie 2)" in sk("draw --dry-run")
    assert "Table 2" in sk("table 2")
    assert "Ranking by wins" in (said := sk("final 3 4"))
    assert "`draw` seats the next" in said
    sk("draw")
    sk.doubts("night end", "table 1 (partie 3)")


def test_a_night_survives_a_rename_a_merge_a_restore_and_a_file(sk):
    sk(
        "new tally Zoe Yves",
        "draw rom Ann Ben Cat --seed 1 --note 'a \"cup\"'",
        "final 0 5",
        "draw",
    )
    sk("night add Zoey", "players merge Zoey Zoe", "players rename Cat 'Mary Lou'", "backup a.db")
    night = sk.json("night")
    assert night["present"] == ["Ann", "Ben", "Mary Lou", "Zoe"]
    sk("export --all -o all.partie", "night end -y", "restore a.db --yes")
    assert sk.json("night") == night
    assert "night" not in sk("export 1 2")
    sk("export 1 2 -o some.partie")
    sk.use("other.db")
    sk("import some.partie", "import all.partie", "import all.partie")
    assert (sk.json("night"), len(sk.json("night list"))) == (night, 1)
    sk("import all.partie --as-new")
    assert sk.json("night 2")["ranking"] == night["ranking"]


@pytest.mark.parametrize("columns", [40, 80])
def test_24_people_and_four_rounds_fit(sk, monkeypatch, columns):
    play_night(sk, "rom", 25, 4)
    monkeypatch.setenv("COLUMNS", str(columns))
    lines = sk("night").splitlines()
    assert max(map(cell_len, lines)) <= columns
    assert len(lines[lines.index("Ranking by wins") :]) <= 30


def test_a_season_of_the_best_nights_drops_each_players_worst(sk):
    for winner in ("Ann", "Ann", "Ben"):
        [table] = sk.json("draw tally Ann Ben")["parties"]
        finish(sk, table, **{winner: 10})
        sk("night end")

    def points(options):
        return {row["player"]: row["points"] for row in sk.json(f"season {options}")}

    # A night of two gives its winner 2 points, and the other 1.
    assert points("") == {"Ann": 2 + 2 + 1, "Ben": 2 + 1 + 1}
    assert points("--best 2") == {"Ann": 2 + 2, "Ben": 2 + 1}
    assert points("--best 1") == {"Ann": 2, "Ben": 2}
