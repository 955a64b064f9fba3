"""The lesson in use: before Python, on a phone, by keyboard, offline, and with own drawings."""

from playwright.sync_api import expect

from tests.browser.app import PHONE, App, shape
from tests.browser.checks import violations
from tests.browser.lesson import Lesson

HEIGHTS = "[...document.querySelectorAll('.lesson section')].map((section) => section.offsetHeight)"
OVERFLOW = """[...document.querySelectorAll("html, .lesson :is(.card, .formula)")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.cloneNode().outerHTML)"""
COUNT_CALLS = """() => {
    window.calls = 0;
    const stringify = JSON.stringify;
    JSON.stringify = (value, ...rest) => {
        if (value?.run) calls++;
        return stringify(value, ...rest);
    };
}"""


def test_on_a_phone_from_a_link_through_a_failed_start(new_context, host, problems):
    problems.expect("Failed to load resource")
    host.fail("*.wasm")
    page = new_context(**PHONE, color_scheme="dark").new_page()
    lesson = Lesson(page)
    page.goto(f"{host.url}#how-tiny?x1=0.2")
    heading = page.get_by_role("heading", name="A tiny network")
    expect(heading).to_be_focused()
    expect(heading).to_be_in_viewport()
    expect(page.locator(".lesson .waiting")).to_contain_text("Python could not start")
    assert page.locator(".lesson math").count() > 40
    assert violations(page) == []
    heights = page.evaluate(HEIGHTS)

    host.mend()
    page.get_by_role("button", name="Retry").dispatch_event("click")
    lesson.settled()
    expect(lesson.section("tiny").get_by_role("slider", name="x₁")).to_have_value("0.2")
    expect(heading).to_be_in_viewport()
    assert all(abs(a - b) < b / 20 for a, b in zip(heights, page.evaluate(HEIGHTS), strict=True))

    ink = lesson.section("ink")
    ink.get_by_role("radio", name="12×12").tap()
    expect(ink.get_by_role("gridcell")).to_have_count(144)
    ink.get_by_role("gridcell").first.tap()
    expect(ink.get_by_role("gridcell").first).to_have_text("1")
    for stage in lesson.section("backpropagation").locator(".segments input").all():
        stage.tap()
        assert page.evaluate(OVERFLOW) == []
    assert violations(page) == []


def test_offline_by_keyboard_with_reduced_motion(new_context, host):
    page = new_context(reduced_motion="reduce").new_page()
    App(page).open(host.url)
    expect(page.get_by_text("Ready for offline use")).to_be_visible()
    assert page.evaluate("performance.getEntries().filter(e => e.name.includes('lesson/'))") == []
    host.stop()
    page.reload()
    lesson, keys = Lesson(page).enter(), page.keyboard
    assert violations(page) == []

    def press(*names):
        for name in names:
            keys.press(name)

    expect(page.get_by_role("heading", name="How it works")).to_be_focused()
    press("Tab", "Enter")
    expect(page.get_by_role("heading", name="From ink to numbers")).to_be_focused()
    press("Tab", "Tab")
    expect(page.get_by_label("Sketch pad")).to_be_focused()
    press("Space", *["ArrowDown"] * 6, "Space")
    answer = lesson.section("ink").locator(".says bdi").first
    expect(answer).to_have_text("1")

    press(*["Tab"] * 12, "ArrowUp", "ArrowDown", "ArrowRight", "ArrowRight", "Space")
    cell = lesson.section("ink").get_by_role("gridcell").nth(14 + 2)
    expect(cell).to_be_focused()
    expect(cell).to_have_attribute("aria-selected", "true")
    press("Tab")
    expect(page.get_by_role("grid", name="12×12").get_by_role("gridcell").first).to_be_focused()

    page.get_by_role("radio", name="Hidden neuron 1", exact=True).press("ArrowRight")
    expect(lesson.section("neuron").get_by_text("Hidden neuron 2")).to_be_visible()
    page.get_by_role("slider", name="z").press("End")
    expect(page.get_by_label("σ(z)", exact=True)).to_have_text("0.998")

    for section, readout, button, end in [
        ("tiny", "steps", "Many steps", "200"),
        ("training", "epoch", "Train 5", "200 of 200"),
    ]:
        lesson.record(lesson.readout(section, readout))
        page.get_by_role("button", name=button).press("Enter")
        expect(lesson.readout(section, readout)).to_have_text(end)
        assert lesson.recorded() == [end]


def test_it_learns_the_readers_drawings_survives_a_restart_and_changes_nothing(page, host):
    long = "W" * 64
    taught = [("<b>x</b>", shape("cross")), ("🙂", shape("ring")), (long, shape("comb"))]
    app = App(page).open(host.url).open_drawings(taught)
    lesson = Lesson(page).enter()
    stored = app.stored()
    answers = lesson.section("ink").locator(".says bdi")
    expect(page.get_by_text("learn from 3 of your drawings and 35 digits")).to_be_visible()
    expect(answers).to_have_text(["<b>x</b>"] * 2)
    lesson.section("ink").get_by_role("button", name=f"Try {long}").click()
    expect(answers).to_have_text([long] * 2)
    lesson.section("training").get_by_role("radio", name=long).check()
    page.set_viewport_size(PHONE["viewport"])
    assert page.evaluate(OVERFLOW) == []
    assert violations(page) == []

    # Training waits while another view is on show.
    page.evaluate(COUNT_CALLS)
    lesson.press(f"Train {long}")
    page.wait_for_function("() => calls > 2 && (location.hash = 'teach')")
    app.expect_to_read(shape("ring", 1), "🙂")
    calls = page.evaluate("calls")
    app.expect_to_read(shape("cross", 1), "<b>x</b>")
    assert page.evaluate("calls") == calls
    page.get_by_role("link", name="How it works").click()
    page.wait_for_function("(before) => calls > before", arg=calls)

    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(() => close())")
    page.get_by_role("slider", name="z").fill("2")
    expect(page.get_by_label("σ(z)", exact=True)).to_have_text("0.881")
    expect(lesson.readout("training", "epoch")).to_have_text("0 of 200")
    lesson.settled()
    expect(answers.first).to_have_text("<b>x</b>")

    page.get_by_role("switch", name="Use my drawings").uncheck()
    expect(answers.first).to_have_text("3")
    assert app.stored() == stored
