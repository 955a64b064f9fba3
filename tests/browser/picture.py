"""Takes the README's picture from the real page."""

import math
import random
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from hwr.site import build
from hwr.site.files import read
from tests.browser import chromium
from tests.browser.app import App
from tests.browser.host import Host

PICTURE = Path(__file__).parents[2] / "docs/page.png"


def curve(point, steps=48):
    return [point(math.tau * step / steps) for step in range(steps + 1)]


def heart(t):
    dip = 13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)
    return 0.5 + 0.33 * math.sin(t) ** 3, 0.45 - dip / 50


SYMBOLS = {
    "♥": [curve(heart)],
    "★": [curve(lambda t: (0.5 + 0.36 * math.sin(2 * t), 0.52 - 0.36 * math.cos(2 * t)), 5)],
    "∞": [curve(lambda t: (0.5 + 0.38 * math.sin(t), 0.5 - 0.16 * math.sin(2 * t)))],
    "→": [[(0.15, 0.5), (0.5, 0.5), (0.85, 0.5)], [(0.62, 0.3), (0.85, 0.5), (0.62, 0.7)]],
    "λ": [[(0.3, 0.18), (0.42, 0.24), (0.55, 0.55), (0.7, 0.82)], [(0.5, 0.45), (0.28, 0.82)]],
}


def wavering(strokes, rng):
    a, b = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
    return [
        [(x + 0.025 * math.sin(6 * y + a), y + 0.025 * math.sin(6 * x + b)) for x, y in stroke]
        for stroke in strokes
    ]


def main():
    rng = random.Random(2)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        host = Host(read(Path(folder), "**/[!.]*"))
        browser = playwright.chromium.launch(executable_path=chromium.program(playwright))
        page = browser.new_page(viewport={"width": 1060, "height": 940}, device_scale_factor=1.5)
        app = App(page).open(host.url).new_project()
        for label, strokes in SYMBOLS.items():
            for _ in range(3):
                app.add(label, wavering(strokes, rng))
        app.ready().label.fill("")
        app.label.blur()
        app.draw(wavering(SYMBOLS["♥"], rng))
        expect(app.guess).to_have_text("♥")
        page.screenshot(path=PICTURE)
        host.stop()


if __name__ == "__main__":
    main()
