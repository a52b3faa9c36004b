"""Klaverjassen and Belote, in the players' own notation."""

from random import Random

import pytest

from scorekeeper import testing
from tests.games.facts import Pad, shuffled


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("Jan plays 100 roem 20, Kees roem 40", [120, 102]),
        ("Jan plays 100 roem 20 Kees roem 40", [120, 102]),
        ("Jan plays, Piet 100 roem 20 roem 50", [170, 62]),
        ("Piet plays, Henk 81", [0, 162]),
        ("Kees speelt 90, Jan roem 20", [182, 0]),
        ("Henk plays pit roem 50", [0, 312]),
        ("Jan plays 162", [162, 0]),
        ("Jan plays nat roem 20", [0, 182]),
        ("Jan+Piet plays, Kees pit", [0, 262]),
        ("120 62", [120, 62]),
    ],
)
def test_a_hand_of_klaverjassen(line, scores):
    pad = testing.Pad("klaverjassen", "Jan Kees Piet Henk", yes=True)
    assert pad.record(f"hand {line}") == scores


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Jan plays 163", "from 0 to 162"),
        ("Jan plays 100, Kees 70", "add up to 162"),
        ("Jan plays 100, Kees plays", "Only one side"),
        ("Jan plays 100 roem 25", "steps of 10"),
        ("Jan 100 roem 20", "lacks 'plays'"),
        ("Jan plays roem 20", "lacks 'Card points'"),
        ("Jan plays 100 nat", "has more"),
        ("Jan plays, Kees nat", "Only the side that plays"),
        ("Jan plays 150 pit", "all the tricks"),
        ("Jan 100", "could be a fact"),
    ],
)
def test_a_hand_of_klaverjassen_that_cannot_be_is_refused(sk, line, words):
    sk("new klaverjassen Jan Kees Piet Henk")
    sk.refuses(f"hand {line}", words)


def test_counted_points_that_look_like_card_points_are_doubted(sk):
    sk("new belote Nous Eux")
    sk.doubts("hand 70 92", "NAME plays POINTS")
    assert sk.run("hand 90 92").err == ""


def test_a_player_may_be_called_as_a_word_of_the_game(sk):
    sk("new klaverjassen Nat Pit", "hand Nat plays nat, Pit pit", "export -o a.partie")
    sk.use("other.db")
    sk("import a.partie", "resume 1")
    assert sk.scores == [0, 262]


def test_a_litige_is_held_through_counted_points_and_follows_a_correction(sk):
    sk("new belote Nous Eux", "hand Eux prend 71 belote", "hand 0 0")
    assert (sk.scores, sk.json("status")["held"]) == ([91, 0], 91)
    assert sk.json("history")[0]["held"] == 91
    assert "next hand's winner: 172" in sk("hand Nous plays 81")
    sk("hand Nous plays 100")
    assert (sk.scores, sk.json("status")["held"]) == ([91 + 100 + 172, 81 + 62], 0)
    sk("edit 1 Eux plays 72 belote")
    assert sk.scores == [90 + 100 + 81, 92 + 81 + 62]


def test_any_hand_of_klaverjassen_scores_as_a_plain_scorer_has_it():
    rng, pad = Random(1), Pad("klaverjassen", 4, "hands=999", "tegenpit=200")
    for _ in range(300):
        points, ours, theirs = rng.randint(60, 120), rng.choice([0, 20, 50]), rng.choice([0, 40])
        pit = rng.choice(["", "", "", "us", "them"])
        ours, theirs = ours * (pit != "them"), theirs * (pit != "us")
        us = shuffled(
            rng, ["plays", f"roem {ours}", {"": f"points {points}", "us": "pit"}.get(pit)]
        )
        line = f"Ann {us}, Dan roem {theirs} {'pit' if pit == 'them' else ''}"
        if pit == "us":
            expected = [262 + ours, theirs]
        elif pit == "them":
            expected = [0, 362 + ours + theirs]
        elif points + ours > 162 - points + theirs:
            expected = [points + ours, 162 - points + theirs]
        else:
            expected = [0, 162 + ours + theirs]
        assert pad.hand(line) == expected, line


