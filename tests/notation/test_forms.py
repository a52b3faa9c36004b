"""The forms that correct lines."""

import pytest

from scorekeeper.api import Scorebook
from scorekeeper.notation.forms import editor_of


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("trep", "hand Ann 7c8c9c 2345 +A:set out, Ben AAA left K 9, Cat left=14, Dan -"),
        ("trep", "hand Ann 777, Ben=30, Cat left 5, Dan 9/9, blocked"),
        ("trep", "hand 10 20 0 -"),
        ("rom", "hand Ann 99977, Ben rome 8, Cat village, Dan stecq"),
        ("rom", "meld Ann triche K"),
        ("rom", "hand 3 1"),
        ("rom", "penalty exposed-card"),
        ("rom", "penalty Ben out-of-turn"),
        ("tally", "hand -5 0 - 12"),
        ("tally", "penalty Ben 4 'came, late'"),
        ("hearts", "hand Ben moon"),
        ("skat Eve", "hand Ben hearts without 2 schwarz-announced lost bid 20 re Cat=-"),
        ("skat", "hand passed"),
        ("skat", "hand Ben ramsch 60 with Cat jungfrau pushed 2 kontra"),
        ("skat", "bock 2"),
        ("skat", "bonus Ann 5 birthday"),
        ("doppelkopf", "hand Ann with Dan took 170 re-calls 0 kontra extras -1"),
        ("coinche", "hand Ann bid 100 110 annonces 20, Ben coinche belote"),
        ("euchre", "hand Ben plays 4 alone"),
        ("tarot Eve", "hand Ben garde-sans -4 with Cat petit-against poignee 30 chelem-failed"),
        ("belote", "hand Ann plays 90 belote, Ben annonces 20"),
        ("klaverjassen", "hand Ben plays 100 roem 20"),
        ("spades", "hand bids blind 4 nil 3 tricks 1 6 0 6"),
        ("wizard", "hand bids 1 0 0 1 tricks 1 0 0 0"),
    ],
)
def test_a_form_that_is_sent_back_untouched_changes_nothing(sk, game, line):
    name, _, fifth = game.partition(" ")
    sk(f"new {name} Ann Ben Cat Dan {fifth}", f"{line} -y")
    with Scorebook(yes=True) as book:
        [old] = book.partie().sheet.lines
        editor = editor_of(old.entry, old.before)
        page = editor.page()
        assert page.filled.keys() <= {"kind", *(field.name for field in page.fields)}
        assert (
            book.edit(old.label, editor.line(page.filled)).partie.sheet.lines[0].entry == old.entry
        )
