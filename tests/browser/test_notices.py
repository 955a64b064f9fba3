"""What the page says is true, stays until it is read, and leaves the controls in reach."""

import pytest
from playwright.sync_api import expect

from hwr import Recognizer
from tests.browser.app import PHONE, App, drawings_file, shape


def project_names(app):
    stored = app.ready().stored()["projects"]
    return sorted(project["name"] for project in stored if not project["deleted"])


def test_each_dropped_file_has_its_own_notice(app):
    good = drawings_file([("vee", shape("vee"))])
    files = app.page.evaluate_handle(
        """(texts) => {
            const files = new DataTransfer();
            for (const name in texts) files.items.add(new File([texts[name]], name));
            return files;
        }""",
        {"ann.jsonl": good, "bad.jsonl": good[:30], "cy.jsonl": good},
    )
    app.page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(app.notices.locator("p")).to_contain_text(["ann", "bad.jsonl", "cy"])
    app.ready().draw(shape("ring"))
    expect(app.notices.locator("p")).to_contain_text(["bad.jsonl"])
    expect(app.notices).not_to_contain_text("Opened")


def test_full_storage_names_every_unsaved_project_and_the_warning_stays(new_context, host):
    context = new_context(**PHONE)
    page = context.new_page()
    quota = {"origin": f"http://127.0.0.1:{host.port}", "quotaSize": 1}
    context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    app = App(page).open(host.url).new_project().teach("ring").new_project().teach("vee")
    download = app.download("Download “\u2068My symbols\u2069”", from_dialog=False)
    assert Recognizer.load(download.path()).labels == ["ring"]

    app.press("Dismiss")
    app.teach("cross")
    expect(app.notices).to_contain_text("Not being saved")
    expect(app.button("Dismiss")).to_have_count(0)


def test_drawings_are_called_safe_only_while_they_are_stored(page, host, problems):
    problems.expect("Failed to load resource")
    host.fail("*.wasm")
    page.goto(host.url)
    app = App(page).ready("failed")
    expect(app.notices).to_contain_text("Your drawings are safe")
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('full'); }; }")
    app.add("ring", shape("ring"))
    expect(app.notices).to_contain_text("not storing your drawings")
    expect(app.notices).not_to_contain_text("safe")


@pytest.mark.cached
def test_no_two_projects_have_one_name(page, host):
    app = App(page).open(host.url)
    (first,) = project_names(app)
    app.projects()
    app.press(f"Delete project {first}", "Undo delete")
    expect(app.notices).to_be_empty()  # once it is open again
    assert project_names(app) == [first]

    app.new_project().teach("ring").new_project().projects()
    app.press("Delete project My symbols")
    app.new_project().projects()
    page.get_by_text("Deleted projects").click()
    app.press("Restore My symbols")
    app.expect_counts({"ring": 1})
    names = [first, "My symbols", "My symbols 2", "My symbols 3"]
    assert project_names(app) == sorted(names)

    page.add_init_script("""
        const { getAll } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.getAll = function () {
            IDBObjectStore.prototype.getAll = getAll;
            throw new DOMException("Busy", "TimeoutError");
        };
    """)
    page.reload()
    app.expect_counts({"ring": 1})
    assert project_names(app) == sorted(names)


SIZES = [(320, 568), (390, 844), (667, 375), (820, 1180), (1280, 720)]

# What a finger would land on, at the middle and near the corners of each control in the window.
HIT_TEST = """() => {
    const controls = "a, button, input, select, textarea, summary, output, hwr-pad";
    const covered = [...document.querySelectorAll(`:is(header, main, footer) :is(${controls})`)]
        .filter((control) => {
            const { x, y, width, height } = control.getBoundingClientRect();
            return width && [[0.5, 0.5], [0.1, 0.1], [0.9, 0.1], [0.1, 0.9], [0.9, 0.9]].some(
                ([i, j]) => document.elementFromPoint(x + i * width, y + j * height)
                    ?.closest("#notices"));
        });
    return {
        covered: covered.map((control) => control.outerHTML.slice(0, 80)),
        top: Math.round(document.querySelector("main").getBoundingClientRect().top),
    };
}"""
NOTIFY = """async (count) => {
    const main = document.querySelector("script[type=module][data-vital]").src;
    const { notify } = await import(new URL("state.js", main));
    const actions = ["Retry", "Download project"].map((name) => ({ name, run() {} }));
    for (let i = 0; i < 5; i++) {
        const text = "Some words. ".repeat(i % 2 ? 14 : 2);
        notify(`test ${i}`, i < count ? { text, actions: actions.slice(0, i) } : null);
    }
}"""


def test_notices_lie_on_no_control_and_move_nothing(app):
    page = app.teach("ring").page

    def come_and_go():
        page.evaluate("scrollTo(0, 0)")
        before = page.evaluate(HIT_TEST)
        for count in (1, 2, 5, 0):
            page.evaluate(NOTIFY, count)
            assert page.evaluate(HIT_TEST) == before, (page.viewport_size, page.url, count)
            if count:
                expect(app.notices).to_be_in_viewport(ratio=0.99)

    views = page.get_by_label("Views").get_by_role("link")
    for view in [*views.all_inner_texts(), "Teach"]:
        link = views.filter(has_text=view)
        link.click()
        # The view before shows until this one's address is followed, and this one then loads.
        content = f"main > [data-view={link.get_attribute('data-view')}]:not([hidden])"
        expect(page.locator(f"{content} :is(button, a)").first).to_be_attached()
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            come_and_go()
        if view == "Teach" and not page.locator("#guide p").count():
            app.press("Teach a set", "Shapes", "Start")  # the guide has the headline's place

    app.press("End guided teaching")
    page.set_viewport_size({"width": 320, "height": 568})
    app.press("Delete all of ring")
    expect(app.button("Undo delete")).to_be_in_viewport(ratio=1)
    for control in (app.button("Add"), app.button("Undo"), app.pad):
        control.evaluate("control => control.scrollIntoView()")
        assert control.bounding_box()["y"] >= app.notices.bounding_box()["height"] - 1
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate(HIT_TEST)["covered"] == []
    expect(app.button("Add")).to_be_in_viewport(ratio=0.5)
