"""Uses the Write view as a person does. Places are in heights of its pad."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.app import App, in_pad_units, shape
from tests.unit import scribe

SYMBOLS = {"o": "ring", "x": "cross", "v": "vee", "#": "comb"}
ADVANCE = 0.37


def handwritten(text, left=0.15, **hand):
    """Ordinary writing between the rules."""
    strokes = scribe.write(text, **hand)
    start = np.concatenate(strokes)[:, 0].min()
    return [((stroke - (start, 0)) / 200 + (left, 0.66)).tolist() for stroke in strokes]


def symbols(letters, place=0):
    """Shapes that stand for these letters, side by side."""
    return [
        [(ADVANCE * at + 0.45 * x, 0.3 + 0.45 * y) for x, y in stroke]
        for at, letter in enumerate(letters, place)
        if letter != " "
        for stroke in shape(SYMBOLS[letter], hand=at)
    ]


def scratch(left, right):
    return [[((left, right)[i % 2], 0.42 + 0.04 * i) for i in range(7)]]


class Writer(App):
    def __init__(self, page):
        super().__init__(page)
        self.line = page.get_by_label("Writing line")
        self.text = page.get_by_label("Your text")
        self.words = page.get_by_label("Words read").get_by_role("button")
        self.dialog = page.get_by_role("dialog")

    def go(self, view="Write"):
        self.page.get_by_role("link", name=view, exact=True).click()
        return self

    def with_symbols(self, labels="oxv"):
        """Opens a project that knows the ring, the cross and the vee by these labels."""
        pairs = zip(labels, SYMBOLS.values(), strict=False)
        self.open_drawings((c, shape(name, hand)) for c, name in pairs for hand in range(2))
        return self.go()

    def write(self, strokes):
        self.page.evaluate("scrollTo(0, 0)")
        self.draw(strokes, self.line, hurried=True)

    def replay(self, strokes):
        """As `write`, but with no pointer, and so in a tab that is behind too."""
        self.line.evaluate(
            """(pad, strokes) => strokes.forEach(([first, ...rest]) => {
                pad.beginStroke(first);
                pad.extendStroke(rest);
                pad.endStroke();
            })""",
            in_pad_units(strokes),
        )

    def ink(self):
        return self.line.evaluate("pad => pad.strokes")

    def says(self, text):
        self.all_read()
        expect(self.text).to_have_value(text)

    def all_read(self):
        expect(self.page.get_by_label("Words read")).to_have_attribute("aria-busy", "false")

    def correct(self, index, text):
        self.all_read()
        self.words.nth(index).click()
        self.page.get_by_label("It says").fill(text)
        self.page.keyboard.press("Enter")

    def type_at_end(self, *keys):
        self.text.press("Control+End")
        for key in keys:
            self.page.keyboard.press(key)
