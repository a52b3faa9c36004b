import pytest


def rules(sk, game):
    return next(each["rules"] for each in sk.json("games") if each["game"] == game)


def test_a_built_in_game_brings_its_house_rules_and_has_its_own_figures(sk):
    sk(
        "new hea Ann Ben Cat Dan",
        "hand 13 4 rest 0",
        "end",
        "new tally Ann Ben",
        "hand 90 1",
        "end",
    )
    assert [(p["game"], p["like"], p["winners"]) for p in sk.json("history --game hearts")] == [
        ("hearts", "tally", ["Dan"])
    ]
    games = sk.json("stats Ann")["games"]
    assert {name: games[name]["best_hand"] for name in games} == {"tally": 90, "hearts": 13}
    for report in ("leaderboard", "records"):
        assert list(dict.fromkeys(row["game"] for row in sk.json(report))) == ["tally", "hearts"]
    assert list(sk.json("versus Ann Ben")["games"]) == ["tally", "hearts"]
    assert "<h3>Hearts" in sk("export --all --format html")


def test_adding_a_game_again_replaces_its_rules_for_later_parties(sk):
    sk("games add 'Oh Hell' --rule hands=2 --rule wins=lowest", "new 'oh h' Ann Ben")
    sk("games add 'oh hell' --rule hands=20", "new 'OH HELL' Ann Ben")
    assert rules(sk, "Oh Hell") == {"hands": 20}
    assert [sk.json(f"show {n}")["rules"]["hands"] for n in (1, 2)] == [2, 20]
    assert {partie["game"] for partie in sk.json("history")} == {"Oh Hell"}
    assert "Oh Hell: like Tally; the last hand is hand 20." in sk("rules 'oh h'")
    sk.refuses("games add 'oh hell' --like treppenromme", "cannot become")


def test_a_users_game_comes_before_one_that_is_built_in(sk):
    sk("games add hearts --rule target=50", "games add ski --like hearts --rule hands=3")
    assert rules(sk, "hearts") == {"target": 50}
    assert rules(sk, "ski") == {"target": 50, "hands": 3}
    assert sk.json("new hea Ann Ben")["game"] == "hearts"


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Treppenrommé", "already means treppenromme"),
        ("'=SUM(A1)'", "cannot name"),
        ("'<b>'", "cannot name"),
        ("''", "cannot name"),
        ("x" * 41, "cannot name"),
        ("wizard --like chess", "chess"),
        ("wizard --rule start=3", "start"),
    ],
)
def test_a_faulty_game_is_refused(sk, words, why):
    sk.refuses(f"games add {words}", why)


def test_a_partie_moves_only_to_a_game_of_its_kind_and_keeps_its_rules(sk):
    sk("new tally Ann Ben", "hand 1 2", "amend --game canasta")
    assert (sk.json("status")["game"], sk.sides("needs")) == ("canasta", [None, None])
    sk.refuses("amend --game romestecq", "romestecq is not")
    assert sk.json("undo")["game"] == "tally"


def test_a_partie_file_carries_its_games_and_changes_none(sk):
    sk("games add family --like treppenromme --rule target=30", "new family Ann Ben")
    sk("hand Ann 777 out, Ben left 5", "new hearts Ann Ben --rule sum=none", "hand 1 2")
    sk("games add wizard --rule hands=2", "new wizard Ann Ben", "export --all -o all.partie")
    sheets = [sk.json(f"show {n}") for n in (1, 2, 3)]
    sk.use("other.db")
    sk("games add wizard --rule hands=9 --rule sum=5", "import all.partie --dry-run")
    assert "family" not in sk("games")
    sk("import all.partie", "check")
    assert [sk.json(f"show {n}") for n in (1, 2, 3)] == sheets
    assert (rules(sk, "family"), rules(sk, "wizard")) == ({"target": 30}, {"hands": 9, "sum": 5})
    sk.use("third.db")
    sk("games add family")
    sk.refuses("import all.partie", "line 3", "family is like tally")


def test_a_score_sheet_is_read_by_a_named_games_rules(sk):
    sk.write("hearts.csv", "Ann,Ben\n20,6\n3,23\n")
    sk("import hearts.csv --game hearts --per-hand")
    assert [(p["game"], p["winners"]) for p in sk.json("history")] == [("hearts", ["Ann"])]


def test_tab_offers_a_users_games_without_loading_sqlmodel(sk, monkeypatch):
    sk("games add wizard")
    monkeypatch.setenv("_SCOREKEEPER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "scorekeeper new wi")
    monkeypatch.setenv("COMP_CWORD", "2")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = sk.call("")
    assert result.out.split() == ["wizard"]
    assert "typer" in result.err
    assert "sqlmodel" not in result.err


def test_a_rule_that_is_given_overrides_that_of_the_game_it_is_like(sk):
    game = sk.json("games add short --like hearts --rule target=50")
    assert (game["rules"]["target"], game["rules"]["sum"]) == (50, 26)
