"""The Lab with its opening settings, from the first click until the test curve passes 90 %."""

from statistics import median

from tests.bench.speed.stage import duration

# In the page, so that the times are not those of the remote control.
VISIT = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const find = (selector) => document.querySelector(`#lab-view ${selector}`);
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
  const start = performance.now();
  const until = async (condition) => {
    while (!condition()) {
      if (performance.now() - start > 120_000) throw new Error(`Never: ${condition}`);
      await frame();
    }
    return performance.now() - start;
  };
  document.querySelector("a[data-view=lab]").click();
  await until(() => find(".primary"));
  find(".primary").click();
  const passed = await until(() => parseInt(find("[aria-label='Test accuracy']").textContent) > 90);
  await until(() => find("[aria-label=Epoch]").textContent === "30");
  return [passed, Math.max(0, ...tasks.map((task) => task.duration))];
}"""


def measure(stage):
    visits = []
    for _ in range(stage.repeats):
        with stage.app() as app:
            visits.append(app.page.evaluate(VISIT))
    passed, longest = median(visit[0] for visit in visits), max(visit[1] for visit in visits)
    what = "Lab, first visit: from its link until the test curve passes 90 %"
    yield what, duration(passed), "at most 10 s", passed <= 10_000
    what = "The longest main-thread task in that visit and its whole run"
    yield what, duration(longest) if longest else "under 50 ms", "under 200 ms", longest < 200
