import os
import shutil
import signal

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    found = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not found and not os.environ.get("CI"):
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=found, args=["--disable-background-networking"]
        )


@pytest.fixture
def serve(sk):
    """Starts `serve` on a free port, and gives the process with its address on loopback."""
    started = []

    def start(options="--port 0"):
        process = sk.spawn(
            f"serve {options}", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )
        started.append(process)
        port, _, path = process.stdout.readline().strip().rpartition(":")[2].partition("/")
        process.port, process.url = int(port), f"http://127.0.0.1:{port}/{path}"
        return process

    yield start
    for process in started:
        process.kill()
        assert "Traceback" not in process.communicate()[1]
