"""The commands behind "How it works". They read the open project and never change it."""

import numpy as np

from hwr.browser.lesson import filters, lines, runs, sigmoid, sources, traces
from hwr.browser.lesson.examples import drawn_for_us, listed, made_up, syllabus
from hwr.browser.lesson.race import Race
from hwr.browser.lesson.rival import Rival
from hwr.browser.lesson.tiny import Settings, Tiny
from hwr.browser.lesson.traces import Report
from hwr.browser.session import Session
from hwr.ink.examples import Example, digest_of
from hwr.ink.strokes import Strokes, checked_ink, checked_line
from hwr.models.design import CLASSICS
from hwr.models.grid import DIGITS


class Lesson:
    """The lesson's own networks, which learn from copies of the reader's drawings."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._key = ""
        self.open(own=False)

    def open(self, own: bool) -> Report:
        """Chooses the drawings. If they are not the same as before, every network starts again."""
        chosen = syllabus(self._session.recognizer.training_examples if own else [])
        key = digest_of(chosen.examples)
        if key != self._key:
            self._key, self._examples = key, chosen.examples
            self._classics = {name: runs.Run(r, self._examples) for name, r in CLASSICS.items()}
            self._practice = runs.practice(self._examples)
            self._default = Rival(self._examples, self._classics[DIGITS.name].model)
            self._runs: dict[str, runs.Run | sigmoid.Hill | Race | Rival]
            self._runs = {**self._classics, "default": self._default}
        return {
            "key": key,
            "drawings": len(set(chosen.examples)),
            "own": chosen.own,
            "omitted": chosen.omitted,
            "opening": chosen.opening,
            "labels": [sample.label for sample in chosen.samples],
            "samples": [listed(sample.ink) for sample in chosen.samples],
            "strangers": [(each.label, listed(each.ink)) for each in made_up("strangers")],
            "designs": {name: traces.shape(run.model) for name, run in self._classics.items()},
        }

    def advance(self, run: str, look: bool = True) -> Report | None:
        """One more slice of a run, with a full report if it is the last or the page would `look`.

        None if the lesson has started again since the run began.
        """
        if run not in self._runs:
            return None
        done = self._runs[run].advance()
        return (self._runs[run].report() if look or done else {}) | {"done": done}

    def sources(self) -> Report:
        return sources.excerpts()

    def lay_out(self, strokes: Strokes) -> Report:
        ink = checked_ink(strokes)
        return {name: traces.laid_out(recipe, ink) for name, recipe in CLASSICS.items()}

    def read(self, grids: dict[str, list[int]]) -> Report:
        """Hands each network its grid as it is, whether a pen or the reader filled it."""
        return {
            name: traces.reading(self._classics[name].model, np.array(cells, float))
            for name, cells in grids.items()
        }

    def neuron(self, network: str, cells: list[int], layer: int, index: int) -> Report:
        return traces.neuron(self._classics[network].model, np.array(cells, float), layer, index)

    def sigmoid_chart(self) -> Report:
        return sigmoid.sigmoid_chart()

    def sigmoid_at(self, z: float) -> Report:
        return sigmoid.sigmoid_at(z)

    def start_hill(self, activation: bool) -> Report:
        self._runs["hill"] = hill = sigmoid.Hill(activation=activation)
        return hill.report()

    def start_trial(self, first_weights: str) -> Report:
        self._runs["trial"] = trial = runs.trial(first_weights, self._examples)
        return trial.report()

    def start_race(self, run: str, queries: list[str], digit: str | None = None) -> Report:
        self._runs[run] = race = Race(queries, digit)
        return race.report()

    def tiny(self, settings: Settings, chosen: str) -> Report:
        """The tiny network's next step, and a closer look at the `chosen` weight."""
        trace = Tiny(settings).trace()
        return trace | {"valley": Tiny(settings).valley(chosen, trace["gradients"][chosen])}

    def tiny_steps(self, settings: Settings, count: int) -> Report:
        return Tiny(settings).steps(count)

    def reset_practice(self) -> Report:
        self._practice = runs.practice(self._examples)
        self._runs.pop("practice", None)
        return self._practice.report()

    def start_practice(self, label: str, strokes: Strokes) -> Report:
        self._practice.add(Example.checked(label, strokes))
        self._runs["practice"] = self._practice
        return self._practice.report()

    def read_practice(self, strokes: Strokes) -> Report:
        return traces.reading(self._practice.model, DIGITS.grid(checked_ink(strokes)))

    def convolve(self, cells: list[int], weights: list[int], shift: int = 0) -> Report:
        """A filter's maps of the digit network's grid, and what that network makes of the grid."""
        grid = filters.shifted(np.array(cells, float).reshape(DIGITS.size, -1), shift)
        maps = [grid, *filters.feature_maps(grid, np.array(weights, float))]
        names = "cells", "sums", "features", "pooled"
        return {name: each.ravel().tolist() for name, each in zip(names, maps, strict=True)} | {
            "reading": traces.reading(self._classics[DIGITS.name].model, grid.ravel())
        }

    def sample_lines(self) -> list[tuple[str, Strokes]]:
        return [(each.label, listed(each.ink)) for each in drawn_for_us("lines")]

    def read_line(self, strokes: Strokes) -> Report:
        return lines.read_row(checked_line(strokes))

    def planes(self, strokes: Strokes) -> list[Report]:
        return self._default.planes(checked_ink(strokes))

    def copies(self, strokes: Strokes) -> list[Report]:
        return self._default.copies(checked_ink(strokes))

    def nearest(self, strokes: Strokes) -> Report:
        return self._default.nearest(checked_ink(strokes))
