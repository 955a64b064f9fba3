"""Finds things in the lesson."""

from playwright.sync_api import expect

from tests.browser.app import App

RECORD_TEXTS = """(element) => {
    window.texts = new Set();
    const observer = new MutationObserver(() => texts.add(element.textContent));
    observer.observe(element, { subtree: true, characterData: true, childList: true });
}"""


def printed(value, decimals=3):
    return f"{value:z.{decimals}f}".replace("-", "−")


class Lesson:
    def __init__(self, page):
        self.page = page

    def enter(self):
        self.page.get_by_role("link", name="How it works").click()
        return self.settled()

    def settled(self):
        """Waits until Python runs and nothing is still learning."""
        expect(self.page.locator(".lesson .waiting")).to_be_empty()
        self.page.wait_for_selector(".lesson:not(:has([aria-busy=true]))", timeout=120_000)
        return self

    def go(self, fragment):
        self.page.goto(f"{self.page.url.partition('#')[0]}#{fragment}")

    def section(self, name):
        return self.page.locator(f"#how-{name}")

    def readout(self, section, name):
        return self.section(section).locator(f".readouts dt:has-text('{name}') + dd")

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()

    def draw(self, name, strokes):
        """Draws on the pad of that name, and gives the strokes that it then holds."""
        pad = self.page.get_by_label(name)
        pad.scroll_into_view_if_needed()
        App(self.page).draw(strokes, pad)
        return pad.evaluate("pad => pad.strokes")

    def record(self, locator):
        """Notes every text that the element takes on from now."""
        locator.evaluate(RECORD_TEXTS)

    def recorded(self):
        return self.page.evaluate("[...texts]")
