"""Correcting an earlier line from a phone: on the page, and with the key `edit`."""

import pytest
from playwright.sync_api import expect

from scorekeeper.api import Scorebook
from scorekeeper.engine.editors import editor_of
from tests.web.tapping import button, field, fill, open_line, says, send, shows, stored, tap
from tests.web.test_endpoint import enter


@pytest.fixture
def server(sk, serve_here):
    sk("new trep Ann Ben", "hand 61/2 80/", "hand 30/ 20/5")
    return serve_here()


def seen_now(server):
    """Get a token by sending a part, which no correction minds."""
    return enter(server, "Ann 9/9", 3)[1]["seen"]


def correct(server, label, line, seen, **more):
    return enter(server, line, None, edit=label, seen=seen, **more)


def test_a_line_opens_filled_in_and_everyone_sees_who_changed_what(sk, server, phone, browser):
    ann, ben, board = phone(server, "Ann"), phone(server, "Ben"), browser.new_page()
    board.goto(server.url + "board")
    fill(ben, Laid=7)
    expect(field(open_line(ben, "Hand 1"), "Laid")).to_have_value("80")
    expect(field(ben, "Out of cards")).to_be_checked()
    stored(send(ben, Laid=90), "Hand 1 – Ben: Laid 90, Out of cards.")
    expect(field(ben, "Laid")).to_have_value("7")
    changed_parts = "Ben corrected hand 1: it was “Ben laid 80 out”, and is now “Ben laid 90 out”."
    expect(says(ann, changed_parts).locator("#sheet .corrected")).to_have_text(changed_parts)
    expect(board.locator(".corrected")).to_have_text(changed_parts)
    assert (sk.scores, "~ corrected" in sk("show")) == ([96, 112], True)
    tap(ann, "Take back: the correction of hand 1")
    says(ben, "Ann took back the correction of hand 1.")
    assert (sk.scores, "~" in sk("show")) == ([96, 102], False)
    expect(ben.locator("#notice")).to_be_empty()
    says(ann, "Taken back: the correction of hand 1.")
    sk("redo")
    expect(ann.locator("#notice")).to_be_empty()


def test_a_line_that_has_moved_since_it_was_opened_is_not_changed(sk, server, phone):
    ann = open_line(phone(server, "Ann"), "Hand 1")
    sk("delete 1")
    says(send(ann, Laid=16), "The sheet has been changed since you opened that line.")
    expect(ann.locator("#correction")).to_have_count(0)
    assert sk.scores == [35, 20]


@pytest.mark.parametrize("other", ["edit 2 Ben 25/5", "edit 1 Ben 85/"])
def test_two_people_can_correct_at_once_without_typing_again(sk, server, phone, other):
    ann = fill(open_line(phone(server, "Ann"), "Hand 1"), Laid=16)
    sk(other)
    seen = ann.locator("#correction [name=seen]")
    opened_as = seen.input_value()
    says(send(ann), "The sheet has been changed")
    expect(seen).not_to_have_value(opened_as)
    stored(send(ann))
    assert sk.scores == [51, 107]


def test_a_count_is_not_called_stored_once_a_correction_has_won_the_partie(sk, server, phone):
    ann = stored(send(phone(server, "Ann"), Laid=10, Left=20))
    sk("edit 2 Ann 490/ -y")
    says(ann, "The partie is over, so what you sent for the next hand does not count.")
    expect(ann.locator("#notice")).to_be_empty()
    sk("undo")
    expect(says(ann, "Send it again").locator("#news")).not_to_contain_text("is over")
    expect(field(ann, "Laid")).to_have_value("10")


def test_take_back_names_what_it_removes_and_warns_of_a_second_hand(sk, server, phone):
    ann = tap(phone(server, "Ann"), "Take back: hand 2 (Ann laid 30 out, Ben laid 20 left 5)")
    says(tap(ann, "Take back: hand 1…"), "Hand 2 has been taken back already. Take back hand 1")
    assert sk.scores == [61, 82]
    shows([tap(ann, "yes, take it back")], [0, 0])
    expect(button(ann, "Take back…")).to_have_count(0)


