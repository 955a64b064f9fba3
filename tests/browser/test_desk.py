"""The pad and the stage, on screens of several sizes and from the keyboard."""

from playwright.sync_api import expect

from tests.browser.app import shape


def test_check_leaves_the_bars_where_they_are_on_every_screen(app):
    app.teach("ring", "vee", "cross")
    bars, verdict = app.page.get_by_label("Scores"), app.page.locator("#guess .verdict")
    for width, height in [(1366, 650), (768, 1024), (390, 844), (1280, 900)]:
        app.page.set_viewport_size({"width": width, "height": height})
        app.draw(shape("vee", 1), hurried=True)
        expect(app.guess).to_have_text("vee")
        before = bars.bounding_box()
        app.press("Check")
        expect(verdict).to_contain_text("vee")
        assert bars.bounding_box() == before
        box = verdict.bounding_box()
        assert box["y"] + box["height"] <= before["y"]
        app.press("Clear")


def test_the_keyboards_pen_begins_each_drawing_in_the_middle(app):
    app.label.fill("dash")
    app.pad.focus()
    for _ in range(2):
        for key in ("Space", "ArrowRight", "ArrowRight", "Space"):
            app.page.keyboard.press(key)
        assert app.strokes() == [[[500, 500], [550, 500], [600, 500]]]
        app.page.keyboard.press("Enter")
    app.expect_counts({"dash": 2})
