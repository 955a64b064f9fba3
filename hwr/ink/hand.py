"""A simulated hand: it writes a glyph a little differently each time.

Points are complex numbers, x + iy, so that to turn and scale is to multiply.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from hwr.arrays import Array, Generator, Points
from hwr.ink.distortions import as_ink, distorted, scatter
from hwr.ink.strokes import Ink


class Path(NamedTuple):
    """The plan of one stroke, in a square of side 1. A path of one point is a dot."""

    points: Points
    roundness: Array  # at each point: 0 for a corner, 1 for a curve
    filled: float = 0  # the radius of a blob that is scribbled in, in place of a dot


Glyph: TypeAlias = list[Path]

_T = np.linspace(0, 1, 6, endpoint=False)
# Hermite's cubics: the weights of a piece's start, end, and slope at each.
_CUBICS = np.array(
    [2 * _T**3 - 3 * _T**2 + 1, 3 * _T**2 - 2 * _T**3, _T**3 - 2 * _T**2 + _T, _T**3 - _T**2]
)


def written(glyph: Glyph, rng: Generator, sloppiness: float) -> Ink:
    """The glyph as someone might write it. A sloppiness of 1 is an ordinary hand."""
    strokes: list[Points] = []
    for path in glyph:
        shift, scale = scatter(rng, 2) * sloppiness
        if len(path.points) == 1:
            strokes.append(path.points + 0.04 * shift + _blot(path.filled, rng))
            continue
        count = len(path.points)  # sums, since `mean` and `diff` are slow on so few points
        offsets = path.points - path.points.sum() / count
        wobble = 0.05 * (np.abs(offsets[1:] - offsets[:-1]).sum() / (count - 1)) ** 0.5 * sloppiness
        points = path.points + 0.02 * shift + 0.05 * scale * offsets
        points = points + 0.8 * wobble * scatter(rng, len(points))
        stroke = curve(points, np.maximum(path.roundness, rng.random(len(points)) ** 4 * 0.7))
        if strokes and len(strokes[-1]) > 1 and rng.random() < _joining(strokes[-1], stroke):
            stroke = np.concatenate([strokes.pop(), stroke])
        strokes.append(stroke)
    return distorted(as_ink([_hooked(stroke, rng) for stroke in strokes]), rng, sloppiness)


def scribbled(rng: Generator) -> Ink:
    """No character at all: loops upon loops, or shading to and fro."""
    if rng.random() < 0.5:
        speeds = rng.uniform(12, 45, 3) * rng.choice([-1, 1], 3)
        z = np.exp(1j * np.outer(np.linspace(0, 1, 120), speeds)) @ scatter(rng, 3)
    else:
        steps = np.arange(rng.integers(9, 20))
        z = steps % 2 + 1j * steps * rng.uniform(0.03, 0.2) + 0.1 * scatter(rng, len(steps))
        z = curve(z * np.exp(7j * rng.random()), np.full(len(z), rng.random()))
    return as_ink([z])


def curve(points: Points, roundness: Array) -> Points:
    steps = points[1:] - points[:-1]
    lengths = np.abs(steps)
    headings = steps / (lengths + 1e-9)
    headings = np.concatenate([headings[:1], headings, headings[-1:]])
    slopes = 0.65 * (headings[1:] + headings[:-1]) * roundness
    pieces = np.array([points[:-1], points[1:], slopes[:-1] * lengths, slopes[1:] * lengths])
    return np.concatenate([(pieces.T @ _CUBICS).ravel(), points[-1:]])


def _blot(radius: float, rng: Generator) -> Points:
    """A tap, a flick, or some turns round a point."""
    if not radius and rng.random() < 0.4:
        return np.zeros(1, complex)
    turns = rng.uniform(3, 7) if radius else rng.uniform(0.2, 2)
    angles = np.linspace(0, 2 * np.pi * turns, int(8 * turns) + 2)
    radii = (radius or rng.uniform(0.005, 0.06)) * rng.uniform(0.3, 1.2, len(angles))
    oval = radii * (np.cos(angles) + 1j * rng.uniform(0.3, 1) * np.sin(angles))
    turned: Points = oval * np.exp(1j * rng.normal(-0.5, 0.6 if radius else 3))
    return turned


def _joining(before: Points, after: Points) -> float:
    """The chance that the pen stays down between two strokes."""
    return 0.3 if abs(before[-1] - after[0]) < 0.15 else 0.02


def _hooked(stroke: Points, rng: Generator) -> Points:
    """A pen often slips as it lands and as it lifts."""
    if len(stroke) < 6 or rng.random() < 0.7:
        return stroke
    landing, lifting = 0.03 * scatter(rng, 2)
    return np.concatenate([[stroke[0] + landing], stroke, [stroke[-1] + lifting]])
