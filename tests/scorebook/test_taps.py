"""The protocol of the phones' pages, without a page."""

import datetime
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.api import Scorebook
from tests.scorebook.handsets import Handset


@pytest.fixture
def book(sk):
    with Scorebook() as opened:
        yield opened


@pytest.fixture
def table(sk, book, unhurried):
    """Starts a partie, and gives each player's phone."""

    def start(line, *played):
        sk(f"new {line}", *played)
        return [Handset(book, name) for name in book.partie().sheet.table.present]

    return start


@pytest.fixture
def hurry(monkeypatch):
    """Makes every tap come just after the last line."""
    name = "scorekeeper.scorebook.taps.which_hand.TOO_SHORT_FOR_A_HAND"
    return lambda: monkeypatch.setattr(name, datetime.timedelta(days=1))


def test_a_tap_counts_once_however_often_it_comes(sk, book, table):
    ann, _ = table("tally Ann Ben")
    tap = ann.send("penalty", who=1, points=5)
    book.take(tap)
    assert (sk.scores, ann.pending, sk.json("log")[-1]["by"]) == ([0, -5], [], "Ann")


def test_an_early_tap_waits_for_its_hand_whoever_closes_the_one_before(sk, table):
    ann, ben = table("tally Ann Ben")
    ann.send(points_0=2, ahead=1)
    ben.send(points_1=20, ahead=1)
    assert (ann.question, len(ann.pending), sk.json("status")["waiting"]) == (None, 1, [])
    sk("hand 1 10")
    assert (ann.pending, sk.scores) == ([], [3, 30])


def test_a_count_replaces_only_the_one_that_it_names(sk, table):
    ann, ben, _ = table("tally Ann Ben Cat")
    first = ann.send(points_0=4)
    ann.send(points_0=5, replaces=[first.id])
    ben.send(points_0=6, points_1=1)
    assert ann.question is None
    assert "Something else is in already for Ann" in ben.question
    ben.answer("Yes, it is right")
    sk("part Cat 1")
    assert sk.scores == [6, 1, 1]


def test_a_tap_that_was_replaced_before_it_came_is_never_applied(sk, book, table):
    ann, ben = table("tally Ann Ben")
    delayed = ann.tap(points_0=4)
    ann.send(points_0=5, replaces=[delayed.id])
    book.take(delayed)
    ben.send(points_1=1)
    assert (sk.scores, ann.pending) == ([5, 1], [])


@pytest.mark.parametrize(
    ("answer", "scores", "waiting"),
    [("Correct hand 1", [35, 88], []), ("It is for hand 2", [53, 88], ["Ben"])],
)
def test_a_count_straight_after_ones_own_closed_the_hand_is_asked_about(
    sk, table, hurry, answer, scores, waiting
):
    ann, _ = table("trep Ann Ben", "part Ben 80/")
    hurry()
    ann.send(laid_0=53, left_0=8)
    ann.send(laid_0=35, left_0=8)
    assert ("closed hand 1" in ann.question, sk.json("status")["waiting"]) == (True, [])
    ann.answer(answer)
    assert (sk.scores, sk.json("status")["waiting"], ann.pending) == (scores, waiting, [])


@pytest.mark.parametrize("has_looked", [False, True])
def test_a_hand_that_two_phones_enter_is_stored_once(sk, table, has_looked):
    ann, ben, *_ = table("klaverjassen Ann Ben Cat Dan")
    ann.send(fact_plays=0, fact_points_0=100)
    (ben.look() if has_looked else ben).send(fact_plays=0, fact_points_1=62)
    assert ("It is for hand 2" in ben.answers, sk.scores) == (True, [100, 62])
    ben.cancel()
    assert (sk.scores, ben.pending) == ([100, 62], [])


def test_roem_that_comes_after_its_hand_can_join_it(sk, table):
    ann, ben, *_ = table("klaverjassen Ann Ben Cat Dan")
    ann.send(fact_plays=0, fact_points_0=100)
    ben.look().send(fact_roem_1=20)
    ben.answer("Correct hand 1")
    assert (sk.scores, sk.json("status")["hands"]) == ([100, 82], 1)


def test_a_late_tap_finds_its_hand_under_another_number(sk, table):
    ann, _ = table("tally Ann Ben", "hand 1 1")
    sk("hand 2 2", "delete 1")
    ann.send(points_0=7)
    ann.answer("Correct hand 1")
    assert sk.scores == [7, 2]


def test_a_late_meld_may_join_its_hand(sk, table):
    ann, _ = table("rom Ann Ben")
    sk("hand Ben stecq")
    ann.send(**{"for": 0, "meld": "village"})
    ann.answer("Correct hand 1")
    assert (sk.scores, len(sk.json("show")["lines"])) == ([19, 20], 1)


def test_a_meld_is_asked_about_if_it_is_tapped_twice_or_by_two_phones(sk, table, hurry):
    ann, ben = table("rom Ann Ben")
    rome = {"for": 0, "meld": "rome"}
    ann.send(**rome)
    ben.send(**rome)
    assert "only just been entered" in ben.question
    hurry()
    ann.send(**rome)
    ann.answer("Yes, a second one")
    assert sk.scores == [19, 21]


