"""The default network as a whole: what it is taught, and what it answers."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from hwr.arrays import Array, Indices
from hwr.errors import InputError
from hwr.ink.examples import Example, Line
from hwr.ink.strokes import Ink
from hwr.ink.taps import tap_if_tiny
from hwr.ink.trace import TINY
from hwr.language.hints import NO_HINTS, Hints
from hwr.models.model import Answer, LastPass, Model, Portable, Step, discreet_order
from hwr.models.symbols import learning, settings
from hwr.models.symbols.encoder import Codes, Encoder, cues, normalised, planes_of, shipped_encoder
from hwr.models.symbols.head import FEATURES, Head
from hwr.models.transcript import Transcript
from hwr.models.weights import shipped

if TYPE_CHECKING:
    from hwr.models.segmentation.reader import LineReader

VERSION = 4  # of the maths; stored weights of another version are trained afresh

_BATCH = 32  # drawings that are compared, or read in a line, at once
# Drawings in one step. With BLAS, unlike a tab's kernel, a code would depend on its batch.
_ENCODED = 8 if sys.platform == "emscripten" else 1
_ENCODING = 0.9  # the share of a run that goes on it

Key: TypeAlias = tuple[int, float | None]  # of an example's ink and height


class Learned(NamedTuple):
    """All that is stored of a trained network."""

    codes: Array  # of the taught examples
    classes: Indices
    weights: Array
    radius: Array  # (1,)


class Symbols(Model):
    """Ink → orientation planes → embedding → the nearest examples → scores.

    A starter's prototypes follow the taught examples, as examples that have only a shape.
    """

    catches_up = True

    def __init__(self, starter: str | None = None, encoder: Encoder | None = None) -> None:
        self.encoder = encoder or shipped_encoder()
        self._starter = shipped(starter) if starter else None
        digests = self.encoder.weights.digest + (self._starter.digest if self._starter else "")
        self.fingerprint = f"symbols/{VERSION}/{digests}"
        self._codes: dict[Key, Array] = {}  # so that to add one example costs one encoding
        self._both_ways = LastPass(self.encoder.both_ways)
        self._take(())

    def train(self, examples: Sequence[Example], lines: Sequence[Line] = ()) -> Iterator[Step]:
        wanted = {(example.key, example.height): example for example in examples}
        new = [key for key in wanted if key not in self._codes]
        for first in range(0, len(new), _ENCODED):
            if first:
                yield Step(_ENCODING * first / len(new), complete=False)
            keys = new[first : first + _ENCODED]
            codes = self.encoder.encode([wanted[key].ink for key in keys], [h for _, h in keys])
            self._codes.update(zip(keys, codes, strict=True))
        self._codes = {key: self._codes[key] for key in wanted}
        self._take(examples)
        # It takes a second example of a label to see what stays the same.
        if len(examples) > len({example.label for example in examples}):
            yield from self._learn()
        elif examples:
            yield Step(1)

    def _take(self, examples: Sequence[Example]) -> None:
        """Answers from these examples, which are encoded already, with the pre-trained weights."""
        ready = self._starter.description["labels"] if self._starter else []
        self.labels = list(dict.fromkeys([*ready, *(example.label for example in examples)]))
        numbers, fitted = {label: n for n, label in enumerate(self.labels)}, self.encoder.fitted
        self._examples = examples
        codes = np.array([self._codes[example.key, example.height] for example in examples])
        classes = np.array([numbers[example.label] for example in examples], np.intp)
        self._adopt(Learned(codes, classes, np.array(fitted.weights), np.array([fitted.radius])))

    def _learn(self) -> Iterator[Step]:
        chosen = learning.training_set(self._learned.classes)
        _, classes = np.unique(self._learned.classes[chosen], return_inverse=True)
        head = self._head_of(self._learned.codes[chosen], classes, self.head.radii[chosen])
        rows, parts = np.flatnonzero(np.bincount(classes)[classes] > 1), []
        for first in range(0, len(rows), _BATCH):
            yield Step(_ENCODING)
            parts.append(learning.left_out(head, rows[first : first + _BATCH]))
        comparisons = learning.Comparisons(*map(np.concatenate, zip(*parts, strict=True)))
        radius = np.array([learning.radius_for(comparisons, self.encoder.fitted)])
        for epoch, (loss, weights) in enumerate(learning.descend(head.weights, comparisons)):
            if epoch == settings.EPOCHS:
                self._tune(weights, radius)
            yield Step(1 - (1 - _ENCODING) * (1 - epoch / settings.EPOCHS), loss)

    def _adopt(self, learned: Learned) -> None:
        self._learned = codes, classes, weights, radius = learned
        self._reader: LineReader | None = None
        parts: list[Any] = [(codes, classes, np.zeros(len(codes)))] if len(codes) else []
        if self._starter:
            parts.append([self._starter.packed[name] for name in ("codes", "classes", "radii")])
        if parts:
            self.head = self._head_of(*map(np.concatenate, zip(*parts, strict=True)))
            self._tune(weights, radius)
        if self._starter:
            self.head.rivals = self._starter.packed["rivals"].astype(np.float32)

    def _tune(self, weights: Array, radius: Array) -> None:
        self._learned = self._learned._replace(weights=weights, radius=radius)
        self._reader, classes = None, self._learned.classes
        # A label's only example must stretch as far as in any hand.
        is_alone = np.bincount(classes)[classes] == 1
        radii = np.where(is_alone, radius.clip(self.encoder.fitted.radius), radius)
        self.head.weights, self.head.radii[: len(radii)] = weights, radii

    def _head_of(self, codes: Array, classes: Indices, radii: Array) -> Head:
        # Column by column, one drawing is compared with thousands many times as quickly.
        fitted, columns = self.encoder.fitted, Codes.of(codes.astype(np.float32, order="F"))
        return Head(columns, classes, radii.astype(np.float32), np.array(fitted.weights), fitted)

    def answer(self, ink: Ink, height: float | None = None) -> Answer:
        ink = tap_if_tiny(ink, height)
        upright, turned = normalised(self._both_ways(ink)[-1])
        code = np.append(upright, cues(ink, height)).astype(np.float32)
        return self.head.answer(Codes.of(code[None]), turned[None])

    def example_distances(self, inks: Sequence[Ink]) -> Array:
        """(inks, examples): between the embeddings, in units of the example's radius."""
        embeddings = self.encoder.embed(planes_of(inks))
        distances: Array = self.head.shape_distances(embeddings) / self.head.limits(embeddings)
        return distances

    def distances(self, inks: Sequence[Ink]) -> Array:
        """(inks, labels): the least of each label's."""
        batches = (inks[first : first + _BATCH] for first in range(0, len(inks), _BATCH))
        return np.vstack([self.head.least_by_label(self.example_distances(b)) for b in batches])

    def transcribe(self, ink: Ink, hints: Hints = NO_HINTS) -> Transcript:
        from hwr.models.segmentation.reader import LineReader  # noqa: PLC0415 (not for a guess)

        self._reader = self._reader or LineReader(self, self._examples)
        return self._reader.transcribe(ink)

    def activations(self, ink: Ink) -> list[Array]:
        return [batch[0].copy() for batch in self._both_ways(ink)]

    def portable(self) -> Portable:
        encoder, learned = self.encoder, self._learned
        described = {
            "layers": encoder.weights.description["layers"],
            "fitted": encoder.fitted._asdict(),
            "radius": learned.radius.item(),
        }
        arrays = encoder.weights.packed | {"weights": learned.weights.astype(float)}
        if not self.labels:  # it is there to be added to
            return Portable("symbols", described, arrays)
        head, ready = self.head, len(self._starter.description["labels"]) if self._starter else 0
        labels = [*self.labels[:ready], *discreet_order(self.labels[ready:])]
        classes = np.array([labels.index(label) for label in self.labels])[head.classes]
        # In the order of teaching, the examples too would spell the words that they came from.
        order = np.lexsort([head.codes.embeddings[:, 0], classes])
        columns: dict[str, Any] = head.codes._asdict() | {"classes": classes, "radii": head.radii}
        arrays |= {name: column[order] for name, column in columns.items()}
        arrays |= {} if head.rivals is None else {"rivals": head.rivals}
        return Portable("symbols", described, arrays, labels)

    def weights(self) -> dict[str, Array]:
        return {name: array.copy() for name, array in self._learned._asdict().items()}

    def restore(
        self, labels: Sequence[str], weights: Mapping[str, Array], examples: Sequence[Example] = ()
    ) -> None:
        self._check(labels, weights)
        codes, classes = weights["codes"].astype(np.float16), weights["classes"].astype(np.intp)
        self.labels, self._examples = list(labels), examples
        self._adopt(Learned(codes, classes, weights["weights"].astype(float), weights["radius"]))
        if len(examples) == len(codes):
            self._codes = {(e.key, e.height): code for e, code in zip(examples, codes, strict=True)}

    def _check(self, labels: Sequence[str], weights: Mapping[str, Array]) -> None:
        count, width = np.size(weights.get("classes", ())), self.encoder.width
        shapes = {"codes": (count, width), "classes": (count,)}
        shapes |= {"weights": (len(FEATURES),), "radius": (1,)}
        if {name: array.shape for name, array in weights.items()} != shapes:
            raise InputError("The weights do not have the shapes of the default network.")
        largest = np.finfo(np.float16).max
        if not all((np.abs(array) < largest).all() for array in weights.values()):
            raise InputError("The weights hold a number that is too large.")
        ready = self._starter.description["labels"] if self._starter else []
        has_examples = {*range(len(ready)), *weights["classes"].tolist()}
        if has_examples != set(range(len(labels))) or list(labels[: len(ready)]) != ready:
            raise InputError("The weights do not give every label an example.")
        if min(*weights["weights"], *weights["radius"]) < TINY:
            raise InputError("The weights hold a number that must be above zero, and is not.")
