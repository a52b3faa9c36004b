"""Entries as people say them."""

import datetime
import random

import pytest

from scorekeeper.api import Options, ScorekeeperError
from scorekeeper.core.words import split
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.table import Table
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.partie.line import opening
from scorekeeper.partie.setups import parse_setup
from tests import playing
from tests.playing import parse_entry
from tests.runs import runs

RUMMY, TRICKS = "new trep Ann Jürgen", "new rom Ann Jack"
JACK = "new trep Jack Ann"


@pytest.mark.parametrize(
    ("new", "said", "entry"),
    [
        (RUMMY, "ann 57 jurgen 30", "57 30"),
        (RUMMY, "j 30+1, a 57", "57 31"),
        ("new tally Ann+Cat 'Mary Lou'", "cat -5 mary lou -", "-5 -"),
        (TRICKS, "ann 3 jack 10", "3 10"),
        *[
            (RUMMY, said, "Ann 777 out, Jürgen 456 +3 left K A")
            for said in (
                "ann 777 went out juergen 456+3 has king ace",
                "ann 777 is out, ju 456 + 3 l ka",
                "a 777 o, j 456+ 3 has k a left",
                "Ann laid three sevens and went out Jürgen melded 456 plus 3 and has K and A",
                "ann raus 777 jurgen 456 +three left with K A",
            )
        ],
        (RUMMY, "a 777 out, j left 9 jack", "Ann 777 out, Jürgen left 9 J"),
        (RUMMY, "a 777 out, j left JAcK", "Ann 777 out, Jürgen left J Ac K"),
        (RUMMY, "a 777 out, j l=19", "Ann 777 out, Jürgen left=19"),
        (RUMMY, "ann 777 jürgen has two kings blocked", "Ann 777, Jürgen left K K, blocked"),
        (JACK, "ann 777 out jack left 9", "Jack left 9, Ann 777 out"),
        (TRICKS, "ann has 77 jack last trick", "Ann rome 7, Jack stecq"),
        (TRICKS, "ann has a pair of nines and took the last trick", "Ann rome 9, Ann stecq"),
        (
            TRICKS,
            "jack has a village, ann three kings stich",
            "Jack village, Ann triche K, Ann stecq",
        ),
    ],
)
def test_what_is_read(sk, new, said, entry):
    sk(new)
    assert sk.json(f"hand {said} -y")["line"]["entry"] == f"hand {entry}"
    assert sk.json(f"edit 1 {said}")["line"]["entry"] == f"hand {entry}"


@pytest.mark.parametrize("said", ["jack revoke", "j false meld", "jack out of turn"])
def test_a_name_and_an_offence_are_a_penalty(sk, said):
    sk(TRICKS, "play", stdin=said)
    assert sk.json("show")["lines"][0]["entry"] == f"penalty Jack {'-'.join(said.split()[1:])}"


@pytest.mark.parametrize(
    ("new", "said", "words"),
    [
        (RUMMY, "ann 777 jurgen 30", "`Ann=777 Jürgen=30`"),
        (RUMMY, "ann 777, jurgen 456", "`Ann=777 Jürgen=456`"),
        (RUMMY, "ann 456+3 jurgen 30", "Ann=456+3"),
        (RUMMY, "ann 777 out, ju has 456", "have it left"),
        (JACK, "ann left 9 jack 777 out", "could be the player"),
        (JACK, "ann left 9 jack", "could be the player"),
        ("new trep Jürgen Júlia", "ju=1 julia=2", "Jürgen or Júlia"),
    ],
)
def test_what_could_mean_two_things_is_refused(sk, new, said, words):
    sk(new)
    sk.refuses(f"hand {said}", words)


