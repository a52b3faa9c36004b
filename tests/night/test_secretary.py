"""What a club's secretary does from week to week."""

import csv
import datetime

import pytest

from scorekeeper.core.dates import parse_end


def table(text, separator=","):
    return list(csv.reader(text.removeprefix("\ufeff").splitlines(), delimiter=separator))


@pytest.fixture
def two_nights(sk):
    sk("draw skat Ann Ben Cat --as-given --date 2026-01-09", "final 900 500 100", "night end")
    sk("draw skat Ann Ben @Dan --as-given --date 2026-01-16", "final 101 900 300", "night end")


def test_a_night_begins_with_the_people_of_the_last(sk, two_nights):
    sk("draw tally Xia Yan --date 2026-01-20", "final 1 2", "night end")
    sk.refuses("draw skat --again --without Cat", "'Cat' is not present")
    sk("draw skat Eve --again --without ann")
    assert sk.json("night")["present"] == ["@Dan", "Ben", "Eve"]
    sk.refuses("draw skat --again", "Night 4 is still on")
    sk.refuses("draw hearts --again", "no night of hearts")


def test_a_night_that_is_played_again_keeps_its_house_rules_and_its_ranking(sk):
    sk("draw skat Ann Ben Cat --rule tournament=yes --rule stake=1 --rank wins", "final 1 2 3")
    assert "tournament scoring" in sk("night end", "draw --again --rule stake=2")
    assert sk.json("show")["rules"].items() >= {"tournament": "yes", "stake": "2"}.items()
    assert "tournament scoring" in sk("final 1 2 3", "draw")
    assert sk.json("night")["rank"] == "wins"


def test_several_are_left_out_with_commas_and_none_is_seated_by_mistake(sk):
    sk("draw tally Ann Ben Cat Dan", "final 1 2 3 4", "night end")
    sk.refuses("draw tally --again --without Ann Ben", "Ben would be seated", "commas")
    sk("draw tally --again --without Ann,Ben")
    assert sk.json("night")["present"] == ["Cat", "Dan"]


def test_fixed_pairs_come_again_as_pairs(sk):
    sk(
        "draw belote Ann+Ben Cat+Dan --date 2026-01-09",
        "final 1000 500",
        "night end",
        "draw --again",
    )
    assert sorted(map(sorted, sk.sides("players"))) == [["Ann", "Ben"], ["Cat", "Dan"]]


def test_a_nights_house_rules_hold_for_its_later_rounds_and_in_a_file(sk):
    sk.refuses("draw skat Ann Ben Cat --rule moon=add", "no house rule")
    sk("draw skat Ann Ben Cat --rule hands=4 --rule stake=1", "final 1 2 3")
    sk("draw --rule hands=6", "final 1 2 3", "export --all -o a.partie")
    sk.use("other.db")
    sk("import a.partie", "draw")
    assert sk.json("show")["rules"].items() >= {"hands": 6, "stake": "1"}.items()
    sk("discard 2-3", "draw")
    assert sk.json("show")["rules"]["hands"] is None


def test_a_forgotten_table_joins_a_night_that_stays_over(sk, two_nights):
    sk.refuses("draw skat Dan Eve Fay --night 1", "--add", code=2)
    sk("draw --add Gus Eve Fay --as-given --night 1", "final 1000 200 300")
    nights = sk.json("night list")
    assert [(each["state"], each["leaders"]) for each in nights] == [
        ("over", ["Ben"]),
        ("over", ["Gus"]),
    ]


def test_the_clock_runs_until_it_is_stopped_or_the_next_draw(sk):
    sk("draw tally Ann Ben")
    before = datetime.datetime.now(datetime.UTC).replace(microsecond=0)
    assert "The round ends at" in sk("night timer 50")
    ends_at = datetime.datetime.fromisoformat(sk.json("night")["ends_at"])
    assert before <= ends_at - datetime.timedelta(minutes=50) <= datetime.datetime.now(datetime.UTC)
    assert sk.json("night timer 0")["ends_at"] is None
    sk("night timer 5", "final 1 2", "draw")
    assert sk.json("night")["ends_at"] is None
    sk.refuses("night timer 601", "600 minutes")


def test_the_season_has_a_mean_and_a_column_for_each_night_that_fits(sk, two_nights, monkeypatch):
    [ann] = sk.json("season --player Ann")
    assert (ann["mean"], ann["by_night"]) == (
        500.5,
        [{"night": 1, "points": 900}, {"night": 2, "points": 101}],
    )
    assert ["1", "Ann", "900", "2", "900.0", "900", "(101)"] in map(
        str.split, sk("season --best 1").splitlines()
    )
    assert "09/01" in sk("season")
    monkeypatch.setenv("COLUMNS", "40")
    assert "09/01" not in sk("season")


def test_the_rankings_are_printed_for_a_spreadsheet(sk, two_nights):
    assert table(sk("season --csv"))[:3] == [
        ["Game", "Rank", "Player", "Nights", "Points", "Mean", "2026-01-09", "2026-01-16"],
        ["skat", "1", "Ben", "2", "1400", "700", "500", "900"],
        ["skat", "2", "Ann", "2", "1001", "500.50", "900", "101"],
    ]
    assert table(sk("season --separator ';'"), ";")[2][5] == "500,50"
    assert [row[1] for row in table(sk("night 2 --csv"))] == ["Player", "Ben", "'@Dan", "Ann"]
    assert len(table(sk("leaderboard --csv"))) == 5
    sk.refuses("season --csv --json", "either", code=2)


def test_the_notice_board_gets_the_season_alone(sk, two_nights):
    sk("export --season --best 1 --since 2026-01 -o board.html")
    page = (sk.folder / "board.html").read_text(encoding="utf-8")
    assert ("(101)" in page, "best night counts" in page, "<article" in page) == (True, True, False)
    sk.refuses("export --season -o board.csv", "season --csv", code=2)
    sk.refuses("export --best 2", "--season", code=2)
    sk.refuses("export --season --on 2020 -o none.html", "No night")


@pytest.mark.parametrize(
    ("until", "start", "last"),
    [
        ("May", "2026-09-01", "2027-05-31"),
        ("December", "2026-09-01", "2026-12-31"),
        ("May", "2025-09-01", "2026-05-31"),
        ("May 2026", "2026-09-01", "2026-05-31"),
        ("yesterday", "2027-01-15", "2027-01-14"),
    ],
)
def test_a_season_may_end_in_a_month_that_is_still_to_come(until, start, last):
    today = datetime.date(2027, 1, 15)
    assert str(parse_end(until, datetime.date.fromisoformat(start), today)) == last
