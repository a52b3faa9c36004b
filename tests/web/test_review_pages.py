"""Looking things up on the served pages."""

import pytest
from playwright.sync_api import expect

LONG = "W" * 40


def test_a_partie_is_found_by_its_note_a_rival_by_name_and_a_period_by_its_link(
    sk, serve_here, phone
):
    sk("new trep Ann Ben --date 2024-12-25 --note 'Fête de Noël'", "hand 10 400", "hand 500 0 -y")
    sk("new trep Ann Ben --date 2025-03-01", "hand 0 500 -y", "new trep Ann Cat", "hand 500 0 -y")
    page = phone(serve_here(scoring=False))
    page.get_by_role("link", name="Parties").click()
    for field, text, found in (
        ("Player", "ben", 2),
        ("In the note", "noel", 1),
        ("Day, month", "soon", 0),
    ):
        page.get_by_label(field).fill(text)
        page.get_by_role("button", name="Search").click()
        expect(page.locator(".parties .title")).to_have_count(found)
    expect(page.locator("ul.parties")).to_contain_text("not a date")
    for link in ("Players", "Ann"):
        page.get_by_role("link", name=link).first.click()
    ratings = [f"{each['rating']:.1f}" for each in sk.json("chart Ann")["games"]["treppenromme"]]
    expect(page.locator("details.figures dd")).to_have_text(ratings[::-1])
    page.locator("#rivals").get_by_role("link", name="Ben").click()
    expect(page.locator("dd")).to_have_text("2 parties: Ann ahead in 1, Ben in 1")
    page.get_by_role("link", name="partie 1").click()
    expect(page.locator("#chances")).to_contain_text("Hand 2 turned the partie")
    page.get_by_role("link", name="Leaderboard").click()
    page.get_by_text("Earlier", exact=True).click()
    for link in ("2024", "December 2024"):
        page.get_by_role("link", name=link, exact=True).click()
    expect(page.locator("#records h2")).to_contain_text("2024-12-01 to 2024-12-31")


def test_every_page_has_one_heading_a_title_of_its_own_and_room_for_a_long_name(
    sk, serve_here, phone
):
    sk(
        f"draw trep {LONG} Ann --note {LONG}",
        "hand 500 1 -y",
        "draw",
        "hand 1 500 -y",
        "export --all -o a.html",
    )
    server, titles = serve_here(), []
    page = phone(server)
    paths = "board leaderboard leaderboard?by=wins players parties partie?id=1 partie?id=2"
    paths += " nights night?id=1 season nothing"
    paths += f" ?me={LONG} player?name={LONG} versus?name={LONG}&other=Ann"
    for address in (
        *(server.url + path for path in paths.split()),
        (sk.folder / "a.html").as_uri(),
    ):
        page.goto(address)
        assert (
            page.locator("h1").count(),
            page.evaluate("document.documentElement.scrollWidth"),
        ) == (1, 360), address
        titles.append(page.title())
    assert len(set(titles)) == len(titles)
    page.goto(server.url + "board")
    assert "%" not in page.inner_text("main")


def test_a_player_of_many_games_finds_rivals_and_parties_near_the_top(sk, serve_here, phone):
    for game in ("tally", "hearts", "skat", "canasta", "doppelkopf", "trep"):
        sk(f"new {game} Ann Ben", "final 1 2 -y")
    page = phone(server := serve_here(scoring=False))
    page.goto(server.url + "player?name=Ann")
    assert page.locator("#parties").bounding_box()["y"] < 800
    page.goto(server.url + "versus?name=Ann&other=Ben")
    expect(page.locator("main")).to_contain_text("6 parties")


