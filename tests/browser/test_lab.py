"""The Lab, as a learner uses it. What its settings show is tested in tests/unit/test_lab.py."""

import math
import re

from playwright.sync_api import expect

from hwr import Recognizer
from hwr.browser.lab.experiment import Experiment
from tests.browser.app import PHONE, App, in_pad_units, shape
from tests.browser.checks import violations

SMALL = "drawings=100&writers=10&epochs=5"
LET_FRAMES_PASS = """async (frames) => {
  for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
}"""

CUT_SHORT = """(view) => [...view.querySelectorAll("bdi")].map((label) => label.parentElement)
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent)"""


class LabView:
    def __init__(self, app):
        self.page = app.page
        self.view = app.page.locator("#lab-view")
        self.epoch = self.named("Epoch")
        self.alert = self.view.get_by_role("alert")
        self.diagram = self.view.get_by_role("img", name="The layers")

    def named(self, name):
        return self.view.get_by_label(name, exact=True)

    def visit(self, query):
        self.page.evaluate("(query) => { location.hash = `#lab?${query}`; }", query)

    def expect_epoch(self, number):
        expect(self.epoch).to_have_text(str(number))

    def expect_address(self, query):
        expect(self.page).to_have_url(re.compile(re.escape(f"#lab?{query}") + "$"))


