"""Games that people write themselves, from the examples in the docs."""

import os
import shutil
import sys

import pytest

from scorekeeper.api import DoubtError, GameError, IllegalError
from scorekeeper.testing import Pad
from tests.test_docs import blocks

GRANDPA, KNOCKING, ITS_TEST = blocks("own-games.md", "python")
HAND = "hand bids 1 0 1 tricks 1 0 0"
MARKS_ITS_LOADING = f"open('loaded', 'w').close()\n{GRANDPA}"


@pytest.fixture
def install(games_folder):
    def write(name, code):
        games_folder.mkdir(parents=True, exist_ok=True)
        (games_folder / f"{name}.py").write_text(code, encoding="utf-8")
        return games_folder / f"{name}.py"

    return write


def changed(old, new, code=GRANDPA):
    assert old in code
    return code.replace(old, new)


def game_of(facts, score="yield from ()", more=""):
    """Write a game's file from the text of its class of facts, which is called Facts."""
    return (
        f"from scorekeeper.gamekit import *\nclass Facts{facts}\n"
        f"class Mine(Game):\n format = DeclaredFacts(Facts, may_pass=True)\n {more}\n"
        f" def score(self, hand):\n  {score}\n"
    )


def test_grandpas_game_is_short_and_plays_to_its_end(sk, install):
    assert len(GRANDPA.splitlines()) <= 50
    file = install("grandpa", GRANDPA)
    assert {"game": "grandpa", "source": str(file)}.items() <= sk.json("games")[-1].items()
    sk("new gr Ann Ben Cat", "part Ann bid 1", "part Ben bid 0, Cat bid 1", "part tricks 1 0 0")
    assert (sk.scores, sk.json("status")["cards"]) == ([11, 15, 0], 2)
    sk.refuses("part bids 3 0 0", "0 to 2")
    sk(*(f"hand bids {n} 0 1 tricks {n} 0 0" for n in range(2, 6)), "edit 1 Cat bid 0")
    assert (sk.scores, sk.winners) == ([65, 75, 15], ["Ben"])
    assert sk.json("stats Ann")["games"]["grandpa"]["contracts"] == {"played": 5, "made": 5}
    assert "The highest total after 5 hands wins." in sk("--lang de rules grandpa")


def test_the_test_in_the_docs_passes(install):
    install("knocking", KNOCKING)
    exec(ITS_TEST, names := {})
    names["test_a_lost_knock_fills_the_pot"]()


def test_what_a_game_carries_is_shown_and_stored(sk, install):
    install("knocking", KNOCKING)
    assert "In the pot: 5." in sk("new knocking Ann Ben", "hand Ann 20 lost")
    assert sk.json("history")[0]["carried"] == sk.json("status")["carried"] == {"pot": 5}


def test_a_name_and_a_number_are_facts_where_a_hand_needs_no_more(sk, install):
    install("knocking", KNOCKING)
    sk("new knocking Ann Ben", "hand Ann 20 lost", "hand Ben 20", "hand Ann=1 Ben=0")
    assert sk.scores == [-4, 25]
    sk("export -o a.partie", "import a.partie --as-new", "resume 2")
    assert sk.scores == [-4, 25]


def test_its_parties_go_through_a_file_and_a_night(sk, install):
    install("grandpa", GRANDPA)
    sk("games add short --like grandpa --rule hands=1", "draw short Ann Ben Cat --as-given", HAND)
    shown = sk.json("show 1")
    sk("export --all -o all.partie")
    sk.use("other.db")
    sk("import all.partie", "import all.partie", "check")
    assert sk.json("show 1") == shown
    assert sk.json("night 1")["ranking"][0]["player"] == "Ben"


def test_a_file_hides_a_built_in_game_but_takes_over_no_partie(sk, install):
    sk("new wizard Ann Ben Cat", HAND, "export -o built-in.partie")
    file = install("wizard", GRANDPA)
    sk("new wizard Ann Ben Cat", HAND)
    assert [[side["score"] for side in sk.json(f"show {n}")["sides"]] for n in (1, 2)] == [
        [30, 20, -10],
        [11, 15, 0],
    ]
    assert "comes in as wizard-2" in sk("import built-in.partie --as-new")
    file.unlink()
    sk.refuses("show 2", "'wizard' is not installed")


def test_a_built_in_games_partie_loads_no_file(sk, install):
    sk("new skat Ann Ben Cat")
    install("grandpa", MARKS_ITS_LOADING)
    install("skat", MARKS_ITS_LOADING)
    sk("hand Ann grand 1", "status", "show", "undo", "export", "check", "history", "stats Ann")
    sk("new tarot Ann Ben Cat")
    assert not (sk.folder / "loaded").exists()
    sk("games")
    assert (sk.folder / "loaded").exists()


def as_a_package(folder, code):
    (folder / "family-1.dist-info").mkdir(parents=True)
    (folder / "family-1.dist-info" / "METADATA").write_text("Name: family\nVersion: 1\n")
    points = "[scorekeeper.games]\ngrandpa = family_grandpa\n"
    (folder / "family-1.dist-info" / "entry_points.txt").write_text(points)
    (folder / "family_grandpa.py").write_text(code)


