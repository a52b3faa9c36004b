"""The exported web page, in a real browser."""

import re

import pytest

IMAGE, SCRIPT = "<img src onerror>", "</title><script>x()</script>"
NOTE = '"><script>document.title="run"</script><a href="//example.invalid">'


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
    assert page.locator("script, img, .entry b, a:not([href^='#'])").count() == 0
    assert len(page.requests) == 1


def test_it_fits_a_phone_and_follows_the_colour_scheme(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    ink = "getComputedStyle(document.body).color"
    light = page.evaluate(ink)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ink) != light
    page.emulate_media(media="print")
    assert page.evaluate(ink) == light


def opened(sk, browser, export="export", width=360):
    sk(f"{export} -o page.html --force")
    page = browser.new_page(viewport={"width": width, "height": 700}, java_script_enabled=False)
    page.goto((sk.folder / "page.html").as_uri())
    return page


# Every word and number that is shown must be whole, on one line, and inside its own box.
FAULTS = """() => [...document.querySelectorAll('.sheet :is(td, th), .score, .name')]
.flatMap(box => {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), faults = [];
  const edge = box.getBoundingClientRect();
  for (let node; node = walker.nextNode();)
    for (const word of node.data.matchAll(/[-+]?[\\p{L}\\d]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index); range.setEnd(node, word.index + word[0].length);
      const rects = [...range.getClientRects()];
      const outside = r => r.left < edge.left - 1 || r.right > Math.min(edge.right + 1, innerWidth);
      if (rects.length > 1 || rects.some(outside)) faults.push(word[0]);
    }
  return faults;
})"""
LONG = ["Bartholomew Smith", "Maximiliane Huber", "Wilhelmina de Jong", "Konstantin Meyer"]


@pytest.mark.parametrize("sides", [2, 3, 4, 5, 6, 7, 9, 12])
def test_no_number_or_name_is_cut_on_a_phone(sk, browser, sides):
    names = [f"{LONG[n % 4]} {n}" for n in range(sides)]
    for points in ("417", "-123456"):
        sk(["new", "tally", *names], *["hand" + f" {points}" * sides] * 2)
    for width in (360, 800):
        page = opened(sk, browser, "export --all", width)
        assert page.evaluate(FAULTS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("#partie-1 .sheet").first.inner_text().count("834") >= min(sides, 4)


def test_a_phone_shows_what_was_played_and_why_without_a_files_quotes(sk, browser):
    sk(["new", "trep", "Mary Lou", "علي"], "hand m 777 out, ع 456 left 9", "hand 61/2 80")
    sk("penalty ع 5 'slow, \"again\"'", "join Cat 7")
    page = opened(sk, browser)
    assert page.locator(":not(.items) > .entry").all_inner_texts() == [
        "Mary Lou laid 777 out, علي laid 456 left 9",
        "Mary Lou laid 61 left 2, علي laid 80 out",
        'علي\'s penalty: slow, "again"',
        "Cat joins with 7.",
    ]
    assert page.locator(".entry").first.locator("bdi").all_inner_texts() == ["علي"]
    assert page.locator(".verdict").inner_text() == "علي is ahead by 1."
    assert page.locator(".partie .chart g text").all_text_contents() == ["Mary Lou", "علي", "Cat"]
    assert "target 500" in page.locator(".partie .chart").text_content()


def test_a_long_sheet_keeps_its_headings_in_sight(sk, browser):
    sk("play tally Ann Ben", stdin="1 2\n" * 40)
    page = opened(sk, browser)
    page.locator(".sheet tbody").last.scroll_into_view_if_needed()
    assert page.locator(".sheet thead th").last.bounding_box()["y"] == 0


def printed_pages(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))


def test_what_is_printed_wastes_no_page(sk, browser):
    names = [*LONG, "Annemarie Schulz", "Christopher Lee"]
    hand = "hand b 777 out, m left 2, w left K, k 456 left 9, a left 3, c left 4"
    sk(["new", "trep", *names], hand, hand, hand, "end")
    assert printed_pages(opened(sk, browser)) == 1
    sk("rematch", hand, "end")
    assert printed_pages(opened(sk, browser, "export --all")) == 2


def test_a_member_finds_their_own_parties_in_a_season_newest_first(sk, browser):
    lines = (
        f"new tally Ann {['Ben', 'Cat'][n == 5]} --date 2025-01-{n:02}\n1 {n}\nend"
        for n in range(1, 31)
    )
    sk("play", stdin="\n".join(lines))
    page = opened(sk, browser, "export --all")
    assert page.evaluate("document.documentElement.scrollHeight") < 5 * 700
    assert "2025-01-30" in page.locator(".folded summary").first.inner_text()
    page.locator("#leaderboard").get_by_role("link", name="Cat").click()
    page.locator(".own:visible a").click()
    assert page.locator(".score:visible").all_inner_texts() == ["1", "5"]


def test_folded_parties_are_printed_too(sk, browser):
    sk("play", stdin="new tally Ann Ben\n1 2\nend\n" * 9)
    page = opened(sk, browser, "export --all")
    assert page.locator(".sheet:visible").count() == 0
    page.emulate_media(media="print")
    assert page.locator(".sheet:visible").count() == 9


def test_a_players_page_rates_as_the_leaderboard_does(sk, browser):
    for players in ("Ann Ben", "Cat Ben", "Cat Ben", "Ann Cat"):
        sk(f"new tally {players}", "hand 2 1", "end")
    shown = opened(sk, browser, "export --player Ann").locator(".ranking tbody").first.inner_text()
    ranking = sk("leaderboard").partition("─\n")[2].partition("\n?")[0]
    assert shown.split() == ranking.split()


def test_a_partie_won_by_melds_has_as_many_hands_everywhere(sk):
    sk("new romestecq Ann Ben --rule start=4", "hand Ann stecq", "meld Ann KKK")
    assert all("2 hands" in sk(line) for line in ("history", "show", "export --format html"))
    assert "count down from 4" in sk("export --format html")


def test_one_partie_has_no_leaderboard(sk):
    html = sk("new tally Ann Ben", "hand 1 2", "end", "export --format html")
    assert "Ben wins" in html
    assert "Leaderboard" not in html


def test_a_page_of_two_players_has_just_the_parties_that_they_shared(sk):
    for players, hand in (
        ("Ann Ben", "5 9"),
        ("Ann Cat", "70 1"),
        ("Ben Dan", "80 1"),
        ("Ann Ben", "7 2"),
    ):
        sk(f"new tally {players}", f"hand {hand}", "end")
    both = sk("export --format html --player ben --player Ann")
    assert both == sk("export --format html --player Ann --player Ben")
    assert ("with <" not in both, "Cat" in both, "Dan" in both, "9 points" in both) == (
        True,
        False,
        False,
        True,
    )
    assert "Ann&#39;s own records" in sk("export --format html --player Ann")
    assert "Ann's own records at Tally" in sk("records --player Ann")


def test_whoever_left_is_marked_and_their_line_stops(sk, browser):
    sk(
        "play tally Ann Ben Cat",
        stdin="1 2 50\nleave Cat\n1 1\n1 1\njoin Cat\n1 1 1\nleave Cat\n1 1\nend",
    )
    lines = opened(sk, browser).locator(".chart g").last.locator("polyline").all()
    assert [len(line.get_attribute("points").split()) for line in lines] == [2, 2]
    assert "Cat 51 (left)" in sk("chart")
    sk(*["rematch"] * 8)
    assert (
        "Cat\xa051 (left)"
        in opened(sk, browser, "export --all").locator(".result").last.inner_text()
    )
