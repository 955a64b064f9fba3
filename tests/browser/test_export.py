"""Exports in other people's pages: the examples, the element, and an app that Vite builds."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from hwr import Recognizer
from hwr.site.files import read, under, unzipped
from tests.browser.app import App, ring, shape
from tests.browser.checks import violations
from tests.browser.test_hands import Hands
from tests.markdown import ROOT, blocks
from tests.unit.scribe import write

ASKED = [("o", ring(0.27, 5)), ("O", ring(0.62, 5)), ("vee", shape("vee", 5)), ("?", shape("comb"))]
STRICT = """<!doctype html><meta charset="utf-8"><title>Strict</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self';
  style-src 'self'; require-trusted-types-for 'script'">
<link rel="stylesheet" href="own.css">
<script type="module" src="signs/handwriting/element.js"></script>
<form><hwr-input id="sign" name="sign" required></hwr-input>
<fieldset><hwr-input id="line" name="line"><span slot="next">Weiter</span></hwr-input></fieldset>
</form>"""
OWN_STYLES = "#sign { --hwr-ink: rgb(1, 2, 3) } #sign::part(pad) { height: 200px; width: 200px }"


def written(text):
    """In heights of a pad, and with few enough points to draw quickly."""
    strokes = [np.vstack([stroke[:-1:3], stroke[-1:]]) for stroke in write(text)]
    corner = np.concatenate(strokes).min(axis=0)
    return [((stroke - corner) / 200 + 0.2).tolist() for stroke in strokes]


def in_units(strokes):
    return [np.round(np.multiply(stroke, 1000)).tolist() for stroke in strokes]


def said(element):
    """What Python reads in the element's ink."""
    return Recognizer.starter("text").read(element.evaluate("pad => pad.strokes"))


def test_the_sites_example_fills_in_a_form(page, host):
    page.goto(f"{host.url}example.html")
    draw, name, phone = App(page).draw, page.locator("#name"), page.locator("#phone")
    first, second = page.locator("hwr-input").all()

    def press(button):
        first.get_by_role("button", name=button).click()

    draw(written("Ann"), first.get_by_label("Drawing pad"))
    expect(name).to_have_value(ann := said(first))
    press("Next")
    draw(written("Lee"), first.get_by_label("Drawing pad"))
    expect(name).to_have_value(both := f"{ann} {said(first)}")
    for button, text in [("Clear", ann), ("Undo", both), ("Next", both)]:
        press(button)
        expect(name).to_have_value(text)

    # What is typed stays, and writing goes on after it.
    name.fill("Dr")
    draw(written("No"), first.get_by_label("Drawing pad"))
    expect(name).to_have_value(whole := f"Dr {said(first)}")
    assert violations(page) == []

    # A form that is sent while a line is being read has the line.
    expect(phone).to_be_empty()
    send = "(pad, ink) => { pad.strokes = ink; document.querySelector('form > button').click(); }"
    second.evaluate(send, in_units(written("427")))
    expect(phone).not_to_be_empty()
    sent = f'{{"name":"{whole}","phone":"{phone.input_value()}"}}'
    expect(page.get_by_label("Result")).to_contain_text(sent)
    page.evaluate("document.forms[0].reset()")
    expect(page.locator("hwr-input path")).to_have_count(0)
    expect(name).to_be_empty()
    assert b"handwriting/" not in host.files["service-worker.js"]


def test_what_the_page_exports_works_in_other_pages(app, host, problems):
    problems.expect("favicon")
    app.add("o", ring(0.25))
    app.add("O", ring(0.65))
    app.teach("vee")
    for label, strokes in ASKED:
        app.expect_to_read(strokes, label)
    alone, packaged = app.download("Export for your app"), app.download("Export a package")
    assert alone.suggested_filename == "My symbols.js"
    module, signs = alone.path().read_bytes(), unzipped(packaged.path().read_bytes())
    app.new_project("Text")
    text = app.download("Export for your app").path().read_bytes()
    assert signs["handwriting/index.js"] == module
    assert text == host.files["handwriting/index.js"]

    canvas = next(text for _, text in blocks(ROOT / "docs/export.md") if "<canvas" in text)
    host.files |= {"canvas.html": canvas.encode(), "recognizer.js": module}
    host.files |= {"strict.html": STRICT.encode(), "own.css": OWN_STYLES.encode()}
    host.files |= under("signs", signs)
    app.page.goto(f"{host.url}canvas.html")
    for label, strokes in ASKED:
        app.draw(strokes, app.page.locator("canvas"))
        expect(app.page.locator("output")).to_have_text(label)
        app.press("Clear")

    app.page.goto(f"{host.url}strict.html")
    check_a_pad_of_signs(app)
    check_a_second_pad_with_another_export(app)
    check_a_palm_on_the_other_pad(app)


