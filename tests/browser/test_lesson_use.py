"""The lesson in use: before Python, on a phone, by keyboard, offline, and with own drawings."""

from playwright.sync_api import expect

from tests.browser.app import PHONE, App, shape
from tests.browser.checks import violations
from tests.browser.lesson import Lesson

LONG = "W" * 64
# The figure's top, and the bottom of the first thing in it that the reader can use; then the
# chapter's height.
OPENING = """() => {
    const figure = document.querySelector(".lesson header + .opening-figure figure");
    const control = figure.querySelector("hwr-pad, input, button");
    const [top, bottom] = [figure, control].map((each) => each.getBoundingClientRect());
    return [top.top, bottom.bottom, figure.closest("section").offsetHeight];
}"""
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
    looks = {"color_scheme": "dark", "reduced_motion": "reduce"}
    page = new_context(**PHONE, **looks, service_workers="block").new_page()
    lesson, screen = Lesson(page), PHONE["viewport"]["height"]
    page.goto(f"{host.url}#how-tiny?x1=0.2")
    expect(page.get_by_role("heading", name="A tiny network")).to_be_focused()
    expect(page.locator(".lesson .waiting")).to_contain_text("Python could not start")
    assert violations(page) == []
    heights, formulas = {}, 0
    for address in lesson.addresses():
        formulas += lesson.go(address).locator("math").count()
        heights[address] = page.evaluate(OPENING)[2]
    assert formulas > 40

    lesson.go("tiny")
    host.mend()
    page.get_by_role("button", name="Retry").dispatch_event("click")
    expect(lesson.settled().get_by_role("slider", name="x₁")).to_have_value("0.2")
    expect(lesson.heading).to_be_in_viewport()
    for stage in lesson.go("backpropagation").locator(".segments input").all():
        stage.tap()
        assert page.evaluate(OVERFLOW) == []
    lesson.section.get_by_role("radio").first.tap()

    for address, before in reversed(heights.items()):
        lesson.go(address)
        assert violations(page) == []
        top, control, height = page.evaluate(OPENING)
        assert top < screen / 3, address
        assert control < screen, address
        assert height < 4.5 * screen, address
        assert abs(height - before) < height / 20, address  # Python's coming moved little
        assert page.evaluate(OVERFLOW) == []

    ink = lesson.section
    ink.get_by_role("radio", name="12×12").tap()
    expect(ink.get_by_role("gridcell")).to_have_count(144)
    ink.get_by_role("gridcell").first.tap()
    expect(ink.get_by_role("gridcell").first).to_have_text("1")
    page.get_by_role("button", name="Contents").tap()
    page.get_by_role("link", name="The sigmoid").tap()
    expect(page.get_by_role("slider", name="z")).to_be_in_viewport()


def test_offline_with_the_readers_drawings_by_keyboard_and_through_a_restart(used_context, host):
    page = used_context().new_page()
    taught = [("<b>x</b>", shape("cross")), ("🙂", shape("ring")), (LONG, shape("comb"))]
    app, lesson = App(page).open(host.url).open_drawings(taught), Lesson(page)
    expect(page.get_by_text("Ready for offline use")).to_be_visible()
    assert page.evaluate("performance.getEntries().filter(e => e.name.includes('lesson/'))") == []
    host.stop()
    stored = app.stored()

    learns_the_readers_labels_beside_every_digit(lesson)
    works_by_keyboard_and_shows_only_the_ends_of_runs(lesson)
    fits_a_phone_with_a_long_label(lesson)
    waits_while_another_view_is_on_show(lesson, app)

    lesson.go("sigmoid")
    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(() => close())")
    page.get_by_role("slider", name="z").fill("2")
    expect(page.get_by_label("σ(z)", exact=True)).to_have_text("0.881")
    lesson.go("training")
    expect(lesson.readout("epoch")).to_have_text("0 of 200")
    lesson.go("neuron").get_by_role("radio", name="Output neuron for 🙂").check()
    page.get_by_role("switch", name="Use my drawings").uncheck()
    expect(lesson.section.locator(".sum .caption")).to_have_text("Hidden neuron 1")
    expect(lesson.go("convolutions").locator(".says bdi")).to_have_text("3")
    assert app.stored() == stored


def learns_the_readers_labels_beside_every_digit(lesson):
    section = lesson.open("convolutions")  # which trains only the quicker of the two networks
    expect(section.locator(".material")).to_contain_text("13 labels from 3 of your drawings and 50")
    expect(section.locator(".says bdi")).to_have_text("<b>x</b>")
    for label in ("9", LONG):
        section.get_by_role("button", name=f"Try {label}").click()
        expect(section.locator(".says bdi")).to_have_text(label)


def works_by_keyboard_and_shows_only_the_ends_of_runs(lesson):
    page, section = lesson.page, lesson.section

    def press(*names):
        for name in names:
            page.keyboard.press(name)

    lesson.go("ink")
    press("Tab")
    expect(page.get_by_label("Sketch pad")).to_be_focused()
    press("Space", *["ArrowDown"] * 6, "Space")
    expect(section.locator(".says bdi").first).to_have_text("1")

    press(*["Tab"] * 15, "ArrowUp", "ArrowDown", "ArrowRight", "ArrowRight", "Space")
    cell = section.get_by_role("gridcell").nth(14 + 2)
    expect(cell).to_be_focused()
    expect(cell).to_have_attribute("aria-selected", "true")
    press("Tab")
    expect(page.get_by_role("grid", name="12×12").get_by_role("gridcell").first).to_be_focused()

    lesson.go("neuron").get_by_role("radio", name="Hidden neuron 1", exact=True).press("ArrowRight")
    expect(section.get_by_text("Hidden neuron 2")).to_be_visible()
    lesson.go("sigmoid").get_by_role("slider", name="z").press("End")
    expect(page.get_by_label("σ(z)", exact=True)).to_have_text("0.998")

    lesson.go("tiny")
    lesson.record(lesson.readout("steps"))
    page.get_by_role("button", name="Many steps").press("Enter")
    expect(lesson.readout("steps")).to_have_text("200")
    assert lesson.recorded() == ["200"]

    lesson.open("bend")
    lesson.record(lesson.readout("steps"))
    page.get_by_role("switch", name="No activation").press("Space")
    expect(lesson.readout("average miss")).to_contain_text("0.2")
    expect(lesson.readout("steps")).to_have_text("300")
    assert lesson.recorded() == ["0", "300"]


def fits_a_phone_with_a_long_label(lesson):
    page = lesson.page
    lesson.go("training").get_by_role("radio", name=LONG).check()
    page.set_viewport_size(PHONE["viewport"])
    for address in ("convolutions", "default", "distance", "architecture", "neuron", "ink"):
        lesson.go(address).get_by_role("button", name=f"Try {LONG}").first.click()
        assert page.evaluate(OVERFLOW) == [], address
    lesson.go("training")
    assert page.evaluate(OVERFLOW) == []
    assert violations(page) == []


def waits_while_another_view_is_on_show(lesson, app):
    page = lesson.page
    page.evaluate(COUNT_CALLS)
    lesson.press(f"Train {LONG}")
    page.wait_for_function("() => calls > 2 && (location.hash = 'teach')")
    app.expect_to_read(shape("ring", 1), "🙂")
    calls = page.evaluate("calls")
    app.expect_to_read(shape("cross", 1), "<b>x</b>")
    assert page.evaluate("calls") == calls
    app.go("How it works")
    page.wait_for_function("(before) => calls > before", arg=calls)
