"""The Write view."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.app import PHONE
from tests.browser.checks import violations
from tests.browser.test_slips import TRANSLATOR
from tests.browser.writer import ADVANCE, Writer, handwritten, scratch, symbols


@pytest.mark.cached
def test_a_sentence_goes_from_first_visit_to_the_clipboard_and_never_changes(page, host, context):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(host.url)
    app = Writer(page).go()
    app.write(handwritten("meet me at noon"))
    app.says("meet me at noon")
    expect(page.locator("#announcer")).to_contain_text("noon")
    assert violations(page) == []
    app.press("Copy")
    expect(app.button("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "meet me at noon"

    app.correct(3, "Noon")
    expect(page.locator("#your-hand")).to_contain_text("1 line of yours")
    app.press("Undo")
    app.says("meet me at noon")
    assert app.ready().stored()["lines"] == []

    app.go("Teach").add("m", symbols("x"))
    app.choose_network("digits-14x14").go()
    app.write(handwritten("x", left=4.8))
    app.all_read()
    expect(app.words).to_have_count(5)
    assert app.text.input_value().startswith("meet me at noon")
    app.words.last.click()
    assert violations(page) == []
    app.press("Delete word")
    app.ready().reload().says("meet me at noon")
    expect(app.words).to_have_count(4)


def test_lines_written_while_python_loads_stay_apart_and_go_through_a_file(page, host):
    host.fail("*.wasm", "stalled")
    page.goto(f"{host.url}#write")
    app = Writer(page)
    app.write(handwritten("23"))
    app.press("New line")
    app.write(handwritten("45"))
    app.stored()  # It queues behind the writing of the ink.
    host.mend()
    app.reload().says("23\n45")
    app.type_at_end("Enter", "Enter", *"ok")
    page.get_by_label("Language").select_option("None, for codes")

    file = app.download().path().read_text(encoding="utf-8")
    app.give_file(file, name="notes.hwr.json")
    expect(app.notices).to_contain_text("Opened")
    app.ready().says("23\n45\n\nok")
    expect(page.get_by_label("Language")).to_have_value("none")
    again = json.loads(app.download().path().read_text(encoding="utf-8"))
    assert [each["text"] for each in again["written"]] == ["23", "45\n\nok"]
    assert again["written"] == json.loads(file)["written"]
    app.press("Put back on the pad: 23")
    assert app.ink() == again["written"][0]["strokes"]
    app.correct(0, "28")
    app.says("28\n45\n\nok")


@pytest.mark.cached
def test_typing_and_writing_take_turns_and_all_of_it_can_be_undone(page, host):
    app = Writer(page).open(host.url).with_symbols()
    app.write(symbols("vo"))
    app.says("vo")
    app.type_at_end(",", " ")
    app.write(symbols("x", place=3))
    app.says("vo, x")
    ink = app.ink()
    app.type_at_end("Backspace")
    app.says("vo, ")
    assert app.ink() == ink
    page.keyboard.press("Control+z")
    app.says("vo, x")

    app.write(scratch(0.05, 2 * ADVANCE + 0.05))
    app.says(", x")
    app.press("Undo")
    app.says("vo, x")
    x, y = app.at(3 * ADVANCE + 0.225, 0.525, app.line)
    rubber = {"clientX": x, "clientY": y, "pointerType": "pen", "button": 5, "buttons": 32}
    app.line.dispatch_event("pointerdown", rubber)
    app.line.dispatch_event("pointerup", rubber | {"buttons": 0})
    app.says("vo, ")
    app.press("Clear")
    app.says(", ")
    app.press("Undo", "Undo", "New line")
    app.says("vo, x")
    app.type_at_end(*" and")
    app.write(symbols("o"))
    app.says("vo, x and o")
    app.text.fill("")
    assert app.ink() == []
    app.press("Undo")
    app.says("vo, x and o")
    app.press("Redo")
    app.says("")

    app.press("Undo")
    app.new_project("Letters").says("")
    assert app.ink() == []


def test_any_typing_gives_exactly_the_text_that_was_typed(page, host):
    host.fail("*.wasm", "stalled")
    page.goto(host.url)
    faults = page.evaluate("""async () => {
        const main = document.querySelector("script[type=module][data-vital]").src;
        const use = (name) => import(new URL(name, main));
        const { retyped } = await use("write/typing.js");
        const { asFiled, passagesOf, spelled, textOf, withWords } =
            await use("project/passages.js");
        let seed = 1;
        const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
        const faults = [];
        for (let round = 0; round < 300; round++) {
            const written = ["ab a", "a", "b ab"].map((text) => ({ text, ink: "[[[1,1]]]" }));
            let passages = passagesOf("p", "x\\nab a\\na, b ab", written).map((passage) => {
                const texts = passage.words[0]?.text.split(" ") ?? [];
                return withWords(passage, texts.map((text, i) => (
                    { ...passage.words[0], text, gap: i + 1 < texts.length ? " " : "" }
                )));
            });
            for (let edit = 0; edit < 12; edit++) {
                const old = textOf(passages);
                const from = below(old.length + 1);
                const start = old.slice(0, from) + ["", "", "a", " ", "\\n", "b,\\n😀"][below(6)];
                const text = start + old.slice(from + [0, 1, 1, 5][below(4)]);
                const changed = retyped("p", passages, text, start.length);
                passages = [...new Map([...passages, ...changed].map((p) => [p.id, p])).values()];
                const { written } = asFiled(passages);
                const isRight = textOf(passages) === text
                    && passages.every((p) => p.text.endsWith(spelled(p.words)))
                    && textOf(passagesOf("p", text, written)) === text;
                if (!isRight) faults.push([old, text]);
            }
        }
        return faults.slice(0, 5);
    }""")
    assert faults == []


@pytest.mark.cached
def test_a_correction_changes_one_word_teaches_what_is_certain_and_can_be_undone(page, host):
    app = Writer(page).open(host.url).with_symbols()
    app.write(symbols("ov o #"))
    app.says(re.compile(r"^ov o \?+$"))  # An untaught sign may be taken for several.
    expect(app.words.last).to_have_accessible_name(re.compile(r"^\?+, doubtful$"))
    app.correct(2, "i")
    app.write([[(5 * ADVANCE + 0.22, 0.33)]])  # its dot
    app.correct(0, "Ov")
    expect(page.locator(".said")).to_contain_text("Added to your examples")
    app.ready().write(symbols("x", place=7))
    app.says("Ov o i x")
    taught = [(each["label"], each["height"]) for each in app.ready().stored()["examples"][6:]]
    assert taught == [("i", None), ("O", None)]
    app.press("Undo", "Undo", "Undo")  # the two strokes of the x, and the correction
    app.says("ov o i")
    assert len(app.ready().stored()["examples"]) == 7

    app.words.nth(1).click()
    app.press("Join with previous")
    app.page.get_by_label("It says").fill("ω")
    app.press("Correct")
    app.says("ω i")
    expect(page.locator(".said")).to_contain_text("ω")
    assert len(json.loads(app.ready().stored()["examples"][-1]["ink"])) == 3

    # With the dialog gone, the second tap of a double one is over the pad or its tools.
    app.words.first.click()
    ink = app.ink()
    app.dialog.get_by_role("button", name="ovo", exact=True).dblclick()
    app.says("ovo i")
    assert app.ink() == ink
    assert len(app.ready().stored()["examples"]) == 7


@pytest.mark.cached
def test_two_tabs_neither_duplicate_nor_cut_the_text(page, host, context):
    one = Writer(page).open(host.url).with_symbols("247")
    other = Writer(context.new_page()).open(f"{host.url}#write")
    one.replay(symbols("o"))
    other.says("2")
    other.replay(symbols("xo"))
    other.press("New line")
    one.says("2\n42")
    one.replay(symbols("v", place=1))
    for tab in one, other:
        tab.says("27\n42")

    other.text.press("Control+Home")
    other.page.keyboard.type("a")
    one.says("a27\n42")
    one.press("Undo")
    expect(page.locator(".said")).to_contain_text("Another tab has changed this line")
    one.says("a27\n42")


def test_a_phone_makes_room_either_way_and_the_keyboard_and_the_box_keep_up(used_context, host):
    app = Writer(used_context(**PHONE).new_page()).open(host.url)
    page = app.with_symbols("אבג").page
    has_room = """(side) => {
        const edges = (selector) => document.querySelector(selector).getBoundingClientRect();
        const room = Math.abs(edges("#scroller")[side] - edges(".sheet g")[side]);
        const isInside = edges(".sheet g").left > edges("#scroller").left || side === "right";
        return isInside && room > 0.7 * edges(".sheet hwr-pad").height;
    }"""
    app.write(symbols("o", place=4))
    for letter in "xvoxv":
        left = min(x for stroke in app.ink() for x, _ in stroke) / 1000
        app.write([[(x + left - 0.46, y) for x, y in s] for s in symbols(letter)])
        page.wait_for_function(has_room, arg="left")
    app.says("אבגאבג")

    app.with_symbols()
    app.text.fill("row\n" * 12)
    app.text.evaluate("box => { box.blur(); box.scrollTop = 0; }")
    for place, letter in enumerate("voxovx"):
        app.write(symbols(letter, place))
        page.wait_for_function(has_room, arg="right")
    app.says("row\n" * 12 + "voxovx")
    assert app.text.evaluate("box => box.scrollHeight - box.scrollTop - box.clientHeight") < 2
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert violations(page) == []

    for key in ["ArrowRight"] * 50 + ["Enter", "Space", "ArrowDown", "Space"]:
        app.line.press(key)
    assert app.ink() == [[[500, 500], [500, 550]]]


@pytest.mark.cached
def test_copied_sentences_are_tested_then_taught_and_can_be_mended_in_the_gallery(page, host):
    app = Writer(page).open(f"{host.url}#write")
    app.press("Teach it my hand")
    asked = page.locator("#writing .guide b")
    app.replay(handwritten("The brown fox"))
    app.press("Next")
    expect(app.dialog).to_contain_text("Is that the whole sentence?")
    app.press("Keep writing", "Clear")
    sentences = []
    for _ in range(2):
        sentences.append(asked.inner_text())
        app.replay(handwritten(sentences[-1]))
        app.press("Next")
        expect(asked).not_to_have_text(sentences[-1])
    app.says("")
    expect(page.locator("#your-hand")).to_contain_text(
        f"In 1 copied sentence of {len(sentences[1])} characters"
    )
    assert violations(page) == []
    lines = json.loads(app.download().path().read_text(encoding="utf-8"))["lines"]
    assert [(line["text"], bool(line.get("errors"))) for line in lines] == [
        (sentences[0], False),  # nothing had been taught that it could test
        (sentences[1], True),
    ]

    page.get_by_role("link", name="2 lines").click()
    app.press(f"Taught line: {sentences[0]}")
    page.get_by_label("It says").fill("The brown fox")
    app.press("Mend", f"Taught line: {sentences[1]}", "Delete line")
    taught = page.locator("#teach-lines li")
    expect(taught).to_have_text(["The brown fox"])
    assert violations(page) == []
    app.press("Undo delete", "Undo mend")
    expect(taught).to_have_text(sentences)


@pytest.mark.cached
def test_a_correction_changes_later_readings_and_the_page_counts_those(page, host):
    app = Writer(page).open(f"{host.url}#write")
    app.replay(handwritten("cafe", seed=1))
    app.correct(0, "café")
    expect(page.locator(".said")).to_contain_text("It learns")
    app.ready().press("New line")
    expect(page.locator(".in-use")).to_have_count(0)  # It was taught that word, so that is no test.
    app.replay(handwritten("cafe", seed=1))
    app.says("café\ncafé")
    app.press("New line")
    expect(page.locator(".in-use")).to_contain_text("1 word that you kept")


@pytest.mark.cached
def test_it_reads_and_learns_offline_on_a_translated_page(page, host):
    app = Writer(page).open(host.url)
    expect(page.get_by_text("Ready for offline use")).to_be_visible()
    host.stop()
    app.reload().go()
    page.evaluate(TRANSLATOR)
    app.replay(handwritten("meet me"))
    app.says("meet me")
    expect(page.locator("#your-hand font").first).to_be_attached()
    app.correct(0, "Meet")
    app.replay(handwritten("at noon", left=2.3))
    app.says("Meet me at noon")
    expect(app.words).to_have_text(["Meet", "me", "at", "noon"])
    expect(page.locator("#your-hand")).to_contain_text("1 line of yours")
    assert len(app.ready().stored()["weights"]) == 1


@pytest.mark.cached
def test_a_word_stays_readable_while_its_beginning_slides_out_of_sight(page, host):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(host.url)
    app = Writer(page).go()
    app.replay(handwritten("minimum"))
    app.all_read()
    # In one go, since the line also slides by itself.
    button, text = app.words.first.evaluate("""(word) => {
        const scroller = word.closest(".scroller");
        const left = (each) => each.getBoundingClientRect().x - scroller.getBoundingClientRect().x;
        scroller.scrollBy({ left: left(word) + word.offsetWidth / 2, behavior: "instant" });
        return [left(word), left(word.querySelector("bdi"))];
    }""")
    assert button < -50
    assert text >= 0
