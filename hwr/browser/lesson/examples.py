"""The drawings that the lesson learns from: the reader's, topped up with digits of ours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from hwr.formats.files import read_drawings
from hwr.groups import grouped
from hwr.ink.examples import Example
from hwr.ink.grids import placed
from hwr.ink.strokes import Ink

MOST_OWN_LABELS = 10  # beside the digits
PER_LABEL = 5
PAD_UNITS = 1000
PAD_MARGIN = 170
MOST_POINTS = 400


@dataclass(frozen=True)
class Syllabus:
    """The digits and the reader's labels, with copies of their drawings in the units of a pad."""

    examples: list[Example]  # to train on
    samples: list[Example]  # one of each label to try; ours are kept out of training
    own: int  # how many different drawings among the examples are the reader's
    omitted: int  # how many of the reader's labels there was no room for
    opening: int  # the sample to show first


def syllabus(own: Sequence[Example]) -> Syllabus:
    """The reader's newest drawings of each label. Ours make up the number for the digits."""
    theirs, ours = _by_label(own), _by_label(made_up("digits"))
    labels = list(ours | theirs)[: len(ours) + MOST_OWN_LABELS]
    piles, samples = [], []
    for label in labels:
        mine = [_copied(example) for example in theirs.get(label, [])[-PER_LABEL:]]
        spare = ours.get(label, [])
        piles.append((mine + spare)[:PER_LABEL])
        samples.append((mine or spare)[-1])
    # Dealt out a label at a time, since one of the networks takes them in the order given.
    # A short pile goes round again, or the classic networks would hardly learn its label.
    examples = [pile[turn % len(pile)] for turn in range(PER_LABEL) for pile in piles]
    count = sum(min(len(theirs.get(label, [])), PER_LABEL) for label in labels)
    omitted, opening = len(theirs.keys() - labels), labels.index(next(iter(theirs), "3"))
    return Syllabus(examples, samples, count, omitted, opening)


def listed(ink: Ink) -> list[list[list[float]]]:
    """Ink as the page takes it."""
    return [np.round(stroke, 2).tolist() for stroke in ink]


def drawn_for_us(name: str) -> list[Example]:
    """One of the files of drawings that were made for the lesson."""
    file = files(__package__) / f"{name}.jsonl"
    return [drawing.example for drawing in read_drawings(file.read_bytes(), file.name)]


@cache
def made_up(name: str) -> list[Example]:
    """Six of each of the "digits", or some "strangers" to them, each centred on a pad."""
    return list(map(_copied, drawn_for_us(name)))


def _by_label(examples: Sequence[Example]) -> dict[str, list[Example]]:
    return grouped(examples, lambda example: example.label)


def _copied(example: Example) -> Example:
    """Centred on a pad, with few enough points to be quick."""
    ink = example.ink[:: math.ceil(len(example.ink) / MOST_POINTS)]
    stride = math.ceil(sum(map(len, ink)) / MOST_POINTS)
    ink = tuple(np.concatenate([stroke[:-1:stride], stroke[-1:]]) for stroke in ink)
    return Example(example.label, tuple(map(np.round, placed(ink, PAD_UNITS, PAD_MARGIN))))
