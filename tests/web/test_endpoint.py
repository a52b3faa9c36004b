"""`POST enter`, as a script uses it. The server is reached on loopback only."""

import http.client
import json
import shutil
import socket
import sqlite3
import stat
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from tests.web.test_serve import ask


def post(server, body, url=None, path="enter", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST", urlsplit(url or server.url).path + path, body, headers)
        response = connection.getresponse()
        text = response.read().decode()
        return response.status, json.loads(text) if text.startswith("{") else text


def enter(server, line, hand=1, partie=1, **more):
    fields = {"id": str(uuid.uuid4()), "partie": partie, "hand": hand, "line": line} | more
    return post(server, json.dumps(fields))


@pytest.fixture
def endpoint(sk, serve_here):
    """A server that takes scores, for a partie of Treppenrommé between Ann and Ben."""
    sk("new trep Ann Ben")
    return serve_here()


def test_parts_make_a_hand_once_however_often_they_are_sent(sk, serve):
    sk("new trep Ann Ben")
    endpoint = serve("--port 0 --scoring")
    code, answer = enter(endpoint, "Ann 61/2", id="a", by="Ann")
    assert (code, answer) == (200, sk.json("status") | {"seen": answer["seen"]})
    with ThreadPoolExecutor(6) as pool:
        codes = pool.map(lambda _: enter(endpoint, "part Ben 80/", id="b", by="<Ben>")[0], range(6))
    assert set(codes) == {200}
    endpoint.kill()
    again = serve("--port 0 --scoring")
    assert urlsplit(again.url).path == urlsplit(endpoint.url).path
    assert [enter(again, "Ann 61/2", id="a")[0], enter(again, "Ann 1/2", 2, id="a")[0]] == [
        200,
        409,
    ]
    assert enter(again, "1 2")[0] == 409
    assert (sk.scores, sk.json("status")["waiting"]) == ([61, 82], [])
    assert [(each["phone"], each["by"]) for each in sk.json("log")] == [
        (False, None),
        (True, "Ann, <Ben>"),
    ]


def test_questions_and_warnings_come_as_choices(sk, endpoint):
    enter(endpoint, "Ann jqk 234 out")
    code, asked = enter(endpoint, "Ben +a left 9")
    assert (code, len(asked["choices"])) == (422, 2)
    enter(endpoint, **{key: asked["choices"][1][key] for key in ("line", "sure")})
    code, warned = enter(endpoint, "450 0", 2)
    assert (code, [each["sure"] for each in warned["choices"]], sk.scores) == (422, [True], [48, 1])
    assert enter(endpoint, warned["choices"][0]["line"], 2, sure=True)[0] == 200


def test_undo_takes_back_only_what_was_seen_and_only_a_score(sk, endpoint):
    seen = enter(endpoint, "Ann 61/2")[1]["seen"]
    later = enter(endpoint, "penalty Ben 5")[1]["seen"]
    assert [enter(endpoint, "undo", seen=seen)[0], enter(endpoint, "undo")[0]] == [409, 409]
    won = enter(endpoint, "hand 510 0", sure=True, seen=seen)[1]
    assert [enter(endpoint, "1 1", 2)[0], enter(endpoint, "undo", 2, seen=later)[0]] == [409, 409]
    assert enter(endpoint, "undo", 2, seen=won["seen"])[1]["state"] == "open"
    sk("edit 1a penalty Ben 6")
    seen = enter(endpoint, "undo", seen=enter(endpoint, "Ann 1/1")[1]["seen"])[1]["seen"]
    assert (enter(endpoint, "undo", seen=seen)[0], sk.scores) == (422, [0, -6])


@pytest.mark.parametrize("change", ["amend Ben Ann", "swap Ann Cat", "restore a.db --yes"])
def test_a_line_is_stale_after_new_seats_or_a_restore(sk, endpoint, change):
    seen = enter(endpoint, "penalty Ann 1")[1]["seen"]
    sk("backup a.db", change)
    assert [enter(endpoint, "1 2", seen=seen)[0], enter(endpoint, "1 2")[0]] == [409, 200]


def test_a_line_is_stale_once_a_player_has_left(sk, endpoint):
    sk("join Cat")
    seen = enter(endpoint, "penalty Ann 1")[1]["seen"]
    sk("leave Ben")
    assert enter(endpoint, "Ann=1 Cat=2", seen=seen)[0] == 409
    assert enter(endpoint, "Ann=1 Cat=2")[0] == 200


def test_one_rematch_and_a_forfeit_after_the_win(sk, endpoint):
    sk("new rom Cat Dan --rule start=1", "resume 1")
    assert enter(endpoint, "rematch", partie=2)[0] == 422
    enter(endpoint, "Cat rome", partie=2)
    assert enter(endpoint, "penalty Cat false-meld", partie=2)[1]["winners"] == ["Dan"]
    answers = [enter(endpoint, "rematch", partie=2, id=each) for each in "aab"]
    assert [(code, each.get("partie")) for code, each in answers] == [
        (200, 3),
        (200, 3),
        (409, None),
    ]
    assert sk.json("status")["partie"] == 1
    sk("draw tally Eve Fay", "final 1 2")
    assert enter(endpoint, "rematch", partie=4)[0] == 422
    sk("draw rom Gus Hal")
    seen = enter(endpoint, "Gus 7777", partie=5)[1]["seen"]
    sk("night end")
    assert enter(endpoint, "undo", partie=5, seen=seen)[0] == 409
    sk("draw rom Ida Jo", "night end -y")
    assert enter(endpoint, "Ida 7777", partie=6)[0] == 409


def test_a_whole_evening_from_an_empty_database(sk, serve_here):
    server = serve_here()
    assert (enter(server, "new nothing Ann Ben", None, None)[0], sk.db.exists()) == (422, False)
    started = enter(server, "new tally Ann Ben --rule target=50", None, None, by="Ann")[1]
    assert (started["partie"], started["sides"][0]["needs"]) == (1, 50)
    for line in ("penalty Ann 5", "join Cat", "dealer Ben", "swap Ben Dan", "leave Cat"):
        code, answer = enter(server, line)
        assert code == 200, (line, answer)
    assert enter(server, "delete 1b")[0] == 400
    assert enter(server, "delete 1c", seen=answer["seen"])[0] == 422
    assert enter(server, "delete 1b", None, seen=answer["seen"])[0] == 200
    assert enter(server, "delete 1b", None, seen=answer["seen"])[0] == 409
    assert [enter(server, "3 4")[0], enter(server, "end", 2)[1]["winners"]] == [200, ["Dan"]]
    assert {each["phone"] for each in sk.json("log")} == {True}


def test_phones_may_start_sixty_parties_in_an_hour(sk, serve_here):
    server = serve_here()
    codes = [enter(server, "new tally Ann Ben", None, None)[0] for _ in range(61)]
    assert (codes, sk.json("status")["partie"]) == ([200] * 60 + [429], 1)


def test_a_tap_needs_the_scoring_address_and_its_keys(sk, endpoint):
    def send(url, **keys):
        body = json.dumps({"id": "a", "phone": "p", "job": "end", "partie": 1} | keys)
        return post(endpoint, body, url, "tap", **{"Content-Type": "application/json"})[0]

    before = sk.bytes()
    assert [send(endpoint.addresses[1]), send(None, job="final"), send(None, ahead=-1)] == [
        403,
        400,
        400,
    ]
    assert sk.bytes() == before


def test_it_can_do_nothing_else(sk, endpoint):
    sk("new tally Old Timer --date 2020-01-01")
    before, reading = sk.bytes(), endpoint.addresses[1]
    for line in (
        "amend Ben Ann",
        "games add x",
        "new tally Cat Dan --date 2020-01-01",
        "new tally Cat Dan --db x",
        "final 1 2",
        "export -o x",
        "",
        '"',
        "1 2 --partie 2",
        "\ud800",
    ):
        assert enter(endpoint, line)[0] == 422, line
    assert [enter(endpoint, "1 2", partie=each)[0] for each in (2, 9, 0, 10**30)] == [404] * 4
    sound = {"id": "a", "partie": 1, "hand": 1, "line": "1 2"}
    wrong = {"hand": "1", "partie": True, "by": "\x1b[2J", "id": "", "line": {}}
    lacking = [json.dumps(sound | {key: None}) for key in sound]
    mistyped = [json.dumps(sound | {key: value}) for key, value in wrong.items()]
    for body in ("", "[]", "{", "[" * 9000, b"\xff", *lacking, *mistyped):
        assert post(endpoint, body)[0] == 400, body
    body = json.dumps(sound)
    assert post(endpoint, body + " " * 16384)[0] == 413
    assert [post(endpoint, body, Origin=each)[0] for each in ("null", "http://a.invalid")] == [
        403,
        403,
    ]
    assert [post(endpoint, body, each)[0] for each in (reading, reading + "x/")] == [403, 404]
    assert 429 in {post(endpoint, "")[0] for _ in range(600)}
    assert sk.bytes() == before


def test_the_secrets_are_the_owners_alone_and_apart(sk, serve):
    first = serve("--port 0 --lan --scoring --host 127.0.0.1")
    scoring, reading = first.url.split("/")[3], first.stdout.readline().split("/")[3]
    assert "No partie has been played" in ask(first, f"/{reading}/").text
    assert not sk.db.exists()
    sk("new tally Ann Ben")
    assert (
        scoring
        not in ask(first, f"/{reading}/").text
        + ask(first, f"/{reading}/events?me=Ann", "HEAD").text
    )
    [file] = (sk.folder / "state").rglob("*.json")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert reading in serve("--port 0 --lan").url
    assert scoring not in (renewed := serve("--port 0 --scoring --new-secret").url)
    file.write_text(json.dumps([time.time() - 13 * 3600, *json.loads(file.read_text())[1:]]))
    assert renewed.split("/")[3] not in serve("--port 0 --scoring").url
    sk.refuses("serve --lan --host 192.0.2.7", "not an address of this machine")


def test_connections_that_say_nothing_are_closed(endpoint, monkeypatch):
    monkeypatch.setattr("scorekeeper.web.server.REQUEST_TIMEOUT_SECONDS", 1)
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", endpoint.port), 60))
            for _ in range(205)
        ]
        idle[0].sendall(b"GET / HTTP/1.1\r\n")
        assert {each.recv(1) for each in idle} == {b""}
    assert enter(endpoint, "1 2")[0] == 200


