"""The same drawing as the same hand might make it another time."""

from collections.abc import Sequence

import numpy as np

from hwr.arrays import Generator, Points
from hwr.ink.strokes import Ink, fitted


def distorted(ink: Ink, rng: Generator, amount: float = 1) -> Ink:
    """The ink slanted, stretched, turned and gently bent, around zero and about 1 across."""
    z = np.concatenate(as_points(fitted(ink))) / 2
    turn, stretch, wave, *bends = scatter(rng, 6) * amount
    z = z + 0.09 * turn.real * z.imag
    z = z * np.exp(0.07j * turn.imag) + (0.07 * stretch.real + 0.02j * stretch.imag) * z.conj()
    z = z + 0.09 * (bends[0] * z.real**2 + bends[1] * z.imag**2 + bends[2] * z.real * z.imag)
    z = z + 0.02 * wave * np.sin((z * 4 * scatter(rng, 1)).real + 7 * rng.random())
    return as_ink(np.split(z, np.cumsum([len(stroke) for stroke in ink])[:-1]))


def scatter(rng: Generator, count: int) -> Points:
    """Random offsets, with a spread of 1 along each axis."""
    return rng.standard_normal(2 * count).view(complex)


def as_points(ink: Ink) -> list[Points]:
    """Strokes as complex numbers, x + iy, so that to turn and scale is to multiply."""
    return [stroke[:, 0] + 1j * stroke[:, 1] for stroke in ink]


def as_ink(strokes: Sequence[Points]) -> Ink:
    return tuple(np.column_stack([z.real, z.imag]) for z in strokes)
