"""Whole games on the phones' page."""

import pytest
from playwright.sync_api import expect

from scorekeeper.core.languages import load_language
from scorekeeper.core.messages import tr, using_language
from tests.web.evenings import EVENINGS
from tests.web.tapping import (
    asks,
    control,
    count,
    follow,
    is_at,
    marks,
    reads,
    says,
    set_animation_speed,
    shows,
    tap,
)

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.mark.parametrize("game", EVENINGS)
def test_a_game_from_an_empty_database_to_its_rematch(sk, serve_here, phone, game):
    steps, scores = EVENINGS[game]
    page = follow(phone(serve_here()), steps)
    assert (sk.scores, sk.json("status")["state"]) == (scores, "finished")
    is_at(tap(page, "Rematch"), "Hand 1")
    assert sk.json("status")["partie"] == 2


def test_each_gives_their_own_count_and_sees_who_is_missing(sk, serve_here, phone):
    sk("new trep Ann Ben Cat")
    server = serve_here()
    ann, ben = phone(server, "Ann"), phone(server, "Ben")
    tap(ben, 8)
    reads(count(ann, 61, 2), "Waiting for Ben and Cat.")
    marks(ben, "deals✓", "…", "…")
    says(tap(ben, 0, "I am out", "Send"), "Ben laid 80 out")
    sk("part Cat 9/9")
    shows([ann, ben], [61, 91, 9])
    expect(control(ann, "Send")).to_be_disabled()


def test_taking_back_a_hand_gives_everyone_their_counts_back(sk, serve_here, phone):
    sk("new trep Ann Ben", "hand 61/2 80/")
    server = serve_here()
    ann, ben = phone(server, "Ann"), phone(server, "Ben")
    says(tap(ann, "Take back hand 1", "Take it back"), "Ann took back hand 1")
    expect(control(ben, "Laid")).to_have_value("80")
    tap(ben, "Send")
    tap(ann, "Left in hand", 12, "Send")
    shows([ann, ben], [61, 92])


def test_a_count_that_is_half_typed_stays_with_its_hand(sk, serve_here, phone):
    sk("new trep Ann Ben")
    ann = tap(phone(serve_here(), "Ann"), 16)
    sk("hand 61/2 80/")
    ann.reload()
    reads(ann, "You began this for hand 1.")
    asks(tap(ann, "Left in hand", 2, "Send for hand 1"), "hand 1, which is recorded")
    shows([tap(ann, "Correct hand 1…")], [16, 82])


def test_the_picker_begins_each_hand_on_melds_and_shows_no_notation(sk, serve_here, phone):
    sk("new trep Ann Ben", "part Ben 30/5")
    ann = phone(serve_here(), "Ann")
    tap(ann, "Count my cards", "J", "Q", "K", "Laid off", "A high", "I am out")
    says(ann, "+40")
    is_at(tap(ann, "Send"), "Hand 2")
    says(tap(ann, "Count my cards", "7", "7", "7"), "+21")
    reads(tap(ann, "Sheet", "Hand 1"), "Ann laid JQK laid off A out")


def test_skat_offers_only_what_applies(sk, serve_here, phone):
    sk("new skat Ann Ben Cat Dan")
    ben = phone(serve_here(), "Ben")
    expect(ben.get_by_role("radiogroup").first).to_have_text("Ben Cat Dan Passed")
    tap(ben, "Cat", "grand", "with", "2", "null")
    expect(control(ben, "without")).to_have_count(0)
    says(ben, "Cat +23")


def test_skat_for_money_needs_no_pad(sk, serve_here, phone):
    names = (step for name in ("Ann", "Ben", "Cat") for step in (("A new name", name), "Add"))
    ann = follow(
        phone(serve_here()), ["Skat", *names, ("the money for one point", "0,01"), "Start"]
    )
    is_at(tap(ann, "Ann", "Bock"), "Bock hands left: 3")
    says(tap(ann, "Ben", "grand", "1"), "Ben +96")
    is_at(tap(ann, "Send"), "left: 2")
    says(tap(ann, "Cat", "More…", "Ramsch", 70, "Jungfrau"), "Cat -280")
    is_at(tap(ann, "Send"), "Hand 3")
    says(tap(ann, "Penalty or bonus", "A bonus", "Ann", 10, "Send"), "Bonus 3a")
    tap(ann, "Sheet", "Bock 1a", 1, "Correct it")
    shows([ann], [10, 96, -140])
    reads(tap(asks(tap(ann, "Table", "End the partie"), "laptop"), "End the partie"), "Rematch")
    expect(ann.locator("#score .payments li")).to_have_text(
        ["Cat pays Ben3.22", "Cat pays Ann0.64"]
    )


def test_doppelkopf_for_five_takes_card_points_or_a_value(sk, serve_here, phone):
    sk("new doppelkopf Ann Ben Cat Dan Eve")
    ann = phone(serve_here(), "Ann")
    first = ann.get_by_role("radiogroup", name="Re", exact=True)
    first.get_by_label("Ben").click()
    says(tap(ann, "Dan", "Re's card points", 151, "re"), "+4")
    is_at(tap(ann, "Send"), "Hand 2")
    first.get_by_label("Eve").click()
    shows([tap(ann, "solo", "Value", -2, "Send")], [2, 4, -2, 6, -10])


