"""The Write view."""

from playwright.sync_api import expect

from tests.browser.app import PHONE, App, shape
from tests.browser.checks import violations

LETTERS = {"o": "ring", "x": "cross", "v": "vee", "#": "comb"}


def small(letter, left):
    """A letter on the baseline of the ruled pad."""
    strokes = shape(LETTERS[letter], hand=round(left * 10))
    return [[(left + 0.45 * x, 0.32 + 0.45 * y) for x, y in stroke] for stroke in strokes]


def open_writing(app):
    app.open_drawings((c, shape(LETTERS[c], hand)) for c in "oxv" for hand in range(2))
    app.page.get_by_role("link", name="Write").click()
    app.page.get_by_label("Writing line").wait_for()
    return app.page.get_by_label("Writing line"), app.page.get_by_label("Your text")


def write(app, pad, letters):
    for place, letter in enumerate(letters):
        if letter != " ":
            app.draw(small(letter, 0.37 * place), pad)


def test_lines_become_text_that_can_be_corrected_edited_copied_and_kept(app, context):
    pad, text = open_writing(app)
    write(app, pad, "vox o#")
    expect(text).to_have_value("vox o?")
    assert violations(app.page) == []

    characters = app.page.get_by_label("Characters read").get_by_role("button")
    characters.last.click()
    assert violations(app.page) == []
    app.page.get_by_label("Other").fill("m")
    app.press("Teach")
    expect(text).to_have_value("vox om")
    app.ready()
    for label, expected in [("x", "xox om"), ("v", "vox om")]:  # the second replaces the first
        characters.first.click()
        app.page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()
        expect(text).to_have_value(expected)
        app.ready()

    app.press("New line")
    expect(characters).to_have_count(0)
    write(app, pad, "#ov")
    expect(text).to_have_value("vox om\nmov")
    app.press("Undo")
    expect(text).to_have_value("vox om\nmo")
    text.press("Control+End")
    text.press_sequentially("re")
    expect(characters).to_have_count(0)

    context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.press("Copy")
    expect(app.button("Copied")).to_be_visible()
    assert app.page.evaluate("navigator.clipboard.readText()") == "vox om\nmore"

    expect(app.ready().reload().page.get_by_label("Your text")).to_have_value("vox om\nmore")
    app.page.get_by_role("link", name="Teach").click()
    app.expect_counts({"m": 1, "o": 2, "v": 3, "x": 2})
    app.expect_to_read(shape("comb", 4), "m")


def test_a_line_never_spills_into_another_project(app):
    pad, text = open_writing(app)
    write(app, pad, "ox")
    expect(text).to_have_value("ox")
    app.new_project("Letters")
    expect(text).to_have_value("")
    assert pad.evaluate("pad => pad.strokes") == []


def test_a_phone_makes_room_as_the_line_grows(new_context, host):
    app = App(new_context(**PHONE, reduced_motion="reduce").new_page()).open(host.url)
    pad, text = open_writing(app)
    for place, letter in enumerate("voxovxov"):
        app.draw(small(letter, 0.37 * place), pad)
        app.page.wait_for_function("""() => {
            const edges = (selector) => document.querySelector(selector).getBoundingClientRect();
            const room = edges("#scroller").right - edges(".sheet g").right;
            return room > 0.72 * edges(".sheet hwr-pad").height;
        }""")
    expect(text).to_have_value("voxovxov")
    assert app.page.evaluate("document.documentElement.scrollWidth") == 375
    assert violations(app.page) == []