def test_it_follows_a_database_that_is_moved_away_or_copied_over(sk, endpoint):
    def board_shows(words):
        deadline = time.monotonic() + 60
        while words not in ask(endpoint, "/").text:
            assert time.monotonic() < deadline
            time.sleep(0.02)

    sk("--db other.db new trep Cat Dan")  # With as many changes, so SQLite sees no difference.
    board_shows(">Ann<")
    shutil.copyfile("other.db", sk.db)
    board_shows(">Cat<")
    sk.db.rename("away.db")
    board_shows("cannot be read")
    assert (enter(endpoint, "1 2")[0], sk.db.exists()) == (503, False)
    shutil.move("away.db", sk.db)
    assert enter(endpoint, "Cat=1 Dan=2")[0] == 200
    board_shows("Dan +2")


def test_table_mode_serves_beside_its_prompt(sk, terminal):
    table = (
        terminal("play tally Ann Ben")
        .wait_for("Hand 1>")
        .enter("serve --scoring --port 0", "Hand 1>")
    )
    table.url = next(line for line in table.text.splitlines() if line.startswith("http"))
    table.port = urlsplit(table.url).port
    assert enter(table, "1 2", by="Ben")[0] == 200
    table.shows("hand 1 2 (by phone: Ben)").wait_for("Hand 2>")
    table.enter("end", "Rematch? y/N>")
    assert enter(table, "rematch", 2)[0] == 200
    table.press("y", "Hand 1>").enter("1 1", "Hand 2>").enter("end", "Rematch? y/N>").enter(
        "n", "Over>"
    )
    assert enter(table, "rematch", 2, 2)[0] == 200
    table.shows("`resume 3` goes there")
    assert table.type("quit\r").exit_code() == 0


def test_the_id_of_a_submission_is_forgotten_after_a_week(sk, serve_here):
    sk("new tally Ann Ben")
    server = serve_here()
    enter(server, "penalty Ann 1", id="old")
    enter(server, "penalty Ann 2", id="recent")
    with closing(sqlite3.connect(sk.db)) as file:
        with file:
            for id_, age in (("old", "-8 days"), ("recent", "-6 days")):
                file.execute(
                    "UPDATE submission SET made_at = date('now', ?) WHERE id = ?", (age, id_)
                )
        enter(server, "penalty Ann 3", id="new")
        assert sorted(file.execute("SELECT id FROM submission")) == [("new",), ("recent",)]
