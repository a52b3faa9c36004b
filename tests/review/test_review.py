import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from openskill.models import BradleyTerryFull

from scorekeeper.api import Scorebook
from tests import playing
from tests.runs import runs


@pytest.fixture
def club(sk):
    sk("new treppenromme Ann Ben Cat --date 2025-03-01 --note 'at the lake'")
    sk(
        "hand 20 300 0",
        "hand Ann 777 456 out, Ben +3 left 2, Cat left 5",
        "penalty Ann 8",
        "hand 440 0 0 -y",
    )
    sk("new treppenromme Ann Ben --date 2025-01-15", "hand 40 40", "end")
    sk("new treppenromme Ann Ben --date 2025-04-01", "hand 0 450 -y", "end --abandon")
    sk("new romestecq Ann+Ben Cat+Dan --date 2025-05-01", "meld Ann KK", "hand Cat rome, Ben stecq")
    sk("hand 1 4", "meld Ann 66", "meld Ann 77", "undo", "meld Dan 9999")
    sk("new romestecq Ann+Cat Ben+Dan --date 2025-06-01", "penalty Ben revoke")
    sk("new treppenromme Ann Ben --date 2025-07-01", "hand 999 0 -y", "discard 6")
    sk("new tally Ann Ben --date 2025-08-01 --rule wins=lowest", "hand 3 -", "hand 26 1")
    return sk


def ids(rows):
    return [row["partie"] for row in rows]


def test_history_is_newest_first_and_filters(club):
    assert ids(club.json("history")) == [7, 5, 4, 3, 1, 2]
    assert ids(club.json("history --limit 2")) == [7, 5]
    assert ids(club.json("history --player cat --game staircase-rummy")) == [1]
    assert ids(club.json("history --since 2025-03-01 --until 2025-04-01")) == [3, 1]
    shown = club("history")
    for words in (
        "OPEN",
        "(forfeit)",
        "(virlique)",
        "abandoned",
        "(on points)",
        "(ended early)",
        "at the lake",
    ):
        assert words in shown
    assert "--limit 0" in club("history --limit 2")
    club.refuses("history --since 2025-02-01 --until 2025-01-01", "after")


def test_stats(club):
    games = club.json("stats ann")["games"]
    assert games["treppenromme"] == {
        "contracts": None,
        "parties": 2,
        "wins": 2,
        "win_rate": 1,
        "current_streak": 2,
        "longest_streak": 2,
        "hands": 4,
        "points": 20 + 48 + 440 + 40,
        "mean_hand": 137,
        "best_hand": 440,
        "worst_hand": 20,
        "best_partner": None,
        "toughest_opponent": None,
        "form": None,
        "luck": None,
        "feats": {
            kind: {"times": times, "hands": 1}
            for kind, times in {
                "out": 1,
                "doubled": 0,
                "blocked": 0,
                "set": 1,
                "run": 1,
                "lay-off": 0,
            }.items()
        },
        "penalties": {"penalty": 1},
    }
    romestecq = games["romestecq"]
    assert (romestecq["hands"], romestecq["points"]) == (3, 3 + 1 + 1)
    assert romestecq["feats"]["rome"] == {"times": 1, "hands": 2}
    assert romestecq["feats"]["stecq"] == {"times": 0, "hands": 1}
    assert romestecq["best_partner"] == {"player": "Cat", "wins": 1, "parties": 1}
    assert romestecq["toughest_opponent"] == {"player": "Cat", "ahead": 1, "parties": 1}
    assert (games["tally"]["parties"], games["tally"]["best_hand"]) == (0, 3)
    assert club.json("stats Cat")["games"]["treppenromme"]["feats"]["doubled"]["times"] == 1
    assert "1 in the 1 hand typed in full" in club("stats Ann")
    club.refuses("stats Bem", "Ben")


def test_versus(club):
    met = club.json("versus Ann Ben")
    assert (met["parties"], met["ahead"], met["level"], met["as_partners"]) == (3, [2, 0], 1, 1)
    assert "Ann ahead in 1, Ben in 0, level in 1" in club("versus Ann Ben")
    club.refuses("versus Ann ann", "one player")


