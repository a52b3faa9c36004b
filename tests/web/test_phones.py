"""Evenings on several phones, in a real browser."""

from playwright.sync_api import expect

from scorekeeper.core.languages import load_language
from scorekeeper.core.messages import tr, using_language
from tests.web.tapping import (
    button,
    field,
    fill,
    hold_up,
    open_line,
    says,
    send,
    shows,
    stored,
    tap,
)

SCORING = "--port 0 --scoring"


def test_treppenromme_to_the_win_with_a_mistake_and_a_restart(sk, serve, phone):
    sk("new trep Ann '<i>Ben' 'Mary Lou' --rule target=200")
    server = serve(SCORING)
    ann, ben, mary = phones = [phone(server) for _ in range(3)]
    for page, name in zip(phones, ("Ann", "<i>Ben", "Mary Lou"), strict=True):
        page.locator(".people").get_by_text(name, exact=True).click()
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
    expect(ann.locator(".worth").first).to_contain_text("QKA2 27 (corner ace 5), A laid off 15")
    stored(send(ann))
    stored(send(ben, Laid=50, Out_of_cards=True))
    stored(send(mary, Laid=45, Left=1))
    shows(phones, [103, 214, 45])

    tap(mary, "Take back…", "yes, take it back")
    for each, laid in ((ann, ""), (ben, "50"), (mary, "45")):
        expect(each.locator("#send")).to_have_text("Send for hand 2")
        expect(each.get_by_label("Laid", exact=True).first).to_have_value(laid)
    says(ann, "no longer in")
    expect(field(ann, "Melds")).to_have_value("QKA2")
    expect(field(ann, "Melds")).to_be_in_viewport()
    for each in (ann, ben):
        stored(send(each))
    stored(send(mary, Left=10))
    shows(phones, [103, 223, 45])
    tap(says(tap(ben, "Rematch"), "Start a rematch?"), "yes, start it")
    shows(phones, [0, 0, 0])
    ann.goto(server.url)
    expect(ann.locator("h1")).to_have_text("Ann")
    assert (sk.json("status")["partie"], sk.json("show 1")["winners"]) == (2, ["<i>Ben"])


def test_a_night_of_romestecq_follows_its_players_from_table_to_table(sk, serve_here, phone):
    sk("games add short --like rom --rule start=5")
    drawn = sk.json("draw short Ann Ben Cat --seed 1")
    first, second = (side["players"][0] for side in drawn["parties"][0]["sides"])
    server = serve_here()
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
    stored(tap(says(tap(two, "played out of turn"), "Whose penalty is it?"), second))
    expect(one.locator(".last")).to_contain_text("Penalty 2a")
    one.get_by_role("radio", name=first).check()
    stored(tap(one, "rome"))
    one.get_by_text("Too late?").click()
    stored(tap(one, "announced a meld not held", first))
    expect(two.locator(".verdict")).to_contain_text(f"{second} wins by forfeit")
    sk("draw")
    stored(tap(out, "village"))
    assert sorted(sk.scores) == [3, 5]


def test_six_phones_play_romestecq_with_a_wrong_meld_and_a_stopped_server(sk, serve_here, phone):
    names = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]
    sk(f"new rom {' '.join(names)} --rule start=8")
    server = serve_here()
    ann, ben, cat, dan, eve, fay = phones = [phone(server, name) for name in names]
    stored(tap(ben, "rome"), "Ben: rome")
    stored(tap(cat, "village"))
    stored(tap(fay, "last trick"))
    shows(phones, [6, 6])
    server.close()
    says(tap(eve, "double ningre", "last trick"), "Not stored yet")
    serve_here(server.port)
    shows(phones, [2, 6])
    field(open_line(dan, "Meld 1a"), "Meld").select_option(label="triche of aces")
    stored(tap(dan, "Send the correction"))
    shows(phones, [2, 4])
    stored(tap(ann, "double rome"))
    for each in phones:
        expect(each.locator(".won")).to_contain_text("Ann+Cat+Eve win")
        expect(each.locator(".won")).to_be_in_viewport()
    assert sk.scores == [0, 4]


def test_hearts_needs_no_zeros_and_knows_the_moon(sk, serve_here, phone):
    sk("new hearts Ann Ben Cat Dan")
    server = serve_here()
    ann, ben = phone(server, "Ann"), phone(server, "Ben")
    stored(send(ann, Points=20))
    says(send(ben, Points=6), "the whole hand: Ann 20, Ben 6, Cat 0 and Dan 0")
    stored(tap(ben, "yes, the whole hand…"))
    shows([ann, ben], [20, 6, 0, 0])
    ann.get_by_text("Enter for the others too").click()
    for row, points in enumerate([26, 0, 0, 0]):
        fill(ann, row, Points=points)
    stored(send(ann))
    shows([ann, ben], [20, 32, 26, 26])
    fill(ann, Minus=True, Points=5)
    fill(ann, 1, Points=3, The_rest=True)
    expect(field(ann, "Points", 1)).to_have_value("")
    says(send(fill(fill(ann, 2, Sat_out=True), 3, Points=1)), "No hand of this game scores 30")
    stored(tap(ann, "yes, record it"), "Ann: Points −5; Ben: The rest")
    shows([ben], [15, 62, 26, 27])
    stored(send(ben, Shot_the_moon=True))
    assert sk.scores == [41, 62, 52, 53]


