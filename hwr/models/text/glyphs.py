"""Characters that stand on a baseline, ready to be set in a line.

A point is x + iy, with y downward. The baseline is at 0, small letters reach -1, and capitals -2.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from hwr.arrays import Flags, Generator, Indices, Points
from hwr.ink import hand
from hwr.ink.distortions import as_points, scatter
from hwr.ink.strokes import Ink, fitted
from hwr.models.text.alphabet import base_and_accents

_DOT = 0.22  # a stroke smaller than this is a dot
_SPACING_ACCENTS = dict(zip("\u0301\u0300\u0302\u0308\u0303\u0327", "´`^¨~¸", strict=True))
_HEIGHTS = {  # of the top and the bottom; anything else is as tall as a capital
    "acemnorsuvwxziæœ": (1, 0),
    "gpqyj": (1, -1),
    "t": (1.75, 0),
    "f": (2, -0.3),
    "Q": (2, -0.15),
    "()[]{}|/\\$": (2.15, -0.25),
    "'\"`^": (2.1, 1.45),
    ",": (0.2, -0.5),
    ":": (1.1, 0.1),
    ";": (1, -0.5),
    "+<>*": (1.5, 0.25),
    "=": (1, 0.45),
    "~": (1.1, 0.7),
    "-": (0.8, 0.55),
    "_": (0, -0.35),
    ".": (0.1, 0),
    "ß": (2, -0.4),
    "°": (2, 1.45),
    "•": (0.9, 0.5),
    "«»": (1.1, 0.15),
    "¿¡": (1.5, -0.5),
}
HEIGHTS = {character: box for characters, box in _HEIGHTS.items() for character in characters}


class Glyph(NamedTuple):
    """One way to write a character."""

    points: Points
    counts: Indices  # the points in each stroke
    is_dot: Flags  # for each stroke
    left: float  # where its neighbours would touch it
    right: float
    # For ligatures: the point before the pen's first, the first, the last but one, and the last.
    joints: Indices | None = None
    flows: bool = False  # whether its first stroke is shaped to carry on a ligature

    @classmethod
    def of(
        cls,
        character: str,
        strokes: Sequence[Points],
        last_stroke: int = -1,
        *,
        flows: bool = False,
    ) -> Self:
        """`last_stroke` is the one that a ligature leaves from, dots apart."""
        points, counts = np.concatenate(strokes), np.array([len(stroke) for stroke in strokes])
        is_dot = np.array([np.abs(stroke - stroke.mean()).max() < _DOT / 2 for stroke in strokes])
        # Neighbours reach over and under each other, so the part between the lines counts most.
        body = points.real[np.abs(points.imag + 0.5) < 0.6]
        body = body if len(body) else points.real
        tuck = 0.7 if character.islower() else 0.4 if character.isupper() else 0.1
        left, right = (tuck * f(body) + (1 - tuck) * f(points.real) for f in (np.min, np.max))
        lines, ends = np.flatnonzero(~is_dot), counts.cumsum()
        if not len(lines):
            return cls(points, counts, is_dot, left, right)
        first, last = ends[lines[0]] - counts[lines[0]], ends[lines[last_stroke]] - 1
        joints = np.array([first + 1, first, last - 1, last])
        return cls(points, counts, is_dot, left, right, joints, flows)

    def strokes(self) -> list[Points]:
        return np.split(self.points, self.counts.cumsum()[:-1])


def standing(ink: Ink, top: float, bottom: float, *, dotted: bool = False) -> list[Points]:
    """A drawing scaled to stand between two heights. If `dotted`, its dot stands above them."""
    strokes = as_points(fitted(ink))
    body = max(strokes, key=lambda z: np.ptp(z.imag)) if dotted else np.concatenate(strokes)
    # A flat drawing is measured by its width, or it would come out yards long.
    scale = (top - bottom) / max(float(np.ptp(body.imag)), 0.3 * float(np.ptp(body.real)), 1e-3)
    centre = complex(body.real.mean(), (body.imag.min() + body.imag.max()) / 2)
    return [(z - centre) * scale - 0.5j * (top + bottom) for z in strokes]


Letterforms: TypeAlias = dict[str, list[hand.Glyph]]


@cache
def letterforms() -> dict[str, Letterforms]:
    """Our own stroke font: "printed" characters, "joined" letters, and the "accents" for both."""
    styles: dict[str, Letterforms] = {}
    for line in Path(__file__).with_name("letterforms.txt").read_text("utf-8").splitlines():
        if line in {"[joined]", "[printed]", "[accents]"}:
            forms = styles[line.strip("[]")] = {}
        elif line and styles:
            forms.setdefault(line[0], []).append([_path(text) for text in line[2:].split("/")])
    return styles


def _path(text: str) -> hand.Path:
    marks = text.split()
    points = np.array([complex(*map(int, mark.rstrip("!").split(","))) for mark in marks])
    return hand.Path(points.conj() / 10, np.array([mark[-1] != "!" for mark in marks], float))


def penned(character: str, style: str, rng: Generator) -> Glyph:
    """One of our letterforms, a little different each time."""
    base, accent = base_and_accents(character)
    if accent and style != "accents":
        return with_accent(penned(base, style, rng), accent, rng)
    ways = letterforms()[style][character]
    strokes, sloppiness = [], rng.uniform(0.4, 1.5)
    for points, roundness, _ in ways[rng.integers(len(ways))]:
        if len(points) == 1:
            strokes.append(points)
            continue
        # Points that lie close together err together, so that a retraced line stays close.
        waves = np.exp(1j * ((points[:, None] * 2.2 * scatter(rng, 4)).real + 7 * rng.random(4)))
        errors = 0.06 * waves.real @ scatter(rng, 4) + 0.03 * scatter(rng, len(points))
        size = min(np.abs(points - points.mean()).max() * 2, 1.2)
        blunted = np.maximum(roundness, 0.7 * rng.random(len(points)) ** 4)
        strokes.append(hurried(hand.curve(points + errors * sloppiness * size, blunted), rng))
    if style == "printed":
        return Glyph.of(character, strokes)
    has_late_stroke = character in "tx" and rng.random() < 0.8
    return Glyph.of(character, strokes, 0 if has_late_stroke else -1, flows=True)


def with_accent(glyph: Glyph, accent: str, rng: Generator) -> Glyph:
    """`accent` is a combining character. Above a letter, it takes the place of any dot."""
    mark = penned(_SPACING_ACCENTS[accent], "accents", rng)
    is_kept = ~glyph.is_dot | glyph.is_dot.all()
    body = glyph.points[is_kept.repeat(glyph.counts)]
    slip, size = complex(rng.normal(0.05, 0.14), rng.normal(0, 0.07)), rng.lognormal(0.05, 0.22)
    height = body.imag.max() if _SPACING_ACCENTS[accent] == "¸" else body.imag.min() - 0.3
    points = mark.points * size + (glyph.left + glyph.right) / 2 + 1j * height + slip
    return glyph._replace(
        points=np.concatenate([body, points]),
        counts=np.append(glyph.counts[is_kept], mark.counts),
        is_dot=np.append(glyph.is_dot[is_kept], mark.is_dot),
        joints=None if glyph.is_dot[0] or glyph.joints is None else glyph.joints.clip(0, len(body)),
    )


def hurried(stroke: Points, rng: Generator) -> Points:
    """A quick pen cuts corners, opens or shuts its loops, lifts early, and slips as it lands."""
    for _ in range(rng.choice([0, 0, 0, 1, 3, 6])):
        stroke[1:-1] = (stroke[:-2] + 2 * stroke[1:-1] + stroke[2:]) / 4
    # Writing is two oscillations, and a lag between them turns a cusp into a loop.
    stroke = stroke - rng.normal(0.1, 0.35) * np.gradient(stroke.imag) * (len(stroke) > 13)
    if len(stroke) > 18:
        first, last = rng.choice([0, 0, 0, 1, 2, 3], 2)
        stroke = stroke[first : len(stroke) - last]
    landing, lifting = 0.07 * scatter(rng, 2) * (rng.random(2) < 0.2)
    hooks = [stroke[0] + landing] * bool(landing), [stroke[-1] + lifting] * bool(lifting)
    return np.concatenate([hooks[0], stroke, hooks[1]])