def test_records(club):
    found = {
        (r["game"], r["record"]): (r["value"], r["players"], r["partie"])
        for r in club.json("records")
    }
    assert found == {
        ("romestecq", "biggest-hand"): (4, ["Cat", "Dan"], 4),
        ("romestecq", "biggest-comeback"): (2, ["Cat", "Dan"], 4),
        ("romestecq", "shortest-partie"): (3, ["Cat", "Dan"], 4),
        ("romestecq", "longest-partie"): (3, ["Cat", "Dan"], 4),
        ("romestecq", "longest-streak"): (2, ["Cat"], 5),
        ("romestecq", "virlique"): (1, ["Dan"], 4),
        ("treppenromme", "biggest-hand"): (440, ["Ann"], 1),
        ("treppenromme", "biggest-comeback"): (280, ["Ann"], 1),
        ("treppenromme", "shortest-partie"): (1, ["Ann", "Ben"], 2),
        ("treppenromme", "longest-partie"): (3, ["Ann"], 1),
        ("treppenromme", "longest-streak"): (2, ["Ann"], 1),
        ("tally", "biggest-hand"): (26, ["Ann"], 7),
    }
    assert club.json("records --player Ben --game treppenromme")[0]["value"] == 300
    assert "440 points, Ann (partie 1, hand 3, 2025-03-01)" in club("records")


def test_ratings_are_openskills_in_the_order_played(club):
    model = BradleyTerryFull(mu=0)
    [ann], [ben] = model.rate([[model.rating()], [model.rating()]], ranks=[1, 1])
    rated = model.rate([[ann], [ben], [model.rating()]], ranks=[1, 2, 3])
    rows = club.json("leaderboard --game treppenromme")
    assert [row["rating"] for row in rows] == [round(side[0].mu, 2) for side in rated]
    assert [(r["player"], r["wins"], r["provisional"]) for r in rows] == [
        ("Ann", 2, True),
        ("Ben", 1, True),
        ("Cat", 0, True),
    ]
    career = club.json("chart --player Ann")["games"]["treppenromme"]
    assert (ids(career), career[-1]["rating"]) == ([2, 1], rows[0]["rating"])
    assert club.json("leaderboard --game treppenromme --player Ben") == [rows[1]]
    teams = {row["player"]: row["wins"] for row in club.json("leaderboard --teams")}
    assert teams == {"Cat+Dan": 1, "Ann+Cat": 1, "Ann+Ben": 0, "Ben+Dan": 0}


def test_a_backdated_and_corrected_partie_rates_as_if_entered_right(sk):
    start = "new treppenromme Ann Ben --date"
    sk(f"{start} 2025-01-01", "hand 500 0 -y", f"{start} 2025-01-02", "hand 0 500 -y")
    right = sk.json("leaderboard")
    sk.use("other.db")
    sk(f"{start} 2025-01-02", "hand 0 500 -y", f"{start} 2025-01-03", "hand 0 500 -y")
    sk("amend --date 2025-01-01", "edit 1 hand 500 0")
    assert sk.json("leaderboard") == right


def hands_of(shown, side):
    """A side's points in each hand, worked out from the lines of `show`."""
    hands, marked = [], 0
    lines = [line for line in shown["lines"] if line["counted"]]
    for line in lines:
        verb, points = line["entry"].split()[0], line["points"][side]
        won = "virlique" in [item["kind"] for item in line["items"]] or min(line["scores"]) <= 0
        marked += points or 0 if verb != "penalty" else 0
        if (verb == "hand" and points is not None) or (verb == "meld" and won):
            hands.append(marked)
            marked = 0
    return hands


