"""Reads a line again, around the words that must not change."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Literal, TypeAlias

import numpy as np

from hwr.arrays import Array
from hwr.ink.strokes import Ink, part_of
from hwr.recognizer import Transcript, Word

Transcribe: TypeAlias = Callable[[Ink], Transcript]

_DOT_REACH = 0.25  # how far beside a word its dot may fall, as a share of its size


@dataclass(eq=False)
class ShownWord:
    """A word as the page shows and stores it. In the text, `typed` and `gap` follow it."""

    text: str
    strokes: list[int]
    # A "fixed" word is the user's, and never changes. A "kept" one was read by other weights, and
    # changes only if it is written on.
    hold: Literal["", "kept", "fixed"] = ""
    typed: str = ""
    gap: str = ""
    read: str = ""  # what the reader made of it
    confidence: float = 1
    alternatives: list[str] = field(default_factory=list)
    row: int = 0
    taught: str = ""  # how the ids begin of the lines and examples that its correction added
    untaught: str | None = None  # what the untaught reader makes of it, if that is something else


def reread(ink: Ink, shown: Sequence[ShownWord], transcribe: Transcribe) -> list[ShownWord]:
    """Every stroke is in one of the words that this gives."""
    reading = transcribe(ink).words
    before = [part for word in shown for part in _separated(word, reading)]
    owners = _owners(ink, before, reading)

    gaps: dict[ShownWord, str] = {}  # in reading order, each with the gap that comes before it
    row = 0
    for word in reading:
        gap, row = " " if word.row == row else "\n", word.row
        for piece in _pieces(word, ink, owners, transcribe):
            gaps.setdefault(piece, gap)
            piece.row, gap = row, ""

    # Another reader may take the line to run the other way. Held words keep their order.
    held = (word for word in before if word in gaps)
    words = [next(held) if word.hold else word for word in gaps]
    neighbours = set(pairwise(before))
    for (first, second), gap in zip(pairwise(words), list(gaps.values())[1:], strict=True):
        if (first, second) not in neighbours:
            first.gap = "" if first.typed[-1:].isspace() else gap
    for last in words[-1:]:
        last.gap = ""
    return words


def _separated(word: ShownWord, reading: Sequence[Word]) -> list[ShownWord]:
    """Text that was fixed as a whole, word by word if the reader finds as many in its ink."""
    texts = word.text.split(" ")
    if word.hold != "fixed" or word.taught or len(texts) < 2 or not all(texts):
        return [word]
    found = [each for each in reading if set(each.strokes) <= set(word.strokes)]
    if len(found) != len(texts) or sum(len(each.strokes) for each in found) != len(word.strokes):
        return [word]
    parts = [
        replace(_shown(each), text=text, hold="fixed", gap=" ", confidence=1)
        for each, text in zip(found, texts, strict=True)
    ]
    parts[-1].typed, parts[-1].gap = word.typed, word.gap
    return parts


def _owners(ink: Ink, words: Sequence[ShownWord], reading: Sequence[Word]) -> dict[int, ShownWord]:
    """The held word of each stroke that has one."""
    owners = {stroke: word for word in words if word.hold for stroke in word.strokes}
    known = {stroke for word in words for stroke in word.strokes}
    fixed = [word for word in words if word.hold == "fixed"]
    for stroke in sorted(set(range(len(ink))) - known):
        for word in fixed:
            if _completes(ink[stroke], [ink[i] for i in word.strokes]):
                word.strokes.append(stroke)
                owners[stroke] = word
                break
    free = set(range(len(ink))) - owners.keys()
    written_on = {owners.get(i) for word in reading if free & {*word.strokes} for i in word.strokes}
    return {i: word for i, word in owners.items() if word.hold == "fixed" or word not in written_on}


def _completes(stroke: Array, word: Sequence[Array]) -> bool:
    """Whether it is a dot or a bar of the word, and not a full stop or a letter beside it."""
    points = np.concatenate(word)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    x, y = (stroke.min(axis=0) + stroke.max(axis=0)) / 2
    size = max(bottom - top, min(right - left, 2 * (bottom - top)))  # a flat sign's dot is higher
    reach = _DOT_REACH * size * (stroke[:, 1].max() < (top + bottom) / 2)
    return bool(left - reach <= x <= right + reach and top - size <= y <= bottom + size / 4)


def _pieces(
    word: Word, ink: Ink, owners: dict[int, ShownWord], transcribe: Transcribe
) -> Iterator[ShownWord]:
    """The held words that the reader took for this one, and the new ink beside them."""
    if owners.keys().isdisjoint(word.strokes):
        yield _shown(word)
        return
    strokes = sorted(word.strokes, key=lambda i: ink[i][:, 0].mean(), reverse=runs_back(word.text))
    runs = [(owner, sorted(run)) for owner, run in groupby(strokes, owners.get)]
    for place, (owner, run) in enumerate(runs):
        if owner:
            yield owner
            continue
        # A comma shows what it is only beside its word, so that reading is preferred.
        first = runs[0][0] if (place, len(runs)) == (1, 2) else None
        starts = (first.read, first.text) if first else ()
        rests = (word.text.removeprefix(start) for start in starts)
        if rest := next((each for each in rests if each not in {"", word.text}), None):
            yield ShownWord(rest, run, read=rest, confidence=word.confidence)
        else:
            for alone in transcribe(part_of(ink, run)).words:
                yield replace(_shown(alone), strokes=[run[i] for i in alone.strokes])


def _shown(word: Word) -> ShownWord:
    return ShownWord(
        word.text,
        list(word.strokes),
        read=word.text,
        confidence=word.confidence,
        alternatives=list(word.alternatives),
    )


def runs_back(text: str) -> bool:
    """Whether it has letters that are written from right to left."""
    return any(unicodedata.bidirectional(character) in {"R", "AL"} for character in text)
