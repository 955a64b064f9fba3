"""From the characters of a row to its words."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hwr.models.segmentation.bidi import reading_order
from hwr.models.transcript import Word


class Character(NamedTuple):
    """One character of a row."""

    text: str  # its label, or the mark for ink that could not be read
    confidence: float
    alternatives: list[str]  # labels, the likeliest first
    strokes: tuple[int, ...]


_SPACE = Character(" ", 1, [], ())


def words_of(characters: Sequence[Character], spaces: Sequence[bool], row: int) -> Iterator[Word]:
    """`characters` stand from left to right, and `spaces` tells which gaps between them count."""
    pieces = [characters[0]]
    for character, space in zip(characters[1:], spaces, strict=True):
        pieces += [_SPACE, character] if space else [character]
    order = reading_order([piece.text for piece in pieces])
    read = (pieces[position]._replace(text=text) for position, text in order)
    for is_word, group in groupby(read, key=lambda piece: bool(piece.strokes)):
        if is_word:
            yield _word(list(group), row)


def _word(characters: Sequence[Character], row: int) -> Word:
    """Its alternatives differ in its most doubtful character."""
    doubtful = min(characters, key=lambda character: character.confidence)
    text, *alternatives = dict.fromkeys(
        "".join(label if each is doubtful else each.text for each in characters)
        for label in (doubtful.text, *doubtful.alternatives)
    )
    strokes = sorted(stroke for character in characters for stroke in character.strokes)
    confidence = math.prod(character.confidence for character in characters)
    return Word(text, tuple(strokes), confidence, tuple(alternatives), row)
