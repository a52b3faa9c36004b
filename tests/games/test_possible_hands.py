"""Hands that no cards can make, and deals that nobody played."""

import pytest

from scorekeeper.core.errors import ImpossibleError
from tests.games.facts import Pad

IMPOSSIBLE = [
    ("tarot", "Ann garde 80 bouts 0", "Ann garde 79 bouts 0"),
    ("tarot", "Ann garde 11 bouts 3", "Ann garde 12 bouts 3"),
    ("tarot", "Ann garde 86 bouts 2 chelem", "Ann garde 87 bouts 2 chelem"),
    ("tarot", "Ann garde-sans 70 bouts 2 chelem", "Ann garde-contre 70 bouts 2 chelem"),
    ("tarot", "Ann garde +20 chelem-announced", "Ann garde +46 chelem-announced"),
    ("tarot", "Ann prise 40 bouts 0 chelem-against", "Ann prise 9 bouts 0 chelem-against"),
    ("tarot", "Ann garde 50 bouts 0 petit", "Ann garde 50 bouts 0 petit-against"),
    ("tarot", "Ann garde 50 bouts 3 petit-against", "Ann garde +9 petit"),
    ("klaverjassen", "Ann plays 100 roem 10", "Ann plays 100 roem 20"),
    ("klaverjassen", "Ann plays 100, Ben roem 30", "Ann plays 100, Ben roem 70"),
    ("klaverjassen", "Ann plays pit, Ben roem 50", "Ann plays pit roem 50"),
    ("belote", "Ann plays 100 annonces 30", "Ann plays 100 annonces 40"),
    ("belote", "Ann plays 100 annonces 560", "Ann plays 100 annonces 550"),
    ("spades", "bids 7 1 7 1 tricks 6 1 5 1", "bids 13 1 blind 1 tricks 6 1 5 1"),
]


@pytest.mark.parametrize(("game", "impossible", "possible"), IMPOSSIBLE)
def test_a_hand_that_cannot_be_is_refused_and_its_neighbour_is_not(game, impossible, possible):
    with pytest.raises(ImpossibleError):
        Pad(game, 4).hand(impossible)
    assert any(Pad(game, 4).hand(possible))


@pytest.mark.parametrize(("game", "line"), {game: line for game, line, _ in IMPOSSIBLE}.items())
def test_an_exported_hand_that_could_not_be_keeps_its_score(sk, game, line):
    sk(f"new {game} Ann Ben Cat Dan")
    text = sk("export") + f"hand {line}\n"
    for database in ("scores.db", "new.db"):  # As a longer file, and afresh.
        sk.use(database)
        sk(f"import {sk.write('old.partie', text)}", "resume 1", "amend --note old", "check")
        assert (any(sk.scores), sk("export").splitlines()[-1]) == (True, f"hand {line}")


def test_a_sides_bids_are_refused_as_soon_as_they_are_too_many(sk):
    sk("new spades Ann Ben Cat Dan", "part Ann bid 9")
    sk.refuses("part Cat bid 5", "Ann+Cat bid 14")


def test_tarot_for_five_has_no_silent_partner(sk):
    sk("new tarot Ann Ben Cat Dan Eve")
    sk.refuses("hand Ben prise 41,5 bouts 2", "`hand Ben prise 41.5 bouts 2 alone`", "--yes")
    sk.refuses("hand Ben prise 41 bouts 2 with Cat alone", "not both")
    sk("hand Ben prise 41,5 bouts 2 seul")
    assert sk.scores == [-26, 104, -26, -26, -26]


@pytest.mark.parametrize(
    ("game", "played"),
    [("belote", "Ann plays 100"), ("klaverjassen", "Ann plays 100"), ("tarot", "Ann garde +3")],
)
def test_a_passed_deal_scores_nothing_and_is_not_one_of_the_hands(game, played):
    pad = Pad(game, 4, "hands=2")
    assert (set(pad.hand("passe")), pad.dealer) == ({0}, "Ben")
    for line in (played, "gepast", "passed"):
        pad.hand(line)
    assert not pad.is_over
    pad.hand(played)
    assert pad.is_over


def test_a_passed_deal_counts_in_skat():
    pad = Pad("skat", 3, "hands=1")
    pad.hand("passed")
    assert pad.is_over


def test_a_litige_is_held_across_a_passed_deal(sk):
    sk("new belote Nous Eux --rule hands=3", "hand Nous plays 81")
    assert "2 hands to go" in sk("hand passed")
    sk.refuses("hand", code=2)
    sk("hand Eux plays 100")
    assert sk.scores == [62, 81 + 100 + 81]
