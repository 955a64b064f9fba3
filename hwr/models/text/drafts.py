"""Words as the search gives them: characters at their places, before they have any strokes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from hwr.arrays import Array, Indices
from hwr.models.text.alphabet import SPACE, UNREADABLE
from hwr.models.text.decoding import Hypothesis, Spelling

LEAST_ALTERNATIVE = 0.001


class Character(NamedTuple):
    column: float  # of the strip, where the network gave it
    text: str


@dataclass
class Draft:
    characters: list[Character]
    confidence: float
    alternatives: list[str]

    @property
    def text(self) -> str:
        return "".join(character.text for character in self.characters)

    def insert(self, character: Character, guess: str = "") -> None:
        """Adds what the search passed over, and offers the word with `guess` there, and without."""
        place = sum(other.column <= character.column for other in self.characters)
        texts = [other.text for other in self.characters]
        offers = ["".join([*texts[:place], piece, *texts[place:]]) for piece in (guess, "")]
        self.characters.insert(place, character)
        others = dict.fromkeys([*offers, *self.alternatives])
        self.alternatives = [text for text in others if text not in {"", self.text}]
        self.confidence = 0


def drafts_of(
    hypotheses: Sequence[Hypothesis], columns: Sequence[float], outputs: Sequence[str]
) -> Iterator[Draft]:
    """The best hypothesis's words, each with what the others have in its place."""
    best = hypotheses[0].spelling
    readings = [
        ["".join(outputs[spelling[i]] for i in word) for word in _words(spelling)]
        for spelling, _ in hypotheses
    ]
    for place, word in enumerate(_words(best)):
        text, votes = readings[0][place], defaultdict[str, float](float)
        for reading, (_, probability) in zip(readings, hypotheses, strict=True):
            if len(reading) == len(readings[0]):
                votes[reading[place]] += probability
            elif len(readings[0]) == 1:
                votes[" ".join(reading)] += probability
            elif text in reading:
                votes[text] += probability
        confidence = min(votes.pop(text), 1) * (UNREADABLE not in text)
        likely = (rival for rival in votes if rival and votes[rival] > LEAST_ALTERNATIVE)
        characters = [Character(columns[i], outputs[best[i]]) for i in word]
        yield Draft(characters, confidence, sorted(likely, key=votes.__getitem__, reverse=True))


def nearest(drafts: Sequence[Draft], columns: Array) -> Indices:
    """For each column, the number of the word that it lies in or nearest to."""
    borders = [(a.characters[-1].column + b.characters[0].column) / 2 for a, b in pairwise(drafts)]
    return np.searchsorted(borders, columns)


def _words(spelling: Spelling) -> list[list[int]]:
    """The positions of each word's characters."""
    runs = groupby(range(len(spelling)), lambda position: spelling[position] == SPACE)
    return [list(positions) for is_space, positions in runs if not is_space]