def test_a_phone_that_is_there_before_its_partie_follows_to_it(sk, serve_here, phone):
    sk("new tally Cat Dan")
    ann = phone(serve_here(), "Ann")
    sk("new tally Ann Ben")
    expect(ann.locator("h1")).to_have_text("Ann")
    stored(send(ann, Points=5), "Ann: Points 5")


def test_one_number_in_skat_asks_whether_it_is_the_whole_hand(sk, serve_here, phone):
    sk("new skat Ann Ben Cat --rule scoring=none")
    ann = phone(serve_here(), "Ann")
    stored(tap(says(send(ann, Points=48), "the whole hand?"), "yes, the whole hand…"))
    shows([ann], [48, 0, 0])
    stored(tap(send(ann, Points=20), "record it, and wait for the others"))
    assert sk.json("status")["waiting"] == ["Ben", "Cat"]


def test_an_impossible_count_is_queried_on_the_phone_that_sent_it(sk, serve_here, phone):
    sk("new trep Ann Ben", "new hearts Cat Dan Eve")
    server = serve_here()
    ann = says(send(phone(server, "Ann"), Laid=610, Left=2), "612 points of cards")
    says(send(ann, Laid=300), "302 is a great deal for one player")
    says(send(fill(ann, Laid=""), Out_of_cards=True), "Ann is out of cards, so say what Ann laid")
    says(send(phone(server, "Cat"), Points=130), "130 so far, and a hand adds up to 26")
    assert [sk.json(f"show {partie}")["waiting"] for partie in (1, 2)] == [[], []]


def test_the_picker_adds_up_and_waits_for_the_end_of_a_meld(sk, serve_here, phone):
    sk("new trep Ann Ben")
    ann = phone(serve_here(), "Ann")
    ann.get_by_text("Count the cards instead").first.click()
    expect(button(ann, "Next meld")).to_be_in_viewport()
    worth = ann.locator(".worth").first
    tap(ann, "7", "7", "7", "Next meld", "4", "5")
    expect(worth).to_have_text("Ann has laid 21: 777 21.")
    tap(ann, "6")
    expect(worth).to_have_text("Ann has laid 36: 777 21, 456 15.")
    tap(ann, "Next meld", "9", "Next meld")
    expect(worth).to_contain_text("too short")


def test_a_night_that_is_over_names_its_winner_and_takes_no_more(sk, serve_here, phone):
    sk("draw tally Ann Ben Cat Dan --size 2 --seed 1", "final 1 2")
    first, second = sk.json("night")["rounds"][0]["tables"]
    server = serve_here()
    page = phone(server, second["sides"][0]["players"][0])
    let_through = hold_up(page)
    send(page, Points=50)
    sk("night end -y")
    let_through()
    says(page, "only the scorekeeper can change its results")
    expect(page.locator("#send")).to_have_count(0)
    sk(f"end --abandon --partie {second['partie']}")
    winner = first["winners"][0]
    expect(page.locator(".won")).to_have_text(f"The night is over. {winner} won the night.")


def test_numbers_can_be_sent_and_corrected_without_javascript(sk, serve_here, phone):
    sk("new trep Ann Ben")
    server = serve_here()
    ann, ben = (phone(server, name, java_script_enabled=False) for name in ("Ann", "Ben"))
    says(send(ann, Laid="6l", Left=2), "not a whole number")
    stored(send(ann, Laid=61))
    stored(tap(says(send(ben, Laid=5, Left=3), "Nobody is out"), "blocked: the stock ran out"))
    shows([ben], [61, 5])
    stored(send(open_line(ben, "Hand 1"), Laid=15))
    shows([ben], [61, 15])
    stored(tap(says(send(ann, Laid=16, Left=2), "recorded now"), "Correct hand 1"))
    shows([ann], [16, 15])


def test_a_parties_page_is_live_and_itemised_and_a_hidden_tab_lets_go(sk, serve_here, browser):
    sk("new trep Ann Ben")
    page = browser.new_page()
    page.goto(serve_here(scoring=False).url + "partie?id=1")
    sk("hand Ann 777 out, Ben left A")
    expect(page.locator(".items")).to_contain_text("777 21, Ben's hand 30 (ace 15; laid nothing")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("stream.readyState === EventSource.CLOSED")


def test_each_phone_at_a_table_has_its_own_language(sk, serve_here, phone):
    sk("new trep Ann Ben Cat Dan --rule target=100")
    server = serve_here()
    locales = {"Ann": "de-AT", "Ben": "fr", "Cat": "nl-BE", "Dan": "es"}
    phones = [phone(server, name, locale=locale) for name, locale in locales.items()]
    for page, code, left in zip(
        phones, ("de", "fr", "nl", "en"), ("0", "5", "6", "7"), strict=True
    ):
        with using_language(load_language(code)):
            refusal, done = (
                tr("Nothing is filled in."),
                tr("Stored: {what}.").partition("{")[0].strip(),
            )
        page.locator("#send").click()
        says(page, refusal).locator("[name^=laid]").first.fill("90")
        page.locator("[name^=left]").first.fill(left)
        page.locator("#send").click()
        says(page, done)
    shows(phones, [108, 90, 90, 90])
    verdicts = [page.locator(".verdict").inner_text() for page in phones]
    assert len(set(verdicts)) == 4
    phones[3].get_by_role("link", name="Deutsch").click()
    phones[3].goto(server.url + "board")
    expect(phones[3].locator(".verdict")).to_have_text(verdicts[0])
