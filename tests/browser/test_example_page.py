"""The page in docs/library.md reads what is drawn on it, with nothing but an exported module."""

import pytest
from playwright.sync_api import expect

from hwr import Recognizer
from tests.markdown import ROOT, blocks
from tests.unit.sketches import SHAPES, taught

UNTAUGHT = [[[x, 50 + 30 * (x // 10 % 2)] for x in range(0, 200, 10)]]


@pytest.fixture
def site_files():
    (html,) = (text for kind, text in blocks(ROOT / "docs/library.md") if kind == "html")
    module = taught(Recognizer()).to_module()
    return {"index.html": html.encode(), "recognizer.js": module.encode()}


def test_the_example_page_reads_drawings(page, host, problems):
    problems.expect("favicon")
    page.goto(host.url)
    for label, strokes in [("T", SHAPES["T"]), ("Z", SHAPES["Z"]), ("?", UNTAUGHT)]:
        for first, *rest in strokes:
            page.mouse.move(first[0] + 50, first[1] + 50)
            page.mouse.down()
            for x, y in rest:
                page.mouse.move(x + 50, y + 50, steps=4)
            page.mouse.up()
        expect(page.locator("output")).to_have_text(label)
        page.get_by_role("button", name="Clear").click()
        expect(page.locator("output")).to_be_empty()
