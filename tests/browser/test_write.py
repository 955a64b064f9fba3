"""Notes by pen: writing, erasing, correcting, and taking them out."""

import io
import json

import pypdf
import pytest
from playwright.sync_api import expect

from tests.browser.app import PHONE
from tests.browser.checks import violations
from tests.browser.writer import Writer, handwritten, scratch_over, symbols

pytestmark = pytest.mark.cached


def pages_of(download):
    pdf = pypdf.PdfReader(io.BytesIO(download.path().read_bytes()))
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def test_a_note_goes_from_a_first_visit_to_a_searchable_pdf(new_context, host):
    page, held = new_context().new_page(), []

    def hold(route):
        held.append(route)

    page.route("**/*.wasm", hold)
    page.goto(f"{host.url}#write")
    app = Writer(page)
    app.write(handwritten("meet me"))
    app.type_at_end("today")
    held[0].continue_()  # only now does Python come
    app.says("meet me today")
    app.replay(handwritten("bring the", 1) + handwritten("book", 1, 4600))
    app.says("meet me today\nbring the book")
    app.replay(handwritten("big", 1, 3300))
    app.replay([[(400, 1800), (3000, 1810), (6000, 1800)]])
    app.replay([[(8000, 5000), (12000, 5000), (12000, 8000), (8000, 8000), (8000, 5000)]])
    app.says("meet me today\nbring the big book")
    app.press("Add a page")
    app.replay(handwritten("second page"))
    app.type_at_end("\n* typed *")
    app.says("meet me today\nbring the big book\n\fsecond page\n* typed *")
    assert violations(page) == []

    app.press("New note")
    app.replay(handwritten("another book"))
    app.says("another book")
    app.search.fill("BÖÖK")
    expect(app.hits).to_have_count(2)
    app.hits.last.click()
    expect(app.sheet.locator("rect.hit")).to_have_count(1)
    assert violations(page) == []

    expect(page.get_by_text("Ready for offline use")).to_be_visible()
    assert pages_of(app.save_as("Searchable PDF")) == [
        "meet me today bring the big book",
        "second page",
        "* typed *",
    ]
    host.stop()
    app.reload()
    assert len(pages_of(app.save_as("Searchable PDF"))) == 3
    saved = app.save_as("Markdown")
    assert saved.suggested_filename == "meet me today.md"
    assert saved.path().read_text().endswith("---\n\nsecond page  \n\\* typed \\*\n")
    assert app.save_as("Text").path().read_text() == app.text.input_value() + "\n"
    printed = pypdf.PdfReader(io.BytesIO(page.pdf()))
    text = " ".join(each.extract_text() for each in printed.pages)
    assert "bring the big book" in text
    assert "Proofread" not in text


def test_own_symbols_are_erased_corrected_and_undone_with_what_they_taught(page, host):
    app = Writer(page).open_empty(host.url).with_symbols()
    app.write(symbols("ox  v"))
    app.says("ox v")
    app.write(scratch_over(symbols("v", 4)))
    app.says("ox")
    dot = [[(6000, 600)]]
    app.write(dot + scratch_over([[(5850, 520), (6150, 680)]]))
    assert app.ink() == 3
    app.press("Eraser")
    app.write([[(1300, 100), (1300, 900)]])
    app.says("o")
    app.press("Undo", "Pen")
    app.write(symbols("#", 5))
    app.says("ox ?")

    def examples():
        return [each["label"] for each in app.ready().stored()["examples"][6:]]

    app.correct(0, "ox q")
    assert examples() == ["q"]
    app.correct(0, "ox #")
    assert examples() == ["#"]
    app.write(symbols("#", row=1))
    app.says("ox #\n#")
    app.write(scratch_over(symbols("#", 5)))
    assert examples() == []
    app.says("ox\n?")
    page.keyboard.press("Control+z")
    app.says("ox #\n#")
    assert examples() == ["#"]
    app.reload().says("ox #\n#")


