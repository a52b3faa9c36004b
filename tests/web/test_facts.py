"""The games of facts on phones and on the board."""

import pytest
from playwright.sync_api import expect

from tests.web.tapping import field, fill, lists, open_line, says, send, shows, stored, tap


def press(page, group, name):
    buttons = page.get_by_role("radiogroup", name=group, exact=True).filter(visible=True).first
    buttons.get_by_role("radio", name=name, exact=True).check()
    return page


def previews(page, words):
    expect(page.locator(".preview:visible")).to_contain_text(words)
    return page


def test_skat_shows_the_score_before_it_is_sent_and_can_be_corrected(sk, serve_here, phone):
    sk("new skat Ann Ben Cat")
    ann = press(phone(serve_here(), "Ann"), "Game played", "grand")
    previews(press(previews(ann, "lacks 'Matadors'"), "Matadors", "2"), "Ann +72")
    stored(send(previews(fill(ann, hand_game=True), "Ann +96")), "Ann, grand, Matadors 2, hand")
    press(press(press(ann, "Declarer", "Ben"), "Matadors", "3"), "Game played", "null")
    sk("penalty Cat 1", "undo")  # Or a second hand so soon would be queried.
    shows([stored(send(previews(ann, "Ben +23")))], [96, 23, 0])
    previews(open_line(ann, "Hand 1"), "Ann +96")
    stored(send(previews(fill(ann, lost=True), "Ann -192")))
    stored(send(fill(ann, all_passed=True)), "all passed")
    assert (sk.scores, sk.json("status")["hands"]) == ([-192, 23, 0], 3)


def test_a_hand_that_two_phones_send_is_stored_once(sk, serve_here, phone):
    sk("new tarot Ann Ben Cat Dan Eve")
    ben = press(press(phone(serve_here(), "Ben"), "Contract", "garde"), "Partner", "Cat")
    previews(press(fill(ben, Card_points="41,5"), "Bouts", "2"), "Ben +104")
    sk("hand Ben garde 41 2 with Cat")
    stored(tap(says(send(ben), "recorded now"), "Correct hand 1"))
    assert sk.scores == [-52, 104, 52, -52, -52]


def test_either_side_of_klaverjassen_is_at_hand(sk, serve_here, phone):
    sk("new klaverjassen Jan Kees Piet Henk")
    henk = fill(fill(phone(serve_here(), "Henk"), 1, plays=True), Card_points=82)
    shows([stored(send(previews(henk, "80 against 82")))], [0, 162])


def test_a_deal_of_belote_is_passed_only_by_its_switch(sk, serve_here, phone):
    sk("new belote Nous Eux")
    nous = previews(
        fill(fill(phone(serve_here(), "Nous"), plays=True), all_passed=True), "no other"
    )
    field(nous, "plays").uncheck()
    stored(send(previews(nous, "Nous 0, Eux 0")), "all passed")
    assert (sk.scores, sk.json("status")["dealer"]) == ([0, 0], "Eux")


def test_partners_each_give_their_own_bid_and_tricks(sk, serve_here, phone, browser):
    sk("new spades Ann Ben Cat Dan")
    server, board = serve_here(), browser.new_page()
    ann, cat = phone(server, "Ann"), phone(server, "Cat")
    board.goto(server.addresses[1])
    stored(send(press(ann, "Bid", "nil")))
    stored(send(press(cat, "Bid", "4")))
    sk("part Ben bid 3, Dan bid 3")
    expect(board.locator(".table")).to_contain_text("Bid: Ann nil, Ben 3, Cat 4, Dan 3.")
    sk("part Ben took 4, Dan took 3")
    stored(send(press(ann, "Tricks", "0")))
    says(send(press(cat, "Tricks", "5")), "must add up to 13")
    shows([stored(send(press(cat, "Tricks", "6"))), ann], [142, 61])
    expect(board.locator(".table")).to_contain_text("Bags: 2")


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("skat", "Ben hearts without 2 schwarz-announced lost bid 20 re Cat=-"),
        ("skat", "passed"),
        ("tarot", "Ben garde-sans -4 with Cat petit-against poignee 30 chelem-failed"),
        ("belote", "Ann plays 90 belote, Ben annonces 20"),
        ("spades", "bids blind 4 nil 3 tricks 1 6 0 6"),
    ],
)
def test_a_line_that_is_opened_and_sent_as_it_is_stays_the_same(sk, serve_here, phone, game, line):
    fifth = " Eve" if game in ("skat", "tarot") else ""
    sk(f"new {game} Ann Ben Cat Dan{fifth}", f"hand {line}")
    before = sk.json("log")
    stored(send(open_line(phone(serve_here(), "Ann"), "Hand 1")))
    assert sk.json("log") == before