@pytest.mark.parametrize(
    ("said", "mended"),
    [
        ("a 8 9 10 out, j left 2", "a 8910 out, j left 2"),
        ("a 7 7 7 king queen jack o, j l 2", "a 777 KQJ out, j left 2"),
        ("a bdk out, j left d", "a JQK out, j left Q"),
        ("a 456 3 out, j left 2", "a 456 +3 out, j left 2"),
        ("a 777 out j left 2", "a 777 out, j left 2"),
        ("a 777 out, j lfet 2", "a 777 out, j left 2"),
        ("a 61 out, j left 19", "a=61 out, j left=19"),
        ("a 77 out, j left 2", None),
        ("a 80, j 777 out, blocked", None),
        ("a 777 out, j left 25", None),
        ("a 777 out, j left v", None),
        ("a 7 7 out, j left 2", None),
    ],
)
def test_the_one_likely_mending_is_offered_and_is_legal(sk, said, mended):
    sk(RUMMY)
    refusal = sk.refuses(f"hand {said}")
    assert refusal.partition("Did you mean `hand ")[2].partition("`")[0] == (mended or "")
    assert ("--cards de" in refusal) == ("bdk" in said)
    assert "=7 " not in refusal
    if mended:
        sk(f"hand {mended}")


def test_a_game_by_its_start_and_players_as_a_list(sk):
    assert sk.json("new trep Ann, Ben and Cat")["game"] == "treppenromme"
    assert sk.sides("players") == [["Ann"], ["Ben"], ["Cat"]]
    assert len(sk.json("new tal Ann And Cat")["sides"]) == 3
    sk.refuses("new t Ann Ben", "treppenromme, tally or tarot")


def test_a_higher_virlique_on_the_same_trick_joins_the_winning_line(sk):
    sk("new romestecq Ann Ben Cat Dan", "meld Ben 8888", "meld Cat KKKK", "meld Dan 6666")
    assert (sk.winners, len(sk.json("show")["lines"])) == (["Ann", "Cat"], 1)
    sk.refuses("meld Ann 8888", "eights")
    sk.refuses("meld Ann 77", "over")
    sk("undo", "undo", "insert 1a meld Ann rome 7", "penalty Ann revoke")
    sk.refuses("meld Cat KKKK", "over")


def test_the_line_that_closes_a_hand_shows_all_of_it(sk):
    shown = sk("new romestecq Ann Ben", "meld Ann AAA", "hand Ben stecq")
    assert "Ann  -3  Ann's triche of aces 3 (marked)" in shown
    assert shown.endswith("Ann 18   Ben 20\nAnn deals, Ben leads.\n")


def slips(rng, text):
    """Each with one key dropped, or one card mistyped."""
    for at in range(len("hand "), len(text)):
        yield text[:at] + text[at + 1 :]
        if text[at] in playing.RANKS:
            yield text[:at] + rng.choice("0123456789JQKA") + text[at + 1 :]


@pytest.mark.parametrize("game", ["treppenromme", "romestecq"])
def test_no_slip_of_one_key_turns_cards_into_points(game):
    rng, accepted = random.Random(3), 0
    for _ in range(runs(quick=30, full=120)):
        names = rng.sample(["Ann", "Ben", "Cat", "Dan"], rng.choice([2, 2, 4]))
        moment = opening(
            Table(parse_setup(Catalogue().find(game), names, Options(), datetime.date.today()))
        )
        if game == "romestecq":
            pairs = (
                f"{name} {rank * rng.randint(2, 3)}"
                for name, rank in zip(names, "6789", strict=False)
            )
            text = "     " + ", ".join(pairs)
        else:
            text = playing.without_suits(playing.treppenromme_hand(rng, names)[0])
        for slip in slips(rng, text.replace(",", rng.choice([",", ""]))):
            try:
                entry = parse_entry(split(slip), moment)
                entry.check(moment)
            except ScorekeeperError:
                continue
            accepted += 1
            assert not isinstance(entry, Counted), slip
            assert "=" not in entry.write(moment.table), slip
    assert accepted > 100


@pytest.mark.parametrize("word", ["und", "et", "en"])
def test_the_word_before_the_last_name_is_no_player_unless_one_is_called_so(sk, word):
    sk(f"new tally Oma, Jürgen {word} Käthe", f"amend Oma Käthe {word} Jürgen")
    assert sk.sides("players") == [["Oma"], ["Käthe"], ["Jürgen"]]
    sk(f"draw tally Oma Jürgen {word} Käthe")
    assert len(sk.scores) == 3
    sk(f"new tally Oma {word.title()} Käthe -y", f"new tally Oma {word} Käthe -y")
    assert sk.sides("players") == [["Oma"], [word.title()], ["Käthe"]]
