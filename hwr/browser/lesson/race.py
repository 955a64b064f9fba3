"""Some of the Lab's experiments, run side by side an epoch at a time."""

from collections.abc import Iterator, Sequence

from hwr.browser.lab.experiment import Experiment
from hwr.browser.lesson.examples import listed
from hwr.browser.lesson.traces import Report
from hwr.browser.slices import time_slice
from hwr.ink.examples import Example
from hwr.recognizer import Guess

SHOWN = 10


class Race:
    """`queries` are settings as in the Lab's address. With a `digit`, it shows only those."""

    def __init__(self, queries: Sequence[str], digit: str | None) -> None:
        self._experiments = [Experiment(query) for query in queries]
        self._epochs = self._experiments[0].design.epochs
        self._digit = digit
        self._done = False
        self._steps = self._in_step()

    def advance(self) -> bool:
        """Works for one slice, and never past the end of an epoch. True once it has finished."""
        any(next(self._steps, True) for _ in time_slice(long=True))
        return self._done

    def report(self) -> Report:
        return {"epochs": self._epochs, "results": list(map(self._result, self._experiments))}

    def _in_step(self) -> Iterator[bool]:
        """Short steps, each saying whether it ends an epoch."""
        for epoch in range(self._epochs + 1):
            for experiment in self._experiments:
                yield from (False for _ in experiment.steps(until=epoch))
            yield True
        self._done = True

    def _result(self, experiment: Experiment) -> Report:
        accuracy = {
            "train": [score.train_accuracy for score in experiment.scores],
            "test": [score.test_accuracy for score in experiment.scores],
        }
        if not self._done:
            return {"accuracy": accuracy}
        parts = {"train": experiment.train, "test": experiment.test}
        drawings = {name: self._answered(experiment, part) for name, part in parts.items()}
        return {"accuracy": accuracy, "drawings": drawings}

    def _answered(self, experiment: Experiment, part: list[Example]) -> list[tuple[object, ...]]:
        shown = [example for example in part if self._digit in (None, example.label)][:SHOWN]
        return [
            (listed(each.ink), each.label, Guess.of(experiment.model, each.ink).label)
            for each in shown
        ]
