"""Signs that are no characters, as high as a capital of `scribe`, with y = 0 at their foot."""

import numpy as np

from tests.unit.scribe import moved, write

TRIANGLE = [[[40, -80], [0, 0], [80, 0], [40, -80]]]
STAR = [[[16, 0], [40, -80], [64, 0], [0, -50], [80, -50], [16, 0]]]
TICK = [[[0, -25], [20, 0], [80, -80]]]
HOUSE = [[[8, -45], [8, 0], [72, 0], [72, -45]], [[0, -45], [40, -80], [80, -45], [0, -45]]]


def drawn(shape, seed=0):
    rng = np.random.default_rng(seed)
    return [stroke + rng.normal(0, 1.5, np.shape(stroke)) for stroke in map(np.array, shape)]


def among_words(before, shape, after, gap=110):
    ink = write(before)
    for part in drawn(shape, 2), write(after):
        right, left = np.concatenate(ink)[:, 0].max(), np.concatenate(part)[:, 0].min()
        ink += moved(part, (right + gap - left, 0))
    return ink
