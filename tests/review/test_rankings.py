import pytest


def table(sk, options, *keys):
    return [tuple(row[key] for key in keys) for row in sk.json(f"leaderboard {options}")]


@pytest.fixture
def season(sk):
    for players, hand in (("Ann Ben", "10 9"), ("Ann Cat", "10 8"), ("Ben Cat Dan", "100 0 98")):
        sk(f"new tally {players} --date 2025-05-03", f"hand {hand}", "end")
    sk("new tally Cat Dan --date 2025-05-03", "hand 999 0")
    sk("new tally Cat Dan --date 2024-05-03", "hand 5 1", "end")
    return sk


def test_wins_come_first_and_then_the_margin(season):
    assert table(season, "--by wins --on 2025", "rank", "player", "wins", "margin") == [
        (1, "Ann", 2, 3),
        (2, "Ben", 1, 1),
        (3, "Dan", 0, -2),
        (4, "Cat", 0, -102),
    ]
    assert table(season, "--by wins --on 2025 --player Dan", "rank") == [(3,)]
    assert "Tally by wins, 2025-01-01 to 2025-12-31" in season("leaderboard --by wins --on 2025")


def test_points_are_the_final_scores_of_finished_parties(season):
    rows = table(season, "--by points", "player", "points")
    assert rows == [("Ben", 109), ("Dan", 99), ("Ann", 20), ("Cat", 13)]
    season.refuses("leaderboard --by luck", "rating, wins or points")


def test_where_the_lowest_wins_the_fewest_points_lead_and_level_players_share_a_rank(sk):
    sk("new hearts Ann Ben Cat Dan", "hand 20 1 1 4", "end")
    assert table(sk, "--by points", "rank", "player", "margin") == [
        (1, "Ben", 0),
        (1, "Cat", 0),
        (3, "Dan", -3),
        (4, "Ann", -19),
    ]
    assert "Hearts by fewest points, on " in sk("leaderboard --by points --on today")


def test_romestecq_ranks_what_was_counted_off(sk):
    sk("new romestecq Ann+Cat Ben+Dan --rule start=5", "hand 7 1")
    rows = table(sk, "--by points --teams", "player", "points", "margin")
    assert rows == [("Ann+Cat", 7, 6), ("Ben+Dan", 1, -6)]


def test_a_side_that_left_sets_nobodys_margin(sk):
    sk("new tally Ann Ben Cat", "hand 5 3 50", "leave Cat", "end")
    assert table(sk, "--by wins", "player", "margin") == [("Ann", 2), ("Ben", -2)]


def test_the_page_has_every_ranking(season):
    page = season("export --on 2025 --format html")
    for by in ("rating", "wins", "points"):
        assert f"by {by}, 2025-01-01 to 2025-12-31" in page
