"""A row of writing on its way through the text reader, with nothing taught."""

from itertools import groupby

import numpy as np

from hwr.arrays import Array
from hwr.browser.lesson.traces import Report
from hwr.layout.rows import split_rows
from hwr.ink.strip import strip
from hwr.ink.strokes import Ink
from hwr.models.text.alphabet import OUTPUTS
from hwr.models.text.decoding import search
from hwr.models.text.english import English
from hwr.models.text.network import probabilities, shipped_english, shipped_network
from hwr.nn.ctc import BLANK

CHOICES = 3
FULL_CELL = 1.15  # the amount of ink that is shown darkest
FAINTEST = 0.15


def read_row(ink: Ink) -> Report:
    """The first row's strip, what each frame says, and what the frames spell."""
    rows = split_rows(ink)
    planes = strip(tuple(ink[i] for i in rows[0])).padded().planes
    frames = probabilities(shipped_network(), planes)
    shades = np.minimum(np.linalg.norm(planes, axis=2) / FULL_CELL, 1) ** 2
    inked = np.argwhere(shades > FAINTEST).tolist()
    return {
        "rows_written": len(rows),
        "rows": planes.shape[0],
        "columns": planes.shape[1],
        "ink": [(x, y, round(float(shades[y, x]), 1)) for y, x in inked],
        "frames": [_likeliest_outputs(frame) for frame in frames],
        "best_path": best_path(frames).strip(),
        "unaided": _likeliest_texts(frames, None),
        "with_english": _likeliest_texts(frames, shipped_english()),
    }


def best_path(frames: Array) -> str:
    """What the likeliest output of each frame spells."""
    merged = [output for output, _ in groupby(frames.argmax(axis=1))]
    return "".join(OUTPUTS[output] for output in merged if output != BLANK)


def _likeliest_outputs(frame: Array) -> list[tuple[str, float]]:
    return [(OUTPUTS[i], float(frame[i])) for i in (-frame).argsort()[:CHOICES]]


def _likeliest_texts(frames: Array, english: English | None) -> list[tuple[str, float]]:
    return [
        ("".join(OUTPUTS[i] for i in spelling), probability)
        for spelling, probability in search(frames, OUTPUTS, english)[:CHOICES]
    ]
