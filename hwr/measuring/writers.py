"""How well a network reads drawings that it was not taught."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hwr.formats.drawings import Drawing, new_examples
from hwr.formats.project import Project
from hwr.groups import grouped
from hwr.ink.examples import Example
from hwr.recognizer import Recognizer

WRITERS = 10  # whose own hand is tried, at most
TESTS_PER_LABEL = 5  # for each of those writers, at most
FOLDS = 5
ENOUGH = 2_000  # tested drawings, after which no further fold is trained


class Trial(NamedTuple):
    """What one fresh recognizer is taught, and what it is then asked."""

    taught: list[Example]
    tested: list[Example]


@dataclass
class Score:
    """The sum of any number of trials."""

    tested: int = 0
    refused: int = 0  # answered with "not taught", whatever the best label was
    left_out: int = 0  # because that very ink was taught, or its label was not
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)  # (drawn, read)

    @property
    def wrong(self) -> int:
        """How many drawings had another label as their best."""
        return self.confusions.total()

    def test(self, recognizer: Recognizer, trial: Trial) -> Iterator[float]:
        """Asks a recognizer that has learned `trial.taught`. Yields the share that is done."""
        labels = set(recognizer.labels)
        fair = [e for e in new_examples(trial.taught, trial.tested) if e.label in labels]
        self.left_out += len(trial.tested) - len(fair)
        for done, example in enumerate(fair, 1):
            guess = recognizer.predict(example.ink, example.height)
            self.tested += 1
            self.refused += guess.label is None
            if (best := guess.scores[0][0]) != example.label:
                self.confusions[example.label, best] += 1
            yield done / len(fair)

    def run(self, settings: Project, trials: Sequence[Trial]) -> Iterator[float]:
        """Trains and asks one recognizer for each trial. Yields the share that is done."""
        for number, trial in enumerate(trials):
            taught = [example.for_training for example in trial.taught]
            recognizer = Recognizer.from_project(replace(settings, examples=taught, weights=None))
            for step in recognizer.training_to_guess():
                yield (number + 0.8 * step.done) / len(trials)
            for done in self.test(recognizer, trial):
                yield (number + 0.8 + 0.2 * done) / len(trials)


def plan(drawings: Sequence[Drawing], shots: Iterable[int], seed: int) -> dict[str, list[Trial]]:
    """The measures that these drawings allow, each under a name that says what it shows."""
    signed = [drawing for drawing in drawings if drawing.writer]
    writers = {drawing.writer for drawing in signed}
    kind = "own hand" if signed else "few examples"
    measures = {f"{kind}, {n} a label": few_shot(signed or drawings, n, seed) for n in shots}

    splits = _grouped(drawings, lambda drawing: drawing.split)
    unseen = False
    if "train" in splits and "test" in splits:
        taught, tested = ({d.writer for d in splits[name]} for name in ("train", "test"))
        unseen = None not in taught | tested and taught.isdisjoint(tested)
        name = "unseen writers, test split" if unseen else "test split"
        measures[name] = [Trial(_examples(splits["train"]), _examples(splits["test"]))]
    if len(writers) < 2:
        measures["held-out drawings"] = held_out_drawings(drawings, seed)
    elif not unseen:
        measures["unseen writers"] = unseen_writers(signed, seed)
    return {name: trials for name, trials in measures.items() if trials}


def few_shot(drawings: Iterable[Drawing], shots: int, seed: int) -> list[Trial]:
    """For each writer: taught `shots` drawings of each label, and tested on others of theirs."""
    trials = []
    for writer, own in _grouped(drawings, lambda drawing: drawing.writer).items():
        trial = Trial([], [])
        for alike in _shuffled_by_label(own, random.Random(f"{seed} {writer}")):
            trial.taught.extend(_examples(alike[:shots]))
            trial.tested.extend(_examples(alike[shots : shots + TESTS_PER_LABEL]))
        if trial.tested:
            trials.append(trial)
    return random.Random(seed).sample(trials, min(WRITERS, len(trials)))


def unseen_writers(drawings: Iterable[Drawing], seed: int) -> list[Trial]:
    """Cross-validation in which no writer is on both sides."""
    hands = list(_grouped(drawings, lambda drawing: drawing.writer).values())
    random.Random(seed).shuffle(hands)
    return _folds(hands, seed)


def held_out_drawings(drawings: Iterable[Drawing], seed: int) -> list[Trial]:
    """Cross-validation in which each label is spread evenly over the folds."""
    by_label = _shuffled_by_label(drawings, random.Random(seed))
    return _folds([[drawing] for alike in by_label for drawing in alike], seed)


def _folds(groups: Sequence[list[Drawing]], seed: int) -> list[Trial]:
    trials: list[Trial] = []
    for fold in range(min(FOLDS, len(groups)) if len(groups) > 1 else 0):
        trial = Trial([], [])
        for number, group in enumerate(groups):
            (trial.tested if number % FOLDS == fold else trial.taught).extend(_examples(group))
        random.Random(seed).shuffle(trial.taught)  # one network learns in the order given
        trials.append(trial)
        if sum(len(trial.tested) for trial in trials) >= ENOUGH:
            break
    return trials


def _shuffled_by_label(drawings: Iterable[Drawing], rng: random.Random) -> list[list[Drawing]]:
    groups = _grouped(drawings, lambda drawing: drawing.label).values()
    return [rng.sample(group, len(group)) for group in groups]


def _grouped(
    drawings: Iterable[Drawing], key: Callable[[Drawing], str | None]
) -> dict[str, list[Drawing]]:
    return dict(sorted(grouped(drawings, lambda drawing: key(drawing) or "").items()))


def _examples(drawings: Iterable[Drawing]) -> list[Example]:
    return [drawing.example for drawing in drawings]
