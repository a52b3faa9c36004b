"""What a club's secretary asks of the history."""

import datetime

import pytest

TODAY = datetime.date.today()


@pytest.fixture
def season(sk):
    for players, date, note, hand in (
        ("Ann Ben", "2025-05-03", "", "10 9"),
        ("Ann Cat", "2025-05-31", "100% fun", "8 10"),
        ("Ben Cat Ann", "2025-12-31", "Fête at CHRISTMAS", "100 0 5"),
        ("Cat Dan", "2024-02-29", "christmas, late", "5 1"),
    ):
        sk(f"new tally {players} --date {date} --note '{note}'", f"hand {hand}", "end")
    return sk


def found(sk, options):
    return [each["partie"] for each in sk.json(f"history {options}")]


@pytest.mark.parametrize(
    ("options", "parties"),
    [
        ("--on 3.5.2025", [1]),
        ("--on '3 May 2025'", [1]),
        ("--on 31/5/2025", [2]),
        ("--on 2025-05", [2, 1]),
        ("--on 'mai 2025'", [2, 1]),
        ("--on 2025", [3, 2, 1]),
        ("--since 2025-05 --until 2025-05", [2, 1]),
        ("--until 2024", [4]),
        ("christmas", [3, 4]),
        ("fete Christmas", [3]),
        ("%", [2]),
        ("easter", []),
        ("--player Ann --player Cat", [3, 2]),
        ("--player Ann --player Cat --player Ben", [3]),
    ],
)
def test_history_finds_parties_by_time_note_and_players(season, options, parties):
    assert found(season, options) == parties


@pytest.mark.parametrize("days_ago", [0, 1, 200, 364])
@pytest.mark.parametrize("form", ["%d %B", "%d.%m."])
def test_a_day_without_a_year_is_the_latest_such_day(sk, days_ago, form):
    day = TODAY - datetime.timedelta(days=days_ago)
    sk(f"new tally Ann Ben --date '{day:{form}}'")
    assert sk.json("status")["date"] == day.isoformat()
    assert found(sk, f"--on '{day:{form}}'") == [1]


def test_a_time_that_is_unclear_is_refused(season):
    season.refuses("history --on 3/5/2025", "2025-05-03 or 2025-03-05")
    season.refuses("amend --date 3/5", "could be")
    for word in ("2025-13", "0000", "31.2.2025", "5.13.2025", "soon", "ma"):
        season.refuses(f"history --on {word}", word, "not a date")
    season.refuses("amend --date 2025-05", "not a date")
    season.refuses("history --on 2025 --since 2024", "not both")


def test_a_second_player_is_never_dropped(season):
    assert season("export --player Ann --player Ben").count("\nnew ") == 2
    for command in ("leaderboard", "records", "chart"):
        season.refuses(f"{command} --player Ann --player Ben", "one --player")


def test_versus_says_when_each_last_beat_the_other(season):
    met = season.json("versus Ann Ben")
    assert [last["partie"] for last in met["last_ahead"]] == [1, 3]
    assert met["recent"] == season.json("history --player Ann --player Ben")
    assert "Ann was last ahead on 2025-05-03, in partie 1." in season("versus Ann Ben")
    season(*["new tally Ann Ben"] * 4)
    assert [each["partie"] for each in season.json("versus Ann Ben")["recent"]] == [8, 7, 6, 5, 3]


def test_a_note_is_found_as_it_is_typed_without_umlauts(sk):
    sk("new tally Ann Ben --note 'Ostern in Köln'")
    assert [len(sk.json(f"history {word}")) for word in ("koeln", "koln", "KÖLN", "keln")] == [
        1,
        1,
        1,
        0,
    ]
