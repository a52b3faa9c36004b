"""`serve`, reached on loopback only."""

import asyncio
import http.client
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import ifaddr
import pytest
from playwright.sync_api import expect

from scorekeeper.core.files import journal_of
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.web import addresses
from scorekeeper.web.app import MOST_BOARDS, MOST_CONNECTIONS
from scorekeeper.web.server import Server, ServerOptions
from tests.store.test_migrations import FIXTURES

PAGES = [
    "",
    "leaderboard",
    "players",
    "player?name=Ann",
    "parties",
    "partie?id=1",
    "page.css",
    "live.js",
]


@pytest.fixture(autouse=True)
def _played(sk):
    sk("new trep Ann '<i>Ben'", "hand 61/2 80")


def ask(server, path, method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def test_the_board_follows_every_change_and_says_when_it_has_lost_the_server(sk, serve, browser):
    server, page, complaints = serve(), browser.new_page(viewport={"width": 360, "height": 700}), []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(server.url)
    page.evaluate("window.neverReloaded = true")
    sk("backup a.db")
    for lines, scores in (
        ([], ["61", "82"]),
        (["hand 10 20"], ["71", "102"]),
        (["edit 1 hand 1 2"], ["11", "22"]),
        (["new rom Cat Dan", "meld Cat KKK"], ["11", "22", "18", "21"]),
        (["end", "end --partie 1"], ["11", "22", "18", "21"]),
        (["rematch"], ["11", "22", "21", "21"]),
        (["restore a.db --yes"], ["61", "82"]),
    ):
        sk("status", *lines)
        expect(page.locator(".score")).to_have_text(scores)
    assert (complaints, page.locator(".name").last.inner_text()) == ([], "<i>Ben")

    server.send_signal(signal.SIGINT)
    assert (server.wait(), server.stderr.read()) == (130, "")
    expect(page.locator("#lost")).to_be_visible()
    sk("hand 1 1")
    serve(f"--port {server.port}")
    expect(page.locator(".score")).to_have_text(["62", "83"])
    expect(page.locator("#lost")).to_be_hidden()
    assert page.evaluate("window.neverReloaded")


def test_members_reach_every_page_from_the_board_under_the_secret(sk, serve, browser):
    sk("end", "play", stdin="new tally Ann Cat\n1 2\nend\n" * 31)
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto(serve("--port 0 --lan").url)
    for link, heading in (
        ("Leaderboard", "Leaderboard"),
        ("Players", "Players"),
        ("Ann", "Ann"),
        ("Older", "Ann"),
        ("Treppenrommé partie 1", "Treppenrommé"),
        ("<i>Ben", "<i>Ben"),
    ):
        page.get_by_role("link", name=link).first.click()
        expect(page.locator("h1")).to_contain_text(heading)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_it_only_reads_and_only_its_own_pages(sk, serve_here):
    before, server = sk.bytes(), serve_here(scoring=False)
    for path in PAGES:
        response = ask(server, f"/{path}")
        assert (response.status, response.headers["Referrer-Policy"]) == (200, "no-referrer")
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "<i>Ben" not in response.text
    for method in ("POST", "PUT", "DELETE", "PATCH", "OPTIONS"):
        assert ask(server, "/partie?id=1", method).status == 405
    for path in (
        "scores.db",
        "../scores.db",
        "%2e%2e/scores.db",
        "served.html",
        "partie?id=2",
        "partie?id=x",
        "player?name=%00",
        "parties?page=" + "9" * 30,
    ):
        assert ask(server, f"/{path}").status == 404, path
    assert sk.bytes() == before


@pytest.mark.parametrize("lan", [False, True])
def test_it_checks_the_host_header(serve, lan):
    server = serve("--port 0" + " --lan" * lan)
    hosts = ("localhost:1", "[::1]", "192.0.2.7:80", "a.invalid", "127.0.0.1.a.invalid", "")
    statuses = [ask(server, "/" + server.url.split("/", 3)[3], Host=host).status for host in hosts]
    assert statuses == [200, 200, 200 if lan else 400, 400, 400, 400]


def test_on_the_network_nothing_is_answered_without_the_secret(serve):
    server, other = serve("--port 0 --lan"), serve("--port 0 --lan --new-secret")
    secret = server.url.split("/")[3]
    assert (len(secret) >= 22, secret in other.url) == (True, False)
    assert re.fullmatch("[█▀▄ ]{25,}\n", server.stdout.readline())
    for path in (*PAGES, "events"):
        for start in ("/", f"/{secret[:-1]}/", "/%C3%A9/"):
            assert (ask(server, start + path).status, ask(server, start + path).text) == (
                404,
                "Not found.",
            )
    assert ask(server, f"/{secret}/").status == 200


def test_it_caps_connections_and_keeps_no_writer_waiting(sk, serve):
    server = serve()
    with ExitStack() as stack:
        for _ in range(MOST_CONNECTIONS):
            idle = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            idle.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            idle.recv(1)
        statuses = {ask(server, "/events").status}
        sk("hand 1 2")
        server.send_signal(signal.SIGINT)
        assert (statuses, server.wait()) == ({503}, 130)


def test_an_older_database_is_served_and_never_migrated(sk, serve_here):
    shutil.copy(FIXTURES / "format-1.db", sk.db)
    before = sk.bytes()
    assert "Mary Lou" in ask(serve_here(scoring=False), "/players").text
    assert sk.bytes() == before


def test_what_keeps_it_from_starting_gets_a_plain_message(sk, serve_here):
    sk.refuses(f"serve --port {serve_here(scoring=False).port}", "is in use")
    sk.refuses("serve --port 70000", "no port")

    with closing(sqlite3.connect(sk.db)) as file, file:
        file.execute("UPDATE alembic_version SET version_num = '9999'")
    sk.refuses("serve --port 0", "newer release")


def test_members_choose_what_is_ranked_and_over_what_period(sk, serve_here, browser):
    sk("end", "new trep Ann Cat --date 2020-01-01", "hand 500 0 -y")
    server, page = (
        serve_here(scoring=False),
        browser.new_page(viewport={"width": 360, "height": 700}),
    )
    page.goto(f"{server.url}leaderboard")
    page.get_by_text("By points").click()
    expect(page.locator(".ranking td.words")).to_have_text(["Ann", "<i>Ben", "Cat"])
    page.get_by_text("Today").click()
    expect(page.locator(".ranking td.words")).to_have_text(["<i>Ben", "Ann"])
    assert [ask(server, f"/leaderboard?{q}").status for q in ("by=luck", "on=soon")] == [404, 404]


def test_an_older_database_that_keeps_changing_is_upgraded_by_one_thread_at_a_time(sk, serve_here):
    shutil.copy(FIXTURES / "format-1.db", sk.db)
    server = serve_here(scoring=False)
    for number in range(12):
        with closing(sqlite3.connect(sk.db)) as file, file:
            file.execute("UPDATE player SET name = ? WHERE id = 1", [f"Name{number}"])
        assert f"Name{number}<" in ask(server, "/players").text


KILLED_WRITER = """
import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1], isolation_level=None)
file.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE player SET name = hex(zeroblob(999999))")
os._exit(9)
"""


def test_it_recovers_from_a_writer_that_was_killed(sk, serve):
    subprocess.run([sys.executable, "-c", KILLED_WRITER, sk.db])
    assert journal_of(sk.db).exists()
    server = serve()
    subprocess.run([sys.executable, "-c", KILLED_WRITER, sk.db])
    assert ">Ann<" in ask(server, "/players").text


def test_the_leaderboard_follows_a_change(sk, serve_here):
    server = serve_here(scoring=False)
    assert ">Ann<" not in ask(server, "/leaderboard").text
    sk("end")
    assert ">Ann<" in ask(server, "/leaderboard").text


def test_a_closed_board_frees_its_place(serve_here):
    server = serve_here(scoring=False)
    for _ in range(MOST_BOARDS + 20):
        with socket.create_connection(("127.0.0.1", server.port)) as board:
            board.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert board.recv(12) == b"HTTP/1.1 200"


def test_the_board_says_who_is_missing(sk, serve_here):
    sk("part Ann 61/2")
    assert "Waiting for &lt;i&gt;Ben." in ask(serve_here(scoring=False), "/").text


BROKEN_SERVER = """
import sys
from scorekeeper.__main__ import main
from scorekeeper.web.phone.routes import Phone
Phone.page = lambda *_: 1 / 0
sys.exit(main())
"""


def test_an_error_in_a_page_prints_the_traceback_that_other_tests_watch_for(sk, serve):
    sk.program = (sys.executable, "-c", BROKEN_SERVER)
    server = serve("--port 0 --scoring")
    assert ask(server, "/" + server.url.split("/", 3)[3]).status == 500
    server.send_signal(signal.SIGINT)
    assert "Traceback" in server.stderr.read()


@pytest.mark.parametrize(
    ("routed", "first"),
    [("10.0.0.7", "10.0.0.7"), ("10.8.0.2", "192.168.0.5"), (None, "192.168.0.5")],
)
def test_the_default_routes_address_comes_first_unless_it_is_a_vpns(monkeypatch, routed, first):
    ips = {"eth0": "192.168.0.5", "wlan0": "10.0.0.7", "tun0": "10.8.0.2"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "default_route", lambda: routed)
    assert addresses.own_addresses(None, lan=True)[0] == first


def test_the_server_uses_the_selector_loop_on_every_system(sk):
    how = ServerOptions(port=0, lan=False, scoring=False, host=None, new_secret=False)
    server = Server(lambda read_only: Scorebook(sk.db, read_only=read_only), how)
    server.serve_in_background()
    server.close()
    assert server.config.get_loop_factory() is asyncio.SelectorEventLoop


def test_the_help_for_a_phone_that_cannot_connect_names_mobile_data_and_sleep(
    sk, monkeypatch, capsys, project
):
    monkeypatch.setattr("scorekeeper.web.server.own_addresses", lambda *_, **__: ["192.0.2.7"])
    monkeypatch.setattr(
        "scorekeeper.web.server._listen", lambda *_: socket.create_server(("127.0.0.1", 0))
    )
    how = ServerOptions(port=0, lan=True, scoring=False, host=None, new_secret=False)
    server = Server(lambda read_only: Scorebook(sk.db, read_only=read_only), how)
    server.serve_in_background()
    server.announce()
    server.close()
    assert "turn its mobile data off. Keep this machine awake." in capsys.readouterr().out
    manual = (project / "docs/sharing.md").read_text(encoding="utf-8")
    assert ("mobile data off" in manual, "laptop that sleeps" in manual) == (True, True)


def test_a_parties_page_is_live_and_itemised_and_a_hidden_tab_lets_go(sk, serve_here, browser):
    sk("new trep Ann Ben -y")
    page = browser.new_page()
    page.goto(serve_here(scoring=False).url + "partie?id=2")
    sk("hand Ann 777 out, Ben left A")
    expect(page.locator(".items")).to_contain_text("777 21, Ben's hand 30 (ace 15; laid nothing")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("stream.readyState === EventSource.CLOSED")
