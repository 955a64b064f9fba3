"""Teach a set: fair verdicts in the first project, and labels that change along the way."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import App, shape


def begin(app, labels):
    app.press("Teach a set")
    app.page.get_by_label("Labels", exact=True).fill(labels)
    app.press("Start")
    return app.page.locator("#guide")


def answer(app, label, strokes):
    """As soon as it is asked, whether or not the network has caught up."""
    expect(app.label).to_have_value(label)
    expect(app.page.locator("#guide")).to_contain_text(f"Draw “\u2068{label}\u2069”")
    app.draw(strokes, hurried=True)
    app.press("Add")


@pytest.mark.cached
def test_a_text_project_judges_each_drawing_with_all_that_came_before(page, host):
    app = App(page).open(host.url)
    guide = begin(app, "ring, cross, comb")
    for hand in range(2):
        for name in "ring", "cross", "comb":
            answer(app, name, shape(name, hand))
    expect(guide).to_contain_text("Done: it knows 3 labels")
    expect(page.locator("#teaching")).not_to_contain_text("Learning")
    app.expect_to_read(shape("comb", 5), "comb")
    app.expect_to_read(shape("seven"), "7")


def test_the_guide_follows_labels_that_are_renamed_deleted_or_skipped(app):
    guide = begin(app, "ring, vee")
    app.press("Skip", "Skip")
    expect(guide).to_contain_text("You skipped every label")

    begin(app, "ring, vee")
    answer(app, "ring", shape("ring"))
    answer(app, "vee", shape("vee"))
    app.press("Rename ring")
    app.page.get_by_label("New name").fill("hoop")
    app.press("Rename")
    answer(app, "hoop", shape("ring", 1))
    answer(app, "vee", shape("vee", 1))
    expect(guide).to_contain_text("Done: it knows 2 labels")
    app.press("Delete all of vee")
    expect(guide).to_contain_text("Done: it knows 1 label")
    app.press("Undo delete")
    expect(guide).to_contain_text("Done: it knows 2 labels")
