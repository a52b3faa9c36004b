"""One whole evening in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture
def display(monkeypatch):
    """Starts a virtual screen, since this browser has no headless mode."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")) and not os.environ.get("CI"):
        pytest.skip("no WebKitWebDriver and Xvfb on PATH")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        yield
        screen.terminate()


@pytest.fixture
def webkit(sk, display, monkeypatch):
    for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
        monkeypatch.setenv(name, "true")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(options, service) as driver:
        yield Page(driver)


class Page:
    def __init__(self, driver):
        self.driver = driver
        # The page may replace or move an element between finding it and using it.
        passing = [StaleElementReferenceException, ElementNotInteractableException]
        self._until = WebDriverWait(driver, 60, 0.05, passing).until

    def find(self, selector, words=""):
        """Wait for an element that is shown, can be used and has those words."""

        def usable(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            return next(
                (e for e in found if e.is_displayed() and e.is_enabled() and words in e.text), None
            )

        return self._until(usable, f"{selector} with {words!r}")

    def tap(self, selector, words=""):
        def click(driver):
            found = self.find(selector, words)
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
            found.click()
            return True

        self._until(click)

    def fill(self, form, **fields):
        for name, text in fields.items():
            selector = f"#{form} [name={name.replace('_', '-')}]"
            self.tap(selector)
            self.find(selector).clear()
            self.find(selector).send_keys(text)


def test_a_partie_with_cards_a_question_a_restart_and_a_correction(sk, serve_here, webkit):
    sk("new trep Ann Ben --rule target=100")
    server = serve_here()
    webkit.driver.get(server.url + "?lang=en")
    webkit.tap(".people a", "Ann")
    webkit.tap("summary", "Count the cards instead")
    for _ in range(3):
        webkit.tap(".keys button", "7")
    webkit.find(".worth", "Ann has laid 21")
    sk("part Ben 30/5")
    webkit.fill("entry", left_0="2" + Keys.ENTER)
    webkit.tap("#choices button", "blocked")
    webkit.find("#notice", "Stored: Ann: Left 2, Melds 777")
    sk("part Ben 60/")

    server.close()
    webkit.fill("entry", laid_0="16", left_0="4")
    webkit.tap("#send")
    webkit.find("#state", "Not stored yet")
    serve_here(server.port)
    webkit.find(".last", "Hand 2")
    assert sk.scores == [37, 94]

    webkit.tap("#sheet a", "Hand 2")
    webkit.fill("correction", left_0="14")
    webkit.tap("#correction button.main")
    webkit.find(".won", "Ben wins")
    assert sk.scores == [37, 104]
    webkit.tap("#rematch")
    webkit.tap("#choices button", "yes, start it")
    webkit.find("#send", "Send for hand 1")
    assert sk.json("show 2")["state"] == "open"
