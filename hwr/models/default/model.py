"""The default network as a whole: what it is taught, and what it answers."""

import math
from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hwr.arrays import Array, Indices
from hwr.ink.distortions import distorted
from hwr.ink.examples import Example
from hwr.ink.planes import direction_planes
from hwr.ink.strokes import Ink
from hwr.ink.trace import NO_SIZE, trace
from hwr.models.default import learning
from hwr.models.default.encoder import Codes
from hwr.models.default.head import USUAL_EMPHASIS, Comparison, Head
from hwr.models.default.shipped import digest, shipped, shipped_encoder
from hwr.models.default.storing import arrays_of, head_from
from hwr.models.default.units import Units
from hwr.models.model import Answer, Step

COPIES = 2  # distorted copies stand in for a second example, where a label has only one

_MOST_QUESTIONS = 400  # enough to learn the emphasis from
_BATCH = 8  # drawings a step
_DOT_SHARE = 0.1  # of the size of the larger labels


class Neighbour(NamedTuple):
    """A unit of the head that a drawing is near."""

    label: str
    key: int | None  # its example's; None if it is ready-made, or the weights were restored
    distance: float  # past 1, this unit would not accept the drawing


class Default:
    """Strokes → direction planes → encoder → one unit for each example → scores."""

    def __init__(self, seed: int, starter: str | None = None) -> None:
        self.encoder = shipped_encoder()
        self.fingerprint = "/".join(
            ["default", "2", *map(digest, filter(None, ["encoder", starter]))]
        )
        self._seed = seed
        self._codes: dict[int, Codes] = {}
        self._units: dict[str, tuple[list[int], Units]] = {}  # with the keys that made them
        self._starter_labels: list[str] = []
        self._starter: Head | None = None
        if starter:
            arrays = shipped(starter)
            self._starter_labels = arrays.pop("labels").tolist()
            self._starter = head_from(arrays, len(self._starter_labels), self.encoder.width)
        self._adopt(self._starter_labels, self._starter)

    def _adopt(
        self, labels: Sequence[str], head: Head | None, keys: Sequence[int | None] = ()
    ) -> None:
        self.labels, self._head, self._keys = list(labels), head, dict(enumerate(keys))

    @property
    def head(self) -> Head:
        """Needs at least one label."""
        assert self._head
        return self._head

    def train(self, examples: Sequence[Example]) -> Iterator[Step]:
        piles: dict[str, dict[int, Ink]] = {}
        for start in range(0, len(examples), 8 * _BATCH):
            for example in examples[start : start + 8 * _BATCH]:
                piles.setdefault(example.label, {})[example.key] = example.ink
            if start:
                yield Step(0, complete=False)
        for share in self._gather(piles):
            yield Step(0.6 * share, complete=False)
        if not piles:
            self._adopt(self._starter_labels, self._starter)
            return
        self._start_head(list(piles))
        yield Step(0.6)

        head = self.head
        quiz, answers, real = yield from self._quiz(piles)
        reach = learning.reach(head, Comparison(*(part[:real] for part in quiz)), answers[:real])
        head.reaches[head.sized > 0] = reach
        for epoch, loss in enumerate(learning.descend(head, quiz, answers), 1):
            yield Step(0.9 + 0.1 * epoch / learning.EPOCHS, loss)

    def _gather(self, piles: dict[str, dict[int, Ink]]) -> Iterator[float]:
        """Brings each label's units up to date, from where they were if it only gained examples."""
        self._units = {label: self._units[label] for label in piles if label in self._units}
        self._codes = {
            k: self._codes[k] for pile in piles.values() for k in pile if k in self._codes
        }
        done, total = 0, sum(map(len, piles.values()))
        for label, pile in piles.items():
            keys = list(pile)
            known, units = self._units.get(label, ([], None))
            if known != keys[: len(known)]:
                known, units = [], None
            for start in range(len(known), len(keys), _BATCH):
                batch = keys[start : start + _BATCH]
                for key in batch:
                    if key not in self._codes:
                        self._codes[key] = self.encoder.encode([pile[key]])
                    code = self._codes[key]
                    units = units.plus(code, key) if units else Units.of(code, key)
                assert units
                self._units[label] = keys[: start + _BATCH], units
                yield (done + start + len(batch)) / total
            done += len(keys)

    def _start_head(self, taught_labels: Sequence[str]) -> None:
        """A head that has learned nothing yet, but already answers from every example."""
        labels = list(dict.fromkeys([*self._starter_labels, *taught_labels]))
        taught = [self._units[label][1] for label in labels if label in self._units]
        keys: list[int | None] = [key for units in taught for key in units.keys]
        numbers = [number for number, label in enumerate(labels) if label in self._units]
        owners = np.repeat(numbers, [len(units.keys) for units in taught])
        codes = Codes.joined([units.codes for units in taught])
        each = np.tile(np.array([[1], [learning.USUAL_REACH], [0]], np.float32), len(keys))
        if ready := self._starter:
            codes = Codes.joined([codes, ready.codes])
            owners = np.append(owners, ready.owners)
            each = np.hstack([each, [ready.sized, ready.reaches, ready.biases]])
            keys += [None] * len(ready.owners)

        sizes = sorted(sorted(u.codes.measures[:, 0].tolist())[len(u.keys) // 2] for u in taught)
        dot_size = max(sizes[len(sizes) * 3 // 4] + math.log(_DOT_SHARE), NO_SIZE)
        order = owners.argsort(kind="stable")
        sized, reaches, biases = each[:, order]
        dots = np.array([dot_size], np.float32)
        head = Head(codes.take(order), owners[order], sized, reaches, biases, USUAL_EMPHASIS, dots)
        self._adopt(labels, head, [keys[unit] for unit in order.tolist()])

    def _quiz(
        self, piles: dict[str, dict[int, Ink]]
    ) -> Generator[Step, None, tuple[Comparison, Indices, int]]:
        """Comparisons to learn from, their right labels, and how many of them come before copies."""
        head = self.head
        units = np.flatnonzero(head.sized)
        units = np.random.default_rng(self._seed).permutation(units)[:_MOST_QUESTIONS]
        lone = np.bincount(head.owners, head.sized)[head.owners[units]] == 1
        asked = np.concatenate([units[~lone], units[lone].repeat(COPIES)])
        real = int((~lone).sum())
        parts = []
        for start in range(0, real, _BATCH):
            batch = asked[:real][start : start + _BATCH]
            parts.append(head.compare(head.codes.take(batch), without=batch))
            yield Step(0.6 + 0.3 * start / len(asked))
        for done, unit in enumerate(units[lone].tolist()):
            label = self.labels[head.owners[unit]]
            [(key, ink)] = piles[label].items()
            copies = self.encoder.encode(self.copies(Example(label, ink)))
            # The copies are about 1 across, and a hand's size varies more than its shapes.
            copies.measures[:, :2] += self._codes[key].measures[0, 0] + np.array([[-0.2], [0.2]])
            parts.append(head.compare(copies))
            yield Step(0.6 + 0.3 * (real + COPIES * done) / len(asked))
        quiz = Comparison(*map(np.concatenate, zip(*parts, strict=True)))
        return quiz, head.owners[asked], real

    def copies(self, example: Example, count: int = COPIES) -> list[Ink]:
        """The distorted copies that training makes of an example, around zero and 1 across."""
        rng = np.random.default_rng([self._seed, example.key])
        return [distorted(example.ink, rng, 1.5) for _ in range(count)]

    def answer(self, ink: Ink) -> Answer:
        comparison = self.head.compare(self.encoder.encode([ink]))
        taught = bool(self.head.unit_distances(comparison).min() <= 1)
        return Answer(self.head.scores(comparison)[0], taught)

    def distances(self, inks: Sequence[Ink], *, sized: bool = True) -> Array:
        rows = [np.empty((0, len(self.labels)))]
        for start in range(0, len(inks), _BATCH):
            codes = self.encoder.encode(inks[start : start + _BATCH])
            rows.append(self.head.distances(self.head.compare(codes, sized=sized)))
        return np.concatenate(rows)

    def neighbours(self, ink: Ink) -> list[Neighbour]:
        """The units most like the ink, nearest first. It gets "?" if the first is past 1."""
        comparison = self.head.compare(self.encoder.encode([ink]))
        distances = self.head.unit_distances(comparison)[0].tolist()
        return [
            Neighbour(self.labels[self.head.owners[unit]], self._keys.get(unit), distance)
            for distance, unit in sorted(zip(distances, comparison.units[0].tolist(), strict=True))
            if distance < math.inf
        ]

    def sight(self, ink: Ink) -> Array:
        planes = direction_planes(trace(ink))
        return planes / float(planes.max())

    def weights(self) -> dict[str, Array]:
        return arrays_of(self._head) if self._head else {}

    def restore(self, labels: Sequence[str], weights: Mapping[str, Array]) -> None:
        self._adopt(labels, head_from(weights, len(labels), self.encoder.width))