def test_a_poignee_is_three_buttons(sk, serve_here, phone):
    sk("new tarot Ann Ben Cat Dan")
    ann = tap(
        phone(serve_here(), "Ann"), "Ann", "garde", "2", "Card points", 41, "More…", "Poignées: 30"
    )
    shows([tap(ann, "Send")], [240, -80, -80, -80])


def test_tricks_are_not_asked_for_until_all_have_bid(sk, serve_here, phone):
    sk("new spades Ann Ben Cat Dan")
    ann = reads(tap(phone(serve_here(), "Ann"), "nil", "Send"), "Waiting for the bids")
    expect(control(ann, "Send")).to_be_disabled()
    sk("part Ben bid 3, Cat bid 4, Dan bid 3")
    marks(ann, "Ann dealsbid nil + 4…", "bid 3 + 3…")
    sk("part Ben took 4, Cat took 6, Dan took 3")
    asks(tap(ann, "1", "Send"), "13")
    shows([tap(ann, "Change it", "0", "Send")], [142, 61])


def test_a_double_tap_picks_no_rank(sk, serve_here, phone):
    sk("new rom Ann Ben")
    ann = phone(serve_here(), "Ann")
    set_animation_speed(ann, 0)
    box = control(tap(ann, "triche"), "triche of kings").bounding_box()
    ann.mouse.click(box["x"] + 9, box["y"] + 9)
    says(tap(ann, "triche", "rome"), "Ann's rome")
    assert sk.scores == [20, 21]


def test_nothing_takes_the_place_of_send(sk, serve_here, phone):
    sk("new trep Ann Ben", "hand 1 2")
    ann = phone(serve_here(), "Ann")
    place = control(ann, "Send").bounding_box()
    says(count(ann, 40), "It is in")
    assert control(ann, "Send").bounding_box() == place
    sk("edit 1 5 2")
    says(ann, "The scorekeeper corrected hand 1")


def test_a_false_meld_forfeits_only_after_a_question(sk, serve_here, phone):
    sk("new rom Ann Ben")
    ann = tap(phone(serve_here(), "Ann"), "Penalty or bonus")
    control(ann, "What happened?").select_option("false-meld")
    asks(tap(ann, "Ben", "Send"), "forfeits")
    assert sk.winners == []
    reads(tap(ann, "Yes, it is right"), "Ann wins by forfeit")


def test_a_night_follows_its_players_and_shows_its_own_ranking(sk, serve_here, phone):
    sk("draw tally Ann Ben Cat Dan --size 2 --as-given", "final 1 2", "next", "final 4 3")
    ann = reads(phone(serve_here(), "Ann"), "follows you to your next table")
    expect(ann.locator("#score .ranking tbody tr")).to_have_count(4)
    sk("draw Cat Dan Ben Ann --as-given")
    reads(tap(is_at(ann, "Table 2"), "Table"), "End the partie")
    expect(ann.get_by_text("Someone joins").or_(ann.get_by_text("Leaderboard"))).to_have_count(0)
    sk("night end -y")
    reads(tap(ann, "Score"), "The night is over.")
    expect(ann.locator("form")).to_have_count(0)


def test_another_game_begins_with_those_at_the_table(sk, serve_here, phone):
    sk("new tally Ann Ben Cat", "final 1 2 3")
    ann = tap(phone(serve_here(), "Ann"), "Another game", "2 Ben", "Others…", "Treppenrommé")
    is_at(tap(ann, "Ben", "Start"), "Treppenrommé")
    assert sk.sides("players") == [["Ann"], ["Cat"], ["Ben"]]


def test_a_line_far_back_can_be_reached(sk, serve_here, phone):
    sk.import_lines("new tally Ann Ben", *["hand 1 20"] * 45)
    sk("resume 1", "penalty Ann 1")
    ann = tap(phone(serve_here(), "Ann"), "Sheet", "Earlier hands", "Hand 1", 9, "Correct it")
    shows([ann], [52, 900])


def test_numbers_can_be_sent_and_corrected_without_javascript(sk, serve_here, phone):
    sk("new trep Ann Ben", "part Ben 80/")
    ann = phone(serve_here(), "Ann", java_script_enabled=False)
    control(ann, "Laid").fill("461")
    control(ann, "Left in hand").fill("2")
    shows([tap(ann, "Send", "Yes, it is right")], [461, 82])
    control(tap(ann, "Sheet", "Hand 1"), "Ann: Laid").fill("61")
    shows([tap(ann, "Correct it")], [61, 82])


def test_each_phone_at_a_table_has_its_own_language(sk, serve_here, phone):
    sk("new tally Ann Ben Cat")
    server, locales = serve_here(), {"Ann": "de-AT", "Ben": "fr", "Cat": "es"}
    phones = [phone(server, name, locale=locale) for name, locale in locales.items()]
    for page, code in zip(phones, ("de", "fr", "en"), strict=True):
        with using_language(load_language(code)):
            tap(page, 5, tr("Send"))
    shows(phones, [5, 5, 5])
    assert len({page.locator("#last").inner_text() for page in phones}) == 3
    tap(phones[2], "Table", "Deutsch")
    expect(phones[2].locator("h1")).to_have_text(phones[0].locator("h1").text_content())
