"""A tap that the page has taken is never lost, whatever the network and the browser do."""

import pytest
from playwright.sync_api import expect

from tests.web.tapping import asks, control, count, cut_off, is_at, reads, retry, says, shows, tap

pytestmark = pytest.mark.usefixtures("unhurried")

NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", {get() { throw new Error("blocked") }})"""
)


@pytest.fixture
def server(sk, serve_here):
    sk("new trep Ann Ben")
    return serve_here()


def test_two_hands_outlast_a_stopped_server_and_a_closed_tab(sk, serve_here, server, phone):
    ann = phone(server, "Ann")
    server.close()
    count(tap(count(ann, 61, 2), "Go on to hand 2"), 30, 5)
    says(ann, "Not sent yet (2)").close()
    again = ann.context.new_page()
    again.goto(serve_here(server.port).url)
    says(again, "This waits for its hand")
    expect(control(again, "Send…")).to_be_disabled()
    sk("part Ben 80/")
    is_at(again, "Hand 2")
    sk("part Ben 10/")
    shows([again], [91, 97])


def test_going_on_can_be_taken_back_and_a_waiting_count_changed(sk, server, phone):
    ann = phone(server, "Ann")
    reconnect = cut_off(ann)
    tap(count(ann, 61, 2), "Go on to hand 2", "Back to hand 1", "Change")
    expect(control(ann, "Left in hand")).to_have_value("2")
    says(tap(ann, 16, "Send"), "Not sent yet (1): Laid 16")
    reconnect()
    sk("part Ben 80/")
    shows([ann], [16, 82])


def test_a_tap_whose_answer_is_lost_counts_once(sk, server, phone):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ann = phone(server, "Ann")
    ann.route("**/tap?*", lose_the_answer, times=1)
    says(tap(ann, "Penalty or bonus", "Ben", 5, "Send"), "Penalty 1a")
    assert sk.scores == [0, -5]


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_tap_that_the_server_turns_away_is_sent_again(sk, server, phone, status):
    sk("part Ben 80/")
    ann = phone(server, "Ann")
    ann.route("**/tap?*", lambda route: route.fulfill(status=status, json={}), times=1)
    with ann.expect_response(lambda response: response.status == status):
        count(ann, 61, 2)
    shows([retry(ann)], [61, 82])


def test_a_tap_that_has_not_gone_can_be_taken_back(sk, server, phone):
    ann = phone(server, "Ann")
    reconnect = cut_off(ann)
    tap(count(ann, 61, 2), "Take back")
    expect(control(ann, "Laid")).to_have_value("61")
    with ann.expect_request_finished(lambda request: "/tap?" in request.url):
        reconnect()
    assert sk.json("status")["waiting"] == []


def test_any_tab_of_the_phone_sends_it(sk, server, phone):
    ann = phone(server, "Ann")
    other = ann.context.new_page()
    other.goto(server.url)
    ann.route("**/tap?*", lambda route: route.abort())
    says(count(ann, 61, 2), "It is in")
    assert sk.json("status")["waiting"] == ["Ben"]


def test_without_storage_the_page_says_to_keep_it_open(sk, server, phone):
    ann = phone(server, "Ann", NO_STORAGE)
    reconnect = cut_off(ann)
    says(count(ann, 61, 2), "Keep this page open!")
    reconnect()
    reads(ann, "Waiting for Ben.")


def test_a_question_outlasts_a_reload_and_follows_the_table(sk, server, phone):
    ann = asks(count(phone(server, "Ann"), 461, 2), "461")
    ann.reload()
    sk("part Ben 80/")
    asks(ann, "Ben +82")
    assert sk.scores == [0, 0]
    shows([tap(ann, "Change it", 61, "Send")], [61, 82])