def test_two_tabs_and_full_storage_lose_nothing(page, host, context):
    first = Writer(page).open_empty(host.url).with_symbols()
    first.replay(symbols("o"))
    first.says("o")
    second = Writer(context.new_page()).open(f"{host.url}#write")
    second.replay(symbols("x", row=1))
    first.says("o\nx")
    first.press("Undo")
    expect(page.locator(".caption")).to_contain_text("Another tab has changed this")

    # While one cannot store, both change the page.
    page.evaluate("""() => {
        const { put } = IDBObjectStore.prototype;
        window.makeRoom = () => { IDBObjectStore.prototype.put = put; };
        IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
    }""")
    first.replay(symbols("v", row=2))
    first.correct(0, "oo")
    expect(first.notices).to_contain_text("not storing")
    second.replay(symbols("xo", row=3))
    second.says("o\nx\n\nxo")
    page.evaluate("makeRoom()")
    for app in first, second, second.reload():
        app.says("oo\nx\nv\nxo")
    assert len(first.stored()["pages"]) == 1


def test_a_phone_has_a_magnified_line_that_moves_on_and_everything_fits(used_context, host):
    page = used_context(**PHONE).new_page()
    app = Writer(page).open_empty(host.url).with_symbols()
    line = page.get_by_label("Magnified line", exact=True)
    expect(line).to_be_in_viewport(ratio=1)
    app.write(symbols("oxv", 1), line)
    page.wait_for_function("(line) => line.scrollLeft > 100", arg=line.element_handle())
    app.write(symbols("o", 4), line)
    app.press("New line")
    app.write(symbols("x", 2, row=1), line)
    app.says("oxvo\nx")
    expect(page.locator(".caption")).to_have_text("x")
    app.sheet.tap(position={"x": 200, "y": 90})
    assert app.ink() == 7
    app.press("Add a page")
    app.press("Previous page")
    page.set_viewport_size({"width": 320, "height": 568})
    assert violations(page) == []
    assert (
        page.evaluate("""() => [...document.querySelectorAll("button, select, input")]
        .filter((each) => each.getBoundingClientRect().right > 320).map((each) => each.outerHTML)
    """)
        == []
    )


def test_copied_sentences_are_tested_then_taught_and_can_be_mended_in_the_gallery(page, host):
    app = Writer(page).open(f"{host.url}#write")
    app.text.fill("mine")
    app.press("Teach it my handwriting")
    app.replay(handwritten("The brown"))
    app.press("Next", "Keep writing")
    app.replay(handwritten("fox jumps high.", 1))
    app.press("Next")
    expect(page.locator("#write-view .guide")).to_contain_text("Pack five")
    assert (app.taught(), app.ink()) == (["The brown\nfox jumps high."], 0)
    app.reload().replay(handwritten("Pack five dozen eggs, Liz!"))
    app.press("Next")
    expect(page.locator("#your-hand")).to_contain_text("In 1 copied sentence")
    app.press("Stop copying")
    app.says("mine")
    expect(app.notes).to_have_count(1)
    app.go("Teach").press("Taught line: Pack five dozen eggs, Liz!", "Delete line")
    assert len(app.taught()) == 1


def test_a_search_does_not_restyle_all_of_a_long_note(app):
    writer, lines, browser = Writer(app.page).go(), 1000, app.page.context.browser
    writer.text.fill("a line\n" * lines)
    writer.ready().press("Add a page")
    writer.type_at_end("the end")
    writer.ready().text.blur()
    browser.start_tracing(page=app.page, categories=["devtools.timeline"])
    writer.search.fill("the end")
    expect(writer.hits).to_have_count(1)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < lines


def test_a_long_note_keeps_a_correction_when_typing_moves_on_to_its_whole_text(app):
    writer, rest = Writer(app.page).go(), "\nanother line of it" * 600
    writer.text.fill("first" + rest)
    writer.ready().lines.first.fill("corrected")
    writer.type_at_end("!")
    writer.says(f"corrected{rest}!")