def test_counted_points_are_still_at_hand(sk, serve_here, phone):
    sk("new skat Ann Ben Cat")
    ann = phone(serve_here(), "Ann")
    ann.get_by_text("Enter counted points instead").click()
    stored(tap(tap(fill(ann, Points=36, Minus=True), "Send these points"), "yes, the whole hand…"))
    assert sk.scores == [-36, 0, 0]


def test_the_win_is_shown_although_an_older_partie_was_left_open(sk, serve_here, phone):
    sk("new belote Ann Ben Cat Dan", "new wizard Ann Ben Cat --rule cards=1")
    sk("part bids 1 0 0", "part Ben took 0, Cat took 0")
    ann = previews(phone(serve_here(), "Ann"), "Bid: Ann 1, Ben 0, Cat 0.")
    send(press(ann, "Tricks", "1"))
    expect(ann.locator(".card")).to_contain_text("Ann wins")
    sk("resume 1")
    expect(ann.locator(".card")).to_contain_text("Belote")


def test_card_points_alone_are_never_taken_for_the_score(sk, serve_here, phone):
    sk("new belote Nous Eux")
    nous = fill(fill(phone(serve_here(), "Nous"), Card_points=92), 1, Card_points=70)
    says(send(nous), "The hand lacks 'plays'")
    stored(send(fill(fill(nous, 1, plays=True), plays=True)))
    assert sk.scores == [92, 70]


