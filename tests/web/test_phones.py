"""Evenings on several phones, in a real browser."""

import pytest
from playwright.sync_api import expect

from scorekeeper.core.languages import spoken
from scorekeeper.core.messages import speaking, tr

SCORING = "--port 0 --scoring"


def send(page, **fields):
    for label, value in fields.items():
        control = page.get_by_label(label.replace("_", " "), exact=True).first
        control.check() if value is True else control.fill(str(value))
    return tap(page, "Send for hand…")


def tap(page, name):
    page.get_by_role("button", name=name.rstrip("…"), exact="…" not in name).first.click()
    return page


def says(page, words):
    expect(page.locator("#answer")).to_contain_text(words)
    return page


def stored(page):
    expect(page.locator("#answer p")).to_have_text("Stored.")


def unfold(page):
    every = page.locator("details, .keys")
    every.evaluate_all("all => all.forEach((each) => [each.open, each.hidden] = [1, 0])")


def shows(pages, scores):
    for page in pages:
        expect(page.locator("b.score")).to_have_text(list(map(str, scores)))


def test_treppenromme_to_the_win_with_a_mistake_and_a_restart(sk, serve, phone):
    sk("new trep Ann '<i>Ben' 'Mary Lou' --rule target=200")
    server = serve(SCORING)
    ann, ben, mary = phones = [phone(server, name) for name in ("Ann", "<i>Ben", "Mary Lou")]
    says(send(ann, Laid=16), "Say what Ann has left")
    stored(send(ann, Left=2))
    mary.get_by_label("Left", exact=True).first.fill("3")
    expect(mary.locator("#now")).to_contain_text("Waiting for <i>Ben and Mary Lou.")
    expect(tap(ann, "Take back…").get_by_label("Laid", exact=True).first).to_have_value("16")
    stored(send(ann, Laid=61))
    expect(mary.get_by_label("Left", exact=True).first).to_be_focused()

    server.kill()
    says(send(ben, Laid=80, Out_of_cards=True), "Not stored yet")
    serve(f"--scoring --port {server.port}")
    stored(ben)
    mary.keyboard.type("6")
    stored(send(mary))
    shows(phones, [61, 154, 0])

    ann.get_by_text("Count the cards instead").first.click()
    for pile, keys in (
        ("Melds", ["Q", "K", "A", "2"]),
        ("Laid off", ["A on a set"]),
        ("Cards left", ["9", "K"]),
    ):
        ann.get_by_role("textbox", name=pile).first.click()
        for key in keys:
            tap(ann, key)
    tap(ann, "Remove the last card")
    expect(ann.locator("#worth")).to_contain_text("QKA2 27 (corner ace 5), A laid off 15")
    stored(send(ann))
    stored(send(ben, Laid=50, Out_of_cards=True))
    stored(send(mary, Laid=45, Left=1))
    shows(phones, [103, 214, 45])

    tap(mary, "Take back…")
    for each, laid in ((ann, ""), (ben, "50"), (mary, "45")):
        expect(each.locator("#send")).to_have_text("Send for hand 2")
        expect(each.get_by_label("Laid", exact=True).first).to_have_value(laid)
    says(ann, "no longer in")
    for each in (ann, ben):
        stored(send(each))
    stored(send(mary, Left=10))
    shows(phones, [103, 223, 45])
    tap(ben, "Rematch")
    shows(phones, [0, 0, 0])
    ann.goto(server.url)
    expect(ann.locator("h1")).to_have_text("Ann")
    assert (sk.json("status")["partie"], sk.json("show 1")["winners"]) == (2, ["<i>Ben"])


def test_a_night_of_romestecq_follows_its_players_from_table_to_table(sk, serve, phone):
    sk("games add short --like rom --rule start=5")
    drawn = sk.json("draw short Ann Ben Cat --seed 1")
    first, second = (side["players"][0] for side in drawn["parties"][0]["sides"])
    server = serve(SCORING)
    one, two, out = (phone(server, name) for name in (first, second, *drawn["sitting_out"]))
    expect(out.locator("#now")).to_contain_text("You have no seat")
    stored(tap(one, "rome"))
    stored(tap(says(tap(two, "triche"), "Which rank"), "K"))
    shows([one, two], [4, 2])
    says(tap(two, "Take back…"), "Taken back")
    one.get_by_role("radio", name=second).check()
    stored(tap(one, "last trick"))
    shows([one, two], [4, 4])
    two.get_by_text("A penalty").click()
    tap(says(tap(two, "did not follow suit"), "forfeits the partie"), "Cancel")
    stored(tap(two, "played out of turn"))
    expect(one.locator(".last")).to_contain_text("Penalty 2a")
    stored(tap(one, "rome"))
    one.get_by_text("Too late?").click()
    stored(tap(tap(one, "announced a meld not held"), "yes, record it"))
    expect(two.locator(".verdict")).to_contain_text(f"{second} wins by forfeit")
    sk("draw")
    stored(tap(out, "village"))
    assert sorted(sk.scores) == [3, 5]


def test_a_count_for_a_hand_that_is_over_is_not_sent_unnoticed(sk, serve, phone):
    sk("new hearts Ann Ben Cat")
    ann = phone(serve(SCORING), "Ann")
    ann.get_by_label("Points").first.fill("5")
    sk("hand 5 21 0")
    shows([ann], [5, 21, 0])
    says(send(ann), "That was for hand 1")
    ann.get_by_text("Enter for the others too").click()
    ann.get_by_label("Minus").first.check()
    ann.get_by_label("The rest").nth(1).check()
    ann.get_by_label("Sat out").nth(2).check()
    stored(send(ann))
    shows([ann], [0, 52, 0])
    stored(send(ann, Shot_the_moon=True))
    assert sk.scores == [0, 78, 26]


