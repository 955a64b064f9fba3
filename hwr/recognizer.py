"""The public class: examples in, trained or not, guesses out."""

# What reads and writes files is imported as it is needed, so a tab's first guess need not wait.
# ruff: noqa: PLC0415

from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array
from hwr.errors import InputError
from hwr.formats.disk import AnyPath, read_bounded
from hwr.formats.project import Project
from hwr.formats.weights import Weights
from hwr.ink.examples import Example, Line, check_room, checked_label, digest_of, running_digests
from hwr.ink.strokes import Ink, Strokes, checked_height, checked_ink, checked_line
from hwr.models import NETWORKS, STARTERS, network_name, new_model
from hwr.models.model import Model, Step
from hwr.models.transcript import Transcript, Word

__all__ = ["NETWORKS", "STARTERS", "Guess", "Recognizer", "Step", "Transcript", "Word"]


class Guess(NamedTuple):
    """What a recognizer makes of one drawing."""

    label: str | None
    """The best label, or None for a shape that was not taught."""

    scores: list[tuple[str, float]]
    """Every label with its score from 0 to 1, best first."""

    @classmethod
    def of(cls, model: Model, ink: Ink, height: float | None = None) -> Self:
        """The guess of `model` as it stands."""
        if not model.labels:
            return cls(None, [])
        scores, taught = model.answer(ink, height)
        ranked = [(model.labels[i], float(scores[i])) for i in np.argsort(-scores, kind="stable")]
        return cls(ranked[0][0] if taught else None, ranked)


