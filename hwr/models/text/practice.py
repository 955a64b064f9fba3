"""What the reader practises on in the tab: your lines, and made-up ones with your characters."""

import math
import random
import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, groupby, pairwise

import numpy as np

from hwr.arrays import Array
from hwr.ink.distortions import as_ink, as_points, distorted
from hwr.ink.examples import Example, Line
from hwr.ink.strip import strip
from hwr.ink.strokes import Ink, fitted, part_of
from hwr.language import LANGUAGES
from hwr.language.hints import AUTO
from hwr.layout.pen import turned
from hwr.layout.rows import measured
from hwr.models.text.alphabet import CHARACTERS, OUTPUTS, UNREADABLE, base_and_accents
from hwr.models.text.composing import Style, composed, warped
from hwr.models.text.glyphs import HEIGHTS, Glyph, letterforms, penned, standing
from hwr.models.text.languages import codes_for, machine_of, shipped_language
from hwr.models.text.network import Networks, probabilities, shipped_networks
from hwr.models.text.reader import SAMPLE, Reader, frames_of
from hwr.models.text.sentences import Sentences
from hwr.models.text.words import words_of
from hwr.nn.ctc import lone_classes
from hwr.nn.network import Network
from hwr.pictures import distortions
from hwr.pictures.cutout import MOST_COLUMNS, pixels_of

_MOST_WORDS = 10  # in one exercise
_MADE_UP_LENGTH = 14
_SIGN_HEIGHTS = ((2, 0), (2, 0), (1.6, 0), (1.2, 0), (1.7, 0.2), (2, -0.4))  # nobody says which
_ACCENT = 0.5, 1.0  # its least and greatest height, with the gap that sets it off
_STAND_IN = "#"  # is spaced as a sign of your own should be


@dataclass(frozen=True, eq=False)
class Exercise:
    """One row of ink or of pixels, and the label of each thing in it, spaces included."""

    labels: Sequence[str]
    ink: Ink
    pixels: Array | None = None

    def cells(self) -> Array:
        return strip(self.ink).planes if self.pixels is None else self.pixels

    def network_among(self, networks: Networks) -> Network:
        return networks.pen if self.pixels is None else networks.paper


def labels_in(text: str, taught: Sequence[str]) -> list[str]:
    """Its characters. A taught label of several, such as a flag, is one, unless it is ASCII."""
    signs = sorted((t for t in taught if len(t) > 1 and not t.isascii()), key=len, reverse=True)
    return re.findall("|".join([*map(re.escape, signs), "."]), text)


def exercises_in(line: Line, taught: Sequence[str]) -> Iterator[Exercise]:
    """Row by row."""
    return (_on_paper if line.cutouts else _by_pen)(line, taught)


def _on_paper(line: Line, taught: Sequence[str]) -> Iterator[Exercise]:
    texts, rows = line.text.split("\n"), line.cutouts
    if len(texts) != len(rows):
        texts, rows = [" ".join(texts)], (np.hstack(rows)[:, :MOST_COLUMNS],)
    for text, row in zip(texts, rows, strict=True):
        yield Exercise(labels_in(text, taught), (), pixels_of(row))


def _by_pen(line: Line, taught: Sequence[str]) -> Iterator[Exercise]:
    """A long row is cut at its widest gaps, which are taken to be its spaces."""
    ink, rows = _as_read(line)
    if len(texts := line.text.split("\n")) != len(rows):  # nobody can tell which words are in which
        texts, rows = [" ".join(texts)], [[*chain(*rows)] or list(range(len(ink)))]
    for text, row in zip(texts, rows, strict=True):
        words, strokes = text.split(), measured(tuple(ink[i] for i in row))
        order = strokes.lefts.argsort(kind="stable")
        gaps = strokes.take(order).gaps()
        spaces = np.sort((-gaps).argsort()[: len(words) - 1]) + 1
        for n, part in enumerate(np.split(order, spaces[_MOST_WORDS - 1 :: _MOST_WORDS])):
            said = " ".join(words[n * _MOST_WORDS : (n + 1) * _MOST_WORDS])
            yield Exercise(labels_in(said, taught), tuple(ink[row[i]] for i in part))


def _as_read(line: Line) -> tuple[Ink, list[list[int]]]:
    """Its ink upright, and its rows. If its text has a sign, so may any mark in it be."""
    reader, codes = _untaught_reader(), codes_for(AUTO)
    has_sign = any(_shape_of(c) == _STAND_IN != c for c in "".join(line.text.split()))

    def rows_in(ink: Ink) -> list[list[int]]:
        return [row.strokes for row in reader.rows(ink, codes, lambda _: has_sign)]

    rows = rows_in(line.ink)
    is_upright = rows and _begins(part_of(line.ink, rows[0][:SAMPLE]), line.text)
    if is_upright or not (turns := reader.turns(line.ink, codes)):
        return line.ink, rows
    return (ink := turned(line.ink, turns)), rows_in(ink)


def _begins(ink: Ink, text: str) -> bool:
    """Whether a glance sees many of the text's pairs of characters. It spares a full reading."""
    frames, _ = frames_of(shipped_networks().pen, ink)
    glance = "".join(OUTPUTS[output] for output, _ in groupby(frames.argmax(axis=1)))
    return 3 * sum(a + b in text for a, b in pairwise(glance)) > len(glance)


@cache
def _untaught_reader() -> Reader:
    network = shipped_networks().pen
    return Reader(lambda ink, codes: words_of(*frames_of(network, ink), OUTPUTS, machine_of(codes)))


