"""From opening the page to the first guess, and what that downloads."""

import json
import tempfile
from collections import Counter
from statistics import median

from hwr.site.release import release
from tests.bench.speed.stage import duration
from tests.bench.speed.stock import stock_site
from tests.browser.app import in_pad_units, shape
from tests.browser.host import Host, gzipped

# Puts a 7 on the pad before the first paint, and notes when a guess shows.
DRAW_AT_ONCE = """
requestAnimationFrame(() => {
  const pad = document.getElementById("pad");
  if (!pad) return;
  window.inkAtFirstPaint = Array.isArray(pad.strokes);
  customElements.whenDefined("hwr-pad").then(() => { pad.strokes = STROKES; });
  new MutationObserver(() => {
    const guess = document.querySelector("#guess output")?.textContent;
    if (guess) window.openedAfter ??= performance.now();
  }).observe(document.body, { subtree: true, characterData: true, childList: true });
});
""".replace("STROKES", json.dumps(in_pad_units(shape("seven"))))


def visit(stage, profile, url, stay=0):
    """Opens the page in a browser that has just started, and waits until it is cached."""
    with stage.chromium.launch_persistent_context(
        profile, executable_path=stage.program
    ) as context:
        context.add_init_script(DRAW_AT_ONCE)
        page = context.pages[0]
        page.wait_for_timeout(1000)  # The browser's own start is no part of either side.
        page.goto(url)
        time = page.wait_for_function("() => window.openedAfter", polling=200).json_value()
        page.get_by_text("Ready for offline use").wait_for()
        page.wait_for_timeout(stay)
        return time, page.evaluate("window.inkAtFirstPaint")


def open_thrice(stage, files):
    """Once with nothing cached, and twice with the server stopped."""
    for content in files.values():
        gzipped(content)
    host = Host(files, compress=True)
    with tempfile.TemporaryDirectory() as profile:
        cold, ink_when_cold = visit(stage, profile, host.url)
        host.stop()
        # The browser stores the machine code that it made a little while afterwards.
        offline, ink_when_offline = visit(stage, profile, host.url, stay=3000)
        again, _ = visit(stage, profile, host.url)
    ink = ink_when_cold and ink_when_offline
    return {"cold": cold, "offline": offline, "offline again": again, "ink": ink, "sent": host.sent}


def measure(stage):
    sites = release(), stock_site()
    rounds = [[open_thrice(stage, files) for files in sites] for _ in range(stage.repeats)]
    ours, stock = zip(*rounds, strict=True)
    for kind in ("cold", "offline", "offline again"):
        time, yardstick = (median(run[kind] for run in side) for side in (ours, stock))
        measured = (
            f"{duration(time)}, {time / yardstick:.2f} of the stock page's {duration(yardstick)}"
        )
        yield f"Opening to first guess, {kind}", measured, "at most 0.5", time <= 0.5 * yardstick
    early = sum(bool(run["ink"]) for run in ours)
    measured = f"in {early} of {len(ours)} runs"
    yield "The pad takes ink from first paint", measured, "always", early == len(ours)

    size, stock_size = (sum(size for _, size in side[0]["sent"]) / 1e6 for side in (ours, stock))
    twice = sum(count > 1 for count in Counter(name for name, _ in ours[0]["sent"]).values())
    later = sum(size for name, size in ours[0]["sent"] if ".later." in name) / 1e6
    measured = (
        f"{size:.2f} MB (stock: {stock_size:.1f} MB), {twice} files twice; "
        f"the first guess does not wait for {later:.1f} MB of Python's"
    )
    target = "at most 10 MB, nothing twice"
    yield "First download, gzipped", measured, target, size <= 10 and not twice