def test_one_number_in_skat_asks_whether_it_is_the_whole_hand(sk, serve, phone):
    sk("new skat Ann Ben Cat")
    ann = phone(serve(SCORING), "Ann")
    stored(tap(says(send(ann, Points=48), "the whole hand?"), "yes, the whole hand"))
    shows([ann], [48, 0, 0])
    stored(tap(send(ann, Points=20), "no, wait for the others"))
    assert sk.json("status")["waiting"] == ["Ben", "Cat"]


def test_an_answer_that_is_lost_counts_once(sk, serve, phone):
    sk("new rom Ann Ben")
    ann = phone(serve(SCORING), "Ann")
    ann.route("**/enter", lambda route: (route.fetch(), route.abort()), times=1)
    stored(says(tap(ann, "rome"), "Not stored yet"))
    assert sk.scores == [20, 21]


def test_numbers_can_be_sent_without_javascript(sk, serve, phone):
    sk("new trep Ann Ben")
    server = serve(SCORING)
    ann, ben = (phone(server, name, java_script_enabled=False) for name in ("Ann", "Ben"))
    says(send(ann, Laid="6l", Left=2), "not a whole number")
    stored(send(ann, Laid=61))
    stored(tap(says(send(ben, Laid=5, Left=3), "Nobody is out"), "blocked: the stock ran out"))
    shows([ben], [61, 5])


SMALL_OR_NAMELESS = """all => all.filter((each) => {
    const { width, height } = each.getBoundingClientRect();
    const name = each.textContent || each.labels?.[0]?.textContent;
    return width && (Math.min(width, height) < 44 || !name);
}).map((each) => each.outerHTML)"""


@pytest.mark.parametrize("game", ["trep", "rom", "hearts"])
def test_every_control_has_a_name_and_room_for_a_thumb(sk, serve, phone, game):
    sk(f"new {game} Ann {'W' * 40} Cat Dan", "penalty Ann 1")
    ann = phone(serve(SCORING), "Ann")
    unfold(ann)
    assert ann.locator("a, button, input, summary").evaluate_all(SMALL_OR_NAMELESS) == []
    assert ann.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("game", "players"), [("trep", 3), ("trep", 16), ("rom", 17), ("trep --size 6", 24)]
)
def test_the_board_fills_a_television(sk, serve, browser, game, players):
    drawn = sk.json(f"draw {game} " + " ".join(f"Annemarie{n}" for n in range(players)))
    sk("final " + " ".join(str(n) for n, _ in enumerate(drawn["parties"][0]["sides"])))
    page = browser.new_page(viewport={"width": 1920, "height": 1080})
    page.goto(serve().url)
    sizes = page.locator(".name").evaluate_all(
        "all => all.map((e) => parseFloat(getComputedStyle(e).fontSize))"
    )
    overflowing = (
        "all => all.filter((e) => e.scrollHeight > e.clientHeight + 2).map((e) => e.outerHTML)"
    )
    assert (
        min(sizes) >= 28,
        page.locator("html, .table, .table li, aside").evaluate_all(overflowing),
    ) == (True, [])
    assert page.locator("main").bounding_box()["width"] > 1850


def test_a_parties_page_is_live_and_itemised_and_a_hidden_tab_lets_go(sk, serve, browser):
    sk("new trep Ann Ben")
    page = browser.new_page()
    page.goto(serve().url + "partie?id=1")
    sk("hand Ann 777 out, Ben left A")
    expect(page.locator(".items")).to_contain_text("777 21, Ben's hand 30 (ace 15; laid nothing")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("stream.readyState === EventSource.CLOSED")


CUT_OFF = """all => all.filter((each) => {
    const overflows = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
    const isShown = each.offsetParent && !each.matches(".unseen, legend, legend *");
    return isShown && (overflows || each.getBoundingClientRect().right > 360);
}).map((each) => each.outerHTML)"""


def test_each_phone_at_a_table_has_its_own_language(sk, serve, phone):
    sk("new trep Ann Ben Cat Dan --rule target=100")
    server = serve(SCORING)
    locales = {"Ann": "de-AT", "Ben": "fr", "Cat": "nl-BE", "Dan": "es"}
    phones = [phone(server, name, locale=locale) for name, locale in locales.items()]
    for page, code, left in zip(
        phones, ("de", "fr", "nl", "en"), ("0", "5", "6", "7"), strict=True
    ):
        with speaking(spoken(code)):
            refusal, done = tr("Nothing is filled in."), tr("Stored.")
        page.locator("#send").click()
        says(page, refusal).locator("[name^=laid]").first.fill("90")
        page.locator("[name^=left]").first.fill(left)
        unfold(page)
        assert page.locator("main *").evaluate_all(CUT_OFF) == []
        page.locator("#send").click()
        says(page, done)
    shows(phones, [108, 90, 90, 90])
    verdicts = [page.locator(".verdict").inner_text() for page in phones]
    assert len(set(verdicts)) == 4
    phones[3].get_by_role("link", name="Deutsch").click()
    phones[3].goto(server.url + "board")
    expect(phones[3].locator(".verdict")).to_have_text(verdicts[0])
