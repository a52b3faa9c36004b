"""What a player does with the phone's page, and what they read there."""

from playwright.sync_api import expect


def control(page, name):
    """Find a button, a link or a field by its name. One that ends in … is only the start."""
    exact, name = not name.endswith("…"), name.rstrip("…")
    found = page.get_by_label(name, exact=exact).and_(page.locator("input, select"))
    for role in ("button", "link"):
        found = found.or_(page.get_by_role(role, name=name, exact=exact))
    if name.isdigit():  # The keypad's digits are given as numbers.
        found = found.and_(page.locator(":not(#keypad > :not(.ranks > *))"))
    return found.filter(visible=True).last  # A question comes last, and covers the rest.


def tap(page, *names):
    """Tap some controls in turn. A number is tapped on the keypad."""
    for name in names:
        if isinstance(name, int):
            for key in str(name).replace("-", "±"):
                page.locator("#keypad").get_by_role("button", name=key, exact=True).click()
        else:
            control(page, name).click()
    return page


def follow(page, steps):
    """Take the steps of one of the `evenings`."""
    for step in steps:
        match step:
            case list([words]):
                expect(page.locator("body")).to_contain_text(words, use_inner_text=True)
            case tuple([label, text]):
                control(page, label).fill(text)
            case _:
                tap(page, step)
    return page


def count(page, laid, left=None):
    """Send one's own count in Treppenrommé."""
    return tap(
        page, "Laid", laid, *(["I am out"] if left is None else ["Left in hand", left]), "Send…"
    )


def asks(page, words):
    expect(page.locator("#ask .question")).to_contain_text(words)
    return page


def says(page, words):
    """Wait for the bar over Send to say something."""
    expect(page.locator("#bar .bar:visible")).to_contain_text(words)
    return page


def reads(page, words):
    expect(page.locator("main")).to_contain_text(words, use_inner_text=True)
    return page


def is_at(page, words):
    expect(page.locator("h1")).to_contain_text(words)
    return page


def shows(pages, scores):
    for page in pages:
        expect(page.locator("b.score")).to_have_text(list(map(str, scores)))


def marks(page, *texts):
    expect(page.locator(".marks")).to_have_text(list(texts))


def set_animation_speed(page, speed):
    """Hurry or stop the animation that guards against a double tap."""
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": speed})


def retry(page):
    """Move the page's clock on to its next try."""
    page.clock.fast_forward(1500)
    return page


def cut_off(page):
    """Let nothing that a page sends arrive, until the function that this gives is called."""

    def reconnect():
        page.context.unroute("**/tap?*")
        retry(page)

    page.context.route("**/tap?*", lambda route: route.abort())
    return reconnect
