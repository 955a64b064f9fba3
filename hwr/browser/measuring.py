"""The commands behind the page's quality report."""

from collections.abc import Generator
from typing import Any

from hwr.browser.session import Session
from hwr.browser.slices import time_slice
from hwr.models import new_model
from hwr.quality import Quality, cross_validate, first_of_each

COMPARED = 300  # the classic networks would take minutes over many more examples than this
MOST_LISTED = 12


class Measuring:
    """One measurement at a time, on a network of its own, in slices that the page asks for."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._run: Generator[float, None, Quality]
        self._ids: list[str] = []

    def begin(self, network: str, comparing: bool) -> None:
        """To be fair, a comparison leaves the ready-made set out: only one network has it."""
        session, settings = self._session, self._session.settings
        model = new_model(network, settings.seed, None if comparing else settings.starter)
        examples = first_of_each(session.examples, COMPARED) if comparing else session.examples
        self._run, self._ids = cross_validate(model, examples), session.ids

    def advance(self) -> dict[str, Any]:
        try:
            shares = [next(self._run) for _ in time_slice()]
        except StopIteration as end:
            return {"done": 1, "report": self._report(end.value)}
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
