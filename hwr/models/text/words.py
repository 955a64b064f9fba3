"""From a strip's probabilities to words, each with its strokes and its alternatives.

Every stroke goes to a word, and ink that no character accounts for is marked.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from hwr.arrays import Array
from hwr.ink.gaps import gaps_between
from hwr.ink.strip import Strip
from hwr.models.text.alphabet import SPACE, UNREADABLE
from hwr.models.text.decoding import search, segments
from hwr.models.text.drafts import Character, Draft, drafts_of, nearest
from hwr.models.text.english import English
from hwr.models.text.numbers import SPECK, mark_specks, rejoined, restore_doubles, unquoted
from hwr.models.transcript import Word
from hwr.nn.ctc import alignment

ALTERNATIVES = 4
RUNNER_UP = 0.05  # ink that was passed over becomes a character this likely, or else a mark
LIKELY_SPACE = 0.5
REACH = 7  # cells; ink further than this from every character was not read


def words_of(
    strip: Strip, probabilities: Array, outputs: Sequence[str], english: English | None
) -> list[Word]:
    """From left to right. There is always at least one."""
    columns = (np.arange(len(probabilities)) + 0.5) * strip.planes.shape[1] / len(probabilities)
    drafts = _searched(probabilities, columns, outputs, english)
    if english and not english.suits(" ".join(draft.text for draft in drafts)):
        drafts = _searched(probabilities, columns, outputs, None)  # codes, or another language
    drafts = rejoined(unquoted(drafts, strip), strip)
    mark_specks(drafts, strip)
    for left, right in _islands(strip):
        read = [character.column for draft in drafts for character in draft.characters]
        if not any(left - REACH < column < right + REACH for column in read):
            here = probabilities[(columns > left - SPECK) & (columns < right + SPECK)]
            character = Character((left + right) / 2, _runner_up(here, outputs))
            _take_in(character, drafts, columns[probabilities[:, SPACE] > LIKELY_SPACE])
    restore_doubles(drafts, strip)

    owners = nearest(drafts, strip.middles.real)
    return [
        Word(
            draft.text,
            tuple(np.flatnonzero(owners == number).tolist()),
            draft.confidence,
            tuple(draft.alternatives[:ALTERNATIVES]),
            row=0,
        )
        for number, draft in enumerate(drafts)
    ]


def _searched(
    probabilities: Array, columns: Array, outputs: Sequence[str], english: English | None
) -> list[Draft]:
    drafts: list[Draft] = []
    for frames in segments(probabilities):
        hypotheses = search(probabilities[frames], outputs, english)
        places = columns[frames][alignment(probabilities[frames], hypotheses[0].spelling)]
        drafts += drafts_of(hypotheses, places.tolist(), outputs)
    return drafts


def _islands(strip: Strip) -> Iterator[tuple[float, float]]:
    """The first and last column of each stretch of ink with a gap on either side."""
    order = strip.lows.real.argsort()
    lefts, rights = strip.lows.real[order], strip.highs.real[order]
    firsts = np.flatnonzero(np.append(True, gaps_between(lefts, rights) > SPECK))
    return zip(lefts[firsts], np.maximum.reduceat(rights, firsts), strict=True)


def _runner_up(probabilities: Array, outputs: Sequence[str]) -> str:
    """The likeliest thing in these frames, blanks and spaces apart."""
    chances = probabilities[:, SPACE + 1 :].sum(axis=0)
    return outputs[SPACE + 1 + chances.argmax()] if chances.max() > RUNNER_UP else UNREADABLE


def _take_in(character: Character, drafts: list[Draft], spaces: Array) -> None:
    """Into a word from which no space parts it, or else as a word of its own."""
    for draft in drafts:
        low, high = draft.characters[0].column, draft.characters[-1].column
        between = (spaces > min(high, character.column)) & (spaces < max(low, character.column))
        if not between.any():
            draft.insert(character)
            return
    drafts.append(Draft([character], 0, []))
    drafts.sort(key=lambda draft: draft.characters[0].column)
