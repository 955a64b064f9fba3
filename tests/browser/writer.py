"""Uses the Write view as a person does. Places are in a page's unit, of which a line has 1,000."""

import io

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.app import App, shape
from tests.unit import scribe

SYMBOLS = {"o": "ring", "x": "cross", "v": "vee", "#": "seven"}
ADVANCE = 500

DRAW = """(sheet, strokes) => strokes.forEach(([first, ...rest]) => {
    sheet.beginStroke(first);
    sheet.extendStroke(rest);
    sheet.endStroke();
})"""


def handwritten(text, row=0, left=500, **hand):
    """Ordinary writing on a rule."""
    strokes = scribe.write(text, **hand)
    start = np.concatenate(strokes)[:, 0].min()
    placed = ((stroke - (start, 0)) * 5 + (left, 660 + 1000 * row) for stroke in strokes)
    return [stroke.round().astype(int).tolist() for stroke in placed]


def symbols(letters, place=0, row=0):
    """Shapes that stand for these letters, side by side."""
    return [
        [(round(ADVANCE * at + 600 * x), round(1000 * row + 200 + 600 * y)) for x, y in stroke]
        for at, letter in enumerate(letters, place + 1)
        if letter != " "
        for stroke in shape(SYMBOLS[letter], hand=at)
    ]


def scratch_over(strokes):
    points = np.concatenate(strokes)
    (left, top), (right, bottom) = points.min(axis=0) - 60, points.max(axis=0) + 60
    heights = np.linspace(top, bottom, 8)
    return [[(int((left, right)[i % 2]), int(y)) for i, y in enumerate(heights)]]


def on_paper(*lines, **hand):
    """A clean scan of these lines."""
    picture = Image.new("RGB", (2400, 600 + 200 * len(lines)), "#faf7f0")
    for row, line in enumerate(lines):
        for stroke in handwritten(line, row + 1, 1000, **hand):
            points = [(x / 5, y / 5) for x, y in stroke * (1 + (len(stroke) == 1))]
            ImageDraw.Draw(picture).line(points, "#1c2a5e", 7, "curve")
    return picture.reduce(2)


def as_file(name, first, *more, **options):
    """For a file input. The name's ending says which kind it is."""
    data, kind = io.BytesIO(), name.rpartition(".")[2].replace("jpg", "jpeg")
    first.save(data, kind, **({"save_all": True, "append_images": more} if more else {}), **options)
    media = "application/pdf" if kind == "pdf" else f"image/{kind}"
    return {"name": name, "mimeType": media, "buffer": data.getvalue()}


class Writer(App):
    def __init__(self, page):
        super().__init__(page)
        self.sheet = page.get_by_label("Writing page")
        self.text = page.get_by_label("Your text")
        self.lines = page.get_by_label("Lines", exact=True).get_by_role("textbox")
        self.search = page.get_by_label("Search")
        self.hits = page.get_by_label("Results").get_by_role("button")
        self.notes = page.get_by_role("list", name="Notes").get_by_role("button")
        self.dialog = page.get_by_role("dialog")

    def go(self, view="Write"):
        return super().go(view)

    def with_symbols(self, labels="oxv"):
        """Opens a project that knows the ring, the cross and the vee by these labels."""
        pairs = zip(labels, SYMBOLS.values(), strict=False)
        self.open_drawings((c, shape(name, hand)) for c, name in pairs for hand in range(2))
        return self.go()

    def write(self, strokes, sheet=None):
        """With the mouse."""
        leaf = (sheet or self.sheet).locator(".leaf")
        height = (sheet or self.sheet).evaluate("sheet => sheet.size.height")
        self.draw([[(x / height, y / height) for x, y in s] for s in strokes], leaf, hurried=True)

    def replay(self, strokes):
        """With no pointer, and so in a tab that is behind too."""
        self.sheet.evaluate(DRAW, strokes)

    def ink(self):
        """How many strokes the page on show has."""
        return self.sheet.locator('.original .ink path:not([d=""])').count()

    def give_pictures(self, *files):
        self.page.get_by_label("Read a picture").set_input_files(files)

    def says(self, text):
        for _ in range(2):  # what another tab does may be yet to arrive
            expect(self.ready().text).to_have_value(text)

    def correct(self, index, text):
        self.ready().lines.nth(index).fill(text)
        self.lines.nth(index).blur()
        return self.ready()

    def type_at_end(self, text):
        self.text.press("Control+End")
        self.page.keyboard.type(text)

    def taught(self):
        return [line["text"] for line in self.ready().stored()["lines"]]

    def save_as(self, kind):
        self.press("Download")
        with self.page.expect_download() as download:
            self.press(kind)
        return download.value