def new_labels_in(
    examples: Sequence[Example], lines: Sequence[Line], labels: Sequence[str]
) -> dict[str, Ink | None]:
    """Each with a drawing of it, unless it comes only in lines."""
    drawn = {example.label: example.ink for example in examples}
    text = " ".join(line.text for line in lines)
    present = {" ", *labels}
    found = [*drawn, *labels_in(text, [*labels, *drawn])]
    return {label: drawn.get(label) for label in found if label not in present}


def twin_of(label: str, ink: Ink | None, among: str = UNREADABLE + CHARACTERS) -> str:
    """What the shipped network would take a label for: e for é, or what its drawing looks like."""
    if _STAND_IN != _shape_of(label) != label:
        return _shape_of(label)
    if ink is None:
        return UNREADABLE
    chances = lone_classes(probabilities(shipped_networks().pen, strip(ink).planes))
    return max(among, key=lambda character: chances[OUTPUTS.index(character)])


class Composer:
    """Makes up exercises from our own letterforms and the user's drawings."""

    def __init__(self, seed: int) -> None:
        self._rivals: dict[Example, str] = {}
        self._chance, self._rng = random.Random(seed), np.random.default_rng(seed)

    def line(self, examples: Sequence[Example] = ()) -> Exercise:
        """With these drawings, and the characters most like them, in among its words."""
        is_joined = self._chance.random() < 0.3
        pieces: list[tuple[str, Glyph | None]] = [
            (character, None if character == " " else self._penned(character, is_joined))
            for character in Sentences(invented_word).line(
                _MADE_UP_LENGTH - 3 * len(examples), self._chance
            )
        ]
        for example in examples:
            rival = self._rival(example)
            for piece in (example.label, self._drawn(example)), (rival, self._penned(rival, False)):
                place = self._chance.randrange(len(pieces) + 1)
                is_apart = not _shape_of(piece[0]).isalpha() and self._chance.random() < 0.6
                pieces[place:place] = [(" ", None), piece, (" ", None)] if is_apart else [piece]

        text = "".join(_shape_of(label) if glyph else " " for label, glyph in pieces)
        spoken = [i for i in range(len(text.rstrip())) if text[i] != " " or text[i - 1 : i].strip()]
        style = Style.drawn(self._rng, 0.9 * is_joined)
        style = style._replace(gap=max(style.gap, 0.15), unevenness=0.7 * style.unevenness)
        ink = composed(text, [glyph for _, glyph in pieces if glyph], style, self._rng)
        return Exercise([pieces[i][0] for i in spoken], ink)

    def rewritten(self, exercise: Exercise) -> Exercise:
        """As the same hand might write it another time."""
        if exercise.pixels is not None:
            return replace(exercise, pixels=distortions.distorted(exercise.pixels, self._rng, 0.7))
        ink = fitted(exercise.ink)
        small_letter = measured(ink).usual_height / 1.6 or 1
        points = np.concatenate(as_points(ink)) / small_letter
        points = warped(
            points - 0.5j, Style.drawn(self._rng)._replace(slant=0, unevenness=1.3), self._rng
        )
        return replace(
            exercise, ink=as_ink(np.split(points, np.cumsum([len(s) for s in ink])[:-1]))
        )

    def alone(self, example: Example) -> Exercise:
        return Exercise([example.label], distorted(example.ink, self._rng))

    def rival_alone(self, example: Example) -> Exercise:
        """The character most like the drawing, or else any, so that those are not forgotten."""
        rival = self._chance.choice([self._rival(example), self._chance.choice(CHARACTERS)])
        glyph = self._penned(rival, False)
        return Exercise([rival], composed(rival, [glyph], Style.drawn(self._rng), self._rng))

    def _rival(self, example: Example) -> str:
        if example not in self._rivals:
            self._rivals[example] = twin_of(example.label, example.ink, CHARACTERS)
        return self._rivals[example]

    def _penned(self, character: str, is_joined: bool) -> Glyph:
        is_joined = is_joined and _shape_of(character) in letterforms()["joined"]
        return penned(character, "joined" if is_joined else "printed", self._rng)

    def _drawn(self, example: Example) -> Glyph:
        shape = _shape_of(example.label)
        top, bottom = HEIGHTS.get(shape, (2, 0))
        if shape == _STAND_IN != example.label:
            top, bottom = self._chance.choice(_SIGN_HEIGHTS)
        for accent in base_and_accents(example.label)[1] if shape.isalpha() else "":
            is_below = unicodedata.combining(accent) in {202, 220}  # Unicode's classes for below
            room = self._chance.uniform(*_ACCENT)
            top, bottom = top + room * (not is_below), bottom - room * is_below
        ink = distorted(example.ink, self._rng)
        return Glyph.of(shape, standing(ink, top, bottom, dotted=example.label in {"i", "j"}))


def invented_word(rng: random.Random) -> str:
    """Letter by letter, as likely as each is in the first language."""
    language = shipped_language(LANGUAGES[0])
    word, state = "", language.start
    while not word.endswith(" "):
        letters = string.ascii_lowercase + " " * bool(word)
        steps = {letter: language.step(state, letter) for letter in letters}
        word += rng.choices(letters, [math.exp(-cost) for _, cost in steps.values()])[0]
        state = steps[word[-1]][0]
    return word[:-1]


def _shape_of(label: str) -> str:
    """The character whose height and spacing a label has."""
    base, accents = base_and_accents(label)
    is_one = all(map(unicodedata.combining, accents))
    return base if is_one and base in CHARACTERS else _STAND_IN
