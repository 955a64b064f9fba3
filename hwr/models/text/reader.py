"""Reads writing of any length: row by row, and a window of a few words at a time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

import numpy as np

from hwr.arrays import Indices
from hwr.ink.strokes import Ink
from hwr.layout.rows import Measures, measured, split_rows
from hwr.models.text.languages import Codes, after
from hwr.models.transcript import Transcript, Word

# In heights of a usual stroke, each about a character and a half.
WINDOW = 26
LOOK_AHEAD = 4  # words that end so near a window's edge are left to the next window
SPACE = 1.0  # where the network has not seen a gap, one this wide is a space

FIRST_STROKES = 12
JOINED_ALTERNATIVES = 2  # from each part of a word that two windows share
REMEMBERED_WINDOWS = 512


class Reader:
    """Remembers what it has read, so a new stroke costs one window however long the line is."""

    def __init__(self, read_window: Callable[[Ink, Codes], list[Word]]) -> None:
        self._read_window = read_window
        self._windows: dict[tuple[object, ...], tuple[list[Word], Codes]] = {}

    def transcribe(self, ink: Ink, codes: Codes) -> Transcript:
        words: list[Word] = []
        for number, row in enumerate(split_rows(ink)):
            goes_on = False
            for found, is_cut, later in self._row(tuple(ink[i] for i in row), codes):
                first, *others = (_renumbered(word, row)._replace(row=number) for word in found)
                words += [_joined(words.pop(), first) if goes_on else first, *others]
                goes_on, codes = is_cut, later
        return Transcript(tuple(words))

    def _row(self, ink: Ink, codes: Codes) -> Iterator[tuple[list[Word], bool, Codes]]:
        """Each window's words, whether the last goes on in the next, and that one's languages."""
        strokes = measured(ink)
        waiting = strokes.lefts.argsort(kind="stable")
        while len(waiting):
            # Only its first strokes decide a window's width, so that later ones do not move it.
            unit = strokes.take(waiting[:FIRST_STROKES]).usual_height or 1
            edge = strokes.lefts[waiting[0]] + WINDOW * unit
            count = int(strokes.lefts[waiting].searchsorted(edge, "right"))
            (words, later), is_cut = self._window(ink, waiting[:count], codes), False
            if count < len(waiting):
                words = _ending_before(edge - LOOK_AHEAD * unit, words, strokes)
            if not any(word.strokes for word in words):  # one word fills the window
                count, gap = _widest_gap(strokes.take(waiting[: count + 1]))
                words, later = self._window(ink, waiting[:count], codes)
                is_cut = gap < SPACE * unit
            yield words, is_cut, (codes := later)
            waiting = waiting[~np.isin(waiting, [i for word in words for i in word.strokes])]

    def _window(self, ink: Ink, inside: Indices, codes: Codes) -> tuple[list[Word], Codes]:
        part = tuple(ink[i] for i in inside)
        key = codes, *(stroke.tobytes() for stroke in part)
        if key not in self._windows:
            words = self._read_window(part, codes)
            self._windows[key] = words, after(" ".join(word.text for word in words), codes)
        # It goes last, so that the longest unused are forgotten first.
        words, later = self._windows[key] = self._windows.pop(key)
        if len(self._windows) > REMEMBERED_WINDOWS:
            del self._windows[next(iter(self._windows))]
        return [_renumbered(word, inside.tolist()) for word in words], later


def _ending_before(edge: float, words: list[Word], strokes: Measures) -> list[Word]:
    return list(takewhile(lambda word: (strokes.rights[list(word.strokes)] < edge).all(), words))


def _widest_gap(strokes: Measures) -> tuple[int, float]:
    """In the second half of these strokes: how many lie before it, and its width."""
    gaps = strokes.gaps()
    before = len(gaps) // 2 + int(gaps[len(gaps) // 2 :].argmax())
    return before + 1, float(gaps[before])


def _joined(start: Word, end: Word) -> Word:
    alternatives = [text + end.text for text in start.alternatives[:JOINED_ALTERNATIVES]]
    alternatives += [start.text + text for text in end.alternatives[:JOINED_ALTERNATIVES]]
    strokes = tuple(sorted(start.strokes + end.strokes))
    confidence = start.confidence * end.confidence
    return Word(start.text + end.text, strokes, confidence, tuple(alternatives), start.row)


def _renumbered(word: Word, numbers: Sequence[int]) -> Word:
    return word._replace(strokes=tuple(sorted(numbers[i] for i in word.strokes)))
