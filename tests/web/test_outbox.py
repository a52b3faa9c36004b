"""What is stored is what the page showed, however clumsy the player or poor the network."""

import time

import pytest
from playwright.sync_api import expect

from scorekeeper.api import Scorebook
from tests.web.tapping import (
    button,
    field,
    fill,
    hold_up,
    lists,
    says,
    send,
    shows,
    stored,
    tap,
)

NO_STORAGE = """Object.defineProperty(window, "sessionStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError"); },
})"""

CENTRE = """(each) => {
    const box = each.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def double_tap(page, name, pause_ms):
    target = button(page, name)
    expect(target).to_be_enabled()
    target.hover()  # It scrolls to the button, and tries again if the page replaces that.
    x, y = target.evaluate(CENTRE)
    page.mouse.dblclick(x, y, delay=pause_ms / 2)
    return page


def test_changing_the_form_withdraws_the_question_about_it(sk, serve_here, phone):
    sk("new skat Ann Ben Cat --rule scoring=none")
    ann = phone(serve_here(), "Ann")
    says(send(ann, Points=36), "yes, the whole hand: Ann 36, Ben 0 and Cat 0")
    says(fill(ann, Minus=True), "Not stored, since you have changed it.")
    expect(ann.locator("#choices button")).to_have_count(0)
    stored(tap(says(send(ann), "Ann -36"), "yes, the whole hand…"), "Ann: Points −36")
    assert sk.scores == [-36, 0, 0]


def test_a_question_that_comes_after_the_form_has_changed_is_not_asked(sk, serve_here, phone):
    sk("new skat Ann Ben Cat --rule scoring=none")
    ann = phone(serve_here(), "Ann")
    let_through = hold_up(ann)
    fill(send(ann, Points=36), Minus=True)
    let_through()
    says(ann, "Not stored, since you have changed it.")
    expect(ann.locator("#choices button")).to_have_count(0)


def test_taps_are_listed_outlast_a_reload_and_are_stored_in_order(sk, serve_here, phone):
    sk("new rom Ann Ben")
    ann = phone(serve_here(), "Ann")
    ann.route("**/enter", lambda route: route.abort())
    tap(ann, "rome").get_by_role("radio", name="Ben").check()
    tap(ann, "village", "last trick").reload()
    says(lists(ann, "Ann: rome", "Ben: village", "Ben: last trick"), "Not stored yet")
    ann.unroute("**/enter")
    stored(ann, "Ann: rome; Ben: village; Ben: last trick.")
    assert sk.scores == [20, 18]


def test_a_second_count_with_the_server_stopped_replaces_the_first(sk, serve_here, phone):
    sk("new tally Ann Ben")
    server = serve_here()
    ann = phone(server, "Ann")
    server.close()
    instead = "Ann: Points 100, in place of what was sent for hand 1"
    lists(send(send(ann, Points=10), Points=100), "Ann: Points 10", instead)
    serve_here(server.port)
    stored(ann, instead)
    sk("part Ben=1")
    assert sk.scores == [100, 1]


def test_two_hands_with_the_server_stopped_are_kept_apart(sk, serve_here, phone):
    sk("new trep Ann Ben")
    server = serve_here()
    ann, ben = stored(send(phone(server, "Ann"), Laid=50, Out_of_cards=True)), phone(server, "Ben")
    server.close()
    expect(fill(ann, Laid=30).locator("#send")).to_contain_text("in place of what was sent")
    says(send(tap(ann, "We have played on: go to hand 2"), Left=3), "Hand 2 – Ann: Laid 30, Left 3")
    tap(send(ben, Laid=20, Left=10), "We have played on: go to hand 2")
    send(ben, Laid=40, Out_of_cards=True)
    serve_here(server.port)
    shows([ann, ben], [60 + 30, 20 + 43])
    assert stored(ben).locator("#notice").inner_text().startswith("Stored: Ben: Laid 20")


def skip_a_hand(serve_here, phone, points):
    """Ann sends her count for hand 2 without a server, which then comes back at hand 1."""
    ann = phone(server := serve_here(), "Ann")
    server.close()
    send(tap(ann, "We have played on: go to hand 2"), Points=points)
    serve_here(server.port)
    expect(ann.locator("#offline")).to_be_hidden()
    expect(fill(ann, Points="").locator("#send")).to_have_text("Send for hand 1")
    return ann


def test_a_count_that_passes_a_waiting_one_leaves_the_form(sk, serve_here, phone):
    sk("new tally Ann Ben")
    ann = says(send(skip_a_hand(serve_here, phone, 20), Points=10), "Stored: Ann: Points 10")
    expect(field(lists(ann, "Hand 2 – Ann: Points 20"), "Points")).to_have_value("")
    sk("part Ben=1")
    stored(ann)
    sk("part Ben=2")
    assert sk.scores == [30, 3]


@pytest.mark.parametrize(("slip", "reply"), [("3", "adds up to 16"), ("1x", "1x")])
def test_a_slip_is_mended_while_the_next_hands_count_waits(sk, serve_here, phone, slip, reply):
    sk("new hearts Ann Ben Cat", "part Ben=6", "part Cat=7")
    ann = send(skip_a_hand(serve_here, phone, 20), Points=slip)
    expect(ann.locator("#state")).to_contain_text(reply)
    shows([stored(send(ann, Points=13))], [13, 6, 7])
    sk("part Ben=1", "part Cat=5")
    assert sk.scores == [33, 7, 12]


def test_a_question_follows_the_other_counts_and_stores_nothing_by_itself(sk, serve_here, phone):
    sk("new hearts Ann Ben Cat", "part Ann=1", "part Ben=2")
    cat = says(send(phone(serve_here(), "Cat"), Points=3), "adds up to 6")
    sk("part Ann=10")
    says(cat, "adds up to 15")
    sk("part Ann=21")
    says(cat, "Record it now? It would store: Ann +21, Ben +2, Cat +3.")
    assert sk.scores == [0, 0, 0]
    shows([tap(cat, "yes, record it")], [21, 2, 3])


def test_a_question_about_a_rematch_goes_when_another_partie_begins(sk, serve_here, phone):
    sk("new tally Ann Ben", "final 3 4")
    ann = says(tap(phone(serve_here(), "Ann"), "Rematch"), "Start a rematch?")
    sk("new hearts Ann Ben Cat")
    expect(ann.locator("#state")).to_be_empty()


def test_taking_back_a_win_is_asked_about(sk, serve_here, phone):
    sk("new trep Ann Ben", "hand 490 10 -y", "part Ben 5/5")
    ann = stored(send(phone(serve_here(), "Ann"), Laid=30, Out_of_cards=True))
    says(tap(ann, "Take back…"), "Really take back its last line")
    assert sk.scores == [525, 15]
    shows([tap(ann, "yes, take it back")], [490, 10])


def test_an_empty_send_never_casts_doubt_on_a_count_that_is_in(sk, serve_here, phone):
    sk("new tally Ann Ben")
    ann = phone(serve_here(), "Ann")
    ann.clock.set_fixed_time(time.time())
    stored(send(stored(send(ann, Points=5))))
    ann.clock.set_fixed_time(time.time() + 10)
    says(send(ann), "Not stored.")
    sk("part Ben=1")
    expect(ann.locator("#state")).to_be_empty()


def test_a_yes_is_asked_for_again_if_the_other_counts_have_changed(sk, serve_here, phone):
    sk("new hearts Ann Ben Cat", "part Ann=1", "part Ben=2")
    cat = says(send(phone(serve_here(), "Cat"), Points=3), "adds up to 6")
    hold_up(cat)  # So the page does not learn what the question would be now.
    sk("part Ann=10")
    expect(cat.locator("#now")).to_contain_text("Ann 10")
    says(tap(cat, "yes, record it"), "It would store: Ann +10, Ben +2, Cat +3.")
    shows([tap(cat, "yes, record it")], [10, 2, 3])


def test_a_count_that_is_half_typed_outlasts_a_reload(sk, serve_here, phone):
    sk("new tally Ann Ben")
    ann = fill(phone(serve_here(), "Ann"), Minus=True, Points=4)
    ann.reload()
    stored(send(ann), "Ann: Points −4")


def test_taps_behind_a_question_wait_for_the_player(sk, serve_here, phone):
    sk("new rom Ann Ben")
    ann = phone(serve_here(), "Ann")
    let_through = hold_up(ann)
    tap(ann, "triche").get_by_role("radio", name="Ben").check()
    tap(ann, "rome")
    let_through()
    lists(says(ann, "Which rank"), "Ann: triche", "Ben: rome")
    says(lists(tap(ann, "Do not send this"), "Ben: rome"), "not been sent yet")
    assert sk.scores == [21, 21]
    stored(tap(ann, "Send the rest"), "Ben: rome")
    expect(ann.get_by_role("radio", name="Ben")).to_be_checked()
    assert sk.scores == [21, 20]


@pytest.mark.parametrize("meld", ["triche", "virlique"])
def test_a_double_tap_picks_no_rank(sk, serve_here, phone, meld):
    sk("new rom Ann Ben Cat Dan Eve Fay")
    ann = phone(serve_here(), "Ann")
    ann.set_viewport_size({"width": 360, "height": 520})  # The ranks open over the melds.
    lists(says(double_tap(ann, meld, 300), "Which rank"), f"Ann: {meld}")
    assert sk.json("show")["lines"] == []
    stored(double_tap(ann, "9", 300), f"Ann: {meld} (9).")
    assert len(sk.json("show")["lines"]) == 1


def test_a_double_tap_takes_back_one_count(sk, serve_here, phone):
    sk("new tally Ann Ben Cat", "part Ann=1", "part Ben=2")
    cat = phone(serve_here(), "Cat")
    says(double_tap(cat, "Take back: Ben 2", 400), "Taken back: Ben 2.")
    expect(button(cat, "Take back: Ann 1")).to_be_enabled()
    assert sk.json("status")["waiting"] == ["Ben", "Cat"]


def test_a_count_that_is_too_late_is_offered_as_a_correction(sk, serve_here, phone):
    sk("new trep Ann Ben")
    ben = stored(send(phone(serve_here(), "Ben"), Laid=16, Left=2))
    field(ben, "Laid").click()
    sk("part Ann 80/")
    shows([ben], [82, 16])
    says(send(ben, Laid=61, Left=2), "hand 1, which is recorded now. The correction would store")
    stored(tap(ben, "Correct hand 1"))
    expect(ben.locator("#send")).to_have_text("Send for hand 2")
    assert (sk.scores, sk.json("status")["waiting"]) == ([82, 61], [])


def test_a_late_count_that_is_cancelled_does_not_stay_for_the_next_hand(sk, serve_here, phone):
    sk("new tally Ann Ben")
    ann = fill(phone(serve_here(), "Ann"), Points=5)
    sk("hand 1 2")
    shows([ann], [1, 2])
    tap(send(ann), "Cancel")
    expect(field(ann, "Points")).to_have_value("")
    expect(ann.locator("#send")).to_have_text("Send for hand 2")


def test_a_meld_that_is_too_late_may_join_its_hand_or_the_next(sk, serve_here, phone):
    sk("new rom Ann Ben")
    ann = phone(serve_here(), "Ann")
    let_through = hold_up(ann)
    tap(ann, "rome", "triche")
    sk("hand Ben stecq")
    let_through()
    tap(says(ann, "would store: Ann -1, Ben -1."), "Correct hand 1")
    stored(tap(ann, "It is for hand 2", "9"))
    assert (sk.scores, len(sk.json("show")["lines"])) == ([18, 20], 2)


def test_a_delayed_count_is_not_stored_twice_after_a_delete(sk, serve_here, phone):
    sk("new tally Ann Ben", "hand 1 1", "hand 2 2")
    ann = phone(serve_here(), "Ann")
    let_through = hold_up(ann)
    send(ann, Points=30)
    sk("hand 30 3", "delete 1")
    let_through()
    says(ann, "That was for hand 2, which is recorded now.")
    assert (sk.scores, sk.json("status")["waiting"]) == ([32, 5], [])


def test_an_answer_that_is_lost_counts_once(sk, serve_here, phone):
    sk("new rom Ann Ben")
    ann = phone(serve_here(), "Ann")
    ann.route("**/enter", lambda route: (route.fetch(), route.abort()), times=1)
    stored(says(tap(ann, "rome"), "Not stored yet"))
    assert sk.scores == [20, 21]


def test_the_page_sends_where_storage_is_blocked(sk, serve_here, phone):
    sk("new tally Ann Ben", "part Ben=2")
    stored(send(phone(serve_here(), "Ann", script=NO_STORAGE), Points=7))
    assert sk.scores == [7, 2]


def test_an_error_in_the_server_is_logged_and_leaves_a_way_out(
    sk, serve_here, phone, monkeypatch, caplog
):
    sk("new rom Ann Ben")
    ann = phone(serve_here(), "Ann")
    with monkeypatch.context() as broken:
        broken.setattr(Scorebook, "submit", lambda *_: 1 / 0)
        says(tap(ann, "rome"), "The server met an error")
        says(lists(tap(ann, "Do not send this")), "No longer being sent: Ann: rome.")
        says(tap(ann, "village"), "The server met an error")
    stored(tap(ann, "Try again"), "Ann: village")
    assert (sk.scores, "ZeroDivisionError" in caplog.text) == ([19, 21], True)
    caplog.clear()


def test_a_second_phone_under_the_same_name_is_asked(sk, serve_here, phone):
    sk("new trep Anne Annika Cat")
    server = serve_here()
    anne, annika = phone(server, "Anne"), phone(server, "Anne")
    stored(send(anne, Laid=30, Left=9))
    stored(send(anne, Laid=30, Left=8))
    tap(says(send(annika, Left=36), "A count for Anne is in already"), "Cancel")
    sk("part Annika /36", "part Cat 100/")
    assert sk.scores == [30, 0, 180]


def test_stored_names_its_hand_once_that_is_over_and_goes_in_the_next(sk, serve_here, phone):
    sk("new trep Ann Ben Cat")
    ann = stored(send(phone(serve_here(), "Ann"), Laid=30, Left=9))
    sk("part Ben /36", "part Cat 100/")
    says(ann, "Hand 1 – Stored: Ann")
    sk("part Ben /5")
    expect(ann.locator("#notice")).to_be_empty()


def test_a_count_that_was_given_back_goes_when_its_hand_is_redone(sk, serve_here, phone):
    sk("new trep Ann Ben", "part Ben 80/")
    ann = stored(send(phone(serve_here(), "Ann"), Laid=30, Left=9))
    shows([ann], [30, 89])
    sk("undo")
    expect(field(ann, "Laid")).to_have_value("30")
    sk("redo")
    expect(field(ann, "Laid")).to_have_value("")
    expect(ann.locator("#send")).to_have_text("Send for hand 2")


def test_a_count_that_was_given_back_outlasts_a_reload(sk, serve_here, phone):
    sk("new trep Ann Ben", "part Ben 80/")
    ann = stored(send(phone(serve_here(), "Ann"), Laid=30, Left=9))
    shows([ann], [30, 89])
    sk("undo")
    says(ann, "no longer in").reload()
    expect(field(ann, "Laid")).to_have_value("30")


def test_a_count_that_may_be_the_next_hands_is_queried(sk, serve_here, phone):
    sk("new trep Ann Ben Cat")
    ann = stored(send(phone(serve_here(), "Ann"), Laid=30, Left=9))
    ann.clock.set_system_time(time.time() + 180)
    says(
        send(ann, Laid=5, Left=20), "Hand 1 still waits for Ben and Cat. Is this really for hand 1"
    )


def test_a_count_that_replaces_a_stored_one_without_a_server_is_queried(sk, serve_here, phone):
    sk("new trep Ann Ben Cat", "part Ben 60/")
    ann = stored(send(phone(server := serve_here(), "Ann"), Laid=30, Left=9))
    expect(ann.locator("#missing:visible")).to_have_text("Waiting for Cat.")
    server.close()
    expect(ann.locator("#lost")).to_be_visible()
    send(ann, Laid=5, Left=20)
    serve_here(server.port)
    says(ann, "Is this really for hand 1")
    sk("part Cat 10/1")
    stored(tap(ann, "It is for hand 2"))
    assert sk.scores == [30, 70, 10]


def test_the_second_of_two_waiting_counts_is_queried_if_a_hand_lies_between(sk, serve_here, phone):
    sk("new tally Ann Ben")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    send(ann, Points=10).clock.set_system_time(time.time() + 180)
    send(ann, Points=20)
    serve_here(server.port)
    says(ann, "Is this really for hand 1")


def test_what_was_stored_after_an_outage_is_still_said_in_the_next_hand(sk, serve_here, phone):
    sk("new tally Ann Ben", "part Ben=1")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    says(send(ann, Points=10), "Trying again")
    serve_here(server.port)
    stored(ann)
    sk("part Ben=2")
    says(says(ann, "Waiting for Ann."), "Hand 1 – Stored: Ann: Points 10.")


def test_taken_back_goes_when_the_count_is_in_again(sk, serve_here, phone):
    sk("new tally Ann Ben Cat", "part Ben=1")
    ann = says(tap(phone(serve_here(), "Ann"), "Take back…"), "Taken back")
    sk("part Ben=1")
    expect(ann.locator("#notice")).to_be_empty()


def test_a_second_count_that_leaves_out_a_number_is_queried(sk, serve_here, phone):
    sk("new trep Ann Ben")
    ann = stored(send(phone(serve_here(), "Ann"), Laid=50, Out_of_cards=True))
    tap(says(send(ann, Left=8), "so it drops Laid 50."), "Cancel")
    stored(send(ann, Laid=50), "Ann: Laid 50, Left 8, in place of")
    stored(send(ann, Laid=60, Out_of_cards=True), "Ann: Laid 60, Out of cards, in place of")
    sk("part Ben 20/5")
    assert sk.scores == [65, 20]


def test_stored_does_not_put_two_hands_under_one_number(sk, serve_here, phone):
    sk("new tally Ann Ben", "part Ben=1")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    send(send(ann, Points=15), Points=21)
    serve_here(server.port)
    stored(tap(ann, "It is for hand 2"))
    sk("part Ben=2")
    shows([ann], [36, 3])
    expect(ann.locator("#notice")).to_have_text(
        "Stored: Ann: Points 15; Ann: Points 21 (It is for hand 2)."
    )


def test_stored_goes_when_someone_corrects_the_finished_hand(sk, serve_here, phone):
    sk("new tally Ann Ben", "part Ben=1")
    ann = says(send(phone(serve_here(), "Ann"), Points=15), "Hand 1 – Stored")
    sk("edit 1 Ann=5")
    shows([ann], [5, 1])
    expect(ann.locator("#notice")).to_be_empty()


def test_a_question_stands_under_its_own_tap_and_above_those_that_wait(sk, serve_here, phone):
    sk("new tally Ann Ben", "part Ben=1")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    send(tap(send(send(ann, Points=51), Points=15), "We have played on…"), Points=100)
    serve_here(server.port)
    instead = "Ann: Points 15, in place of what was sent for hand 1"
    lists(says(ann, "Correct hand 1"), instead, "Hand 2 – Ann: Points 100")
    parts = ("#taps li:first-child", "#state", "#choices", "#taps li:last-child")
    tops = [ann.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)


def test_playing_on_does_not_withdraw_the_question_about_a_waiting_count(sk, serve_here, phone):
    sk("new trep Ann Ben")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    tap(
        says(send(fill(ann, Laid="330", Left="2")), "Trying again"),
        "We have played on: go to hand 2",
    )
    serve_here(server.port)
    stored(tap(says(ann, "330"), "yes, record it"))


def test_the_way_to_the_next_hand_is_in_view_once_a_count_waits(sk, serve_here, phone):
    sk("new trep Ann Ben Cat Dan", "hand 61/2 80/ 5/5 7/7")
    ann = phone(server := serve_here(), "Ann")
    server.close()
    says(send(ann, Laid=60, Left=5), "Trying again")
    play_on, bar = button(ann, "We have played on…").bounding_box(), ann.locator("#answer")
    assert 0 < play_on["y"] + play_on["height"] <= bar.bounding_box()["y"] + 1
