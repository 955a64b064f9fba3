"""Real ink, moved about to make lines that no set has."""

from typing import NamedTuple

import numpy as np

from hwr.layout.rows import Measures, measured


class Written(NamedTuple):
    label: str
    ink: list


def box(ink):
    points = np.concatenate(ink)
    return points.min(axis=0), np.ptp(points, axis=0)


def measures(ink):
    """In the ink's own unit."""
    corner, size = box(ink)
    (x, y), scale = corner + size / 2, size.max() / 2
    scaled = Measures(*(scale * values for values in measured(ink)))
    return scaled._replace(
        lefts=scaled.lefts + x, rights=scaled.rights + x, middles=scaled.middles + y
    )


def over(ink, accent, rng):
    corner, (width, height) = box(ink)
    place = corner + np.array([rng.uniform(-0.1, 0.2) * width, -rng.uniform(0.2, 0.4) * height])
    return place + accent * [width, height] * rng.uniform(0.8, 1.2)


def side_by_side(text, inks, rng):
    """From the drawings that are not taught, each at its own size and height."""
    unit, pen, line = box(inks["n"][0])[1][0], 0, []
    for character in text:
        if character != " ":
            ink = rng.choice(inks[character][3:])
            (left, _), (width, _) = box(ink)
            line += [stroke + np.array([pen - left, 0]) for stroke in ink]
            pen += width
        pen += unit * (1.2 if character == " " else rng.uniform(0.1, 0.3))
    return line


def inserted(sign, line):
    """The sign, about as tall as a capital, in the line's widest gap."""
    strokes = measures(line)
    order, unit = strokes.lefts.argsort(), strokes.usual_height
    reached = np.maximum.accumulate(strokes.rights[order])
    at = (strokes.lefts[order][1:] - reached[:-1]).argmax()
    gap, level = (
        strokes.lefts[order[at + 1]] - reached[at],
        np.median(strokes.middles[order[max(at - 3, 0) : at + 4]]),
    )
    corner, size = box(sign)
    scale = 1.2 * unit / size[1]
    moved = [
        (stroke - corner) * scale + [reached[at] + gap, level - 0.75 * unit] for stroke in sign
    ]
    shift = np.array([gap + size[0] * scale, 0])
    return [
        stroke + shift * (left > reached[at])
        for stroke, left in zip(line, strokes.lefts, strict=True)
    ] + moved


def end_to_end(lines):
    pen, joined = 0, []
    for line in lines:
        strokes = measures(line)
        shift = np.array([pen - strokes.lefts.min(), -np.median(strokes.middles)])
        joined += [stroke + shift for stroke in line]
        pen += box(line)[1][0] + strokes.usual_height
    return joined