class Recognizer:
    """Learns to read whatever you teach it.

    A drawing is a list of strokes, each a list of [x, y] points, in any unit, with y downward.
    Its `height` is that of the surface that it was drawn on, in the same unit.
    """

    auto_train = True
    """Whether an answer waits for every example to be learned, or takes the network as it is."""

    def __init__(self, network: str | Mapping[str, object] = "default", seed: int = 0) -> None:
        """`network` is "default", "letters-12x12", "digits-14x14", or a design's settings."""
        self._open(Project(network=network_name(network), seed=seed))

    @classmethod
    def starter(cls, name: str, seed: int = 0) -> Self:
        """A recognizer that reads already, such as "digits", and can be taught more."""
        return cls.from_project(Project(starter=name, seed=seed))

    @classmethod
    def from_project(cls, project: Project) -> Self:
        """A recognizer with the project's drawings and, if they fit this release, its weights."""
        recognizer = cls.__new__(cls)
        recognizer._open(project)
        return recognizer

    @classmethod
    def load(cls, path: AnyPath) -> Self:
        """Opens a project file, from the page or from `save`."""
        from hwr.formats.files import read_project

        with Path(path).open("rb") as file:
            project = read_project(read_bounded(file), str(path))
        try:
            return cls.from_project(project)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def _open(self, project: Project) -> None:
        project = replace(project, network=network_name(project.network))
        self.model = new_model(project.network, project.seed, project.starter)
        self.settings = replace(project, examples=[], lines=[], weights=None)
        self._taught: set[str] = set()
        self._run: Generator[Step, None, None] | None = None
        self._learned = digest_of([])  # of what the weights hold, or are being taught
        self._finished = True  # whether they have been taught it to the end
        self._removed: set[int] = set()  # the keys of ink that a saved file may lose
        self.set_examples(project.examples, project.lines)
        if project.weights:
            self.restore(project.weights)

    # What it is taught

    @property
    def examples(self) -> tuple[Example, ...]:
        return tuple(self._examples)

    @property
    def training_examples(self) -> tuple[Example, ...]:
        """All but those of the split "test", which are kept and saved, and never learned."""
        return tuple(example for example in self._examples if not example.is_for_testing)

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(self._lines)

    def add(self, label: str | int, strokes: Strokes, height: float | None = None) -> None:
        """Adds one example of `label`."""
        example = Example.checked(label, strokes, self._height(height))
        taught = self._taught | {example.label}
        check_room(len(self._examples) + 1, taught)
        self._examples.append(example)
        self._taught = taught
        self._changed()

    def add_line(self, text: str, strokes: Strokes) -> None:
        """Adds some writing and what it says, to learn the writer's hand from."""
        if not self.model.learns_lines:
            raise InputError(
                'Only the "text" starter learns from whole lines. Add each character by itself.'
            )
        line = Line.checked(text, strokes)
        check_room(0, (), len(self._lines) + 1)
        self._lines.append(line)
        self._changed()

    def remove(self, label: str | int) -> None:
        """Takes away every example of `label`."""
        label = self._taught_label(label)
        self._removed.update(e.key for e in self._examples if e.label == label)
        self.set_examples((e for e in self._examples if e.label != label), self._lines)

    def relabel(self, old: str | int, new: str | int) -> None:
        """Gives the examples of `old` the label `new`, which may have examples already."""
        old, new = self._taught_label(old), checked_label(new)
        examples = (replace(e, label=new) if e.label == old else e for e in self._examples)
        self.set_examples(examples, self._lines)

    def set_examples(self, examples: Iterable[Example], lines: Iterable[Line] = ()) -> None:
        """Puts these in place of all that was added."""
        self._examples, self._lines = list(examples), list(lines)
        self._taught = {example.label for example in self._examples}
        self._changed()

    def _changed(self) -> None:
        self._drop_run()
        self._digests: list[str] = []

    def _taught_label(self, given: object) -> str:
        if (label := checked_label(given)) not in self._taught:
            raise InputError(f"There is no example of {label!r}.")
        return label

    def _height(self, given: float | None) -> float | None:
        return checked_height(given) or self.settings.height

    # Training

    @property
    def trained(self) -> bool:
        """Whether every example has been learned, by a run that went to its end."""
        return self._finished and self._learned == self._history()[-1]

    def train(self) -> None:
        """Learns all the examples. Whatever needs an answer does this if examples are waiting."""
        for _ in self.training():
            pass

    def training(self, *, further: bool = False, endless: bool = False) -> Iterator[Step]:
        """`train` in short steps. The run ends early if the examples change or another begins.

        With `further`, a grid network goes on from its weights, unless an example that they hold
        was changed or taken away. With `endless` too, it goes on until `stop_training`.
        """
        self._drop_run()
        self._stopping = False
        self._run = self._steps(further, endless)
        return self._run

    def stop_training(self) -> None:
        """Lets the run end as soon as every example counts, and takes its weights as trained."""
        self._stopping = True

    def _steps(self, further: bool, endless: bool) -> Generator[Step, None, None]:
        examples, lines = self.training_examples, self._lines_to_learn()
        if further:
            known = len(self._known(self._learned))
            steps = self.model.train_further(examples, lines, known, endless=endless)
        else:
            steps = self.model.train(examples, lines)
        self._finished, self._learned = further and self.trained, self._history()[-1]
        for step in steps:
            self._finished = (self._finished and step.complete) or (endless and step.done == 1)
            yield step
            if self._stopping and step.complete:
                break
            if self._stopping:
                self.model.cut_short()
        self._finished, self._run = True, None

    def _drop_run(self) -> None:
        if self._run:
            self._run.close()
        self._run = None

    def _ready(self) -> Model:
        """The model, after the rest of the run under way, or a new run, if it needs one."""
        while self.auto_train and not self.trained:
            if self._run is None:
                self.train()
            elif next(self._run, None) is None:
                self._run = None  # it has ended, or an exception broke it off
        return self.model

    def _lines_to_learn(self) -> tuple[Line, ...]:
        """A project keeps its lines while it tries a network that has no use for them."""
        return self.lines if self.model.learns_lines else ()

    def _history(self) -> list[str]:
        """The digest of what there was to learn at first, and after each addition."""
        if not self._digests:
            self._digests = list(running_digests(self.training_examples, self._lines_to_learn()))
        return self._digests

    def _known(self, digest: str) -> tuple[Example, ...]:
        """The examples that there were at this digest, if there have only been additions since."""
        history = self._history()
        return self.training_examples[: history.index(digest)] if digest in history else ()

    # Weights

    def weights(self) -> Weights | None:
        """What was learned, if that is anything, and is everything."""
        if not self.trained or self._learned == digest_of([]):
            return None
        model = self.model
        return Weights(model.fingerprint, self._learned, list(model.labels), model.weights())

    def can_go_on_from(self, weights: Weights) -> bool:
        """Whether these weights hold nothing that has since been changed or taken away."""
        return weights.trained_on in self._history()

    def added_since(self, weights: Weights) -> int:
        """How many examples and lines came after these weights, which it can go on from."""
        return self._history()[::-1].index(weights.trained_on)

    def restore(self, weights: Weights) -> bool:
        """Takes stored weights back. False if they do not fit this release's network."""
        if weights.fingerprint != self.model.fingerprint:
            return False
        try:
            self.model.restore(weights.labels, weights.arrays, self._known(weights.trained_on))
        except InputError:
            return False
        self._drop_run()
        self._learned, self._finished = weights.trained_on, True
        return True

    # Answers

    @property
    def labels(self) -> list[str]:
        """Every label that a guess can have."""
        return list(self._ready().labels)

    def predict(self, strokes: Strokes, height: float | None = None) -> Guess:
        """Reads one character."""
        ink, height = checked_ink(strokes), self._height(height)
        return Guess.of(self._ready(), ink, height)

    def transcribe(self, strokes: Strokes, *, english: bool = True) -> Transcript:
        """Reads writing word by word. With `english` off, likely words settle no doubts."""
        ink = checked_line(strokes)
        if not ink:
            return Transcript(())
        # Models never see a stroke without points, but the caller counts it.
        kept = [position for position, stroke in enumerate(strokes) if len(stroke)]
        words = self._ready().transcribe(ink, english).words
        return Transcript(
            tuple(word._replace(strokes=tuple(kept[i] for i in word.strokes)) for word in words)
        )

    def read(self, strokes: Strokes, *, english: bool = True) -> str:
        """The text of `transcribe`. A shape that was not taught becomes "?"."""
        return self.transcribe(strokes, english=english).text

    def activations(self, strokes: Strokes) -> list[Array]:
        """What the network is given of one character, then what each layer makes of it."""
        ink = checked_ink(strokes)
        return self._ready().activations(ink)

    # Files

    def to_project(self) -> Project:
        """The drawings, the settings and the trained weights."""
        self._ready()
        taught = replace(self.settings, examples=list(self._examples), lines=list(self._lines))
        return replace(taught, weights=self.weights())

    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Writes a project file, all or nothing. Only `force` lets it destroy other drawings."""
        from hwr.formats.overwriting import save_project

        save_project(path, self.to_project(), self._removed, force)

    def to_module(self) -> str:
        """A JavaScript module whose `predict`, `read` and `add` do as this recognizer's do."""
        from hwr.export.module import to_module

        return to_module(self._ready(), self.settings.height)

    def export(self, path: AnyPath, *, force: bool = False) -> None:
        """Writes `to_module()` to a .js or .mjs file, or a package for npm to a folder.

        Only `force` lets it destroy drawings, or write among other files.
        """
        from hwr.export.saving import save_export

        save_export(path, self.to_module(), force)