def test_a_package_brings_a_game(sk, monkeypatch):
    as_a_package(sk.folder / "site", GRANDPA)
    monkeypatch.syspath_prepend(sk.folder / "site")
    monkeypatch.delitem(sys.modules, "family_grandpa", raising=False)
    sk("new grandpa Ann Ben Cat", HAND)
    assert (sk.scores, sk.json("games")[-1]["source"]) == ([11, 15, 0], "family")


def test_no_code_is_loaded_from_the_working_folder_or_a_file(sk, monkeypatch):
    as_a_package(sk.folder, MARKS_ITS_LOADING)
    (sk.folder / "here" / "scorekeeper" / "games").mkdir(parents=True)
    for path in ("grandpa.py", "here/scorekeeper/games/grandpa.py"):
        sk.write(path, MARKS_ITS_LOADING)
    listed = sk.call("games", env=os.environ | {"XDG_CONFIG_HOME": "here"})
    assert (listed.code, "grandpa" in listed.out) == (0, False)
    for scoring in ("grandpa", "own:../../../grandpa", "own:family_grandpa", "os"):
        sk.write("a.partie", f"new tally Ann Ben --rule scoring={scoring}")
        sk.refuses("import a.partie", "line 1")
    assert not (sk.folder / "loaded").exists()


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("def (:", "broken.py:1: SyntaxError"),
        ("\nimport nothing_like_it", "broken.py:2: ModuleNotFoundError"),
        ("raise SystemExit", "SystemExit"),
        ("", "one subclass of Game"),
        (changed("def score", "def scores"), "needs a method `score"),
        (changed("    format = DeclaredFacts(BidAndTricks)\n", ""), "needs `format"),
        (changed("bid: int =", "bid ="), "no type annotation"),
        (changed("def cards_in", "def cards"), "`cards_in`"),
        (changed("{hands}", "{rounds}"), "docstring has 'rounds'"),
        (changed("hands=5", "hands=0"), "hands is 1 or more"),
        (changed("range(2, 8)", "4"), "plan.sides must be range"),
        (changed("    ante:", "    target = 50\n    ante:", KNOCKING), "in the game's `rules`"),
        (game_of("(TableFacts):\n x: int = number('X', 0, 5)"), "must be a player()"),
        (game_of("(SideFacts):\n x: str = choice('X', 'no trumps')"), "as no-trumps is"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_named_and_the_other_games_work(sk, install, code, why):
    install("broken", code)
    install("grandpa", GRANDPA)
    assert why in " ".join(sk("games").split())
    assert why in " ".join(sk.refuses("new broken Ann Ben Cat", "broken.py").split())
    sk("new grandpa Ann Ben Cat", HAND, "new tally Ann Ben", "rules")


def test_a_file_whose_name_is_taken_is_named(sk, install):
    install("tally", GRANDPA)
    assert "tally.py is left out" in sk.run("games").err
    sk("new tally Ann Ben", "hand 1 2")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("10 + facts.bid", "10 // facts.bid", "ZeroDivisionError"),
        ("10 + facts.bid", "10.5", "not a whole number"),
        ("10 + facts.bid", "10**30", "not a whole number"),
        ('Points(player, "made"', "Points('Ann', \"made\"", "expected a player's number"),
        ("Contract([player], is_made)", "is_made", "and not Points"),
        ('yield Points(player, "made"', 'return Points(player, "made"', "`return` none"),
        (
            "    def score",
            "    def check(self, hand):\n        yield 1\n    def score",
            "must `raise`",
        ),
        ("return hand", "return [1][hand - 1]", "IndexError"),
    ],
)
def test_a_scoring_that_fails_stores_nothing(sk, install, old, new, why):
    install("grandpa", changed(old, new))
    sk("new grandpa Ann Ben Cat", "part bids 1 0 1")
    sk.refuses("part tricks 1 0 0", "grandpa.py", why)
    assert sk.json("status")["waiting"] == ["Ann", "Ben", "Cat"]


def test_a_hand_that_cannot_be_is_refused_for_that_though_scoring_it_fails(install):
    install("knocking", changed("pot = hand", "1 / (31 - facts.total); pot = hand", KNOCKING))
    with pytest.raises(IllegalError, match="beat 31"):
        Pad("knocking", "Ann Ben").record("Ann 31 lost")


@pytest.mark.parametrize("edit", [("total", "worth"), ("ante", "stake_in")])
def test_a_stored_fact_or_rule_that_the_game_has_lost_is_not_ignored(sk, install, edit):
    install("knocking", KNOCKING)
    sk("new knocking Ann Ben", "hand Ann total 20")
    install("knocking", KNOCKING.replace(*edit))
    sk.refuses("status", f"'{edit[0]}'")


