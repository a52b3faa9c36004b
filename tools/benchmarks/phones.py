"""Scores from phones, over loopback: taps in a real browser, the wait, and a poor network."""

import os
import random
import selectors
import shutil
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPException

from playwright.sync_api import expect, sync_playwright

from scorekeeper.api import Scorebook
from scorekeeper.scorebook.values import DrawOptions
from tests.web import tapping
from tools.benchmarks.serving import Server

PHONES = 40
_POOR_TABLES = 10


@contextmanager
def phone_at(database):
    """Serve a database, and give its scorebook, the server and a phone's empty page."""
    with (
        Scorebook(database) as book,
        Server(database, "--scoring") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--disable-background-networking"],
        )
        yield book, server, browser.new_page(viewport={"width": 360, "height": 700})


def count_taps(page, *steps):
    """Tap some controls by name, and numbers on the keypad, until the server has the result."""
    with page.expect_response("**/tap?*"):
        tapping.tap(page, *steps)
    return sum(len(str(step)) if isinstance(step, int) else 1 for step in steps)


def taps():
    """Count the taps for 61/2, a meld, four numbers and a correction, and check each result."""
    with phone_at("taps.db") as (book, server, page):

        def count(game, *steps):
            book.start(game, ["Ann", "Ben", "Cat", "Dan"])
            page.goto(f"{server.url}?me=Ann")
            expect(page.locator("h1")).to_contain_text(game, ignore_case=True)
            return count_taps(page, *steps)

        own = count("trep", 61, "Left in hand", 2, "Send")
        assert book.partie().standings.waiting == ("Ben", "Cat", "Dan")
        book.record("hand 61/2 80/ 9/9 /5")
        book.record("hand 1 2 3 4")
        correction = count_taps(page, "Sheet", "Hand 1", 16, "Ann: Left", 3, "Correct it")
        assert book.partie().sheet.scores == (17, 104, 12, 4)
        meld = count("rom", "triche", "triche of kings")
        assert book.partie().sheet.scores == (18, 21)
        numbers = 10, "Ben: Points", 11, "Cat: Points", 12, "Dan: Points", 13
        four = count("tally", "For everyone", *numbers, "Send")
        assert book.partie().sheet.scores == (10, 11, 12, 13)
    return own, meld, four, correction


def seat_the_phones(database):
    with Scorebook(database) as book:
        drawn = book.draw("tally", [f"Guest{n}" for n in range(PHONES)], DrawOptions(seed=0))
    return {partie: sheet.table.present for partie, sheet in drawn.tables}


def delays(server, tables, hands):
    """From each Send until its table's phones, and forty boards, have it."""
    found = []
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for partie, names in tables.items():
            for whose, query in [
                *((partie, f"?me={name}") for name in names),
                *[(0, "")] * len(names),
            ]:
                stream = stack.enter_context(socket.create_connection(server.address))
                stream.sendall(
                    f"GET {server.path}events{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
                )
                selector.register(stream, selectors.EVENT_READ, whose)
        for number in range(hands):
            hand, partie = divmod(number, len(tables))
            partie, points = list(tables)[partie], 7000 + number
            time.sleep(0.2)
            heard = {
                key.fileobj: b"" for key in selector.get_map().values() if key.data in (0, partie)
            }
            start = time.perf_counter()
            assert (
                server.enter(id=f"d{number}", partie=partie, hand=hand + 1, line=f"{points} 1 2 3")
                == 200
            )
            while heard:
                for key, _ in selector.select():
                    text = heard.pop(key.fileobj, None), key.fileobj.recv(1 << 20)
                    if text[0] is not None and f"+{points}".encode() not in text[0] + text[1]:
                        heard[key.fileobj] = text[0] + text[1]
            found.append(time.perf_counter() - start)
    return found


def lost_and_doubled(submissions, kills):
    """Count what a poor network loses and doubles. Two servers take half each, to save time."""
    with ThreadPoolExecutor() as pool:
        halves = [pool.submit(_send_badly, seed, submissions // 2, kills // 2) for seed in (0, 1)]
    lost, doubled = zip(*(half.result() for half in halves), strict=True)
    return sum(lost), sum(doubled)


def _send_badly(seed, submissions, kills):
    """Send submissions with repeats and kills, and count those that were lost and doubled.

    They are penalties, because a hand's number would catch a doubled hand.
    """
    rng, database = random.Random(seed), f"poor{seed}.db"
    with Scorebook(database) as book:
        parties = [book.start("tally", ["Ann", "Ben"]).partie.id for _ in range(_POOR_TABLES)]
    numbers = iter(range(1, submissions + 1))
    number = next(numbers)
    for life in range(kills + 1):
        with Server(database, "--scoring") as server:
            doomed = rng.randrange(20, submissions // kills) if life < kills else -1
            try:
                while number:
                    if (doomed := doomed - 1) == 0:
                        threading.Timer(
                            rng.uniform(0, 0.03), os.kill, (server.pid, signal.SIGKILL)
                        ).start()
                    sent = {
                        "id": str(number),
                        "partie": parties[number % len(parties)],
                        "hand": 1,
                        "line": f"penalty Ann {number}",
                    }
                    if rng.random() < 0.2:
                        server.enter(waits=False, **sent)
                    if server.enter(**sent) == 200 and rng.random() > 0.2:
                        number = next(numbers, None)
            except (OSError, HTTPException):
                assert life < kills
    with Scorebook(database) as book:
        stored = [line.entry.points for each in parties for line in book.partie(each).sheet.lines]
    return submissions - len(set(stored)), len(stored) - len(set(stored))
