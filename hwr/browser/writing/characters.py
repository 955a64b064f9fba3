"""Cuts the corrected characters out of a word, where there is no doubt about their strokes."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from hwr.browser.writing.rereading import runs_back
from hwr.ink.examples import Example, checked_label
from hwr.ink.strokes import Ink


def corrected_characters(
    ink: Ink, read: str, text: str, labels: Sequence[str]
) -> list[tuple[str, Ink]]:
    """The label and the strokes of each character that `text` has in place of what was `read`."""
    wrong, right, shapes = _labels_in(read, labels), _labels_in(text, labels), _shapes(ink)
    is_new_name = len(shapes) == 1 and not any(label in labels for label in right)
    if wrong == right:
        return []
    if len(right) == 1 or is_new_name:
        return [(checked_label(text), ink)]
    directions = {runs_back(label) for label in right}
    if len(shapes) != len(wrong) or len(directions) > 1:
        return []
    shapes = shapes[::-1] if directions == {True} else shapes
    if len(wrong) == len(right):
        triples = zip(wrong, right, shapes, strict=True)
        return [(checked_label(new), shape) for old, new, shape in triples if old != new]
    # Otherwise only a character that was read as several is certain.
    changes = SequenceMatcher(a=wrong, b=right, autojunk=False).get_opcodes()
    changes = [change for change in changes if change[0] != "equal"]
    _, start, stop, first, last = changes[0]
    if len(changes) > 1 or last - first != 1 or stop - start < 2:
        return []
    return [(checked_label(right[first]), sum(shapes[start:stop], ()))]


def at_usual_size(ink: Ink, label: str, examples: Sequence[Example]) -> Ink:
    """As large as the label's examples are or, for a new label, as all of them."""
    peers = [example for example in examples if example.label == label] or examples
    if not peers or not _size(ink):
        return ink
    scale = np.median([_size(example.ink) for example in peers]) / _size(ink)
    corner = np.concatenate(ink).min(axis=0)
    return tuple(((stroke - corner) * scale).round(1) for stroke in ink)


def _size(ink: Ink) -> float:
    return float(np.ptp(np.concatenate(ink), axis=0).max())


def _labels_in(text: str, labels: Sequence[str]) -> list[str]:
    """The longest known label at each place, or else one character."""
    longest_first = map(re.escape, sorted(labels, key=len, reverse=True))
    return re.findall("|".join([*longest_first, r"\S"]), text)


def _shapes(ink: Ink) -> list[Ink]:
    """From left to right, the groups of strokes that have clear space between them."""
    groups: list[list[int]] = []
    reached = -np.inf
    for stroke in sorted(range(len(ink)), key=lambda i: ink[i][:, 0].min()):
        if ink[stroke][:, 0].min() > reached:
            groups.append([])
        groups[-1].append(stroke)
        reached = max(reached, ink[stroke][:, 0].max())
    return [tuple(ink[i] for i in sorted(group)) for group in groups]