def test_like_names_can_be_told_apart_and_stay_whole_in_a_ranking(sk, serve_here, phone):
    names = "'Jan van den Berg' 'Jan van den Broek' Annemarie Annelies Wolfeschlegelstein"
    sk(f"draw trep {names} --as-given", "hand 500 1 2 3 4 -y")
    page = phone(server := serve_here(scoring=False))
    page.goto(server.url + "partie?id=1")
    assert {"Jan…Berg", "Jan…Broek"} <= set(page.locator(".chart g text").all_text_contents())
    expect(page.locator(".key:visible")).to_contain_text("Annelies")
    page.goto(server.url + "night?id=1")
    is_whole = """[...document.querySelectorAll(".ranking bdi")].some(
        (each) => each.textContent == "Wolfeschlegelstein" && each.getClientRects().length == 1)"""
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        assert page.evaluate(is_whole)
    assert "turned the partie" in sk("export --format html")


def test_the_season_opens_on_the_latest_year_that_had_a_night(sk, serve_here, phone):
    sk("draw tally Ann Ben --date 2024-03-01", "final 7 3", "new tally Cat Dan")
    page = phone(server := serve_here(scoring=False))
    page.goto(server.url + "season")
    page.get_by_role("link", name="By points").click()
    expect(page.locator("h1")).to_contain_text("2024")
    expect(page.locator(".ranking td:nth-child(3)")).to_have_text(["7", "3"])


def test_the_served_season_takes_any_period_and_the_best_nights(sk, serve_here, phone):
    for day, final in (("2025-05-01", "50 0"), ("2025-10-01", "7 3"), ("2026-02-01", "1 4")):
        sk(f"draw tally Ann Ben --as-given --rank points --date {day}", f"final {final}")
    page = phone(server := serve_here(scoring=False))
    page.goto(server.url + "season")
    for label, text in {"From": "soon", "To": "2026-05", "Best nights": "1"}.items():
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_role("button", name="Show").click()
    expect(page.locator("main")).to_contain_text("'soon' is not a date")
    page.get_by_label("From").fill("2025-09")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".ranking td:nth-child(3)")).to_have_text(["7", "4"])


def test_the_season_has_the_same_leader_on_the_page_as_in_the_command(sk, serve_here, phone):
    for day, final in ((1, "1900 700"), (8, "1300 1400"), (15, "1300 1400")):
        sk(f"draw klaverjassen A B C D --as-given --date 2024-03-{day:02}", f"final {final}")
    page = phone(server := serve_here(scoring=False))
    page.goto(server.url + "season")
    expect(page.locator(".ranking td.words")).to_have_text(["A", "C", "B", "D"])
    assert [row["player"] for row in sk.json("season")] == ["A", "C", "B", "D"]
    assert sk.json("season --by places")[0]["player"] == "B"


def test_a_table_of_another_day_is_dated_on_the_board(sk, serve_here, phone):
    sk("draw tally Ann Ben --date 2024-03-01")
    expect(phone(serve_here(scoring=False)).locator(".table h2")).to_contain_text("2024-03-01")


def test_the_leaderboard_has_a_choice_of_game(sk, serve_here, phone):
    sk("new tally Ann Ben", "final 2 1", "new hearts Cat Dan", "final 1 100")
    page = phone(server := serve_here(scoring=False))
    page.goto(server.url + "leaderboard")
    expect(page.locator(".overall td.words")).to_have_text(["Ann", "Cat", "Ben", "Dan"])
    page.get_by_role("link", name="Hearts", exact=True).click()
    expect(page.locator("#leaderboard td.words")).to_have_text(["Cat", "Dan"])


OUTLASTS_THE_FIRST_NEWS = """document.addEventListener("DOMContentLoaded", () => {
    const link = document.querySelector("main a");
    window.isKept = new Promise((tell) => {
        document.addEventListener("news", () => tell(link.isConnected));
    });
})"""


@pytest.mark.parametrize("path", ["", "night?id=1", "partie?id=1"])
def test_a_page_that_is_up_to_date_is_not_replaced_under_the_finger(sk, serve_here, browser, path):
    sk("draw tally Jo Max", "final 1 2")
    page = browser.new_page()
    page.add_init_script(OUTLASTS_THE_FIRST_NEWS)
    page.goto(serve_here(scoring=False).url + path)
    assert page.evaluate("isKept")
