"""The phone's page and the television can be read: their sizes, their words and their colours."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.games.built_in import BUILT_IN
from tests.runs import share
from tests.web.tapping import says, tap

SMALL_OR_NAMELESS = """all => all.filter((each) => {
    const { width, height } = each.getBoundingClientRect();
    const name = each.ariaLabel || each.textContent || each.labels?.[0]?.textContent;
    return width && (Math.min(width, height) < 44 || !name);
}).map((each) => each.outerHTML)"""

# Every word that is shown, with where it is, its size, and its contrast with what is behind it.
WORDS = """() => {
    const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const light = (colour) => channels(colour).slice(0, 3).map((value) => value / 255)
        .map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
        .reduce((sum, v, at) => sum + v * [0.2126, 0.7152, 0.0722][at], 0.05);
    const behind = (box) => channels(getComputedStyle(box).backgroundColor)[3] === 0
        ? behind(box.parentElement) : getComputedStyle(box).backgroundColor;
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
        const box = texts.currentNode.parentElement, style = getComputedStyle(box);
        if (box.closest(".off, option, .grid .choice") || !box.checkVisibility()) continue;
        const [ink, paper] = [light(style.color), light(behind(box))];
        const isCut = box.closest('.scripted') && box.closest('.name, .me, th, .words, .number');
        const clamp = box.closest('.fitted .news, .fitted .table h2 small, .fitted .name');
        const frame = (box.closest("section") ?? document.body).getBoundingClientRect();
        for (const { 0: text, index } of texts.currentNode.data.matchAll(/[\\p{L}\\d]+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + text.length);
            const { left, right, top, bottom } = range.getBoundingClientRect();
            const edge = clamp?.getBoundingClientRect();
            if (edge && (bottom > edge.bottom + 9 || right > edge.right)) continue;
            found.push({
                text, left, right: isCut ? left : right, top, bottom,
                lines: isCut ? 1 : new Set([...range.getClientRects()].map((r) => r.top)).size,
                size: parseFloat(style.fontSize), contrast: Math.max(ink / paper, paper / ink),
                isCutOff: right > frame.right || bottom > frame.bottom,
            });
        }
    }
    return found;
}"""

FIRST = ["Annemarie", "Christopher", "Wilhelmina", "Maximilian", "Jan", "Marguerite", "Bo", "Eva"]
LAST = ["van den Berg", "Oberhauser", "Featherstone", "de la Fontaine", "Li"]
PEOPLE = [f"'{first} {last}'" for last in LAST for first in FIRST]


def faults_on_a_phone(page):
    """List the words that break, fade or are off the screen, and controls that are hard to use."""
    width = page.viewport_size["width"]
    words = page.evaluate(WORDS)
    faults = [
        w["text"] for w in words if w["lines"] > 1 or w["right"] > width or w["contrast"] < 4.5
    ]
    controls = page.locator("body.scripted").locator("a, button, input, select")
    return faults + controls.evaluate_all(SMALL_OR_NAMELESS)


def faults_on_a_television(page):
    def overlap(one, other):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        return across > 1 and down > min(one["size"], other["size"]) / 3

    words = page.evaluate(WORDS)
    return [
        word["text"]
        for at, word in enumerate(words)
        if word["size"] < 20 or word["lines"] > 1 or word["contrast"] < 4.5 or word["isCutOff"]
        or word["bottom"] > 1080 or any(overlap(word, other) for other in words[:at])
    ]  # fmt: skip


@pytest.fixture
def television(browser, serve_here):
    def switch_on():
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(serve_here(scoring=False).url)
        return page

    return switch_on


SHOW_EVERY_FORM = """() => {
    for (const each of document.querySelectorAll("[data-when=now] form")) each.hidden = false;
    for (const each of document.querySelectorAll("form, .buttons")) each.classList.add("unfolded");
}"""
LOOKS = {"en": "light", "de": "dark", "fr": "light", "nl": "dark"}


@pytest.mark.parametrize(("code", "colours"), LOOKS.items())
def test_every_games_forms_can_be_read_and_tapped_on_the_narrowest_phone(
    sk, serve_here, phone, code, colours
):
    games = share(BUILT_IN, list(LOOKS).index(code), len(LOOKS))
    for n, game in enumerate(games):
        sk(f"new {game} Annemarie Ben{n} {'' if game == 'gin-rummy' else 'Cat Dan'} -y")
    server = serve_here()
    page, faults = phone(server, color_scheme=colours, reduced_motion="reduce"), {}
    page.set_viewport_size({"width": 320, "height": 568})
    for n, game in enumerate(games):
        page.goto(f"{server.url}?me=Ben{n}&lang={code}")
        for in_sight in page.locator(".tiles, #tabs, #send:visible").all():
            expect(in_sight).to_be_in_viewport(ratio=1)
        page.evaluate(SHOW_EVERY_FORM)
        faults[game] = faults_on_a_phone(page)
    assert {game: found for game, found in faults.items() if found} == {}


@pytest.mark.parametrize(("code", "colours"), LOOKS.items())
def test_the_other_screens_can_too(sk, serve_here, phone, code, colours):
    sk("new trep Annemarie Ben Christopher Dan", "hand 61/2 80/ 9/9 /5", "penalty Ben 1")
    sk("edit 2a penalty Ben 2")
    server = serve_here()
    page = phone(server, color_scheme=colours)
    page.set_viewport_size({"width": 320, "height": 568})
    screens = ("sheet", "line:2", "table", "join", "who", "new")
    views = (*(f"?me=Ben&screen={screen}&" for screen in screens), "board?")
    for view in share(views, list(LOOKS).index(code), len(LOOKS)):
        page.goto(f"{server.url}{view}lang={code}")
        page.evaluate(SHOW_EVERY_FORM)
        assert faults_on_a_phone(page) == [], view


def test_romestecq_explains_its_melds_and_keeps_the_last_in_view(sk, serve_here, phone):
    sk("new rom Annemarie Ben Christopher Dan Eve Fay")
    ben = says(phone(serve_here(), "Ben"), "count down from 36")
    expect(ben.locator("label:visible", has_text="triche")).to_contain_text(
        "three of a kind: −2/−3"
    )
    says(tap(ben, "rome"), "Ben's rome")
    expect(ben.locator("[value=stecq]:visible")).to_be_in_viewport(ratio=1)


def test_correcting_a_wizard_hand_fits_a_screen(sk, serve_here, phone):
    sk("new wizard Ann Ben Cat Dan Eve Fay", "hand bids 1 0 0 1 0 0 tricks 1 0 0 0 0 0")
    ann = tap(phone(serve_here(), "Ann"), "Sheet", "Hand 1")
    for shown in ("#screen .grid", "#keypad", "#send"):
        expect(ann.locator(shown)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("game", "players"), [("trep", 3), ("trep", 16), ("rom", 17), ("trep --size 6", 24)]
)
def test_the_board_fills_a_television(sk, television, game, players):
    drawn = sk.json(f"draw {game} " + " ".join(f"Annemarie{n}" for n in range(players)))
    sk("final " + " ".join(str(n) for n, _ in enumerate(drawn["parties"][0]["sides"])))
    page = television()
    sizes = page.locator(".name").evaluate_all(
        "all => all.map((e) => parseFloat(getComputedStyle(e).fontSize))"
    )
    assert (min(sizes) >= 28, faults_on_a_television(page)) == (True, [])
    assert page.locator("main").bounding_box()["width"] > 1850


def test_every_table_and_every_rank_of_forty_people_comes_round(sk, television):
    sk(f"draw trep {' '.join(PEOPLE)} --seed 1")
    sk(*(f"final 510 {partie} 120 333 --partie {partie}" for partie in range(2, 11)), "draw -y")
    sk("hand 61/2 80/ 9/9 /5", "edit 1 16/2 80/ 9/9 /5")
    page, tables, ranked = television(), set(), set()
    expect(page.locator("#partie-1")).to_contain_text("Left over from round 1.")
    for turn in range(4):
        page.clock.set_fixed_time(10 * turn)
        page.evaluate("showTurn()")
        assert faults_on_a_television(page) == []
        tables.update(page.locator(".table:visible").evaluate_all("all => all.map((e) => e.id)"))
        ranked.update(page.locator("aside td.words:visible").all_inner_texts())
    assert (len(tables), len(ranked)) == (11, len(sk.json("night")["ranking"]))
    expect(page.locator("aside .turn")).to_have_text(re.compile(r"\d of \d"))


def test_nothing_that_happens_at_one_table_moves_another(sk, television):
    def places():
        return page.locator(".table, .table li, .news").evaluate_all(
            "all => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"
        )

    sk("draw wizard " + " ".join(f"Guest{n}" for n in range(40)) + " --as-given")
    page = television()
    before = places()
    sk("hand bids 1 0 0 0 tricks 1 0 0 0", "edit 1 Guest0 bid 0", "part Guest1 bid 2")
    first = page.locator("#partie-1")
    for shown in (
        first.get_by_label("bid 2"),
        first.get_by_label("deals"),
        first.get_by_text("2 cards"),
    ):
        expect(shown).to_be_in_viewport(ratio=1)
    assert places() == before


def test_skats_board_says_what_was_played(sk, television):
    sk("new skat Ann Ben Cat", "hand Ben grand with 2 hand")
    expect(television().locator(".news")).to_contain_text("Ben: Grand with 2, hand.")


def test_one_table_of_twelve_sides_fits_a_television(sk, television):
    pairs = [f"{one}+{other}" for one, other in zip(PEOPLE[:12], PEOPLE[12:24], strict=True)]
    sk(f"new tally {' '.join(pairs)}", "hand " + " ".join(map(str, range(-1006, 1006, 170))))
    page = television()
    assert (faults_on_a_television(page), page.locator(".score:visible").count()) == ([], 12)


def test_whoever_sits_out_finds_that_under_find_your_table(sk, serve_here, phone):
    sk("draw rom Ann Ben Cat --size 2 --as-given")
    page = phone(serve_here(scoring=False))
    page.get_by_text("Find your table").click()
    page.locator(".jumps").get_by_role("link", name="Cat").click()
    expect(page.locator("aside :target ~ p").first).to_have_text("Cat sits out.")


def test_on_a_phone_the_board_leads_to_ones_own_table_and_the_ranking(sk, serve_here, phone):
    sk(f"draw trep {' '.join(PEOPLE)} --seed 1", "final 510 1 2 3")
    last = sk.json("night")["rounds"][0]["tables"][-1]
    name, server = last["sides"][0]["players"][0], serve_here()
    page = phone(server, name)
    for link, target in ((f"The table of {name}", "#partie-10 h2"), ("The ranking", "aside h2")):
        page.goto(server.url + "board")
        expect(page.get_by_role("link", name=link).first).to_be_in_viewport()
        page.get_by_role("link", name=link).first.click()
        expect(page.locator(target)).to_be_in_viewport()
