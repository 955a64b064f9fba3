"""Training runs that the page pulls along and watches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hwr.arrays import Array
from hwr.browser.lesson.traces import Report, picture_scale
from hwr.browser.slices import time_slice
from hwr.ink.examples import Example
from hwr.models.grid import DIGITS, Design, Grid
from hwr.models.model import Step

SEED = 0
TRIAL_EPOCHS = 60
FIRST_WEIGHTS = {"small": DIGITS.first_weights, "equal": (0, 0), "huge": (-10, 10)}


class Run:
    """A classic network that has its first weights, and learns as it is advanced."""

    def __init__(self, design: Design, examples: Sequence[Example]) -> None:
        self.model = Grid(design, SEED)
        self.examples = list(examples)
        self.losses: list[float] = []  # before any learning, then for each epoch
        self._steps: Iterator[Step] = self.model.train(self.examples)
        next(self._steps)

    def advance(self) -> bool:
        """Trains for one slice, and never past the end of an epoch. True once it has finished."""
        for _, step in zip(time_slice(), self._steps, strict=False):
            if step.loss is not None:
                self.losses.append(step.loss)
                break
        return len(self.losses) > self.model.design.epochs

    def report(self) -> Report:
        return {"epoch": max(len(self.losses) - 1, 0), "epochs": self.model.design.epochs}


class WatchedRun(Run):
    """A run that also shows its loss, its marks, and the weights of some hidden neurons."""

    def __init__(
        self, design: Design, examples: Sequence[Example], neurons: int, least_scale: float
    ) -> None:
        super().__init__(design, examples)
        self._neurons, self._least_scale = neurons, least_scale
        self._given = len(examples)
        self._grids: list[Array] = []
        self._steps = self._marked(self._steps)

    def add(self, example: Example) -> None:
        """What a "Train" button does: a full run from the present weights, with this example.

        A drawing is not added twice. If it comes again, its newer label counts.
        """
        given, added = self.examples[: self._given], self.examples[self._given :]
        self.examples = given + [each for each in added if each.key != example.key]
        if not any((each.key, each.label) == (example.key, example.label) for each in given):
            self.examples.append(example)
        self._grids, self.losses = [], []
        steps = self.model.train_further(self.examples, (), known=len(self.examples) - 1)
        self._steps = self._marked(steps)

    def report(self) -> Report:
        weights = self.model.arrays["hidden.weights"].T[: self._neurons]
        scale = picture_scale(weights, self._least_scale)
        return super().report() | {
            "losses": self.losses,
            "examples": len(self.examples),
            "right": self._right() if self.losses else None,
            "scale": scale,
            "pictures": np.rint(weights * (100 / scale)).astype(int).tolist(),  # in % of the scale
        }

    def _marked(self, steps: Iterator[Step]) -> Iterator[Step]:
        """The steps, after some that lay out the grids for `_right`."""
        for example in self.examples:
            self._grids.append(self.model.design.grid(example.ink).ravel())
            yield Step(0)
        yield from steps

    def _right(self) -> int:
        answers = self.model.network.forward(np.array(self._grids))[-1].argmax(axis=1)
        pairs = zip(answers, self.examples, strict=True)
        return sum(self.model.labels[answer] == example.label for answer, example in pairs)


def trial(first_weights: str, examples: Sequence[Example]) -> WatchedRun:
    """The digit network, with nothing changed but its first weights and a shorter run."""
    design = replace(DIGITS, first_weights=FIRST_WEIGHTS[first_weights], epochs=TRIAL_EPOCHS)
    return WatchedRun(design, examples, neurons=8, least_scale=0.001)


def practice(examples: Sequence[Example]) -> WatchedRun:
    """The digit network as it is, at a scale where its first weights look faint."""
    return WatchedRun(DIGITS, examples, neurons=32, least_scale=0.25)
