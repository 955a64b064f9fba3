"""Lines in a neat simulated hand, in units where a small letter is 40 high."""

import numpy as np

from hwr.ink.hand import curve
from hwr.ink.strokes import TracedInk
from hwr.models.text.alphabet import base_and_accents
from hwr.models.text.composing import Style, composed
from hwr.models.text.glyphs import Glyph, letterforms, with_accent

PRINTED = Style(
    joins=0, gap=0.3, space=1.5, ascent=1, descent=1, capitals=2, width=1, slant=0.1, unevenness=0.2
)
JOINED = PRINTED._replace(joins=1, slant=0.4)


def plain(character, is_joined):
    base, accent = base_and_accents(character)
    if accent:
        return with_accent(plain(base, is_joined), accent, np.random.default_rng(0))
    paths = letterforms()["joined" if is_joined else "printed"][character][0]
    strokes = [
        curve(points, roundness) if len(points) > 1 else points for points, roundness, _ in paths
    ]
    return Glyph.of(character, strokes, 0 if is_joined else -1, flows=is_joined)


def write(text, seed=0, style=PRINTED, own=None):
    """`own` maps a character to the glyph that stands for it."""
    glyphs = [
        (own or {}).get(c) or plain(c, style.joins and c.islower()) for c in text.replace(" ", "")
    ]
    return [40 * stroke for stroke in composed(text, glyphs, style, np.random.default_rng(seed))]


def moved(strokes, by=(0, 0), scale=1, turn=0):
    cos, sin = np.cos(turn), np.sin(turn)
    return [np.array(stroke) @ [[cos, sin], [-sin, cos]] * scale + by for stroke in strokes]


def with_a_tall_capital_in_pieces():
    """Two rows as traced. The top of the T with which they begin is two strokes of its own."""
    t = [(-30, -150), (-10, -120)], [(-30, -150), (-30, -100)], [(-30, -100), (-30, 0)]
    strokes = [np.linspace(*ends, 20) for ends in t] + write("en men run")
    return TracedInk((*strokes, *moved(write("as we come"), (-50, 170))))
