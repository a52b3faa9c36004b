"""What holds for every game of facts: house rules, files, and games that people had already."""

import re
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from scorekeeper import gamekit
from scorekeeper.games.built_in import BUILT_IN
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.registry import SCORINGS
from scorekeeper.notation.prompts import examples
from scorekeeper.partie.setups import sample_table
from scorekeeper.testing import Pad

HANDS = {
    "skat": "Ben grand without 2 hand bid 48",
    "tarot": "Ben garde 49.5 bouts 2 petit",
    "klaverjassen": "Cat plays 100 roem 20, Ben roem 40",
    "belote": "Ann plays 81",
    "wizard": "bids 1 0 0 1 tricks 1 0 0 0",
    "oh-hell": "bids 3 3 3 3 tricks 3 3 3 1",
    "boerenbridge": "bids 1 0 0 1 tricks 1 0 0 0",
    "spades": "bids blind 4 nil 3 tricks 1 6 0 6",
}
OWN_WIZARD = [
    "games add wizard --like tally --rule hands=2",
    f"new wizard Ann Ben --date 2026-01-03 --rule hands=2 --uid {uuid.UUID(int=1)}",
    "hand 1 2",
]


@pytest.mark.parametrize("game", HANDS)
def test_a_partie_is_the_same_after_export_and_import(sk, game):
    sk(f"new {game} Ann Ben Cat Dan", f"hand {HANDS[game]}", "export -o a.partie")
    shown = sk.json("show")
    assert shown["lines"][0]["entry"] == f"hand {HANDS[game]}"
    assert sk.json("history")[0] == sk.json("status")
    sk.use("other.db")
    sk("import a.partie", "import a.partie")
    assert (sk.json("show 1"), sk.json("check")["ok"]) == (shown, True)
    assert sk.json("games") == sk.json("--db scores.db games")


@pytest.mark.parametrize("game", HANDS)
@pytest.mark.parametrize("language", ["en", "de", "fr", "nl"])
def test_the_rules_are_shown_and_a_line_can_be_typed_as_the_log_shows_it(sk, game, language):
    assert "{" not in sk(f"--lang {language} rules {game}")
    sk(f"new {game} Ann Ben Cat Dan", f"hand {HANDS[game]}")
    scores, logged = sk.scores, sk(f"--lang {language} log").splitlines()[-1]
    sk("undo", f"--lang {language} {logged.rpartition(': ')[2]}")
    assert sk.scores == scores


def test_an_exported_skat_partie_has_no_scoring_until_it_is_given_one(sk):
    new = f"new skat Ann Ben Cat --date 2026-01-02 --uid {uuid.UUID(int=1)}"
    sk.import_lines("games add skat --like tally --rule unnamed=zero", new, "hand Ann 18")
    sk("resume 1")
    assert "scoring=" not in sk("export").partition("\nnew")[2]
    sk.refuses("hand Ann grand 1", "not points")
    sk("amend --rule scoring=skat --rule tournament=yes", "hand Ann grand 1")
    assert sk.scores == [18 + 48 + 50, 0, 0]
    assert "scoring=skat" in sk("export").partition("\nnew")[2]


def test_a_game_inherits_a_scoring_and_its_rules(sk):
    sk("games add family --like wizard --rule made=5", "games add skat --rule tournament=yes")
    sk("new family Ann Ben Cat", "hand bids 0 0 0 tricks 1 0 0")
    assert sk.scores == [-10, 5, 5]
    sk("new skat Ann Ben Cat", "hand Ann null")
    assert sk.scores == [73, 0, 0]
    sk.refuses("new tally Ann Ben --rule made=5", "no house rule here")


def test_a_files_own_game_keeps_its_name_if_the_built_in_one_was_never_played(sk):
    sk.import_lines(*OWN_WIZARD)
    sk("new wizard Ann Ben", "hand 1 2", "hand 3 4")
    assert sk.winners == ["Ben"]


def test_a_files_own_game_comes_in_under_another_name_beside_the_built_in_one(sk):
    sk("new wizard Ann Ben Cat")
    assert "comes in as wizard-2" in sk.import_lines(*OWN_WIZARD)
    sk.import_lines(*OWN_WIZARD)
    assert [each["game"] for each in sk.json("history")] == ["wizard", "wizard-2"]
    sk.refuses("games add wizard --like romestecq", "cannot become")


def test_an_exact_name_wins_and_a_start_must_be_one_games(sk):
    sk("games add belote --like romestecq", "games add tarot-club")
    games = {word: sk.json(f"new {word} Ann Ben Cat")["game"] for word in ("sk", "tarot", "tarot-")}
    assert games == {"sk": "skat", "tarot": "tarot", "tarot-": "tarot-club"}
    assert sk.json("new be Ann Ben")["like"] == "romestecq"
    sk.refuses("new s Ann Ben Cat", "skat or spades")


