"""Lists of players as people write them."""

import pytest


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("Oma Käthe, Jürgen, Anne und Annika", ["Oma Käthe", "Jürgen", "Anne", "Annika"]),
        ("Jan de Vries , Cor en Jan van den Berg", ["Jan de Vries", "Cor", "Jan van den Berg"]),
        ("Ann, Ben, and Cat", ["Ann", "Ben", "Cat"]),
        ("Ann Ben and Cat", ["Ann", "Ben", "Cat"]),
        ("Ann, Ben Cat", ["Ann", "Ben", "Cat"]),
        ("Mary Ann, Ben Hur", ["Mary Ann", "Ben Hur"]),
        ("Jan van der Meer Els de Wit Cor", ["Jan van der Meer", "Els de Wit", "Cor"]),
        ("ann van ben", ["ann", "van", "ben"]),
        ("Sjaak van Leeuwen en Mien ter Horst", ["Sjaak van Leeuwen", "Mien ter Horst"]),
        ("Ann and Ben and Cat", ["Ann", "Ben", "Cat"]),
        ("Ann Ben Cat,", ["Ann", "Ben", "Cat"]),
        ("'Mary Ann' Ben, Cat, Dan", ["Mary Ann", "Ben", "Cat", "Dan"]),
        ("Kees Bakker+Wim Smit, Cor+Els Bos", ["Kees Bakker", "Wim Smit", "Cor", "Els Bos"]),
        ("A+B C+D, E+F G+H", [*"ABCDEFGH"]),
    ],
)
def test_commas_part_the_names(sk, typed, players):
    sk(f"new tally {typed}")
    assert [name for side in sk.sides("players") for name in side] == players


def test_known_players_stay_apart_where_a_comma_was_forgotten(sk):
    sk("new tally Ann Ben Cat", "new tally Ann, Ben Cat, Dan")
    assert sk.sides("players") == [["Ann"], ["Ben"], ["Cat"], ["Dan"]]


def test_a_members_name_needs_no_quotes_at_a_night(sk):
    sk("draw rom Kees Bakker, Cor van Dijk, Els Kuiper --as-given", "night drop Els Kuiper")
    assert sk.json("night")["present"] == ["Cor van Dijk", "Kees Bakker"]
    sk("draw rom cor van dijk Els Kuiper -y")
    assert sk.json("night")["present"] == ["Cor van Dijk", "Els Kuiper"]


def test_a_forgotten_comma_is_put_right_by_amend(sk):
    sk("new tally Ann, Ben Cat, Dan", "amend Ann Ben Cat Dan")
    assert sk.sides("players") == [["Ann"], ["Ben"], ["Cat"], ["Dan"]]


def test_a_first_name_alone_is_queried_even_if_its_owner_has_only_sat_out(sk):
    sk("draw rom Kees Bakker, Cor van Dijk, Wim Visser --as-given")
    sk.refuses("draw --add Wim, Els", "'Wim' could be Wim Visser, or someone new.")
    sk.doubts("new tally Wim Cor", "slip for Wim Visser", '`new tally Wim "Cor van Dijk"`')


def test_two_new_words_are_refused_among_full_names(sk):
    sk("draw rom Kees Bakker, Cor van Dijk")
    sk.refuses("night add Corrie Hoekstra", "whether 'Corrie Hoekstra' is one name or two")
    sk("night add 'Corrie Hoekstra' Sjaak van Leeuwen", "night add Bo, Cy")
    assert len(sk.json("night")["present"]) == 6


def test_against_is_no_player(sk):
    sk.refuses("new rom Mia and Marta against Tom and Joe", "Join partners with +")


def test_a_member_stays_one_person_without_accents_and_in_a_swap(sk):
    sk("draw rom Kees Smit, Piet Mol, Daniël IJzerman --as-given")
    sk.refuses("swap Kees Daniel", "could be Daniël IJzerman")
    sk("swap Kees 'Daniel Ijzerman'", "night add Kees Smit en daniel ijzerman")
    assert sk.json("night")["present"] == ["Daniël IJzerman", "Kees Smit", "Piet Mol"]
