"""Networks that see ink as a grid of cells: one code path for every design."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, NoReturn

import numpy as np

from hwr.arrays import Array, Flags, Indices
from hwr.errors import InputError
from hwr.ink.distortions import distorted
from hwr.ink.examples import Example, Line
from hwr.ink.strokes import Ink
from hwr.models import shortcut
from hwr.models.design import DIGITS, LETTERS, Design
from hwr.models.model import Answer, Model, Portable, Step
from hwr.models.reading.reader import LineReader
from hwr.models.transcript import Transcript
from hwr.nn.description import build, check_shapes, initialise
from hwr.nn.losses import Loss, cross_entropy, squared_error
from hwr.nn.network import Network
from hwr.nn.optimisers import Adam, GradientDescent, Momentum, Optimiser, WeightDecay
from hwr.nn.training import Batch, learn

__all__ = ["DIGITS", "LETTERS", "BlownUpError", "Dataset", "Design", "Grid"]

_CLASSIC_BATCHES_PER_STEP = 16  # of one example each
_LARGEST_NORM = 1e6  # of an array of weights; beyond it, sums would soon overflow
_HOPELESS_LOSS = 15  # a blind guess among 1,000 labels has a cross-entropy of 7
_RECENT_EXAMPLES = 32  # one example's loss may be huge in a healthy run; their mean is not


class BlownUpError(InputError):
    """Each step overshot further than the last, and the weights are of no use."""


class Dataset(NamedTuple):
    """Drawings as a network takes them."""

    inks: Sequence[Ink]
    cells: Flags  # (drawings, rows, columns, 1)
    classes: Indices  # the output that each should raise


class Grid(Model):
    """A design, with weights. The largest output is the answer."""

    def __init__(self, design: Design, seed: int) -> None:
        self.design = design
        self.fingerprint = f"{design.name}/1"
        self._seed = seed
        self._examples: Sequence[Example] = ()
        self.start([])

    def start(self, labels: Sequence[str], arrays: dict[str, Array] | None = None) -> None:
        """Begins again, from these weights or from the seed's."""
        design, self._rng = self.design, np.random.default_rng(self._seed)
        self.labels, layers = list(labels), design.layers(len(labels))
        first = initialise(layers, design.input_shape, self._rng, design.first_weights)
        self.arrays = arrays or first
        self.network = build(layers, self.arrays)
        self._learner = self.network
        self._loss: Loss = squared_error
        if design.loss == "cross-entropy":  # which takes the softmax itself
            self._learner, self._loss = Network(*self.network.layers[:-1]), cross_entropy
        self._optimiser = _optimiser(design, self.network.parameters())
        self._reader: LineReader | None = None

    def train(self, examples: Sequence[Example], lines: Sequence[Line] = ()) -> Iterator[Step]:
        return self.train_further(examples, lines, known=0)

    def train_further(
        self,
        examples: Sequence[Example],
        lines: Sequence[Line],
        known: int,
        *,
        endless: bool = False,
    ) -> Iterator[Step]:
        labels = self.design.outputs(examples)
        if not known or set(labels) != set(self.labels):
            self.start(labels)
        complete, self._examples = known == len(examples), examples
        data, loss = self.blank_dataset(examples), 0.0
        for i, example in enumerate(examples):
            data.cells[i, ..., 0] = self.design.grid(example.ink)
            loss += self.assess(data, slice(i, i + 1))[0]
            yield Step(0, complete=complete)
        if examples:
            yield Step(0, loss / len(examples), complete)
            yield from self._epochs(data, loss / len(examples), complete, endless)

    def blank_dataset(self, examples: Sequence[Example]) -> Dataset:
        """Its cells are left for the caller to fill, in steps as short as it likes."""
        outputs = {label: i for i, label in enumerate(self.labels)}
        cells = np.zeros((len(examples), *self.design.input_shape), bool)
        classes = np.array([outputs[example.label] for example in examples], np.intp)
        return Dataset([example.ink for example in examples], cells, classes)

    def _epochs(
        self, data: Dataset, first_loss: float, complete: bool, endless: bool
    ) -> Iterator[Step]:
        """The run in short steps, with each epoch's mean loss at its end."""
        epochs = self.design.epochs
        for number in itertools.count() if endless else range(epochs):
            losses = []
            for loss in self.guarded_epoch(data, first_loss):
                losses.append(loss)
                if not self.design.classic or len(losses) % _CLASSIC_BATCHES_PER_STEP == 0:
                    yield Step(min(number / epochs, 1), complete=complete or number > 0)
            self._reader = None  # it remembers what the earlier weights said
            yield Step(min((number + 1) / epochs, 1), sum(losses) / len(losses))

    def guarded_epoch(self, data: Dataset, first_loss: float) -> Iterator[float]:
        """`epoch`, but a run that blows up raises, and leaves the first weights behind."""
        design = self.design
        if design.is_plain and shortcut.suits(self.network):
            yield from shortcut.epoch(self.network, data.cells, data.classes, design.learning_rate)
            return
        share = min(design.batch_size / min(len(data.inks), _RECENT_EXAMPLES), 1)
        recent = peak = 0.0
        for loss in self.epoch(self.batches(data)):
            recent += share * (loss - recent)
            peak = max(peak, recent)
            if not design.classic and not all(map(_is_in_range, self.arrays.values())):
                self._blow_up()
            yield loss
        # After a leap in the loss, some runs recover. The others have lost their neurons for good.
        blind_guess = math.log(len(self.labels))
        if peak > max(_HOPELESS_LOSS, 2 * first_loss) and recent > 0.8 * blind_guess:
            self._blow_up()

    def _blow_up(self) -> NoReturn:
        self.start(self.labels)
        raise BlownUpError(
            f"The network blew up: at a rate of {self.design.learning_rate:g}, its steps overshoot "
            "further and further. Choose a lower rate."
        )

    def epoch(self, batches: Iterable[Batch]) -> Iterator[float]:
        """One step downhill for each batch of examples in turn. Yields each one's loss."""
        for x, target in batches:
            yield learn(self._learner, x, target, self._loss, self._optimiser)

    def batches(self, data: Dataset) -> Iterator[Batch]:
        """Every drawing once, shuffled and distorted if the design says so."""
        design, rng, count = self.design, self._rng, len(data.inks)
        order = rng.permutation(count) if design.shuffled else np.arange(count)
        for start in range(0, count, design.batch_size):
            chosen = order[start : start + design.batch_size]
            if design.distortions:
                inks = [distorted(data.inks[i], rng, design.distortions) for i in chosen]
                x = np.array([design.grid(ink) for ink in inks])[..., None]
            else:
                x = data.cells[chosen].astype(float)
            yield x, self._targets(data.classes[chosen])

    def _targets(self, classes: Indices) -> Array:
        targets: Array = (classes[:, None] == np.arange(len(self.labels))).astype(float)
        return targets

    def assess(self, data: Dataset, part: slice) -> tuple[float, Indices]:
        """The summed loss on some drawings, and the answer to each."""
        output = self._learner.forward(data.cells[part].astype(float))[-1]
        loss = self._loss(output, self._targets(data.classes[part]))[0]
        return loss * len(output), output.argmax(axis=1)

    def activations(self, ink: Ink) -> list[Array]:
        x = self.design.grid(ink).reshape(1, *self.design.input_shape)
        return [batch[0] for batch in self.network.forward(x)]

    def answer(self, ink: Ink, height: float | None = None) -> Answer:
        return Answer(self.activations(ink)[-1], taught=True)

    def distances(self, inks: Sequence[Ink], *, sized: bool = True) -> Array:
        return 1 - np.array([self.answer(ink).scores for ink in inks])

    def transcribe(self, ink: Ink, english: bool = True) -> Transcript:
        self._reader = self._reader or LineReader(self, self._examples)
        return self._reader.transcribe(ink)

    def portable(self) -> Portable:
        grid = {key: getattr(self.design, key) for key in ("size", "margin", "thickness")}
        layers = self.design.layers(len(self.labels))
        return Portable("grid", {"layers": layers, **grid}, self.weights())

    def weights(self) -> dict[str, Array]:
        return {name: array.copy() for name, array in self.arrays.items()}

    def restore(
        self, labels: Sequence[str], weights: Mapping[str, Array], examples: Sequence[Example] = ()
    ) -> None:
        check_shapes(self.design.layers(len(labels)), self.design.input_shape, weights)
        self.start(labels, {name: array.astype(float) for name, array in weights.items()})
        self._examples = examples


def _is_in_range(weights: Array) -> bool:
    return bool(np.vdot(weights, weights) < _LARGEST_NORM**2)  # which NaN is not


def _optimiser(design: Design, parameters: list[Array]) -> Optimiser:
    rate = design.learning_rate
    optimiser: Optimiser = GradientDescent(rate)
    if design.optimiser != "sgd":
        optimiser = (Adam if design.optimiser == "adam" else Momentum)(parameters, rate)
    return WeightDecay(optimiser, design.weight_decay) if design.weight_decay else optimiser
