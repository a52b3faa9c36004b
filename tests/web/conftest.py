import shutil
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from scorekeeper.api import Scorebook
from scorekeeper.web.server import Server, ServerOptions
from tests.runs import IS_CI
from tests.web.tapping import set_animation_speed

expect.set_options(timeout=30_000)


@pytest.fixture
def browser(chromium):
    """Pages that stayed open would go on asking for servers that have gone."""
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture(scope="package")
def chromium():
    # The headless shell opens a page in a fraction of the time.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    found = next(filter(None, map(shutil.which, names)), None)
    if not found and not IS_CI:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=found, args=["--disable-background-networking", "--disable-gpu"]
        )


@pytest.fixture
def phone(browser):
    """Opens an address on a phone with a fake clock, and says who holds it."""
    opened, errors = [], []

    def open_phone(server, name=None, script="", **settings):
        opened.append(browser.new_context(viewport={"width": 360, "height": 640}, **settings))
        opened[-1].add_init_script(script)
        opened[-1].clock.install()
        page = opened[-1].new_page()
        set_animation_speed(page, 100)
        page.on("pageerror", errors.append)
        page.goto(server.url + (f"?{urlencode({'me': name})}" if name else ""))
        return page

    yield open_phone
    assert errors == []


@pytest.fixture
def serve_here(sk, caplog):
    """Starts a server in this process, which is quicker. It must log no error."""
    started = []

    def start(port=0, *, scoring=True):
        how = ServerOptions(port, lan=False, scoring=scoring, host=None, new_secret=False)
        server = Server(lambda read_only: Scorebook(sk.db, None, read_only=read_only), how)
        started.append(server)
        server.serve_in_background()
        server.url = server.addresses[0]
        server.port = urlsplit(server.url).port
        return server

    yield start
    for server in started:
        server.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture
def serve(sk):
    """Starts `serve` on a free port, and gives the process with its address on loopback."""
    started = []

    def start(options="--port 0"):
        process = sk.spawn(f"serve {options}")
        started.append(process)
        port, _, path = process.stdout.readline().strip().rpartition(":")[2].partition("/")
        process.port, process.url = int(port), f"http://127.0.0.1:{port}/{path}"
        return process

    yield start
    for process in started:
        process.kill()
        assert "Traceback" not in process.communicate()[1]
