"""A night on the board, on its page and on paper."""

import datetime
import re
import time

import pytest
from playwright.sync_api import expect

from tests.clock import set_hour
from tests.night.test_night import hours_pass
from tests.playing import play_night


@pytest.fixture
def evening():
    set_hour(22)
    yield datetime.date.today()
    set_hour(12)


def test_a_night_goes_on_across_midnight_with_the_board_open(sk, serve_here, browser, evening):
    drawn = sk.json("draw rom A B C D E --size 2")
    page = browser.new_page()
    page.goto(serve_here(scoring=False).url)
    expect(page.locator("aside")).to_contain_text(f"{drawn['sitting_out'][0]} sits out.")
    set_hour(24)
    assert datetime.date.today() > evening
    sk("final 0 5", "next", "hand 1 2")
    expect(page.locator(".score")).to_have_text(["0", "5", "20", "19"])
    expect(page.locator(".table h2")).to_contain_text(["Table 1", "Table 2"])
    expect(page.locator("aside tbody tr")).to_have_count(2)
    sk("end")
    second = sk.json("draw --size 2")
    assert (second["round"], second["parties"][0]["date"]) == (2, str(evening))
    expect(page.locator(".score")).to_have_text(["21"] * 4)
    for link, heading in (("Round 2", "night 1"), ("Nights", "Nights"), ("The season", "season")):
        page.get_by_role("link", name=link).first.click()
        expect(page.locator("h1")).to_contain_text(heading)
    expect(page.locator("tbody tr")).to_have_count(5)


@pytest.mark.parametrize("game", ["rom", "trep"])
def test_the_result_sheet_for_24_people_is_one_page(sk, browser, game):
    play_night(sk, game, 24, 4)
    sk("export --night 1 -o night.html")
    page = browser.new_page()
    page.goto((sk.folder / "night.html").as_uri())
    page.emulate_media(media="print")
    expect(page.locator("#ranking tbody tr:visible")).to_have_count(24)
    expect(page.locator("#rounds li:visible")).to_have_count(24)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1


def test_the_board_credits_a_round_sat_out_only_when_it_is_over(sk, serve_here, browser):
    sk("draw rom Ann Ben Cat --rank points --size 2 --as-given")
    sk("final 0 5", "draw Ann Cat Ben --as-given")
    page = browser.new_page()
    page.goto(serve_here(scoring=False).url)
    ranking = page.locator("aside tbody td.words")
    expect(ranking).to_have_text(["Ann", "Ben", "Cat"])
    sk("final 20 0")
    expect(ranking).to_have_text(["Cat", "Ben", "Ann"])


def test_correcting_an_earlier_round_takes_no_table_off_the_board(sk, serve_here, browser):
    sk("draw tally A B C D --size 2 --as-given", "final 1 2", "next", "final 3 4")
    sk("draw A C B D --as-given", "final 5 6", "next", "final 7 8", "night end")
    hours_pass(sk, 1)
    sk("edit 1a 9 2 --partie 1")
    page = browser.new_page()
    page.goto(serve_here(scoring=False).url)
    expect(page.locator(".score")).to_have_text(["5", "6", "7", "8"])
    page.close()


def test_the_board_and_the_phones_count_the_round_down(sk, serve_here, phone):
    sk("draw tally Ann Ben", "night timer 50")
    server = serve_here()
    pages = phone(server, "Ann"), phone(server)
    pages[1].goto(server.url + "board")
    for page in pages:
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"[45]\d:\d\d"))
        page.clock.set_fixed_time(time.time() + 3600)
        expect(page.get_by_role("timer")).to_have_text("Time is up.")
    assert sk.json("status")["state"] == "open"


@pytest.mark.parametrize(("nights", "millimetres"), [(7, 180), (24, 267), (25, 180)])
def test_the_season_for_the_notice_board_fits_across_the_paper(sk, browser, nights, millimetres):
    for day in range(1, nights + 1):
        sk(f"draw tally Christopher Wilhelmina --date 2026-01-{day:02} -y", "final 2 1")
    sk("export --season --best 3 -o season.html")
    width = int(millimetres * 96 / 25.4)
    page = browser.new_page(viewport={"width": width, "height": 700})
    page.goto((sk.folder / "season.html").as_uri())
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    expect(page.locator("thead th:visible")).to_have_count(5 + nights if nights <= 24 else 5)
