"""What a player does with the phone's page, and what they read there."""

from playwright.sync_api import expect


def field(page, label, row=0):
    return page.get_by_label(label, exact=True).filter(visible=True).nth(row)


def fill(page, row=0, **fields):
    for label, value in fields.items():
        control = field(page, label.replace("_", " "), row)
        control.check() if value is True else control.fill(str(value))
    return page


def send(page, **fields):
    return tap(fill(page, **fields), "Send …")


def button(page, name):
    """A name that ends in … is only the start of the button's."""
    return page.get_by_role("button", name=name.rstrip("…"), exact="…" not in name).first


def tap(page, *names):
    for name in names:
        button(page, name).click()
    return page


def open_line(page, heading):
    page.locator("#sheet").get_by_text(heading, exact=True).click()
    expect(page.locator("#correction h2")).to_contain_text(heading)
    page.wait_for_load_state()  # Without scripts, a new page's styles must hide the other form.
    return page


def says(page, words):
    expect(page.locator("#answer")).to_contain_text(words)
    return page


def stored(page, what=""):
    expect(page.locator("#taps li")).to_have_count(0)
    expect(page.locator("#notice")).to_contain_text(f"Stored: {what}" if what else "Stored")
    return page


def lists(page, *taps):
    expect(page.locator("#taps bdi")).to_have_text(list(taps))
    return page


def shows(pages, scores):
    for page in pages:
        expect(page.locator("b.score")).to_have_text(list(map(str, scores)))


def unfold(page):
    every = page.locator("details, .keys")
    every.evaluate_all("all => all.forEach((each) => [each.open, each.hidden] = [1, 0])")


def hold_up(page):
    """Keep what the page sends on its way, until the function that this gives is called."""
    held = []
    page.route("**/enter", lambda route: held.append(route), times=1)

    def let_through():
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()

    return let_through