def test_tricks_tapped_while_a_bid_is_missing_do_not_replace_the_bid(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ben bid 0")
    ann = stored(send(press(phone(serve_here(), "Ann"), "Bid", "1")))
    says(send(press(ann, "Bid", "0")), "waits for Cat. Change Ann (bid 1) to Ann (bid 0)?")
    tap(ann, "Cancel")
    sk("part Cat bid 0", "part Ben took 0, Cat took 0")
    shows([stored(send(press(ann, "Tricks", "1")), "Ann: Tricks 1.")], [30, 20, 20])


def test_tricks_that_were_never_sent_do_not_go_with_the_next_bid(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ann bid 1, Ben bid 0, Cat bid 0")
    ann = press(phone(serve_here(), "Ann"), "Tricks", "1")
    sk("part Ann took 1, Ben took 0, Cat took 0")
    expect(ann.locator("#send")).to_have_text("Send for hand 2")
    stored(send(press(says(ann, "was not sent"), "Bid", "2")), "Ann: Bid 2.")


def test_a_change_of_bid_outlasts_the_last_bid(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ben bid 0")
    ann = press(stored(send(press(phone(serve_here(), "Ann"), "Bid", "0"))), "Bid", "1")
    sk("part Cat bid 0")
    expect(ann.get_by_role("radiogroup").first).to_contain_text("Tricks")
    stored(tap(says(send(ann), "Change Ann (bid 0) to Ann (bid 1)?"), "yes, record it"))


def test_the_preview_has_ones_own_working(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ann bid 0, Ben bid 0, Cat bid 0, Ann took 0, Ben took 0")
    previews(press(phone(serve_here(), "Cat"), "Tricks", "1"), "Cat: missed")


def test_a_bid_and_tricks_that_were_given_back_go_when_others_enter_them(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ben bid 0, Cat bid 0, Ben took 0, Cat took 0")
    ann = stored(send(press(phone(serve_here(), "Ann"), "Bid", "1")))
    expect(ann.get_by_role("radiogroup").filter(visible=True)).to_contain_text("Tricks")
    shows([stored(send(press(ann, "Tricks", "1")))], [30, 20, 20])
    sk("undo")
    says(ann, "no longer in")
    sk("hand bids 1 0 0 tricks 1 0 0")
    expect(ann.locator("#send")).to_have_text("Send for hand 2")
    stored(send(press(ann, "Bid", "2")))
    assert "Tricks" not in sk("status")


def test_without_a_server_the_form_goes_from_tricks_to_the_next_bid(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ann bid 1, Ben bid 0, Cat bid 0, Ben took 0, Cat took 0")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    tap(send(press(ann, "Tricks", "1")), "We have played on: go to hand 2")
    send(press(ann, "Bid", "0"))
    send(press(ann, "Tricks", "1"))
    serve_here(server.port)
    shows(
        [stored(ann, "Ann: Tricks 1; Hand 2 – Ann: Bid 0; Hand 2 – Ann: Tricks 1.")], [30, 20, 20]
    )
    expect(ann.get_by_role("radiogroup").first).to_contain_text("Bid")
    sk("part Ben bid 1, Cat bid 0, Ben took 1, Cat took 0")
    assert sk.scores == [20, 50, 40]


def test_a_bid_that_is_not_sent_does_not_read_as_one_that_is_in(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ben bid 1")
    ann = press(phone(serve_here(), "Ann"), "Bid", "0")
    expect(ann.locator("#entry .preview")).to_contain_text("Once this is sent: Bid: Ann 0, Ben 1.")


def test_a_refusal_becomes_a_question_once_its_cause_has_gone(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ann bid 1, Ben bid 0, Cat bid 0, Ben took 1, Cat took 0")
    ann = says(send(press(phone(serve_here(), "Ann"), "Tricks", "1")), "Not stored.")
    sk("part Ben took 0")
    shows([stored(tap(says(ann, "Record it now?"), "yes, record it"))], [30, 20, 20])


@pytest.mark.parametrize(("ladder", "offered"), [("up", "012"), ("down", "012345678")])
def test_without_a_server_the_buttons_follow_the_cards(sk, serve_here, phone, ladder, offered):
    sk(f"new wizard Ann Ben Cat --rule cards=9 --rule ladder={ladder}")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    tap(ann, "We have played on: go to hand 2")
    expect(ann.locator(".choice:visible label")).to_have_text(list(offered))
    expect(ann.locator("#now .deal")).to_be_hidden()
    lists(send(press(ann, "Bid", offered[-1])), f"Hand 2 – Ann: Bid {offered[-1]}")
    expect(ann.locator(".choice:visible > span")).to_have_text("Tricks")


def test_without_a_server_no_hand_is_offered_after_the_last(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat --rule hands=2")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    expect(tap(ann, "We have played on: go to hand 2").locator("#play-on")).to_be_hidden()


def test_a_second_send_without_a_server_holds_nothing_up(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ben bid 0, Cat bid 0, Ben took 0, Cat took 0")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    send(says(send(press(ann, "Bid", "1")), "Trying again"))
    send(press(ann, "Tricks", "1"))
    serve_here(server.port)
    shows([stored(ann)], [30, 20, 20])


def test_a_bid_that_waits_for_its_hand_does_not_go_with_the_tricks(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ann bid 1, Ben bid 0, Cat bid 0, Ben took 0, Cat took 0")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    send(press(tap(ann, "We have played on: go to hand 2"), "Bid", "0"))
    serve_here(server.port)
    expect(ann.locator("#send")).to_have_text("Send for hand 1")
    shows([stored(send(press(ann, "Tricks", "1")))], [30, 20, 20])
    assert "Bid: Ann 0." in sk("status")


def test_a_bid_that_was_changed_without_a_server_is_asked_about(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ben bid 0, Cat bid 0")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    says(send(press(ann, "Bid", "1")), "Trying again")
    ann.locator("#entry summary", has_text="Bid").click()
    send(press(ann, "Bid", "0"))
    serve_here(server.port)
    says(ann, "Change Ann (bid 1) to Ann (bid 0)?")
    stored(tap(press(ann, "Tricks", "1"), "yes, record it"))
    assert "Ann 0" in sk("status")


@pytest.mark.parametrize("plays_on", [False, True])
def test_tricks_that_were_sent_without_a_server_are_not_refused_in_silence(
    sk, serve_here, phone, plays_on
):
    sk("new wizard Ann Ben Cat", "part Ann bid 1, Ben bid 0, Cat bid 0, Ben took 1, Cat took 0")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    says(send(press(ann, "Tricks", "1")), "Trying again")
    if plays_on:
        tap(ann, "We have played on: go to hand 2")
    serve_here(server.port)
    says(ann, "must add up to 1")


def test_without_a_server_whoever_has_bid_is_asked_for_tricks(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat", "part Ann bid 1")
    ann, ben = phone(server := serve_here(), "Ann"), phone(server, "Ben")
    expect(ann.get_by_role("radiogroup").first).to_contain_text("Bid")
    server.close()
    expect(ann.get_by_role("radiogroup").first).to_contain_text("Tricks")
    expect(ben.locator("#lost")).to_be_visible()
    expect(ben.get_by_role("radiogroup").first).to_contain_text("Bid")
    serve_here(server.port)
    expect(ann.get_by_role("radiogroup").first).to_contain_text("Bid")
