"""The worker's copy of the open project: its examples, its network, and its training."""

import json
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter
from typing import Any

from hwr.browser.slices import time_slice
from hwr.errors import InputError
from hwr.formats.project import Project, Weights, weights_from_data, weights_to_data
from hwr.ink.examples import Example, digest_of
from hwr.ink.strokes import Ink, Strokes, checked_ink
from hwr.models import new_model
from hwr.models.classic import Classic
from hwr.models.default.model import Default
from hwr.models.model import Model, Step
from hwr.recognizer import Guess, restore, weights_of

MOST_BARS = 100


class Session:
    """The page stores everything, so all of this can be built again after a restart."""

    def __init__(self) -> None:
        self.settings = Project()
        self.model: Model = new_model("default", seed=0)  # stands in until the page opens a project
        self.revision = 0  # goes up whenever the model may have changed
        self._by_id: dict[str, Example] = {}
        self._run: Iterator[Step] | None = None
        self._trained_on: str | None = None  # the digest of the examples that the model holds
        self._run_on: str | None = None  # and of those that the run is learning
        self._only_added = False  # since the last run began
        self._drawing_until = 0.0  # another guess is likely until then

    @property
    def ids(self) -> list[str]:
        """The page's name for each of the examples."""
        return sorted(self._by_id)

    @property
    def examples(self) -> list[Example]:
        """Oldest first, whichever tab added them."""
        return [self._by_id[id_] for id_ in self.ids]

    def open(self, network: str, starter: str | None, seed: int, weights: str | None) -> list[str]:
        """Starts over with no examples. Stored weights answer until those have all been sent."""
        self.model = new_model(network, seed, starter)
        self.settings = Project(network=network, starter=starter, seed=seed)
        self._by_id, self._run = {}, None
        self.revision += 1
        self._trained_on, self._only_added = digest_of([]), False
        with suppress(InputError, json.JSONDecodeError):  # weights can always be made again
            stored = weights_from_data(json.loads(weights)) if weights else None
            if stored and restore(self.model, stored):
                self._trained_on = stored.trained_on
        return self.model.labels

    def change(self, put: list[tuple[str, str, str]], remove: list[str]) -> list[str]:
        """Takes (id, label, strokes as JSON) for new and changed examples. Gives damaged ids."""
        self.revision += 1
        if self._run:
            self._run = self._trained_on = None
        if remove or any(id_ in self._by_id for id_, _, _ in put):
            self._only_added = False  # going on from these weights would keep what was taken back
        damaged = []
        for id_, label, ink in put:
            try:
                self._by_id[id_] = Example.checked(label, json.loads(ink))
            except (InputError, json.JSONDecodeError):
                damaged.append(id_)
        for id_ in remove + damaged:
            self._by_id.pop(id_, None)
        if isinstance(self.model, Default) and self._only_added and len(put) == 1 and not damaged:
            self.model.take_in(self._by_id[put[0][0]])
            self._trained_on = None
        return damaged

    def train(self, how: str) -> bool:
        """Begins a run, if `how` calls for one.

        "catch-up" trains unless the network already holds these examples; "afresh" starts from
        the first weights; "further" goes on from the present ones, and "endless" does so until
        stopped. Only a classic network can go on.
        """
        model, examples = self.model, self.examples
        digest = digest_of(examples)
        self.revision += 1
        if how == "catch-up" and digest == self._trained_on:
            self._only_added = True
            return False
        if isinstance(model, Classic) and examples and how != "afresh":
            if not self._only_added:
                model.forget()
            epochs = None if how == "endless" else model.recipe.epochs
            self._run = model.train_further(examples, epochs)
        else:
            self._run = model.train(examples)
        self._trained_on, self._run_on, self._only_added = None, digest, True
        return True

    def advance(self, stopping: bool) -> dict[str, Any]:
        """Trains for one slice. A run that is told to stop first takes in every example."""
        losses = []
        self.revision += 1
        for _ in time_slice(long=perf_counter() > self._drawing_until):
            step = next(self._run, None) if self._run else None
            if step and step.loss is not None:
                losses.append(step.loss)
            if step is None or step.complete:
                self._trained_on = self._run_on
            if step is None or (stopping and step.complete):
                self._run = None
                break
        return {
            "running": self._run is not None,
            "losses": losses,
            "complete": self._trained_on is not None,
            "outputs": self.model.labels,
        }

    def weights(self) -> Weights | None:
        """What the network has learned, if that covers every example."""
        weights = weights_of(self.model, self.examples)
        return weights if weights and weights.trained_on == self._trained_on else None

    def weights_to_store(self) -> str | None:
        return stored_form(self.weights())

    def guess(self, strokes: Strokes) -> dict[str, Any]:
        self._drawing_until = perf_counter() + 1
        ink = checked_ink(strokes)
        label, scores = Guess.of(self.model, ink)
        sight = (self.model.sight(ink) * 100).astype(int).tolist()
        return {"label": label, "scores": scores[:MOST_BARS], "sight": sight}


def stored_ink(ink: Ink) -> str:
    """Strokes as the text that the page keeps."""
    return json.dumps([stroke.tolist() for stroke in ink], separators=(",", ":"))


def stored_form(weights: Weights | None) -> str | None:
    """The weights as the text that the page keeps."""
    return json.dumps(weights_to_data(weights)) if weights else None