def check_a_pad_of_signs(app):
    page, sign = app.page, app.page.locator("#sign")
    pad = sign.get_by_label("Drawing pad")
    expect(pad).to_have_css("width", "200px")
    expect(pad.locator("svg")).to_have_css("stroke", "rgb(1, 2, 3)")
    page.evaluate("""() => {
        window.heard = [];
        addEventListener("guess", ({ detail }) => heard.push(detail.label));
        addEventListener("next", ({ detail }) => heard.push(`next ${detail.text}`));
    }""")
    for label, strokes in ASKED:
        sign.get_by_role("button", name="Clear").click()
        app.draw(strokes, pad)
        expect(sign.locator("output")).to_have_text(label)
    assert page.evaluate("heard.slice(0, 3)") == ["o", "O", "vee"]
    assert not page.evaluate("document.forms[0].checkValidity()")

    sign.evaluate("""async (pad) => {
        (await import("./signs/handwriting/index.js")).add("comb", pad.strokes, pad.surface);
        pad.clear();
        pad.setAttribute("pause", 1);
    }""")
    sign.evaluate("(pad, ink) => { pad.strokes = ink; }", in_units(shape("comb", 3)))
    expect(pad.locator("path")).to_have_count(0)
    assert page.evaluate("heard.slice(-2)") == ["comb", "next comb"]
    assert page.evaluate("new FormData(document.forms[0]).get('sign')") == "comb"
    assert page.evaluate("document.forms[0].checkValidity()")
    sign.evaluate("pad => pad.removeAttribute('pause')")


def check_a_second_pad_with_another_export(app):
    line = app.page.locator("#line")
    long = in_units(written("many little words make one long line of them all"))
    text, turns = line.evaluate(
        """async (pad, ink) => {
            pad.recognizer = await import("./handwriting/index.js");
            let turns = 0;
            const timer = setInterval(() => turns++);
            const read = new Promise((resolve) => pad.addEventListener("text", resolve));
            pad.strokes = ink;
            const { detail } = await read;
            clearInterval(timer);
            return [detail.text, turns];
        }""",
        long,
    )
    assert (text, turns > 1) == (said(line), True)
    line.get_by_role("button", name="Weiter").click()
    assert app.page.evaluate("[...new FormData(document.forms[0]).values()]") == ["comb", text]

    line.get_by_label("Drawing pad").focus()
    for key in ("Space", "ArrowDown", "ArrowDown", "Space"):
        app.page.keyboard.press(key)
    assert line.evaluate("pad => pad.strokes") == [[[500, 500], [500, 550], [500, 600]]]
    app.page.locator("fieldset").evaluate("set => { set.disabled = true; }")
    app.draw(shape("vee"), line.locator("hwr-pad"))
    expect(line.locator("path")).to_have_count(1)
    app.page.locator("fieldset").evaluate("set => { set.disabled = false; }")
    line.get_by_role("button", name="Clear").click()


def check_a_palm_on_the_other_pad(app):
    upper, lower = app.page.locator("hwr-pad").all()
    hands = Hands(app)
    app.pad = lower
    hands.touch("Start", (0, 0.5, 0.5))
    expect(lower.locator("path")).to_have_count(1)
    app.pad = upper
    for kind, y in [("Pressed", 0.2), ("Moved", 0.8), ("Released", 0.8)]:
        hands.pen(kind, 0.5, y)
    hands.touch("End")
    expect(upper.locator("path")).to_have_count(1)
    expect(lower.locator("path")).to_have_count(0)


def test_vite_builds_an_app_with_the_package(page, host, tmp_path):
    def run(*command):
        subprocess.run([shutil.which(command[0]), *command[1:]], cwd=tmp_path, check=True)

    shutil.copytree(Path(__file__).parent / "vite", tmp_path, dirs_exist_ok=True)
    Recognizer.starter("text").export(tmp_path / "handwriting")
    run("npm", "install", "./handwriting", "--prefer-offline", "--ignore-scripts", "--no-audit")
    run("node", "node_modules/vite/bin/vite.js", "build", "--base=./")
    host.files |= under("built", read(tmp_path / "dist", "**/*"))

    page.goto(f"{host.url}built/index.html")
    App(page).draw(written("Hi"), page.get_by_label("Drawing pad"))
    expect(page.locator("textarea")).to_have_value(text := said(page.locator("hwr-input")))
    expect(page).to_have_title(text)
