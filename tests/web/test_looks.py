"""The phone's page and the television can be read: their sizes, their words and their colours."""

import pytest
from playwright.sync_api import expect

from tests.web.tapping import open_line, stored, tap, unfold

SMALL_OR_NAMELESS = """all => all.filter((each) => {
    const target = each.type === "radio" ? each.labels[0] : each;
    const { width, height } = target.getBoundingClientRect();
    const name = each.textContent || each.labels?.[0]?.textContent;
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
        if (box.closest(".unseen, #entry > fieldset > legend") || !box.checkVisibility()) continue;
        const [ink, paper] = [light(style.color), light(behind(box))];
        const frame = (box.closest("section") ?? document.body).getBoundingClientRect();
        for (const { 0: text, index } of texts.currentNode.data.matchAll(/[\\p{L}\\d]+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + text.length);
            const { left, right, top, bottom } = range.getBoundingClientRect();
            found.push({
                text, left, right, top, bottom, lines: range.getClientRects().length,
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
    unfold(page)
    words = page.evaluate(WORDS)
    return [w["text"] for w in words if w["lines"] > 1 or w["right"] > 360 or w["contrast"] < 4.5]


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


@pytest.mark.parametrize("game", ["trep", "rom", "hearts"])
def test_every_control_has_a_name_and_room_for_a_thumb(sk, serve_here, phone, game):
    sk(f"new {game} Ann {'W' * 40} Cat Dan", "penalty Ann 1")
    ann = phone(serve_here(), "Ann")
    for _ in ("the hand's form", "the correction's form"):
        unfold(ann)
        controls = ann.locator("a, button, input, select, summary")
        assert controls.evaluate_all(SMALL_OR_NAMELESS) == []
        assert ann.evaluate("document.documentElement.scrollWidth") <= 360
        ann.goto(ann.url + "&edit=1a")


@pytest.mark.parametrize(
    ("game", "hand"),
    [("trep", "61/2 80/ 9/9 /5"), ("rom", "Ben 99977, Dan stecq"), ("hearts", "13 13 0 0")],
)
def test_no_word_breaks_or_fades_in_any_language(sk, serve_here, phone, game, hand):
    sk(f"new {game} Annemarie Ben Christopher Dan", f"hand {hand}", "penalty Ben 1")
    sk("edit 2a penalty Ben 2")
    server = serve_here()
    page = phone(server)
    for code, colours in {"en": "light", "de": "dark", "fr": "light", "nl": "dark"}.items():
        page.emulate_media(color_scheme=colours)
        for view in ("?me=Ben&", "?me=Ben&edit=1&", "board?"):
            page.goto(f"{server.url}{view}lang={code}")
            assert faults_on_a_phone(page) == [], (code, view)


def test_romestecq_explains_its_melds_and_keeps_the_last_in_view(sk, serve_here, phone):
    sk("new rom Annemarie Ben Christopher Dan Eve Fay")
    ben = phone(serve_here(), "Ben")
    expect(ben.locator(".card")).to_contain_text("count down from 36")
    expect(ben.locator("[value=triche]")).to_have_text("triche three of a kind: −2/−3")
    stored(tap(ben, "rome"), "Ben: rome.")
    for shown in ("#notice", ".standings", "[value=stecq]"):
        expect(ben.locator(shown)).to_be_in_viewport(ratio=1)


def test_treppenromme_asks_for_points_and_says_what_one_needs(sk, serve_here, phone):
    sk("new trep Ann Ben", "hand 61/2 80/")
    ann = phone(serve_here(), "Ann")
    for words in ("Count in points", "needs 439"):
        expect(ann.get_by_text(words)).to_be_in_viewport()
    assert faults_on_a_phone(open_line(ann, "Hand 1")) == []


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
    assert page.locator(".table h2:visible").first.evaluate("e => e.offsetHeight") >= 44


def test_one_table_of_twelve_sides_fits_a_television(sk, television):
    pairs = [f"{one}+{other}" for one, other in zip(PEOPLE[:12], PEOPLE[12:24], strict=True)]
    sk(f"new tally {' '.join(pairs)}", "hand " + " ".join(map(str, range(-1006, 1006, 170))))
    page = television()
    assert (faults_on_a_television(page), page.locator(".score:visible").count()) == ([], 12)


def test_on_a_phone_the_board_leads_to_ones_own_table_and_the_ranking(sk, serve_here, phone):
    sk(f"draw trep {' '.join(PEOPLE)} --seed 1", "final 510 1 2 3")
    last = sk.json("night")["rounds"][0]["tables"][-1]
    name, server = last["sides"][0]["players"][0], serve_here()
    page = phone(server, name)
    for link, target in ((f"The table of {name}", "#partie-10 h2"), ("The ranking", "aside h2")):
        page.goto(server.url + "board")
        expect(page.get_by_role("link", name=link)).to_be_in_viewport()
        page.get_by_role("link", name=link).click()
        expect(page.locator(target)).to_be_in_viewport()
