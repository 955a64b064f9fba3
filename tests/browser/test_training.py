"""The classic networks, Train and Stop, and the quality report."""

import re

from playwright.sync_api import expect

from tests.browser.app import in_pad_units, shape


def figure(app, name):
    value = app.page.locator("dl.figures div", has_text=name).locator("dd").inner_text()
    return float(value.replace(",", ""))


def wait_for_epochs(app, least):
    app.page.wait_for_function(
        """(least) => document.querySelector("dl.figures div:last-child dd")
            ?.textContent.replaceAll(",", "") > least""",
        arg=least,
        polling=50,
    )


def test_letters_trains_until_stop_while_guessing_and_keeps_its_weights(app):
    app.teach("ring", "cross", "vee").choose_network("letters-12x12").press("Train")
    wait_for_epochs(app, 400)
    app.ready("training").expect_to_read(shape("vee", 4), "vee")
    app.add("comb", shape("comb"))
    app.expect_to_read(shape("comb"), "comb")
    wait_for_epochs(app, 400)
    app.press("Stop")
    epochs = figure(app.ready(), "Epochs")
    assert figure(app, "Current error") < figure(app, "Initial error") / 10
    expect(app.page.get_by_role("img", name="The loss curve")).to_be_visible()

    app.reload().expect_to_read(shape("ring", 4), "ring")
    assert figure(app, "Epochs") == epochs  # a new run would have ended at 300


def test_training_needs_no_timer_or_frame_so_it_goes_on_in_a_hidden_tab(app):
    app.teach("ring", "vee").choose_network("letters-12x12")
    app.page.evaluate("""() => {
        window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
        document.querySelector("button.train").click();
    }""")
    expect(app.page.locator("dl.figures dd").last).to_have_text(re.compile(r"\d,\d{3}"))  # epochs


def test_training_waits_for_a_moving_pen_but_not_for_one_that_is_held_still(app):
    app.teach("ring", "vee").choose_network("letters-12x12").press("Train")
    wait_for_epochs(app, 400)
    app.page.evaluate("""() => {
        window.timers = []; // With time stopped, the pen counts as moving.
        window.realTimeout = setTimeout.bind(window);
        window.setTimeout = (run, _, ...given) => timers.push(() => run(...given));
    }""")
    ring, vee = (in_pad_units(shape(name))[0] for name in ("ring", "vee"))
    begin = """(pad, [first, ...rest]) => {
        pad.strokes = [];
        pad.beginStroke(first);
        pad.extendStroke(rest);
    }"""
    epochs = []
    for stroke, label in [(ring, "ring"), (vee, "vee")] * 4:
        app.pad.evaluate(begin, stroke)
        expect(app.guess).to_have_text(label)
        epochs.append(figure(app, "Epochs"))
    assert len(set(epochs[1:])) == 1  # the first guess may overtake a slice's answer

    app.page.evaluate("() => { window.setTimeout = realTimeout; timers.forEach((run) => run()); }")
    wait_for_epochs(app, epochs[-1])
    assert app.pad.evaluate("pad => pad.drawing")


def test_each_digit_button_adds_the_drawing_and_runs_200_epochs(app):
    app.choose_network("digits-14x14")
    for digit, name in [("0", "ring"), ("7", "seven")]:
        app.draw(shape(name))
        app.press(f"Train {digit}")
        assert figure(app.ready(), "Epochs") == 200
    app.expect_counts({"0": 1, "7": 1})
    app.draw(shape("seven", 2))
    expect(app.guess).to_have_text("7")
    expect(app.page.get_by_label("Scores").get_by_role("listitem")).to_have_count(10)


def test_the_quality_report_tells_the_truth(app):
    report = app.page.locator("#quality")
    app.teach("ring", "vee")
    app.page.get_by_text("How good is it?").click()
    expect(report).to_contain_text("Add a second example to measure")

    examples = [(name, shape(name, hand)) for name in ("ring", "vee") for hand in range(4)]
    app.open_drawings([*examples, ("vee", shape("ring", 8)), ("cross", shape("cross"))])
    expect(report).to_contain_text("of 9")
    expect(report).not_to_contain_text("9 of 9")
    expect(report.locator(".pairs")).to_contain_text("ring")
    expect(report.locator(".suspects")).to_contain_text("Taught as “\u2068vee\u2069”")
    vee_row = report.get_by_role("row").filter(has=app.page.get_by_role("rowheader", name="vee"))
    expect(vee_row.get_by_role("cell")).to_have_text(["1", "4"])

    report.get_by_role("button", name="next").click()
    expect(app.label).to_have_value("cross")

    app.press("Compare the networks")
    expect(report.locator(".comparison .quiet")).to_contain_text(["of 9"] * 3)
