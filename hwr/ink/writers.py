"""Simulated writers. Each has a style, and keeps to it: two of its drawings are more alike than
its drawing and another writer's."""

import numpy as np

from hwr.ink.distortions import scatter
from hwr.ink.font import FONT
from hwr.ink.hand import Glyph, Path, written
from hwr.ink.strokes import Ink

SLANT = 0.13, 0.17  # the mean and the spread over writers; most people lean to the right
WIDTH = 0.18  # the spread of its logarithm
HABIT = 0.045  # how far a writer's own points lie from the font's, in a square of side 1
SLOPPINESS = 0.35, 0.75  # from the steadiest writer to the least steady


class Writer:
    """Its number settles its slant, width and steadiness, and its own form of each character."""

    def __init__(self, number: int) -> None:
        self.number = number
        rng = np.random.default_rng(number)
        self._slant, self._width = rng.normal(*SLANT), np.exp(rng.normal(0, WIDTH))
        self._sloppiness = rng.uniform(*SLOPPINESS)
        self._glyphs: dict[str, Glyph] = {}

    def write(self, character: str, copy: int = 0) -> Ink:
        """A digit or small letter, about 1 across. Each `copy` differs a little from the rest."""
        if character not in self._glyphs:
            self._glyphs[character] = self._own_form(character)
        rng = np.random.default_rng([self.number, ord(character), copy + 1])
        return written(self._glyphs[character], rng, self._sloppiness)

    def _own_form(self, character: str) -> Glyph:
        rng, ways = np.random.default_rng([self.number, ord(character)]), FONT[character]
        glyph = []
        for path in ways[rng.integers(len(ways))]:
            z = path.points + HABIT * scatter(rng, len(path.points))
            points = self._width * z.real - self._slant * z.imag + 1j * z.imag
            glyph.append(Path(points, path.roundness))
        return glyph