def test_during_a_night_a_players_name_is_no_game(sk):
    sk("draw tally Ro Wizard Di")
    for names in ("Ro Wizard Di", "Wizard Ro Di"):
        assert sk.json(f"draw {names} -y")["parties"][0]["game"] == "tally"


def test_outside_a_file_a_uid_changes_no_rule(sk):
    sk(f"new skat Ann Ben Cat --uid {uuid.UUID(int=1)}", "hand Ann grand 1")
    assert sk.scores == [48, 0, 0]


def test_partnerships_take_a_swap_but_nobody_joins(sk):
    sk("new tally Ann Ben Cat Dan", "amend --rule team=2", "swap Cat Eve")
    assert sk.sides("players") == [["Ann", "Eve"], ["Ben", "Dan"]]
    sk.refuses("join Fay", "sides stay as they are")
    sk.refuses("new klaverjassen Ann Ben Cat", "not two partnerships of 2")


def test_a_game_is_loaded_only_when_it_is_needed(sk):
    code = """
import sys
from scorekeeper.cli.app import run
run(["new", "skat", "Ann", "Ben", "Cat"])
print([name for name in ("skat", "tarot", "bids") if f"scorekeeper.games.{name}" in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "['skat']"


@pytest.mark.parametrize(
    ("game", "rule"),
    [("skat", "moon=add"), ("spades", "team=1"), ("wizard", "sum=5"), ("canasta", "moon=add")],
)
def test_a_game_has_only_its_own_house_rules(sk, game, rule):
    key = rule.partition("=")[0]
    sk.refuses(f"new {game} Ann Ben Cat Dan --rule {rule}", key)
    assert key not in [each["key"] for each in sk.json(f"rules {game}")["house_rules"]]


def test_only_hearts_and_tally_speak_of_the_moon(sk):
    games = [each["game"] for each in sk.json("games")]
    assert [game for game in games if "moon" in sk(f"rules {game}")] == ["tally", "hearts"]


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_games_examples_are_hands_of_that_game(game):
    table = sample_table(Catalogue().find(game), None)
    # The others are parts, which are no lines by themselves.
    whole = [line for line, _ in examples(table) if not re.match("bids|tricks|.* bid ", line)]
    for line in whole[:1] if game == "treppenromme" else whole:
        Pad(game, " ".join(table.side_names)).record(line)


def test_a_game_of_facts_imports_only_the_public_module():
    for key in (*SCORINGS, "jass"):
        source = Path(gamekit.__file__).with_name("games") / f"{key.replace('-', '_')}.py"
        imported = set(re.findall(r"scorekeeper[.\w]*", source.read_text(encoding="utf-8")))
        assert imported <= {"scorekeeper.gamekit", "scorekeeper.games.jass"}, key


@pytest.mark.parametrize(
    ("game", "hand", "said"),
    [
        ("skat", "Ben grand with 2 hand", "Ben: Grand with 2, hand"),
        ("tarot", "Ben garde 49 bouts 1", "Ben: Garde, 49 card points, 1 bout"),
        ("klaverjassen", "Cat plays 100", "Ann+Cat (plays, 100 card points)"),
        ("doppelkopf", "Ann with Dan -2", "Ann: With Dan, worth -2"),
    ],
)
def test_the_sheet_says_what_was_played_in_words(sk, game, hand, said):
    sk(f"new {game} Ann Ben Cat Dan", f"hand {hand}")
    assert said in sk("export --format html")


def test_a_page_shows_the_working_of_bags_nils_and_a_litige(sk):
    sk("new spades Ann Ben Cat Dan --rule bags=3", "hand bids 3 nil 2 4 tricks 6 0 3 4")
    sk("new belote Nous Eux", "hand Nous plays 81", "hand Eux plays 100")
    page = sk("export --all --format html")
    for working in ("too many bags -100 (4 gathered, and 1 stay)", "nil 100 (Ben took 0)"):
        assert working in page
    for working in ("litige 0 (81 against 81; 81 are held)", "held from the litige 81"):
        assert working in page


def test_doppelkopf_has_passed_deals_and_an_older_partie_stays_a_tally(sk):
    sk("new doppelkopf Ann Ben Cat Dan Eve", "hand eingepasst", "hand Ann with Cat 3")
    assert (sk.scores, sk.json("status")["hands"]) == ([3, 0, 3, -3, -3], 2)
    sk.refuses("hand Ann solo with Ben 2", "no partner")
    new = (
        f"new doppelkopf Ann Ben Cat Dan --rule sum=0 --rule unnamed=share --uid {uuid.UUID(int=1)}"
    )
    sk.import_lines("games add doppelkopf --like tally --rule sum=0", new, "hand 3 3 -3 -3")
    assert sk.json("show 2")["rules"]["scoring"] == "none"
    assert sk.json("new doppelkopf Ann Ben Cat Dan")["partie"] == 3
    sk("hand passed")
