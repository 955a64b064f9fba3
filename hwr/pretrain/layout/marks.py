"""Ink that is not writing: underlines, frames, rings, arrows, drawings, and crossings-out."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from hwr.arrays import Points
from hwr.ink.distortions import as_points
from hwr.ink.strokes import Ink, fitted
from hwr.pictures.filters import Pixels
from hwr.pretrain.layout.sheets import USUAL_SIZE

_ZOOM = 2  # for smooth edges


class Marker:
    """Draws freehand. A box is given by its top left and bottom right corners, as x + iy."""

    def __init__(self, side: int, rng: Generator) -> None:
        self._picture, self._rng = Image.new("L", (side * _ZOOM, side * _ZOOM)), rng
        self._width = int(rng.choice([1, 2, 2, 2, 3, 3, 4, 5]))
        self._tremor = rng.uniform(0, 1.3)

    def pixels(self) -> Pixels:
        return np.asarray(self._picture.reduce(_ZOOM))

    def line(self, *corners: complex) -> None:
        along = np.append(0, np.abs(np.diff(corners)).cumsum())
        steps = np.union1d(along, np.arange(0, along[-1], 8))
        knots = np.arange(0, along[-1] + 40, 40)
        drift = self._rng.normal(0, self._tremor, (len(knots), 2)) @ (1, 1j)
        self._draw(np.interp(steps, along, corners) + np.interp(steps, knots, drift))

    def underline(self, left: complex, right: complex) -> None:
        """Between two places on the middle line."""
        rng, drop = self._rng, 1j * USUAL_SIZE * self._rng.uniform(0.65, 1.5)
        left, right = np.array([left, right]) + drop + rng.normal(0, (4, 1), (2, 2)) @ (1, 1j)
        if rng.random() < 0.12:
            wave = np.linspace(left, right, int(abs(right - left) / 2) + 2)
            self._draw(wave + 2j * np.sin(wave.real / rng.uniform(1.5, 3)))
            return
        for count in range(rng.choice([1, 1, 1, 2])):
            self.line(left + 4j * count, right + 4j * count)

    def strike(self, left: complex, right: complex) -> None:
        rng, reach = self._rng, 1j * USUAL_SIZE * self._rng.uniform(0.4, 0.9)
        left, right = left - rng.uniform(-1, 4), right + rng.uniform(-1, 4)
        match rng.choice(["through", "scribble", "cross"], p=[0.73, 0.2, 0.07]):
            case "through":
                for _ in range(rng.choice([1, 2, 3, 5], p=[0.65, 0.2, 0.1, 0.05])):
                    self.line(*np.array([left, right]) + 1j * rng.normal(0, 1.5, 2))
            case "scribble":
                places = np.linspace(left, right, int(abs(right - left) / rng.uniform(1.5, 5)) + 4)
                swings = reach + rng.normal(-3, 4) + rng.normal(0, 1.2, (len(places), 2)) @ (1, 1j)
                self._draw(places + swings * (-1) ** np.arange(len(places)))
            case _:
                self.line(left - reach, right + reach)
                self.line(left + reach, right - reach)

    def frame(self, low: complex, high: complex) -> None:
        corners = [low, complex(high.real, low.imag), high, complex(low.real, high.imag), low]
        self.line(*corners + self._rng.normal(0, 1.5 * self._tremor, (5, 2)) @ (1, 1j))

    def ring(self, low: complex, high: complex) -> None:
        rng = self._rng
        turn = np.exp(1j * (rng.uniform(0, 7) + np.linspace(0, rng.uniform(6, 7.2), 60)))
        reach, power = (high - low) / 2 * rng.uniform(1, 1.25), rng.uniform(0.5, 1)
        x, y = (np.sign(part) * np.abs(part) ** power for part in (turn.real, turn.imag))
        spiral = 1 + np.linspace(0, rng.normal(0, 0.05), len(turn))
        self._draw((low + high) / 2 + spiral * (reach.real * x + 1j * reach.imag * y))

    def arrow(self, tail: complex, head: complex) -> None:
        bend = complex(head.real, tail.imag) if self._rng.random() < 0.3 else (tail + head) / 2
        barb = np.exp(1j * np.angle(bend - head)) * self._rng.uniform(6, 14)
        self.line(tail, bend, head)
        self.line(head + barb * np.exp(0.5j), head, head + barb * np.exp(-0.5j))

    def drawing(self, doodles: Sequence[Ink], middle: complex, reach: float) -> None:
        for stroke in as_points(fitted(doodles[int(self._rng.integers(len(doodles)))])):
            self._draw(middle + reach * stroke)

    def _draw(self, points: Points) -> None:
        path = (np.append(points, points[-1]) * _ZOOM).view(float).tolist()
        shade = int(self._rng.uniform(190, 255))
        ImageDraw.Draw(self._picture).line(path, shade, self._width)