@pytest.mark.parametrize("seed", range(runs(quick=1, full=3)))
def test_statistics_agree_with_the_sheets_after_any_corrections(sk, seed):
    with Scorebook(sk.db) as book:
        playing.play_club(book, seed, 25, seating=False)
    sheets = [sk.json(f"show {partie}") for partie in range(1, 26)]
    for name in playing.NAMES:
        for game, stats in sk.json(f'stats "{name}"')["games"].items():
            theirs = [
                (shown, side)
                for shown in sheets
                for side, each in enumerate(shown["sides"])
                if name in each["players"]
                and shown["game"] == game
                and shown["state"] != "abandoned"
            ]
            hands = [points for shown, side in theirs for points in hands_of(shown, side)]
            assert (stats["hands"], stats["points"]) == (len(hands), sum(hands))
            assert {stats["best_hand"], stats["worst_hand"]} == {
                max(hands, default=None),
                min(hands, default=None),
            }
            finished = sorted(
                (s["date"], s["partie"], name in s["winners"]) for s, _ in theirs if s["winners"]
            )
            runs = "".join("w" if won else " " for _, _, won in finished)
            assert (stats["parties"], stats["wins"]) == (len(runs), runs.count("w"))
            assert stats["longest_streak"] == max(map(len, runs.split(" ")))
            assert stats["current_streak"] == len(runs.split(" ")[-1])
    wins = Counter(name for shown in sheets for name in shown["winners"])
    assert {row["player"]: row["wins"] for row in sk.json("players") if row["wins"]} == wins


def test_review_reads_the_stored_results_and_replays_nothing(club):
    reports = ("history", "stats Ann", "versus Ann Ben", "leaderboard", "records", "players")
    before = [club.json(report) for report in reports]
    with closing(sqlite3.connect(club.db)) as file, file:
        file.execute("DELETE FROM change")
    assert [club.json(report) for report in reports] == before


def test_show_marks_lead_changes_and_the_deciding_hand(club):
    lines = club.json("show 1")["lines"]
    assert [(line["lead_change"], line["deciding"]) for line in lines] == [(False, False)] * 3 + [
        (True, True)
    ]
    assert "3*!" in club("show 1")
    assert "Hand 3   new leader   ended the partie" in club("show 1 --items")


def test_a_chart_needs_no_colour_and_keeps_its_legend_outside(club):
    *plot, legend = club("chart 1").splitlines()
    assert legend == "● Ann 500   o Ben 303   + Cat 0"
    assert all(symbol in "".join(plot[3:]) for symbol in "●o+")
    assert club.json("chart 1")["sides"][0]["scores"] == [0, 20, 68, 500]
    assert "Ann's rating at Treppenrommé" in club("chart Ann")


def test_rename_and_merge(sk):
    sk("new tally Ann Bne", "hand 1 2", "new tally Ann Ben -y", "hand 3 4")
    sk.refuses("players rename Bne ben", "players merge Bne ben")
    sk.refuses("players merge Ann Ben", "partie 2")
    sk("players merge Bne Ben", "players rename Ben Benno", "players rename ann ANN")
    assert sk.json("stats Benno")["games"]["tally"]["points"] == 6
    assert [side["players"] for side in sk.json("show 1")["sides"]] == [["ANN"], ["Benno"]]
    assert sk.json("new tally Ann Bne")["sides"][1]["players"] == ["Benno"]
    sk.refuses("new tally Benno Bne", "twice")
    assert sk.json("check")["ok"]


def test_undo_does_not_revive_a_merged_player(sk):
    sk("new tally Ann Bne", "amend Ann Ben", "players merge Bne Ben", "undo -y")
    assert sk.sides("players") == [["Ann"], ["Ben"]]
    sk("new tally Ann Cat Kat", "amend Ann Cat", "players merge Kat Cat")
    sk.refuses("undo", "twice")


@pytest.mark.parametrize("command", ["history", "players", "records", "leaderboard"])
def test_an_empty_history_says_how_to_start(sk, command):
    assert "`new`" in sk(command)
    assert sk.json(command) == []
    assert not sk.db.exists()


