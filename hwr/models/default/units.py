"""The units of one label. Each example is one, until there are so many that some must share."""

from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array
from hwr.models.default.encoder import Codes, unit_length

MOST_UNITS = 24


class Units(NamedTuple):
    """Sharing keeps the time and memory of a guess bounded, however many examples there are."""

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