def test_any_hand_of_belote_scores_as_a_plain_scorer_has_it():
    rng, pad, held = Random(2), Pad("belote", 4, "target=none"), 0
    for _ in range(300):
        points, capot = rng.choice([51, 61, 71, 81, 91, 101, 130]), rng.choice([None] * 6 + [0, 1])
        annonces, belote = [rng.choice([0, 0, 20]) for _ in "ab"], rng.choice([None, 0, 1])
        bonus = [20 * (belote == side) for side in (0, 1)]
        totals = [points + annonces[0] + bonus[0], 162 - points + annonces[1] + bonus[1]]
        said = [
            [f"annonces {annonces[side]}", belote == side and "belote", capot == side and "capot"]
            for side in (0, 1)
        ]
        said[0] += ["plays", capot is None and f"points {points}"]
        line = f"Cat {shuffled(rng, said[0])}, Ben {shuffled(rng, said[1])}"
        if capot is None and totals[0] == totals[1]:
            expected, held = [0, totals[1]], held + totals[0]
        else:
            winner = int(totals[1] > totals[0]) if capot is None else capot
            expected = totals if capot is None and winner == 0 else bonus
            if expected is bonus:
                expected[winner] += (162 if capot is None else 252) + sum(annonces)
            expected[winner], held = expected[winner] + held, 0
        assert pad.hand(line) == expected, line


def test_a_correction_of_one_side_is_offered_with_the_other(sk):
    sk("new klaverjassen Wij Zij", "hand Wij plays 100 roem 20, Zij roem 40")
    sk.refuses("edit 1 Zij roem 100", "`edit 1 hand Wij plays 100 roem 20, Zij roem 100`")
    assert "drops `Zij roem 40`" in sk.run("edit 1 Wij plays 100 roem 50").err


@pytest.mark.parametrize(
    ("game", "line", "warning"),
    [
        ("klaverjassen", "hand 1312 1490", "entered with `final`"),
        ("klaverjassen", "hand 370 318", "cannot yield 688"),
        ("klaverjassen", "hand 372 20", ""),
        ("klaverjassen", "hand 10 20", "the cards alone have 162"),
        ("klaverjassen", "hand Wij plays 100 roem 800", "unlikely to have 800 roem"),
        ("klaverjassen", "final 1312 149", "1312 against 149 is unlikely"),
        ("klaverjassen", "final 348 3800", "3800 against 348 is unlikely"),
        ("klaverjassen", "final 348 380", ""),
        ("klaverjassen", "hand 100 70", "cannot yield 170"),
        ("klaverjassen", "hand 0 162", ""),
        ("klaverjassen", "hand Wij plays 162", "`hand Wij plays 162 pit`"),
        ("klaverjassen", "hand Wij plays 0", "`hand Wij plays 0, Zij pit`"),
        ("belote", "hand Wij plays, Zij 162", "`hand Wij plays, Zij 162 capot`"),
        ("belote", "hand Wij plays 162 capot", ""),
        ("klaverjassen --rule hands=4", "final 348 380", ""),
        ("klaverjassen", "final 13120 1490", "unlikely for 16 hands"),
        ("klaverjassen", "final 4120 326", "unlikely for 16 hands"),
        ("klaverjassen", "final 1312 1490", ""),
        ("klaverjassen", "final 2310 1490", ""),
        ("klaverjassen", "hand 120 62", ""),
        ("belote", "hand 0 81", ""),
        ("belote", "hand 10 20", "the cards alone have 162"),
    ],
)
def test_unlikely_numbers_are_doubted(sk, game, line, warning):
    sk(f"new {game} Wij Zij")
    said = sk.run(line).err
    assert warning in said if warning else said == ""


def test_a_final_score_below_the_sheet_gets_a_warning(sk):
    sk("new klaverjassen Wij Zij", "hand 1272 1568 -y")
    assert "another table" in sk.run("final 1234 1678").err
