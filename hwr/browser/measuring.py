"""The commands behind the page's quality report."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from hwr.browser.session import Session
from hwr.browser.slices import time_slice
from hwr.measuring.quality import Quality, cross_validate, first_of_each
from hwr.measuring.unseen import Tally, Unseen, measure_unseen
from hwr.recognizer import Recognizer

COMPARED = 300  # the classic networks would take minutes over many more examples than this
MOST_LISTED = 12


class Measuring:
    """One measurement at a time, on a network of its own, in slices that the page asks for."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._run: Generator[float, None, Quality | Unseen]
        self._ids: list[str] = []

    def begin(self, network: str, comparing: bool) -> None:
        """To be fair, a comparison leaves the ready-made set out: only one network has it."""
        project = self._session.recognizer
        settings = replace(project.settings, network=network)
        if comparing:
            examples = first_of_each(project.training_examples, COMPARED)
            settings = replace(settings, starter=None, examples=examples)
        else:
            examples = list(project.training_examples)
            settings = replace(settings, examples=examples, lines=[*project.lines])
        ids = dict(zip(project.examples, self._session.ids, strict=True))
        self._ids = [ids[example] for example in examples]
        self._run = cross_validate(Recognizer.from_project(settings))

    def begin_unseen(self) -> None:
        """The test split, and other hands."""
        self._run = measure_unseen(self._session.recognizer)

    def advance(self) -> dict[str, Any]:
        try:
            shares = [next(self._run) for _ in time_slice()]
        except StopIteration as end:
            report = self._report if isinstance(end.value, Quality) else _unseen_report
            return {"done": 1, "report": report(end.value)}
        return {"done": shares[-1]}

    def _report(self, quality: Quality) -> dict[str, Any]:
        return {
            "tested": len(quality.trials),
            "right": quality.right(),
            "untested": quality.untested,
            "confusion": [[*pair, count] for pair, count in quality.confusion().items()],
            "mixedUp": quality.mixed_up()[:MOST_LISTED],
            "suspects": [
                {"id": self._ids[trial.position], "looksLike": trial.answer}
                for trial in quality.suspects()[:MOST_LISTED]
            ],
            "weakest": quality.weakest(),
        }


def _unseen_report(unseen: Unseen) -> dict[str, Any]:
    writers = [{"writer": writer} | _tally(tally) for writer, tally in unseen.writers.items()]
    return {"testSplit": _tally(unseen.test_split), "writers": writers}


def _tally(tally: Tally) -> dict[str, Any]:
    return {
        "tested": tally.tested,
        "right": tally.right,
        "leftOut": tally.left_out,
        "worst": [[*pair, count] for pair, count in tally.mistakes.most_common(1)],
    }
