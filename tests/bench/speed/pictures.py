"""Tracing a phone's photo of a full page."""

from statistics import median

from tests import paper
from tests.bench.speed.growth import tab_megabytes
from tests.bench.speed.stage import duration
from tests.unit import scribe

SIZE = 3024, 4032
ROWS = 26
SENTENCE = "the quick brown fox jumps over the lazy dog, and it is gone"

# From the choice of the file until the rows show.
STOPWATCH = """() => {
  window.traced = new Promise((resolve) => addEventListener("change", () => {
    const start = performance.now();
    new MutationObserver(() => {
      if (document.querySelector("[aria-label='Traced rows']")) resolve(performance.now() - start);
    }).observe(document.body, { childList: true, subtree: true });
  }, { capture: true, once: true }));
}"""


def photo():
    rows = [scribe.moved(scribe.write(SENTENCE), scale=0.3)] * ROWS
    scene = paper.ON_A_TABLE._replace(pen=2, rules=(140, 165, 200), pitch=45, jpeg=None)
    picture = paper.pictured(*paper.page_of(rows, scene.pitch), scene).resize(SIZE)
    data = paper.encoded(picture, "JPEG", quality=90)
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data}


def choose(app, file):
    app.page.evaluate(STOPWATCH)
    with app.page.expect_file_chooser() as chooser:
        app.press("Read a picture")
    chooser.value.set_files(file)


def in_write(app):
    app.page.get_by_role("link", name="Write", exact=True).click()
    app.button("Read a picture").wait_for()
    return app


def measure(stage):
    file, times = photo(), []
    with stage.app() as app:
        for _ in range(1 + stage.repeats):
            choose(in_write(app), file)
            times.append(app.page.evaluate("() => traced"))
            assert app.page.get_by_text(f"Found {ROWS} rows").is_visible()
            app.press("Cancel")
    what = f"A 12-megapixel photo of {ROWS} rows on ruled paper, until they are traced"
    measured = f"{duration(times[0])} the first time, then {duration(median(times[1:]))}"
    yield what, measured, "under 5 s", max(times) < 5000

    # In a tab of its own, since to look at memory takes time.
    with stage.app() as app:
        readings = [tab_megabytes(in_write(app).page)]
        choose(app, file)
        while not app.button("Read").is_visible():
            readings.append(tab_megabytes(app.page))
        growth = max(*readings, tab_megabytes(app.page)) - readings[0]
    measured = f"{growth:.0f} MB, the most of {len(readings)} readings"
    yield "The same: growth of the tab's memory", measured, "under 300 MB", growth < 300
