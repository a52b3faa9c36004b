"""Whole games in WebKit, the engine of every browser on an iPhone."""

import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.runs import IS_CI
from tests.web.evenings import EVENINGS


@pytest.fixture
def display(monkeypatch):
    """Starts a virtual screen, since this browser has no headless mode."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")) and not IS_CI:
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


FIND = """
const [name, isKey] = arguments;
const scope = document.querySelector(isKey ? "#keypad" : "#ask:not([hidden])") || document;
const nameOf = (e) => e.getAttribute("aria-label") || e.innerText || e.labels?.[0]?.textContent;
return [...scope.querySelectorAll("a, button, input")]
  .filter((each) => each.offsetParent && !each.disabled)
  .filter((each) => nameOf(each)?.trim().toLowerCase() === name.toLowerCase())
  .pop();
"""


class Page:
    def __init__(self, driver):
        self.driver = driver
        # The page may replace or cover an element between finding it and using it.
        passing = StaleElementReferenceException, ElementNotInteractableException
        passing += (ElementClickInterceptedException,)
        self._until = WebDriverWait(driver, 60, 0.05, passing).until

    def tap(self, name, *, is_key=False):
        def click(driver):
            if found := driver.execute_script(FIND, name, is_key):
                found.click()
            return found

        return self._until(click, name)

    def read(self, words):
        self._until(
            lambda page: words in page.execute_script("return document.body.innerText"), words
        )

    def follow(self, steps):
        """Take the steps of one of the `evenings`."""
        for step in steps:
            match step:
                case list([words]):
                    self.read(words)
                case tuple([label, text]):
                    self.tap(label).send_keys(text)
                case int():
                    for digit in str(step):
                        self.tap(digit, is_key=True)
                case _:
                    self.tap(step)


@pytest.mark.parametrize("game", EVENINGS if IS_CI else ["treppenromme"])
def test_a_game_to_its_end_and_a_rematch_with_the_server_away(
    sk, serve_here, webkit, unhurried, game
):
    (steps, scores), server = EVENINGS[game], serve_here()
    webkit.driver.get(server.url + "?lang=en")
    webkit.follow(steps)
    assert sk.scores == scores
    server.close()
    webkit.follow(["Rematch", ["Not sent yet"]])
    serve_here(server.port)
    webkit.follow([["Hand 1"], "Sheet", ["No hand has been played"]])
    assert sk.json("status")["partie"] == 2


def test_a_tap_counts_though_news_comes_while_the_finger_is_down(sk, serve_here, webkit):
    sk("new wizard Ann Ben Cat")
    webkit.driver.get(serve_here().url + "?lang=en&me=Ann")
    webkit.tap("1")
    send = webkit.driver.execute_script(FIND, "Send", False)
    ActionChains(webkit.driver).click_and_hold(send).perform()
    sk("part Ben bid 0")
    webkit.read("bid 0")
    ActionChains(webkit.driver).release().perform()
    webkit.read("bid 1")
    assert sk.json("status")["waiting"] == ["Cat"]
