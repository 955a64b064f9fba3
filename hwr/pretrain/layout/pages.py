"""Made-up pages: paragraphs, lists, tables, sums, forms and diagrams, side by side."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from hwr.arrays import Array
from hwr.ink.strokes import Ink
from hwr.pictures.filters import Pixels, dilated
from hwr.pretrain.layout import scenes
from hwr.pretrain.layout.marks import Marker
from hwr.pretrain.layout.phrases import HEIGHT, Stock
from hwr.pretrain.layout.sheets import UNKNOWN, Sheet, Spine, sheet_of
from hwr.pretrain.layout.sheets import USUAL_SIZE as X  # lengths are in pixels, or in these

SIDE = 640
_DASH = np.pad(np.ones((1, X), bool), ((HEIGHT // 2, HEIGHT // 2 - 1), (0, 0)))


class MadeUpPage:
    """A block is given by its top left and bottom right corners, as x + iy."""

    def __init__(self, stock: Stock, doodles: Sequence[Ink], rng: Generator) -> None:
        self._stock, self._doodles, self._rng = stock, doodles, rng
        self._phrases = stock[rng.choice(3, p=[0.52, 0.12, 0.36])]
        self._pitch = X * (2.1 + rng.gamma(2.2, 0.7))
        self._space = X * (0.7 + rng.gamma(2, 0.55))
        self._marking = rng.choice([0, 0.25, 0.45])  # the share of phrases that are marked
        self._written, self._struck = np.zeros((2, SIDE + 2 * HEIGHT, SIDE), np.uint8)
        self._marker, self._spines = Marker(SIDE, rng), list[Spine]()

    def full(self) -> Sheet:
        rng = self._rng
        kinds = self._prose, self._list, self._table, self._sum, self._form, self._diagram
        inset = rng.uniform(0, 110, 4) * (is_on_table := rng.random() < 0.3) + rng.uniform(0, 25, 4)
        for top, bottom in self._parts(inset[0], SIDE - inset[1], 3):
            for left, right in self._parts(inset[2], SIDE - inset[3], 2):
                if rng.random() < 0.88:
                    kind = kinds[rng.choice(len(kinds), p=[0.4, 0.1, 0.08, 0.17, 0.03, 0.22])]
                    kind(complex(left, top + 2 * X), complex(right, bottom))
        return self._sheet(inset * is_on_table)

    def sparse(self) -> Sheet:
        """A few things far apart, with nothing beside them to show the size of the writing."""
        rng, self._pitch = self._rng, X * self._rng.uniform(2.2, 4)
        for quarter in SIDE / 2 * np.array([0, 1, 1j, 1 + 1j]):
            start = quarter + complex(*rng.uniform(8 * X, 12 * X, 2))
            match rng.choice(["column", "number", "words", "drawing"], p=[0.4, 0.3, 0.2, 0.1]):
                case "column":
                    self._column(start, start + 14j * X)
                case "number":
                    self._column(start, start + 2j * X)
                case "words":
                    self._line(start, X * rng.uniform(4, 14))
                case _:
                    self._marker.drawing(self._doodles, start, X * rng.uniform(2, 6))
        return self._sheet(np.zeros(4))

    def slip(self) -> Sheet:
        """A small sheet on a table, whose grain is then most of what there is to see."""
        rng = self._rng
        top, bottom, left, right = inset = rng.uniform(110, 240, 4)
        kind = (self._prose, self._list, self._sum)[rng.choice(3, p=[0.7, 0.15, 0.15])]
        kind(complex(left, top + 2 * X), complex(SIDE - right, SIDE - bottom))
        return self._sheet(inset)

    def _sheet(self, inset: Array) -> Sheet:
        written, struck = (each[HEIGHT:-HEIGHT] for each in (self._written, self._struck))
        others = np.maximum(struck, self._marker.pixels())
        darkness = scenes.photographed(written, others, inset, self._pitch, self._rng)
        is_writing = written > 40
        doubtful = dilated(is_writing, 2) & (others < 40)
        writing = np.where(is_writing, 255, UNKNOWN * doubtful).astype(np.uint8)
        return sheet_of(darkness, self._spines, writing)

    def _parts(self, start: float, end: float, most: int) -> list[tuple[float, float]]:
        count, gap = self._rng.integers(1, most + 1), 2 * self._space + X * self._rng.uniform(2, 6)
        shares = np.append(0, self._rng.uniform(1, 2, count).cumsum())
        return [
            (a, b - gap) for a, b in pairwise(start + (end + gap - start) * shares / shares[-1])
        ]

    def _rows(self, low: complex, high: complex, least_pitch: float = 0) -> list[complex]:
        pitch = max(self._pitch, least_pitch)
        return [complex(low.real, y) for y in np.arange(low.imag, high.imag - X, pitch)]

    def _prose(self, low: complex, high: complex) -> None:
        rng, width = self._rng, (high - low).real
        rows, slope = self._rows(low, high), rng.normal(0, 0.012)
        for start in rows:
            indent = rng.uniform(0, X) + 5 * X * (rng.random() < 0.1)
            room = (width - indent) * (rng.uniform(0.1, 1) if rng.random() < 0.2 else 1)
            if rng.random() < 0.08:  # such as a page's number
                place = indent if rng.random() < 0.6 else rng.uniform(0, 1) * width
                self._line(start + place, 0, [self._any(self._stock.lone)])
            elif rng.random() < 0.93:
                self._line(start + indent + 1j * rng.normal(0, 1), room, slope=slope)
        if rows and rng.random() < 0.25:
            margin = X * complex(rng.uniform(0.5, 2), rng.uniform(1.8, 3))
            around = self._marker.frame if rng.random() < 0.7 else self._marker.ring
            around(low - margin, rows[-1] + width + margin)

    def _list(self, low: complex, high: complex) -> None:
        rng = self._rng
        ring = np.abs(np.hypot(*np.ogrid[-HEIGHT // 2 : HEIGHT // 2, -3:4]) - rng.uniform(0, 2))
        bullet = (_DASH if rng.random() < 0.3 else ring < rng.uniform(1, 1.7)) * np.uint8(230)
        for start in self._rows(low, high):
            self._line(start, (high - low).real * rng.uniform(0.3, 1), [bullet])

    def _table(self, low: complex, high: complex) -> None:
        rng, has_grid = self._rng, self._rng.random() < 0.75
        rows = self._rows(low, high, 3.8 * X * has_grid)
        count = max(int((high - low).real / (X * rng.uniform(8, 20))), 1)
        edges = np.linspace(0, (high - low).real, count + 1)
        for start in rows:
            for left, right in pairwise(edges):
                if rng.random() < 0.9:
                    room = (right - left - (2 if has_grid else 5) * X) * rng.uniform(0.3, 1)
                    self._line(start + left + X * rng.uniform(0.4, 1.6), room)
        if has_grid and len(rows) > 1:
            half = (rows[1] - rows[0]) / 2
            for start in [rows[0] - 2 * half, *rows]:
                self._marker.line(start + half, start + half + edges[-1])
            for edge in edges:
                self._marker.line(rows[0] - half + edge, rows[-1] + half + edge)

    def _sum(self, low: complex, high: complex) -> None:
        for left in np.arange(0, (high - low).real - 8 * X, X * self._rng.uniform(11, 18)):
            self._column(low + left, high)

    def _column(self, low: complex, high: complex) -> None:
        rng = self._rng
        most = rng.choice([1, 1, 1, 2, 3, 4])
        rows = self._rows(low, high, X * rng.uniform(2.2, 3.5))
        for start in rows[: rng.integers(1, 9)]:
            digits = [self._any(self._stock.lone) for _ in range(rng.integers(1, most + 1))]
            self._line(start + 1.8 * X * (most - len(digits)), 0, digits, gap=0.4 * X)
            if most > 1 and rng.random() < 0.3:
                self._marker.underline(start + 4j, start + 2 * X * most + 4j)

    def _form(self, low: complex, high: complex) -> None:
        rng, cell = self._rng, int(X * self._rng.uniform(2.8, 3.6))
        for start in self._rows(low, high, 1.3 * cell):
            boxes = max(int((high - low).real / cell), 1)
            letters = [self._any(self._stock.lone)[:, : cell - 4] for _ in range(boxes)]
            padded = [np.pad(each, ((0, 0), (0, cell - each.shape[1]))) for each in letters]
            self._line(start + 5, 0, padded[: rng.integers(1, boxes + 1)], gap=0)
            for corner in start + cell * (np.arange(boxes) - 0.5j):
                self._marker.frame(corner, corner + cell * (1 + 1j))

    def _diagram(self, low: complex, high: complex) -> None:
        rng, cell = self._rng, min(X * self._rng.uniform(6, 26), (high - low).real - 1)
        for y in np.arange(low.imag, high.imag - 0.6 * cell, cell):
            for corner in np.arange(low.real, high.real - 0.9 * cell, cell) + 1j * y:
                middle, kind = corner + cell * (0.5 + 0.4j), rng.random()
                if kind < 0.35:
                    self._marker.drawing(self._doodles, middle, cell * rng.uniform(0.35, 0.5))
                elif kind < 0.5:
                    reach = 0.45 * cell * 1j ** rng.choice([0, 1, 2, 3, rng.uniform(0, 4)])
                    self._marker.arrow(middle - reach, middle + reach)
                elif kind < 0.9:
                    self._line(middle - 0.4 * cell, cell * rng.uniform(0.4, 0.8))

    def _line(
        self,
        start: complex,
        room: float,
        opening: Sequence[Pixels] = (),
        *,
        slope: float = 0,
        gap: float | None = None,
    ) -> None:
        """Those phrases, and then as many as there is room for."""
        rng, phrases, points = self._rng, list(opening), list[complex]()
        place, slope = start, slope + rng.normal(0, 0.008)
        while True:
            is_given = bool(phrases)
            phrase = phrases.pop(0) if is_given else self._fitting(room - (place - start).real)
            if phrase is None or not 0 <= place.real < SIDE - phrase.shape[1]:
                break
            end = place + phrase.shape[1]
            is_struck = not is_given and rng.random() < self._marking and self._mark(place, end)
            self._paste(phrase, place, self._struck if is_struck else self._written)
            points += [place, end]
            step = self._space * rng.lognormal(0, 0.25) if gap is None else gap
            place = end + step + 1j * (slope * (phrase.shape[1] + step) + rng.normal(0, 0.6))
        if points:
            # A little past its ends, or a lone 1 would have hardly any core.
            self._spines.append(Spine(np.array([points[0] - 3, *points, points[-1] + 3]), X))

    def _mark(self, left: complex, right: complex) -> bool:
        """Whether it was crossed out."""
        kind, margin = self._rng.random(), X * complex(*self._rng.uniform((0.3, 1.4), (0.8, 2)))
        if kind < 0.5:
            self._marker.strike(left, right)
        elif kind < 0.8:
            self._marker.underline(left, right)
        else:
            (self._marker.ring if kind < 0.9 else self._marker.frame)(left - margin, right + margin)
        return kind < 0.5

    def _fitting(self, room: float) -> Pixels | None:
        count = bisect(self._phrases, room, key=lambda phrase: phrase.shape[1])
        return self._any(self._phrases[:count]) if room > 2.5 * X and count else None

    def _any(self, phrases: Sequence[Pixels]) -> Pixels:
        return phrases[int(self._rng.integers(len(phrases)))]

    def _paste(self, phrase: Pixels, place: complex, layer: Pixels) -> None:
        top = np.clip(round(place.imag) + HEIGHT // 2, 0, SIDE + HEIGHT)
        part = layer[top : top + HEIGHT, int(place.real) :][:, : phrase.shape[1]]
        np.maximum(part, phrase, out=part)
