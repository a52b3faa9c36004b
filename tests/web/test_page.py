"""The exported web page, in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

IMAGE, SCRIPT = "<img src onerror>", "</title><script>x()</script>"
NOTE = '"><script>document.title="run"</script><a href="//example.invalid">'


@pytest.fixture(scope="module")
def browser():
    found = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not found and not os.environ.get("CI"):
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=found, args=["--disable-background-networking"]
        )


@pytest.fixture
def page(sk, browser):
    sk(["new", "treppenromme", IMAGE, SCRIPT, "--note", NOTE], "hand 300 20", "hand 210 -5")
    sk(
        "new romestecq Ann+Cat+Eve Ben+Dan+Fay",
        "hand Ann KKK, Ben stecq",
        "penalty Ann 2 '<b>slow</b>'",
    )
    sk("new tally " + " ".join("ABCDEFGHIJKL"), "hand" + " 12345" * 12, "export --all -o club.html")
    page = browser.new_page(viewport={"width": 360, "height": 700}, offline=True, bypass_csp=True)
    page.requests = []
    page.on("request", lambda request: page.requests.append(request.url))
    page.goto((sk.folder / "club.html").as_uri())
    yield page
    page.close()


def test_it_shows_the_right_totals(page):
    assert page.locator("#partie-1 .score").all_inner_texts() == ["510", "15"]
    assert page.locator("#partie-2 .score").all_inner_texts() == ["33", "33"]
    last_row = page.locator("#partie-1 tbody tr").last.inner_text()
    assert last_row.split() == ["2!", "+210", "510", "-5", "15"]
    assert page.locator("#partie-1 polyline").count() == 2
    assert "1/1" in page.locator("#leaderboard").inner_text()
    assert "300 points" in page.locator("#records").inner_text()


def test_no_name_runs_as_markup_and_nothing_is_fetched(page):
    assert page.locator("#partie-1 .name").all_inner_texts() == [IMAGE, SCRIPT]
    assert page.locator(".note").inner_text() == NOTE
    assert page.locator("script, img, .sheet b, a:not([href^='#'])").count() == 0
    assert len(page.requests) == 1


def test_it_fits_a_phone_and_follows_the_colour_scheme(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    ink = "getComputedStyle(document.body).color"
    light = page.evaluate(ink)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ink) != light
    page.emulate_media(media="print")
    assert page.evaluate(ink) == light


def test_one_partie_has_no_leaderboard(sk):
    html = sk("new tally Ann Ben", "hand 1 2", "end", "export --format html")
    assert "Ben wins" in html
    assert "Leaderboard" not in html
