"""Timing the server over loopback, and what it and `watch` cost when idle. Linux only."""

import json
import os
import re
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pexpect

from scorekeeper.api import Scorebook
from tools.benchmarks.timing import BIN

IDLE_SECONDS = 5


class Server:
    def __init__(self, database, *options):
        command = [BIN / "scorekeeper", "--db", database, "serve", "--port", "0", *options]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self._process.stdout.readline().strip()
        self.address = "127.0.0.1", urlsplit(self.url).port
        self.path = urlsplit(self.url).path
        self._book = Scorebook(database)
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._book.close()
        self._process.kill()
        self._process.wait()

    def fetch(self, path, after=None):
        if after:
            self._book.record(after)
        start = time.perf_counter()
        with closing(HTTPConnection(*self.address)) as connection:
            connection.request("GET", f"/{path}")
            response = connection.getresponse()
            assert (response.status, b"</html>" in response.read()) == (200, True)
        return time.perf_counter() - start

    def enter(self, *, waits=True, **fields):
        """The answer's status. Without `waits`, the answer is dropped."""
        with closing(HTTPConnection(*self.address)) as connection:
            connection.request("POST", f"{self.path}enter", json.dumps(fields))
            return connection.getresponse().status if waits else None

    @contextmanager
    def boards(self, count):
        with ExitStack() as stack:
            streams = [
                stack.enter_context(socket.create_connection(self.address)) for _ in range(count)
            ]
            for stream in streams:
                stream.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            yield streams

    def delays_of_hands(self, hand, count):
        """From the start of each commit until the board with that hand arrives."""
        delays = []
        with self.boards(1) as [stream], stream.makefile("rb") as events:
            for number in range(count):
                time.sleep(0.1 + number * 0.007)  # So as to meet the server's looks at every phase.
                start = time.perf_counter()
                wanted = f"Hand {self._book.record(hand).partie.standings.hands + 1}<".encode()
                next(line for line in events if wanted in line)
                delays.append(time.perf_counter() - start)
        return delays


def idle(pid):
    def seconds_used():
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(1)
    before = seconds_used()
    time.sleep(IDLE_SECONDS)
    return 100 * (seconds_used() - before) / IDLE_SECONDS


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def idle_watch(database):
    environment = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(
        str(BIN / "scorekeeper"), ["--db", database, "watch"], env=environment
    ) as watch:
        watch.expect("deals")
        return idle(watch.pid)
