"""What a labelled drawing is: "cat" may be the word, written out, or a picture of one."""

from collections.abc import Generator, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from typing import NamedTuple

from hwr.errors import MAX_LINE_ROWS
from hwr.groups import grouped
from hwr.ink.examples import Example, Line, checked_text
from hwr.ink.taps import half_sides
from hwr.models.model import Model, Step
from hwr.models.signs.settings import SAMPLES, SPELLED, WORD_LENGTH, WORD_WIDTH


class Kind(IntEnum):
    """A label is of the highest kind that one of its first drawings has."""

    SIGN = 0  # or one character. The matcher learns it, and so does the reader, for lines.
    MONOGRAM = 1  # writing that stands for something else. It would make the reader forget letters.
    WRITING = 2  # It spells its label, and the reader learns it as a line.


class Shares(NamedTuple):
    """Who learns what."""

    matched: list[Example]
    read: list[Example]
    lines: list[Line]


class Sorter:
    """Asks the reader about each drawing once."""

    def __init__(self, reader: Model) -> None:
        self._reader = reader
        self._kinds: dict[tuple[int, str], Kind] = {}

    def remember(self, example: Example, kind: Kind) -> None:
        self._kinds[example.key, example.label] = kind

    def sort(self, examples: Sequence[Example]) -> Generator[Step, None, Shares]:
        kinds: dict[str, Kind] = {}
        for label, drawings in grouped(examples, lambda example: example.label).items():
            for example in drawings[:SAMPLES]:
                if (example.key, label) not in self._kinds:
                    self.remember(example, self._kind_of(example))
                    yield Step(0, complete=False)
            kinds[label] = max(self._kinds[each.key, label] for each in drawings[:SAMPLES])
        written = (example for example in examples if kinds[example.label] == Kind.WRITING)
        return Shares(
            [e for e in examples if kinds[e.label] != Kind.WRITING],
            [e for e in examples if kinds[e.label] == Kind.SIGN],
            [Line(checked_text(e.label), e.ink) for e in written],
        )

    def _kind_of(self, example: Example) -> Kind:
        if len(example.ink) > MAX_LINE_ROWS:  # the reader might refuse it
            return Kind.MONOGRAM
        width, height = half_sides(example.ink)
        could_spell, is_wide = is_words(example.label), width / WORD_WIDTH > height
        if not (could_spell or is_wide):
            return Kind.SIGN
        transcript = self._reader.transcribe(example.ink)
        if could_spell and _spells(transcript.text, example.label):
            return Kind.WRITING
        is_word = is_wide and sum(map(str.isalnum, transcript.text)) >= WORD_LENGTH
        return Kind.MONOGRAM if is_word else Kind.SIGN


def is_words(text: str) -> bool:
    """Whether it has several letters or digits. An arrow that reads as "->" is still one sign."""
    return sum(map(str.isalnum, text)) > 1


def _spells(reading: str, label: str) -> bool:
    read, said = ("".join(text.casefold().split()) for text in (reading, label))
    shared = sum(run.size for run in SequenceMatcher(None, read, said).get_matching_blocks())
    return shared >= SPELLED * max(len(read), len(said))
