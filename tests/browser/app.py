"""Uses the page as a person does: by its accessible names, with real pointer events."""

import json
import math
import random

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "device_scale_factor": 2}

# In shares of the pad's side.
SHAPES = {
    "ring": [[(0.5 + 0.3 * math.sin(i / 3), 0.5 - 0.3 * math.cos(i / 3)) for i in range(20)]],
    "cross": [[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]],
    "vee": [[(0.2, 0.2), (0.5, 0.8), (0.8, 0.2)]],
    "seven": [[(0.28, 0.2), (0.5, 0.2), (0.72, 0.2), (0.58, 0.5), (0.45, 0.82)]],
    "comb": [[(0.1, 0.4), (0.9, 0.4)], *([(x, 0.4), (x, 0.62)] for x in (0.1, 0.37, 0.63, 0.9))],
}

MOVE_MOUSE = """(points) => points.forEach(([clientX, clientY]) => dispatchEvent(new PointerEvent(
    "pointermove", { pointerId: 1, pointerType: "mouse", buttons: 1, clientX, clientY })))"""


def wait_for(page, selector, **options):
    """Playwright's own wait for a selector soon looks only twice a second."""
    found = "(selector) => document.querySelector(selector) !== null"
    page.wait_for_function(found, arg=selector, polling=25, **options)


def shape(name, hand=0):
    """One of the shapes, a little different for each `hand`."""
    rng = random.Random(hand)
    lean, width = rng.uniform(-0.08, 0.08), rng.uniform(0.9, 1.05)
    return [
        [(0.5 + (x - 0.5) * width + (y - 0.5) * lean, y + rng.uniform(-0.008, 0.008)) for x, y in s]
        for s in SHAPES[name]
    ]


def ring(size, hand=0):
    """A ring `size` times as high as the pad."""
    scale = size / 0.6
    return [[(0.5 + (x - 0.5) * scale, 0.5 + (y - 0.5) * scale) for x, y in shape("ring", hand)[0]]]


def in_pad_units(strokes):
    return [[[round(x * 1000), round(y * 1000)] for x, y in stroke] for stroke in strokes]


def drawings_file(examples):
    """JSON Lines of (label, shape) pairs."""
    return "".join(
        json.dumps({"label": label, "strokes": in_pad_units(strokes)}) + "\n"
        for label, strokes in examples
    )


class App:
    def __init__(self, page):
        self.page = page
        self.pad = page.get_by_label("Drawing pad", exact=True)
        self.label = page.get_by_label("Label", exact=True)
        self.guess = page.get_by_label("Guess", exact=True)
        self.notices = page.get_by_label("Notices")

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def open_empty(self, url):
        """Makes an empty project while Python starts, which spares it opening the first one."""
        self.page.goto(url)
        self.button("Projects and files: Text").wait_for()
        return self.new_project()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self, state="ready"):
        wait_for(self.page, f"body[data-state={state}]")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def go(self, view):
        """The view changes a moment after the click, and two views may have buttons of one name."""
        link = self.page.get_by_label("Views").get_by_role("link", name=view, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        return self

    def new_project(self, kind="Empty"):
        self.press("New project", kind)
        return self.ready()

    def projects(self):
        self.page.get_by_role("button", name="Projects and files").click()

    def at(self, x, y, pad=None):
        """Where a point, in shares of the pad's height, is in the window."""
        box = (pad or self.pad).bounding_box()
        return box["x"] + x * box["height"], box["y"] + y * box["height"]

    def draw(self, strokes, pad=None, hurried=False):
        """Each move of the mouse waits for a frame. In a hurry, a script makes the middle ones."""
        if not pad:
            self.pad.scroll_into_view_if_needed()
        box, mouse = (pad or self.pad).bounding_box(), self.page.mouse
        for stroke in strokes:
            first, *rest = [
                (box["x"] + x * box["height"], box["y"] + y * box["height"]) for x, y in stroke
            ]
            mouse.move(*first)
            mouse.down()
            if hurried and rest[2:]:
                self.page.evaluate(MOVE_MOUSE, rest[:-1])
                rest = rest[-1:]
            for point in rest:
                mouse.move(*point)
            mouse.up()

    def strokes(self):
        return self.pad.evaluate("pad => pad.strokes")

    def add(self, label, strokes):
        self.draw(strokes, hurried=True)
        self.label.fill(label)
        self.press("Add")

    def teach(self, *names, hands=1):
        """Teaches shapes under their own names."""
        for name in names:
            for hand in range(hands):
                self.add(name, shape(name, hand))
        return self.ready()

    def expect_to_read(self, strokes, label):
        self.press("Clear")
        self.draw(strokes, hurried=True)
        expect(self.guess).to_have_text(label)
        self.press("Clear")

    def expect_counts(self, counts):
        """The gallery shows these labels, in this order, with these numbers of examples."""
        headings = [f"{label} {count}" for label, count in counts.items()]
        expect(self.page.locator("#gallery h3")).to_have_text(headings)

    def stored(self):
        """Every record in the browser's storage, by store."""
        return self.page.evaluate("""async () => {
            const result = (request) => new Promise((resolve) => {
                request.onsuccess = () => resolve(request.result);
            });
            const database = await result(indexedDB.open(`hwr:${location.pathname}`));
            const stores = {};
            for (const name of database.objectStoreNames) {
                stores[name] = await result(database.transaction(name).objectStore(name).getAll());
            }
            database.close();
            return stores;
        }""")

    def choose_network(self, name):
        self.page.get_by_label("Network", exact=True).select_option(name)
        return self.ready()

    def give_file(self, content, action="Open a file", name="drawings.jsonl"):
        self.projects()
        with self.page.expect_file_chooser() as chooser:
            self.press(action)
        data = content if isinstance(content, bytes) else content.encode()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def merge(self, links="", files=None, only_test=False):
        """Leaves the dialog open, with its report."""
        self.projects()
        self.press("Merge files or links")
        self.page.get_by_label("Only test on them").set_checked(only_test)
        if links:
            self.page.get_by_label("Links").fill(links)
            self.press("Merge")
        if files:
            with self.page.expect_file_chooser() as chooser:
                self.press("Choose files")
            given = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
            chooser.value.set_files(given)

    def share(self):
        """The link, with the dialog left open."""
        self.press("Share")
        return self.page.get_by_label("Link", exact=True).input_value()

    def open_drawings(self, examples):
        self.give_file(drawings_file(examples))
        expect(self.notices).to_contain_text("Opened")
        self.press("Dismiss")
        return self.ready()

    def download(self, action="Download project", from_dialog=True):
        if from_dialog:
            self.projects()
        scope = self.page.get_by_role("dialog") if from_dialog else self.notices
        with self.page.expect_download() as download:
            scope.get_by_role("button", name=action, exact=True).first.click()
        return download.value