def test_an_answer_accepts_only_the_doubts_that_were_shown_with_it(sk, book, table):
    ann, ben, _ = table("hearts Ann Ben Cat")
    ann.send(points_0=10, points_1=10, points_2=3)
    yes = ann.answers["Yes, it is right"]
    ben.send(points_1=13)
    book.take(yes)
    assert ([each.kind for each in ann.asked.question.doubts], sk.scores) == (
        ["sum", "drops-parts"],
        [0, 0, 0],
    )
    ann.answer("Yes, it is right")
    assert sk.scores == [10, 10, 3]


def test_a_tap_that_was_asked_about_never_goes_in_by_itself(sk, table):
    ann, _, _ = table("trep Ann Ben Cat", "part Ben 80/")
    ann.send(laid_0=30, out_0="on")
    assert (ann.answers, "only one player" in ann.question) == ({}, True)
    sk("part Ben 80/2")
    assert (list(ann.answers), sk.json("status")["waiting"]) == (
        ["Yes, it is right"],
        ["Ann", "Cat"],
    )


@pytest.mark.parametrize("change", ["amend Ben Ann", "restore a.db --yes"])
def test_a_tap_is_asked_about_after_new_seats_or_a_restore(sk, table, change):
    ann, _ = table("tally Ann Ben", "backup a.db")
    sk(change)
    ann.send(points_0=1, points_1=2)
    assert ("The seats have changed" in ann.question, sk.scores) == (True, [0, 0])


def test_two_people_can_correct_at_once_but_not_the_same_line_unasked(sk, table):
    ann, ben, cat = table("tally Ann Ben Cat", "hand 1 1 1", "hand 2 2 2")
    sk("insert 1 10 10 10")
    for phone, label in ((ann, "1"), (ben, "2"), (cat, "2")):
        phone.send(
            "correct",
            target=phone.line(label),
            points_0=5,
            points_1=6,
            points_2=len(label) + (phone is cat),
        )
    assert (sk.scores, "corrected this line meanwhile" in cat.question) == ([20, 22, 12], True)


def test_take_back_removes_only_the_line_that_it_named(sk, table):
    ann, ben = table("tally Ann Ben", "hand 1 1", "hand 2 2")
    for phone in (ann, ben):
        phone.send("take-back", target=phone.line("2"))
    ann.answer("Take it back")
    assert (sk.scores, ben.answers) == ([1, 1], {})


def test_a_whole_evening_is_in_the_log_and_can_be_undone(sk, book, unhurried):
    ann = Handset(book, "Ann")
    ann.send("new", game="skat", players="Ann,Ben", name="Cat", rule_hands="")
    ann.send(fact_declarer=1, fact_game="grand", fact_holding="with", fact_matadors=2)
    ann.send("join", name="Dan")
    ann.send("dealer", who=2)
    ann.send("penalty", who=0, points=10)
    ann.send("remove", target=ann.line("2c"))
    ann.answer("Remove it")
    ann.send("swap", who=0, name="Eve")
    eve = Handset(book, "Eve")
    eve.send("end")
    eve.answer("End the partie")
    late = Handset(book, "Ben")
    for phone in (eve, late):
        phone.send("rematch")
    assert (book.pending(), sk.json("status")["partie"], len(sk.json("history"))) == ([], 2, 2)
    assert {each["phone"] for each in sk.json("log --partie 1")} == {True}
    sk(*["undo --partie 1 -y"] * 7)
    assert sk.json("show 1")["lines"] == []


def test_a_phones_partie_does_not_take_the_laptop_from_an_open_one(sk, book, table):
    table("tally Ann Ben")
    Handset(book, "Cat").send("new", game="hearts", players="Cat,Dan,Eve", rule_target="50")
    assert (sk.json("status")["partie"], sk.json("show 2")["rules"]["target"]) == (1, 50)


def test_a_second_start_for_the_same_people_is_asked_about(sk, book, unhurried):
    ann, ben = Handset(book, "Ann"), Handset(book, "Ben")
    for phone in (ann, ben):
        phone.send("new", game="tally", players="Ann,Ben")
    assert ("still open for Ann and Ben" in ben.question, len(sk.json("history"))) == (True, 1)


@pytest.mark.parametrize(
    "tap",
    [
        {"job": "join", "name": "Eve"},
        {"job": "swap", "who": 0, "name": "Eve"},
        {"job": "leave", "who": 0},
        {"job": "new", "game": "tally", "players": "Ann,Ben"},
        {"job": "rematch"},
    ],
)
def test_only_the_scorekeeper_seats_people_at_a_night(sk, book, unhurried, tap):
    sk("draw tally Ann Ben Cat --size 3")
    before, ann = sk("export --all"), Handset(book, "Ann")
    ann.send(**tap)
    assert (ann.answers, sk("export --all")) == ({}, before)


def test_a_result_is_shown_to_its_players_though_a_later_partie_was_played_first(sk):
    sk("new tally Ann Ben", "draw tally Ann Ben", "final 1 2", "night end")
    with closing(sqlite3.connect(sk.db)) as file, file:
        file.execute("UPDATE partie SET played_at = '2020-01-01T00:00:00+00:00'")
    sk("final 3 4 --partie 1")
    with Scorebook() as book:
        assert book.board().table_of("Ann").id == 1
