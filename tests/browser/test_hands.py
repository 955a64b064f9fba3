"""The pad under real hands: taps, palms, second fingers, and screens that turn."""

import time

import pytest

from tests.browser.app import PHONE, App, shape


class Hands:
    """Fingers and a pen, through the browser's own input pipeline."""

    def __init__(self, app):
        self.app = app
        self.browser = app.page.context.new_cdp_session(app.page)
        self.frozen_at = None  # when set, all events happen at once, however busy the machine is

    def send(self, command, event):
        self.browser.send(command, event | {"timestamp": self.frozen_at or time.time()})

    def touch(self, kind, *fingers):
        """Each finger is (id, x, y)."""
        points = [dict(zip("xy", self.app.at(x, y), strict=True), id=n) for n, x, y in fingers]
        self.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def pen(self, kind, x, y):
        event = dict(zip("xy", self.app.at(x, y), strict=True), pointerType="pen", button="left")
        held = {"buttons": 0 if kind == "Released" else 1, "clickCount": 1}
        self.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", **event, **held})


@pytest.fixture
def app(new_context, host):
    """The pad needs no Python, so here it never arrives."""
    host.fail("*.wasm", "stalled")
    app = App(new_context(**PHONE).new_page())
    app.page.goto(host.url)
    return app


@pytest.fixture
def hands(app):
    return Hands(app)


def ends(app):
    """The first and last point of each stroke, in tenths of the pad."""
    return [[round(value / 100) for value in stroke[0] + stroke[-1]] for stroke in app.strokes()]


def test_a_tap_is_a_visible_dot_and_a_quick_next_stroke_is_kept(app, hands):
    blank = app.pad.screenshot()
    hands.touch("Start", (0, 0.5, 0.2))
    hands.touch("End")
    app.page.wait_for_timeout(30)
    hands.touch("Start", (0, 0.5, 0.4))
    hands.touch("Move", (0, 0.5, 0.9))
    hands.touch("End")
    assert ends(app) == [[5, 2, 5, 2], [5, 4, 5, 9]]

    app.press("Undo")
    dot = app.pad.screenshot()
    app.pad.locator("path").evaluate("path => path.remove()")
    assert dot not in (blank, app.pad.screenshot())


def test_releasing_outside_or_a_cancelled_pointer_ends_the_stroke(app, hands):
    app.draw([[(0.5, 0.5), (0.5, 1.2)]])
    app.page.mouse.move(*app.at(0.1, 0.1))
    hands.touch("Start", (0, 0.2, 0.2))
    hands.touch("Move", (0, 0.2, 0.6))
    hands.touch("Cancel")
    hands.touch("Start", (0, 0.8, 0.8))
    hands.touch("End")
    assert ends(app) == [[5, 5, 5, 10], [2, 2, 2, 6], [8, 8, 8, 8]]


def test_only_the_left_button_draws(app):
    mouse = app.page.mouse
    for button in ("right", "middle"):
        mouse.move(*app.at(0.2, 0.2))
        mouse.down(button=button)
        mouse.move(*app.at(0.8, 0.8))
        mouse.up(button=button)
    assert app.strokes() == []


def test_a_second_finger_never_joins_and_nothing_scrolls_zooms_or_selects(app, hands):
    hands.touch("Start", (0, 0.4, 0.8))
    hands.touch("Start", (0, 0.4, 0.8), (1, 0.6, 0.8))
    for step in range(1, 7):
        hands.touch("Move", (0, 0.4, 0.8 - step / 10), (1, 0.6 + step / 20, 0.8))
    hands.touch("End")
    assert ends(app) == [[4, 8, 4, 2]]
    assert {round(x / 100) for x, _ in app.strokes()[0]} == {4}

    app.draw([[(0.5, 0.5), (0.5, 1.5)]])
    assert app.page.evaluate("[scrollY, visualViewport.scale, `${getSelection()}`]") == [0, 1, ""]


def test_a_pen_wins_over_a_palm_that_lands_before_or_during_its_stroke(app, hands):
    hands.touch("Start", (0, 0.8, 0.8))
    hands.touch("Move", (0, 0.9, 0.9))
    hands.pen("Pressed", 0.1, 0.1)
    hands.touch("Start", (0, 0.9, 0.9), (1, 0.7, 0.9))
    hands.pen("Moved", 0.4, 0.1)
    hands.pen("Released", 0.4, 0.1)
    hands.touch("Move", (0, 0.6, 0.6), (1, 0.7, 0.7))
    hands.touch("End")
    assert ends(app) == [[1, 1, 4, 1]]

    app.page.wait_for_timeout(800)  # the pen is put down, and a finger may draw again
    hands.touch("Start", (0, 0.5, 0.5))
    hands.touch("End")
    assert len(app.strokes()) == 2


def test_a_palm_that_the_system_cancels_just_before_the_pen_leaves_no_mark(app, hands):
    hands.frozen_at = time.time()
    hands.touch("Start", (0, 0.8, 0.8))
    hands.touch("Cancel")
    hands.pen("Pressed", 0.1, 0.1)
    hands.pen("Released", 0.1, 0.1)
    hands.touch("Start", (0, 0.8, 0.8))  # and comes down again between two strokes
    hands.touch("End")
    assert ends(app) == [[1, 1, 1, 1]]


def test_ink_outlasts_turning_the_screen_the_keyboard_and_a_long_pause(app):
    app.page.clock.install()
    app.draw([[(0.2, 0.2), (0.8, 0.2)]])
    for width, height in [(667, 375), (375, 330), (1200, 800)]:
        app.page.set_viewport_size({"width": width, "height": height})
        app.pad.scroll_into_view_if_needed()
        seen = app.pad.locator("path").evaluate("path => path.getBoundingClientRect().toJSON()")
        assert (seen["left"], seen["top"]) == pytest.approx(app.at(0.2, 0.2), abs=2)
        assert seen["right"] == pytest.approx(app.at(0.8, 0.2)[0], abs=2)

    app.page.mouse.move(*app.at(0.2, 0.5))
    app.page.mouse.down()
    app.page.clock.run_for(50_000)
    app.page.mouse.move(*app.at(0.8, 0.5))
    app.page.mouse.up()
    assert ends(app) == [[2, 2, 8, 2], [2, 5, 8, 5]]


def test_undo_takes_back_a_stroke_or_a_clear(app):
    app.draw(shape("cross"))
    app.press("Clear", "Undo")
    assert len(app.strokes()) == 2
    app.press("Undo")
    assert len(app.strokes()) == 1


def test_a_long_scribble_is_thinned_and_keeps_its_shape(app):
    app.pad.evaluate("""(pad) => {
        const at = (i) => [500 + 400 * Math.cos(i / 100), 500 + 400 * Math.sin(i / 100)];
        pad.beginStroke(at(0));
        for (let i = 0; i < 30_000; i += 500) {
            pad.extendStroke(Array.from({ length: 500 }, (_, j) => pad.within(...at(i + j))));
        }
        pad.endStroke();
    }""")
    (stroke,) = app.strokes()
    assert 1000 < len(stroke) < 5000
    assert stroke[0] == [900, 500]
    assert all(abs(abs(complex(x - 500, y - 500)) - 400) < 2 for x, y in stroke)