def test_a_penalty_and_a_line_far_back_can_be_corrected(sk, serve_here, phone):
    sk("new tally Ann Ben", "penalty Ann 5 late", *["hand 1 1"] * 60)
    ann = phone(serve_here(), "Ann")
    field(ann, "An earlier line's number").fill("1a")
    sk("hand 0 0")
    expect(ann.locator("#sheet")).to_contain_text("Hand 61")
    field(tap(ann, "Open it"), "Whose").select_option(label="Ben")
    stored(send(ann, Penalty_points=7))
    assert (sk.scores, "Ben 7 late" in sk("show")) == ([60, 53], True)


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
    ],
)
def test_a_form_that_is_sent_back_untouched_changes_nothing(sk, game, line):
    sk(f"new {game} Ann Ben Cat Dan", line)
    with Scorebook() as book:
        [old] = book.partie().sheet.lines
        editor = editor_of(old.entry, old.before)
        same = editor.line({row.number: row.filled for row in editor.rows()})
        assert book.edit(old.label, same).partie.sheet.lines[0].entry == old.entry


def test_edit_takes_some_sides_or_a_whole_entry_once(sk, server):
    seen = seen_now(server)
    code, answer = correct(server, "1", "Ann 16/2", seen, id="a", by="Ann")
    assert (code, answer["waiting"], sk.scores) == (200, ["Ben"], [51, 102])
    assert correct(server, "1", "Ann 16/2", seen, id="a")[0] == 200
    assert correct(server, "2", "Ann 16/2", seen, id="a")[0] == 409
    answer = correct(server, "2", "hand 1 2", answer["seen"])[1]
    assert (sk.scores, sk.json("log")[-2]["by"]) == ([17, 84], "Ann")
    assert enter(server, "undo", None, seen=answer["seen"])[0] == 200
    assert sk.scores == [51, 102]


@pytest.mark.parametrize(
    ("since", "code"),
    [
        (["part Ben 50/", "penalty Ann 1"], 200),
        (["hand 1 1", "undo"], 200),
        (["edit 1 5 5"], 409),
        (["edit 1 5 5", "undo"], 409),
        (["insert 1 5 5"], 409),
        (["delete 1"], 409),
        (["undo", "undo"], 409),
        (["undo", "undo", "hand 1 1"], 409),
    ],
)
def test_edit_is_stale_once_lines_have_changed(sk, server, since, code):
    seen = seen_now(server)
    sk(*(f"{line} -y" for line in since))
    assert correct(server, "2", "7 7", seen)[0] == code


def test_edit_reaches_only_hands_melds_and_penalties(sk, server):
    sk("dealer Ben")
    seen, before = seen_now(server), sk.json("show")
    assert correct(server, "3a", "1 2", seen)[0] == 422
    assert {correct(server, "1", line, seen)[0] for line in ("join Cat", "undo", "")} == {422}
    assert correct(server, "9", "1 2", seen)[0] == 409
    assert [correct(server, "1", "1 2", None)[0], correct(server, 1, "1 2", seen)[0]] == [400, 400]
    assert sk.json("show") == before


@pytest.mark.parametrize(
    ("since", "hand", "code"),
    [
        (["hand 5 5", "delete 1"], 3, 409),
        (["delete 1", "hand 5 5"], 3, 409),
        (["hand 5 5", "delete 3"], 3, 200),
        (["hand 5 5"], 4, 200),
        (["undo", "undo", "hand 5 5"], 3, 200),
    ],
)
def test_an_entry_is_stale_if_its_own_hand_is_on_the_sheet(sk, server, since, hand, code):
    seen = seen_now(server)
    sk(*(f"{line} -y" for line in since))
    assert enter(server, "5 5", hand, seen=seen)[0] == code


def test_a_correction_is_announced_above_the_prompt(sk, server, terminal):
    table = terminal("play").wait_for("Hand 3>")
    correct(server, "2", "Ben 25/5", seen_now(server), by="Ben")
    table.shows("edit 2: hand Ann=30 out, Ben=25 left=5").shows("Ben=20").shows("phone: Ben")


def test_a_correction_outlasts_a_reload_until_it_is_sent(sk, server, phone):
    ann = fill(open_line(phone(server, "Ann"), "Hand 1"), Laid=16)
    ann.wait_for_function("() => sessionStorage.line.includes('\"16\"')")
    ann.reload()
    expect(ann.locator("#correction h2")).to_contain_text("Hand 1")
    expect(field(ann, "Laid")).to_have_value("16")
    stored(send(ann), "Hand 1 – Ann: Laid 16")
    assert sk.scores == [51, 102]
    expect(ann.locator("#correction")).to_have_count(0)
    ann.reload()
    stored(send(ann, Laid=5, Left=5), "Ann: Laid 5")
