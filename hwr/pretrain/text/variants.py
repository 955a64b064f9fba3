"""Makes many glyphs of few, and gives whole lines the faults of real pens and tablets."""

import numpy as np
from numpy.random import Generator

from hwr.arrays import Points
from hwr.ink.distortions import as_ink, as_points, scatter
from hwr.ink.strokes import Ink
from hwr.models.text.glyphs import Glyph, hurried, standing

ENLARGEABLE = "ACGJMNOPQSUVWXYZ"  # many people write these capitals as large small letters


def varied(character: str, glyph: Glyph, rng: Generator) -> Glyph:
    """As its writer might draw it in more haste: each stroke bent, and turned by itself."""
    strokes, waves, phases = [], 1.6 * scatter(rng, 4), 7 * rng.random(4)
    bends = rng.uniform(0.02, 0.06) * scatter(rng, 4)
    for stroke, is_dot in zip(glyph.strokes(), glyph.is_dot, strict=True):
        bent = stroke + np.sin((stroke[:, None] * waves).real + phases) @ bends
        if is_dot:
            strokes.append(bent)
            continue
        turn = np.exp(0.06 * scatter(rng, 1))
        drawn = hurried((bent - bent.mean()) * turn + bent.mean(), rng)
        is_dragged = strokes and not glyph.is_dot.any() and rng.random() < 0.06
        strokes.append(np.append(strokes.pop(), drawn) if is_dragged else drawn)
    return Glyph.of(character, strokes)


def enlarged(capital: str, glyph: Glyph) -> Glyph:
    """A small letter as its capital."""
    strokes = [s for s, is_dot in zip(glyph.strokes(), glyph.is_dot, strict=True) if not is_dot]
    bottom = -0.6 if capital in "GJY" else 0
    large = standing(as_ink(strokes or glyph.strokes()), 2, bottom)
    narrowed = [z.real * 0.8 + 1j * z.imag for z in large]
    return Glyph.of(capital, narrowed, flows=glyph.flows)


def alone(character: str, ink: Ink, rng: Generator) -> Ink:
    """With no line to keep to, a character turns more. And it is guessed before it is finished."""
    strokes = as_points(ink)
    if character == "." and rng.random() < 0.6:
        strokes = [_blot(rng)]
    elif len(strokes) > 1 and rng.random() < 0.06:
        strokes = [strokes[rng.integers(len(strokes))]]
    turn = rng.normal(0, 0.1 if character.isalnum() else 0.04)
    return as_ink([z * np.exp(1j * turn) for z in strokes])


def _blot(rng: Generator) -> Points:
    """A full stop as a tablet reports it: a short walk over a few pixels."""
    steps = scatter(rng, int(rng.choice([3, 4, 6, 10, 20]))) + scatter(rng, 1) * rng.random()
    walk: Points = 0.03 * (steps.cumsum() * rng.uniform(0.5, 2)).round()
    return walk


def digitised(ink: Ink, rng: Generator) -> Ink:
    """As a tablet may report it: seldom, and in whole pixels."""
    if rng.random() < 0.2:
        skip = int(rng.choice([2, 2, 3]))
        ink = tuple(np.vstack([s[:-1:skip], s[-1:]]) if len(s) > 4 * skip else s for s in ink)
    if rng.random() < 0.5:
        pixel = rng.uniform(0.015, 0.115)
        ink = tuple((stroke / pixel).round() for stroke in ink)
    return ink