@pytest.fixture
def missing(sk, install):
    """A database whose parties 1 and 3 are of a game that has been removed."""
    file = install("grandpa", GRANDPA)
    sk("draw grandpa Ann Ben Cat --as-given", HAND, "end")
    sk("new tally Dan Eve", "hand 1 2", "end", "new grandpa Fay Gus Hal", "part bids 1 0 1")
    before = {report: sk.json(report) for report in ("leaderboard", "night", "records", "players")}
    shutil.move(file, sk.folder / "away")
    return before


def test_a_missing_game_is_no_damage(sk, missing, install):
    assert {report: sk.json(report) for report in missing} == missing
    assert [each["game"] for each in sk.json("history")] == ["grandpa", "tally", "grandpa"]
    checked = sk.json("check --rebuild")
    assert (checked["ok"], [each["partie"] for each in checked["unchecked"]]) == (True, [1, 3])
    assert "'grandpa' is not installed" in sk("check")
    for command in ("status", "show 1", "hand 1 2 3", "undo", "export 1", "rematch", "chances 1"):
        sk.refuses(command, "'grandpa' is not installed")
    sk("backup copy.db", "restore copy.db -y", "recap", "season", "stats Ann", "games")
    assert "Dan 3" in sk("play", stdin="new tally Dan Eve\n3 4\n")
    sk("players rename Fay Faye")
    install("grandpa", GRANDPA)
    assert sk.json("resume 3")["waiting"] == ["Faye", "Gus", "Hal"]


@pytest.mark.usefixtures("missing")
@pytest.mark.parametrize("file", ["all.partie", "all.csv", "all.html"])
def test_an_export_has_all_the_others_and_says_what_it_lacks(sk, file):
    result = sk.run(f"export --all -o {file}")
    assert (result.code, "not partie 1 and 3" in result.err) == (1, True)
    assert "'grandpa' is not installed" in result.err
    whole = (sk.folder / file).read_bytes()
    assert b"Eve" in whole
    sk.refuses(f"export 1 -o {file} --force", "not installed")
    assert (sk.folder / file).read_bytes() == whole


def test_a_file_of_a_missing_game_is_refused_whole(sk, install):
    file = install("grandpa", GRANDPA)
    sk("new tally Ann Ben", "new grandpa Ann Ben Cat", HAND, "export --all -o all.partie")
    file.unlink()
    sk.use("other.db")
    assert "games add" not in sk.refuses("import all.partie", "'grandpa' is not installed")


def test_a_definition_gives_an_installed_game_other_defaults_but_never_hides_it(sk, install):
    sk("games add grandpa")
    install("grandpa", GRANDPA)
    sk("new grandpa Ann Ben Cat", HAND, "games add grandpa --rule hands=1")
    sk("new grandpa Ann Ben Cat", HAND)
    assert sk.winners == ["Ben"]
    sk.refuses("games add grandpa --like hearts", "installed")


def test_the_first_seat_is_a_player_like_any_other_and_a_sides_carry_needs_its_side(install):
    facts = "(TableFacts):\n who: int = player('Who')\n honours: int = player('Honours')"
    score = """for f in hand.facts.values():
   if f.honours: yield Points(hand.opponent(f.honours), 'h', 'h', 2)"""
    install("mine", game_of(facts, score))
    assert Pad("mine", "Ann Ben").record("Ben honours Ann") == [0, 2]
    install("knocking", changed('"In the pot"', '"In the pot", is_by_side=True', KNOCKING))
    with pytest.raises(GameError, match="needs a player"):
        Pad("knocking", "Ann Ben").record("Ann 20")


def test_each_players_facts_may_be_of_any_kind(sk, install):
    facts = """(PlayerFacts):
    held: int = number('Held', -5, 50, needed=True)
    out: bool = flag('out', only_one=True)"""
    score = "for p, f in hand.facts.items(): yield Points(p, 'x', 'x {y}', f.held - 10 * f.out)"
    install("mine", game_of(facts, score))
    sk("new mine Ann Ben", "part Ann held 0 out")
    sk.refuses("part Ben held 3 out", "Only one")
    assert "x {y} -3" in sk("part Ben held -3")
    sk("hand passed", "export -o a.partie")
    assert [line["entry"] for line in sk.json("show")["lines"]] == [
        "hand Ann held 0 out, Ben held -3",
        "hand passed",
    ]
    sk.use("other.db")
    sk("import a.partie", "resume 1")
    assert sk.scores == [-10, -3]


def test_a_games_doubt_is_asked(install):
    doubts = "def doubts(self, played):\n  if isinstance(played, Hand): yield Doubt('d', 'Sure?')"
    install("mine", game_of("(SideFacts):\n x: bool = flag('x', needed=True)", more=doubts))
    assert Pad("mine", "Ann Ben").record("1 2") == [1, 2]
    with pytest.raises(DoubtError, match="Sure"):
        Pad("mine", "Ann Ben").record("Ann x")


def test_visitors_are_not_shown_where_a_game_is(install):
    install("broken", "def (:")
    with pytest.raises(GameError) as refusal:
        Pad("broken", "Ann Ben")
    assert "broken.py" in str(refusal.value)
    assert ".py" not in str(refusal.value.for_visitors)
