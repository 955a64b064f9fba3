"""From examples to the head's units. Each is one, until there are so many that some must share."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from hwr.arrays import Array
from hwr.ink.examples import Example
from hwr.ink.trace import NO_SIZE
from hwr.models.default.encoder import Codes, Encoder, unit_length
from hwr.models.default.head import DIFFERENCES, MOST_UNITS, USUAL_EMPHASIS, Head
from hwr.models.default.learning import USUAL_REACH

BATCH = 8  # drawings in one step of training
_DOT_SHARE = 0.1  # of the size of the larger labels

Piles: TypeAlias = dict[str, dict[int, Example]]  # by label, then by key, in the order taught


class Units(NamedTuple):
    """One label's. Sharing bounds the time of a guess, however many examples there are."""

    codes: Codes
    counts: Array  # how many examples each unit stands for
    keys: tuple[int, ...]  # the example whose outline each has

    @classmethod
    def of(cls, code: Codes, key: int) -> Self:
        return cls(code, np.ones(1), (key,))

    def plus(self, code: Codes, key: int) -> Self:
        """The newest example always has a unit of its own, so a correction takes effect."""
        old = self._merged() if len(self.keys) == MOST_UNITS else self
        return type(self)(
            Codes.joined([old.codes, code]), np.append(old.counts, 1), (*old.keys, key)
        )

    def _merged(self) -> Self:
        """One unit fewer: of all pairs, the one whose mean loses least (Ward's method)."""
        embeddings, counts = self.codes.embeddings, self.counts.copy()
        gaps = 1 - np.einsum("ik,jk->ij", embeddings, embeddings)
        losses = gaps / (1 / counts + 1 / counts[:, None])
        np.fill_diagonal(losses, np.inf)
        pair = list(divmod(int(losses.argmin()), len(counts)))
        lesser, greater = sorted(pair, key=lambda unit: counts[unit])

        embeddings = embeddings.copy()
        embeddings[greater] = unit_length((counts[pair, None] * embeddings[pair]).sum(axis=0))
        counts[greater] += counts[lesser]
        kept = [unit for unit in range(len(counts)) if unit != lesser]
        codes = self.codes._replace(embeddings=embeddings).take(kept)
        return type(self)(codes, counts[kept], tuple(self.keys[unit] for unit in kept))


class Gatherer:
    """Keeps its work from run to run, so that adding one example costs one example."""

    def __init__(self, encoder: Encoder) -> None:
        self.units: dict[str, Units] = {}
        self._encoder = encoder
        self._codes: dict[str, dict[int, Codes]] = {}  # of all that went into each label's units

    def gather(self, piles: Piles) -> Iterator[float]:
        """Brings `units` up to date, and can be dropped at any yield. Yields the share done."""
        for label in self._codes.keys() - piles.keys():
            del self._codes[label], self.units[label]
        done, fresh, total = 0, 0, sum(map(len, piles.values()))
        for label, pile in piles.items():
            keys, known = list(pile), self._codes.get(label, {})
            only_added = label in self.units and list(known) == keys[: len(known)]
            codes, units = (known, self.units[label]) if only_added else ({}, None)
            for key in keys[len(codes) :]:
                code = codes[key] = known.get(key) or self._encoder.encode([pile[key].ink])
                units = units.plus(code, key) if units else Units.of(code, key)
                self._codes[label], self.units[label] = codes, units
                if (fresh := fresh + 1) % BATCH == 0:
                    yield (done + len(codes)) / total
            done += len(keys)


def first_head(
    taught: Mapping[str, Units], ready_labels: Sequence[str], ready: Head | None
) -> tuple[list[str], Head, list[int | None]]:
    """A head that already answers from every example; with its labels, and each unit's key."""
    numbers = {label: n for n, label in enumerate(dict.fromkeys([*ready_labels, *taught]))}
    keys: list[int | None] = [key for units in taught.values() for key in units.keys]
    owners = np.array([numbers[label] for label, units in taught.items() for _ in units.keys])
    codes = [units.codes for units in taught.values()]
    values = np.tile(np.array([[1], [USUAL_REACH], [0]], np.float32), len(keys))
    if ready:
        keys += [None] * len(ready.owners)
        owners = np.append(owners, ready.owners)
        codes.append(ready.codes)
        values = np.hstack([values, [ready.sized, ready.reaches, ready.biases]])

    order = owners.argsort(kind="stable")
    sized, reaches, biases = values[:, order]
    joined, dot_size = Codes.joined(codes).take(order), _dot_size(taught)
    emphasis = ready.emphasis if ready else _first_emphasis(joined)
    head = Head(joined, owners[order], sized, reaches, biases, emphasis, dot_size)
    return list(numbers), head, [keys[unit] for unit in order.tolist()]


def _first_emphasis(codes: Codes) -> Array:
    """Routes are trusted more in an alphabet of single strokes, which have no order to vary."""
    emphasis = USUAL_EMPHASIS.copy()
    emphasis[DIFFERENCES.index("route")] *= 1 + 1.7 * np.mean(codes.measures[:, 2] == 1) ** 2
    return emphasis


def _dot_size(taught: Mapping[str, Units]) -> Array:
    """Ink has no unit, so only the other labels can tell a tiny scribble from a character."""
    each = (sorted(units.codes.measures[:, 0].tolist()) for units in taught.values())
    medians = sorted(sizes[len(sizes) // 2] for sizes in each)
    large = medians[len(medians) * 3 // 4]
    return np.array([max(large + math.log(_DOT_SHARE), NO_SIZE)], np.float32)