def test_a_learner_trains_compares_and_blows_up_on_a_phone(used_context, host):
    app = App(used_context(**PHONE).new_page()).open(f"{host.url}#lab?{SMALL}")
    lab, page = LabView(app), app.page
    lab.expect_epoch(0)
    expect(lab.view.get_by_role("combobox")).to_have_count(3)  # those that the address sets
    app.press("All settings")
    expect(lab.view).to_contain_text("Simulated writers")
    app.press("Step")
    lab.expect_epoch(1)
    app.press("Play")
    lab.expect_epoch(5)
    expected = Experiment(SMALL)
    share = expected.run()[-1].test_accuracy
    expect(lab.named("Test accuracy")).to_have_text(f"{math.floor(100 * share + 1e-9)} %")
    expect(lab.view).to_contain_text(f"{len(expected.misread())} of 300")

    mistake = lab.view.get_by_role("button", name="read as").first
    answer = mistake.locator("b").inner_text()
    mistake.click()
    expect(lab.named("Answer")).to_have_text(answer)
    app.press("Clear")
    lab.named("Trial pad").evaluate("pad => pad.scrollIntoView({ block: 'center' })")
    app.draw(shape("ring"), lab.named("Trial pad"))
    expect(lab.named("Answer")).to_have_text("0")

    app.press("Add a layer")
    lab.named("Convolution").select_option("4")
    lab.expect_address("drawings=100&writers=10&convolution=4&hidden=64,32&epochs=5")
    expect(lab.diagram).to_have_accessible_name(re.compile("4 filters, then 64 neurons, then 32"))
    lab.expect_epoch(0)
    expect(lab.named("Show run 1")).to_be_checked()
    expect(lab.view.locator("polyline.earlier")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert violations(page) == []

    lab.visit("grid=32&convolution=16&hidden=512")
    expect(lab.alert).to_contain_text("the limit is 500,000")
    expect(lab.named("Convolution")).to_have_value("4")
    lab.visit(f"{SMALL}&rate=10")
    expect(lab.named("Rate")).to_have_value("10")
    app.press("Play")
    expect(lab.alert).to_contain_text("blew up")
    expect(app.button("Use in my project")).to_be_disabled()

    lab.view.get_by_role("link", name="Drawings: 100 · Writers: 10", exact=True).click()
    lab.expect_address(SMALL)
    expect(lab.view.get_by_role("cell", name="Blew up")).to_be_visible()
    lab.named("Epochs").select_option("1000")
    app.press("Play")
    expect(lab.epoch).not_to_have_text("0")
    app.go("Teach")
    page.evaluate(LET_FRAMES_PASS, 10)
    left_at = lab.epoch.text_content()
    page.evaluate(LET_FRAMES_PASS, 20)
    app.go("Lab")
    expect(app.button("Play")).to_be_visible()
    lab.expect_epoch(left_at)
    assert int(left_at) < 1000
    app.press("Reset")
    lab.expect_epoch(0)


def test_the_first_idea_leads_to_real_digits_and_a_script(app):
    lab, page = LabView(app), app.page
    app.go("Lab")
    expect(lab.view.get_by_role("combobox")).to_have_count(2)
    lab.named("Learn from").select_option(label="Real digits")
    expect(lab.view.locator(".legend")).to_contain_text("1,000 real digits")
    expect(lab.view.locator("[aria-current=true]")).to_have_text("Simulated or real?")
    app.press("Show as Python")
    expect(page.get_by_label("The script")).to_contain_text('drawings("data=mnist", real=')
    assert violations(page) == []
    app.press("Close")
    lab.view.get_by_role("link", name="Too high a rate").click()
    expect(lab.view.get_by_role("combobox")).to_have_value("1")


def test_links_land_at_the_top_and_only_a_projects_own_runs_are_compared(app):
    lab, page = LabView(app), app.page
    names = {"ring": "circle", "vee": "triangle", "cross": "multiplication"}
    drawings = [(label, shape(name, hand)) for name, label in names.items() for hand in range(4)]
    app.open_drawings(drawings)
    page.get_by_role("link", name="in the Lab").click()
    lab.expect_epoch(0)
    expect(lab.view).to_be_focused()
    assert page.evaluate("scrollY") == 0
    lab.view.get_by_role("button", name="read as").first.click()
    expect(lab.named("Answer")).not_to_be_empty()
    assert lab.view.evaluate(CUT_SHORT) == []

    app.press("Step")
    lab.expect_epoch(1)
    app.press("Reset")
    expect(lab.named("Show run 1")).to_be_checked()
    app.open_drawings(drawings)
    expect(lab.named("Show run 1")).to_be_disabled()
    expect(lab.view.locator("polyline.earlier")).to_have_count(0)
    lab.view.get_by_role("link", name="Learn from").click()
    expect(app.button("Play")).to_be_focused()
    assert page.evaluate("scrollY") == 0


def test_a_design_becomes_the_projects_network_offline(app, host, tmp_path):
    lab, page = LabView(app), app.page
    page.get_by_text("Ready for offline use").wait_for()
    host.stop()
    lab.visit("data=project")
    expect(lab.alert).to_contain_text("two labels")
    names = ("ring", "cross", "vee")
    app.open_drawings([(name, shape(name, hand)) for name in names for hand in range(4)])
    expect(lab.view).to_contain_text("9 drawings by 1 writer")
    app.press("All settings")
    app.press("Digit network")
    lab.expect_address("data=project&preset=digits-14x14")
    app.press("Modern")
    lab.named("Grid").select_option("10")
    lab.expect_address("data=project&grid=10")
    app.press("Use in my project")
    expect(app.notices).to_contain_text("now uses this design")
    app.ready().reload()
    expect(lab.named("Grid")).to_have_value("10")
    expect(app.button("In your project")).to_be_visible()

    app.go("Teach")
    app.expect_to_read(shape("vee", 9), "vee")
    app.download().save_as(tmp_path / "own.hwr.json")
    saved = Recognizer.load(tmp_path / "own.hwr.json")
    assert saved.trained
    assert saved.activations(in_pad_units(shape("ring", 9)))[0].shape == (10, 10, 1)
    assert saved.predict(in_pad_units(shape("ring", 9))).label == "ring"
    app.choose_network("default").choose_network(saved.settings.network)

    lab.visit("rate=100&batch=1")
    expect(lab.named("Rate")).to_have_value("100")
    app.press("Use in my project")
    expect(app.notices).to_contain_text("blew up")
    expect(page.locator("#guess")).to_contain_text("could not learn the examples")
    assert saved.settings.network not in [each["network"] for each in app.stored()["weights"]]
    app.notices.get_by_role("button", name="Undo").click()
    expect(app.notices).not_to_contain_text("blew up")
    app.go("Teach")
    app.ready().expect_to_read(shape("cross", 9), "cross")
