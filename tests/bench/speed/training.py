"""Training and adding an example, against plain JavaScript loops."""

import json
from statistics import median

import numpy as np

from hwr.browser.lab.experiment import Experiment
from hwr.ink.strokes import checked_ink
from hwr.models.grid import LETTERS
from tests.bench.speed.stage import duration, script

LABELS, EACH = 26, 3
LAB = "drawings=1000&grid=14&hidden=64&activation=relu&optimiser=adam&rate=0.003&batch=32"
LAB_EPOCHS = 30


def in_plain_javascript(stage, name, *arguments):
    """Its grids are made beforehand, so it is timed on less work than the page is."""
    with stage.browser.new_page() as page:
        page.add_script_tag(content=script(name))
        run = page.evaluate("(json) => baseline(...JSON.parse(json))", json.dumps(arguments))
    assert run["errors"][-1] < run["errors"][0], "The baseline did not learn."
    return run


def baseline(stage, drawings):
    examples = [
        (LETTERS.grid(checked_ink(json.loads(drawing["ink"]))).ravel().tolist(), i // EACH)
        for i, drawing in enumerate(drawings)
    ]
    return in_plain_javascript(stage, "baseline.js", examples, LABELS)["time"]


def row(what, time, yardstick, share):
    measured = f"{duration(time)}, {time / yardstick:.3f} of the baseline's {duration(yardstick)}"
    return what, measured, f"at most {share:.3g}", time <= share * yardstick


def one_round(stage):
    samples = stage.samples
    with stage.app() as app:
        first = app.probe("open", "default", samples.drawings(LABELS, EACH))
        again = app.probe("open", "default", drawings := samples.drawings(LABELS, EACH))
        added = app.probe("add", "new", samples.strokes(LABELS))["counts"]
        classic = app.probe("open", "letters-12x12", drawings)
        assert app.probe("epochs") == 300
    return baseline(stage, drawings), first, again, added, classic


def measure(stage):
    rounds = [one_round(stage) for _ in range(stage.repeats)]
    yardstick, *times = map(median, zip(*rounds, strict=True))
    rows = [
        ("Default network, 26 labels × 3, from strokes to trained: first run after opening", 0.12),
        ("The same for a later run", 1 / 10),
        ("Add one example to those, until it counts in the guess", 1 / 30),
        ("letters-12x12, the same 300 epochs", 1 / 2),
    ]
    for (what, share), time in zip(rows, times, strict=True):
        yield row(what, time, yardstick, share)
    yield lab_epoch(stage)


def lab_epoch(stage):
    experiment = Experiment(LAB)
    list(experiment.steps(until=0))
    assert [*map(np.shape, experiment.model.arrays.values())][::2] == [(196, 64), (64, 10)]
    train, test = (
        [(experiment.design.grid(e.ink).ravel().tolist(), int(e.label)) for e in examples]
        for examples in (experiment.train, experiment.test)
    )
    theirs = in_plain_javascript(stage, "lab_baseline.js", train, test, LAB_EPOCHS)["times"]
    with stage.app() as app:
        ours = app.probe("labEpochs", LAB, LAB_EPOCHS)
    what = "A Lab epoch of 196-64-10 on 1,000 drawings, in batches of 32 with Adam, and its scores"
    return row(what, median(ours), median(theirs), 1 / 5)
