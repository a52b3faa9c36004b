"""Counts the taps and keys for the games of facts, and times Enter in each."""

from playwright.sync_api import expect

from scorekeeper.api import Options, Scorebook
from tools.benchmarks.phones import count_taps, phone_at
from tools.benchmarks.scoring import INSERT
from tools.benchmarks.timing import ROUNDS, enter_times, race, ratio_of_medians, report

NAMES = ["Ann", "Ben", "Cat", "Dan"]
PLAIN_SKAT = "a cl 2"
LINES = {
    "skat": (PLAIN_SKAT, []),
    "tarot": ("b garde 49 2", []),
    "klaverjassen": ("a pl 100", ["hands=none"]),
    "belote": ("a pl 100", ["target=none"]),
    "doppelkopf": ("b with c took 151 re", []),
    "coinche": ("a bid 120 105 belote", ["target=none"]),
    "euchre": ("a pl 3", ["target=none"]),
    "gin-rummy": ("a knocks 4 against 21", ["target=none"]),
    "wizard": ("bids 1 0 0 0 tricks {cards} 0 0 0", []),
    "spades": ("bids 3 3 3 3 tricks 4 3 3 3", ["target=none"]),
}


def games_of_facts():
    insert = race({"insert": INSERT}, ROUNDS)["insert"].times
    for game, (line, rules) in LINES.items():
        with Scorebook(f"{game}.db") as book:
            book.start(
                game, NAMES[: {"skat": 3, "gin-rummy": 2}.get(game, 4)], Options(rules=rules)
            )
        hands = "\r".join(line.format(cards=cards) for cards in range(1, 13))
        enters = enter_times(f"{game}.db", hands, 1)
        ratio_of_medians(f"Enter in {game}, to a `sqlite-utils` insert", enters, insert, 0.1)
    with Scorebook("skat.db") as book:
        assert book.partie().sheet.scores == (12 * 36, 0, 0)
    report("A plain game of Skat, keys", len(f"{PLAIN_SKAT}\r"), 9)
    for name, (taps, most) in _taps().items():
        report(f"{name}, taps", taps, most)


def _taps():
    """Count the taps for each plain hand, with its target, and check what it stored."""
    with phone_at("facts.db") as (book, server, page):

        def count(game, *steps, before=None):
            book.start(game, NAMES)
            if before:
                book.part(before)
            page.goto(f"{server.url}?me=Ben")
            expect(page.locator("h1")).to_contain_text(game, ignore_case=True)
            return count_taps(page, *steps, "Send")

        found = {"A plain game of Skat": (count("skat", "Ben", "clubs", "2"), 4)}
        assert book.partie().sheet.scores == (0, 36, 0, 0)
        found["A plain Tarot"] = count("tarot", "Ben", "garde", 49, "2"), 6
        assert book.partie().sheet.scores == (-66, 198, -66, -66)
        found["A hand of Klaverjassen"] = count("klaverjassen", "Ann+Cat", 100), 6
        assert book.partie().sheet.scores == (100, 62)
        found["A bid"] = count("wizard", "1"), 2
        found["One's tricks"] = count("wizard", "1", before="bids 0 1 0 0"), 2
        assert book.partie().standings.waiting == ("Ann", "Cat", "Dan")
    return found
