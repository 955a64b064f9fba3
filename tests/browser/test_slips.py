"""Second taps, stray keys, stale dialogs and translators: none of them loses or mislabels work."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.app import PHONE, App, shape

TRANSLATOR = (Path(__file__).parent / "fixtures/translator.js").read_text(encoding="utf-8")
NAMES = ("comb", "cross", "ring", "vee")


def double_tap(app, name):
    """Two taps on one spot, whatever is there by the second. They are not timed."""
    button = app.button(name)
    button.click(trial=True)
    box = button.bounding_box()
    app.page.clock.pause_at(app.page.evaluate("Date.now()") / 1000 + 60)
    for slip in (0, 5):
        app.page.touchscreen.tap(box["x"] + box["width"] / 2 + slip, box["y"] + box["height"] / 2)
    app.page.clock.resume()


def focus_is_on_the_page(app):
    return app.page.evaluate("document.activeElement === document.body")


def test_a_tap_after_a_touch_elsewhere_is_no_second_tap(new_context, host):
    host.fail("*.wasm", "stalled")
    page = new_context(**PHONE).new_page()
    page.clock.install()
    page.goto(host.url)
    app = App(page)
    box = app.button("Clear").bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 30)
    for _ in range(2):
        page.touchscreen.tap(*app.at(0.5, 0.5))
        expect(app.pad).to_contain_class("inked")
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(app.pad).not_to_contain_class("inked")


def test_a_second_tap_destroys_nothing_and_nothing_moves(new_context, host):
    page = new_context(**PHONE, service_workers="block").new_page()
    page.clock.install()
    app = App(page).open(host.url)
    app.open_drawings((name, shape(name, hand)) for name in NAMES for hand in range(2))
    app.choose_network("digits-14x14").page.get_by_text("How good is it?").click()
    expect(page.get_by_label("Confusion table")).to_be_visible()

    app.button("Delete all of cross").scroll_into_view_if_needed()
    app.button("Delete all of ring").evaluate("""(bin) => {
        window.places = new Set();
        new MutationObserver(() => places.add(bin.getBoundingClientRect().y))
            .observe(document.body, { childList: true, subtree: true });
    }""")
    double_tap(app, "Delete all of cross")
    expect(page.get_by_text("of 6").first).to_be_visible()
    app.expect_counts({"comb": 2, "ring": 2, "vee": 2})
    assert page.evaluate("places.size") == 1

    app.press("Delete all of comb")
    double_tap(app, "Undo delete")
    expect(app.notices).to_contain_text("Undone. Before that: Deleted 2 examples of “\u2068cross")
    app.expect_counts({"comb": 2, "ring": 2, "vee": 2})

    app.press("Example 1 of ring")
    danger = app.button("Delete example").bounding_box()
    page.keyboard.press("Escape")
    thumbnail = app.button("Example 1 of ring").bounding_box()
    page.evaluate("(by) => scrollBy(0, by)", thumbnail["y"] - danger["y"])
    assert abs(app.button("Example 1 of ring").bounding_box()["y"] - danger["y"]) < 2
    double_tap(app, "Example 1 of ring")
    expect(page.get_by_role("dialog")).to_be_visible()
    app.press("Close")

    app.draw(shape("vee", 3))
    app.label.fill("vee")
    double_tap(app, "Add")
    app.expect_counts({"comb": 2, "ring": 2, "vee": 3})
    app.press("Add", "Take back")  # even a slow second tap leaves Take back
    app.expect_counts({"comb": 2, "ring": 2, "vee": 2})


def test_enter_adds_after_drawing_and_never_after_a_change_in_the_gallery(app):
    keys = app.page.keyboard
    app.open_drawings((name, shape(name)) for name in NAMES)
    app.label.fill("new")
    app.page.get_by_label("Network", exact=True).focus()
    app.draw(shape("seven"))
    keys.press("Enter")
    app.expect_counts({"comb": 1, "cross": 1, "new": 1, "ring": 1, "vee": 1})

    app.draw(shape("seven", 1))
    for buttons, typed in [
        (["Rename comb"], "rake"),
        (["Example 1 of cross"], "ring"),
        (["Example 1 of vee", "Delete example"], None),
        (["Delete all of new"], None),
        (["Dismiss"], None),
    ]:
        app.press(*buttons)
        if typed:
            app.page.get_by_role("dialog").get_by_role("combobox").fill(typed)
            keys.press("Enter")
        expect(app.page.get_by_role("dialog")).to_be_hidden()
        assert not focus_is_on_the_page(app)
        keys.press("Enter")
    app.expect_counts({"rake": 1, "ring": 2})
    assert len(app.strokes()) == 1


def test_undoing_and_moving_act_on_examples_as_they_are_now(app, context, host):
    app.teach("ring", hands=2).press("Rename ring")
    app.page.get_by_label("New name").fill("loop")
    app.press("Rename")
    expect(app.label).to_have_value("loop")
    app.press("Take back", "Undo rename")
    app.expect_counts({"ring": 1})
    expect(app.label).to_have_value("ring")

    app.press("Example 1 of ring")
    other = App(context.new_page()).open(host.url)
    other.press("Delete all of ring")
    app.page.bring_to_front()
    app.expect_counts({})
    app.page.get_by_label("Move to").fill("loop")
    app.press("Move")
    expect(app.page.get_by_role("dialog")).to_contain_text("Another tab has deleted this example")
    assert app.ready().stored()["examples"] == []


def test_a_translated_page_shows_and_teaches_the_right_labels(app):
    def translated():
        expect(app.page.locator("#gallery font").first).to_be_attached()
        app.page.wait_for_function(
            "() => !document.querySelector('.message > span').lastChild.data"
        )

    app.page.evaluate(TRANSLATOR)
    app.teach("vee", "ring")
    translated()
    app.teach("cross")  # which takes the first place among the labels
    expect(app.page.locator("#gallery")).to_contain_text("3 drawings of 3 labels")
    expect(app.page.get_by_label("Teach this drawing as").locator("bdi")).to_have_text(
        ["cross", "ring", "vee"]
    )
    app.expect_to_read(shape("vee", 1), "vee")
    app.draw(shape("ring", 1))
    expect(app.guess).to_have_text("ring")
    app.press("ring")
    expect(app.page.locator(".message")).to_contain_text("ring\u2069” now has 2 examples")
    app.expect_counts({"cross": 1, "ring": 2, "vee": 1})
    app.choose_network("digits-14x14").press("Delete all of vee")
    expect(app.notices.locator("font").first).to_be_attached()

    app.go("How it works")
    expect(app.page.locator(".waiting")).to_be_empty()
    app.page.get_by_role("switch", name="Use my drawings").check()
    expect(app.page.get_by_label("Outputs").first).to_contain_text("cross")
    expect(app.page.locator(".material")).to_contain_text("3 of your drawings")
    in_reach = app.page.locator("font").all_text_contents()
    assert not [text for text in in_reach if text.strip("\u2068\u2069") in NAMES]


def test_a_label_that_shows_nothing_is_refused_and_stray_marks_are_dropped(app):
    app.draw(shape("ring"))
    for typed in ("\u200b", "\u2800\u3164", "\u200d\ufe0f"):
        app.label.fill(typed)
        app.press("Add")
        expect(app.page.get_by_text("Type a label first")).to_be_visible()
    app.add("\u200ering\u200b", [])
    app.add("ring", shape("ring", 1))
    app.expect_counts({"ring": 2})