def test_a_chart_puts_each_total_at_its_height_and_level_lines_take_turns(sk, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    plot = sk("new tally A B C", "hand 2 2 0", "hand 0 0 1", "chart").splitlines()[3:-2]
    assert plot[::6] == ["2┤         o●o●o●o●o", "1┤    ●            +", "0┤●+++++++++"]
    assert plot[-2:] == [" └┬────────────────┬", "  0                2"]


def play(sk, *parties):
    """Each partie is its `new` line's words, and the points of its one hand."""
    lines = (f"new {players}\nhand {points}\nend\n" for players, points in parties)
    sk("play", stdin="".join(lines))


def test_a_loss_ends_a_streak(sk):
    play(sk, *(("tally Ann Ben", points) for points in ("1 0", "1 0", "0 1", "1 0", "1 0")))
    [streak] = [each for each in sk.json("records") if each["record"] == "longest-streak"]
    assert (streak["value"], streak["players"], streak["partie"]) == (2, ["Ann"], 2)


def test_each_game_has_its_own_ratings(sk):
    play(
        sk, ("tally Ann Ben", "1 0"), ("treppenromme Ann Ben", "1 0"), ("romestecq Ann Ben", "1 0")
    )
    assert len({row["rating"] for row in sk.json("leaderboard --player Ann")}) == 1


def test_a_long_good_record_outweighs_one_lucky_partie(sk):
    play(sk, ("tally Ann+Ben Eve", "1 0"), ("tally Ann+Cat Fay", "0 1"), ("tally Ann Dan", "0 1"))
    play(sk, *[("tally Ann+Cat Gus", "1 0")] * 4, *[("tally Ann Fay", "0 1")] * 3)
    play(sk, ("tally Ann Fay", "1 0"))
    stats = sk.json("stats Ann")["games"]["tally"]
    assert stats["best_partner"] == {"player": "Cat", "wins": 4, "parties": 5}
    assert stats["toughest_opponent"] == {"player": "Fay", "ahead": 4, "parties": 5}


def test_the_best_hand_is_the_lowest_only_if_the_lowest_wins_every_partie(sk):
    play(sk, *(("tally Ann Ben --rule wins=lowest", points) for points in ("3 0", "9 0")))
    assert sk.json("stats Ann")["games"]["tally"]["best_hand"] == 3
    play(sk, ("tally Ann Ben", "5 0"))
    assert sk.json("stats Ann")["games"]["tally"]["best_hand"] == 9


def test_versus_counts_each_game_and_only_shared_parties(sk):
    sk("new tally Ann Ben", "hand 1 2", "end", "rematch", "hand 3 3", "end")
    sk("new tally Ann+Ben Cat", "hand 2 1", "end", "new tally Ben Cat", "hand 2 1", "end")
    versus = sk.json("versus Ann Ben")
    tally = versus["games"]["tally"]
    assert (tally["ahead"], tally["level"], tally["won_as_partners"]) == ([0, 1], 1, 1)
    assert ids(versus["recent"]) == [3, 2, 1]
    assert [each and each["partie"] for each in versus["last_ahead"]] == [None, 1]


def test_a_rating_chart_keeps_to_its_game_and_dates_and_rates_partners_singly(club):
    games = club.json("chart --player Ann --game romestecq --until 2025-05-31")["games"]
    [row] = club.json("leaderboard --player Ann --game romestecq --until 2025-05-31")
    assert games == {"romestecq": [{"partie": 4, "date": "2025-05-01", "rating": row["rating"]}]}


def test_history_says_of_each_partie_what_status_does(club):
    for listed in club.json("history"):
        assert listed == club.json(f"status --partie {listed['partie']}")


def test_feats_and_the_list_of_players_keep_to_what_is_in_question(club):
    game = club.json("stats Ann --until 2025-02")["games"]["treppenromme"]
    assert {each["times"] for each in game["feats"].values()} == {0}
    played = [(each["player"], each["last_played"]) for each in club.json("players")]
    assert played[::3] == [("Ann", "2025-08-01"), ("Dan", "2025-06-01")]
