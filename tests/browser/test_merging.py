"""A class's answers, however they were gathered, and sent again with a label put right."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from hwr import Recognizer
from tests.browser.app import PHONE, App
from tests.browser.checks import violations
from tests.browser.test_classroom import expect_texts, live_projects, project_file, row, scanned
from tests.unit.folders import picture, written, zipped
from tests.unit.test_links import ROW, code_of

STEPS = "%')+-/13579"


def answer(host, writer, *labels):
    """A link whose drawings depend on the writer and on their place, and not on their labels."""
    moves = [f"##{STEPS[len(writer)]}{STEPS[place]}" for place in range(len(labels))]
    rows = [
        ROW | {"label": label, "writer": writer, "moves": each}
        for label, each in zip(labels, moves, strict=True)
    ]
    return f"{host.url}#share{code_of({'name': 'Answer', 'drawings': rows})}"


def reports(app):
    return app.page.get_by_label("Report").locator("li")


def test_each_answer_is_found_wherever_it_lies_and_a_damaged_one_stops_no_other(
    app, host, tmp_path
):
    al, bea, cleo, dylan, edward = (
        answer(host, name, "a") for name in ("Al", "Bea", "Cleo", "Dylan", "Edward")
    )
    fay = project_file([row("ring", "ring")])
    inside = {"fay.hwr.json": fay, "cut.hwr.json": fay[:-9], "torn.hwr.json": fay + b" torn"}
    inside |= {"bar/1.png": picture("bar"), "bar/2.jsonl": json.dumps(row("a", "vee"))[:-9]}
    sheet = f'<sst xmlns="http://a.example/"><si><t>{cleo}</t></si></sst>'
    files = {
        "chat.txt": f"[9:00] Al: {al}\n[9:01] Bo: #shared https://a.example\n> {al}!".encode(),
        "form.csv.zip": zipped({"form.csv": f"Name,Link\r\nBea,{bea}\r\n"}),
        "form.xlsx": zipped({"[Content_Types].xml": "<Types/>", "xl/sharedStrings.xml": sheet}),
        "class.zip": zipped(inside, method=0).replace(b" torn", b" TORN"),
        "notes.json": project_file([row("vee", "vee")], text=al),
        "cut.zip": zipped(inside)[:-9],
    }
    app.merge(files=files)
    found = [
        "Link 1 in “chat.txt” Added 1 drawing of 1 label by “Al”.",
        "Link 1 in “form.csv” Added 1 drawing of 1 label by “Bea”.",
        "Link 1 in “form.xlsx” Added 1 drawing of 1 label by “Cleo”.",
        "“cut.hwr.json” Not merged. Line 1: The file is cut short.",
        "“fay.hwr.json” Added 1 drawing of 1 label by “fay”.",
        "“torn.hwr.json” Not merged. This part of the zip is damaged.",
        "“class.zip” Added 1 drawing of 1 label. Left out 1 file: class.zip/bar/2.jsonl, line 1",
        "“notes.json” Added 1 drawing of 1 label by “notes”.",
        "“cut.zip” Not merged. The zip is damaged or cut short.",
    ]
    expect_texts(reports(app), found)

    texts = {"Dylan/text.html": f'<a href="{dylan}">{dylan}</a>', "e.txt": edward.encode("utf-16")}
    with app.page.expect_file_chooser() as chooser:
        app.press("Choose a folder")
    chooser.value.set_files(written(tmp_path / "handed in", texts | {".DS_Store": b"\0"}))
    expect(app.page.get_by_role("dialog")).to_contain_text("8 merged, 3 refused")
    app.press("Close")
    app.expect_counts({"a": 5, "bar": 1, "ring": 1, "vee": 1})


def test_a_writers_later_label_wins_and_the_report_follows_an_undo(app, host):
    first, again = answer(host, "Ann", "a", "a", "b"), answer(host, "Ann", "a", "c", "b", "d")
    app.merge(first)
    expect(reports(app)).to_have_count(1)
    app.press("Close")
    app.merge(f"{again} {again}")
    told = "“Ann” relabelled 1 drawing: “a” is now “c”. Left out 2 already here."
    expect_texts(reports(app), ["Added 3", told, "Nothing new. Left out 4 already here."])
    app.press("Close")
    app.ready().reload().expect_counts({"a": 1, "b": 1, "c": 1, "d": 1})

    app.merge(answer(host, "Ann", "x", "c", "b", "d"))
    expect_texts(reports(app), ["Link 1 “Ann” relabelled 1 drawing: “a” is now “x”."])
    app.press("Close", "Undo merge")
    app.expect_counts({"a": 1, "b": 1, "c": 1, "d": 1})

    app.merge(answer(host, "Bo", "b"))
    expect(reports(app)).to_have_count(2)
    app.press("Close", "Undo merge")
    app.merge()
    expect_texts(reports(app), ["Since undone or deleted: “Ann”", "deleted: Added 1 drawing"])
    expect(app.page.get_by_role("dialog")).to_contain_text("0 merged, 2 taken out again")
    expect(app.page.locator(".reports .added")).to_have_count(0)
    assert violations(app.page) == []


def test_nobody_else_relabels_a_drawing_and_an_old_answer_undoes_no_renaming(app, host):
    anns = [row("ring", "ring", writer="Ann"), row("vee", "vee", writer="Ann")]
    bos = [row("comb", "comb", writer="Bo")]
    app.merge(files={"ann.json": project_file(anns), "bo.json": project_file(bos)})
    expect(reports(app)).to_have_count(2)
    app.press("Close", "Rename ring")
    app.page.get_by_role("dialog").get_by_role("combobox").fill("O")
    app.page.keyboard.press("Enter")
    meddled = project_file([row("cross", "vee", writer="Bo")])
    app.merge(files={"ann.json": project_file(anns), "bo.json": meddled})
    kept = "already here. Kept your label for 1 of those."
    expect_texts(reports(app), ["Added 2", "Added 1", kept, kept])
    app.press("Close")
    app.expect_counts({"comb": 1, "O": 1, "vee": 1})


def test_an_answer_that_was_opened_can_be_kept_for_testing(app, host):
    app.teach("ring", "vee").press("Share", "Labels to draw")
    expect(app.page.get_by_role("dialog")).to_contain_text("It asks for 6 drawings")
    for writer in ("Al", "Bea"):
        app.page.goto(answer(host, writer, "ring", "vee"))
        app.press("Merge into “\u2068My symbols\u2069”")
        expect(app.page.get_by_role("dialog")).to_contain_text("has 2 drawings by")
        testing = app.page.get_by_label("Only test on them")
        expect(testing).to_be_checked(checked=writer == "Bea")
        testing.check()
        app.press("Merge")
        expect(reports(app).last).to_contain_text("for testing")
        app.press("Close")
        app.ready().reload()
    assert live_projects(app) == ["My symbols", "Text"]
    saved = Recognizer.load(app.download().path())
    assert (len(saved.examples), len(saved.training_examples)) == (6, 2)


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_the_densest_qr_code_is_read_at_the_size_that_it_first_has(used_context, host, screen):
    app = App(used_context(**screen).new_page())
    app.page.goto(host.url)
    app.press("Share", "Labels to draw")
    letters = np.random.default_rng(0).integers(0x4E00, 0x9FFF, (14, 62))
    app.page.get_by_label("Labels", exact=True).fill(
        ",".join("".join(map(chr, r)) for r in letters)
    )
    code = app.page.get_by_role("img", name="QR code")
    expect(code).to_have_attribute("viewBox", "0 0 185 185")
    code.scroll_into_view_if_needed()
    assert scanned(app.page) == app.page.get_by_label("Link", exact=True).input_value()
