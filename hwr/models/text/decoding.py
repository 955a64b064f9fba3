"""From the network's probabilities, frame by frame, to the likeliest texts: a beam search."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from hwr.arrays import Array
from hwr.models.text.alphabet import SPACE
from hwr.models.text.english import English, unaccented
from hwr.nn.ctc import BLANK

Spelling: TypeAlias = tuple[int, ...]  # outputs of the network, without blanks

BEAM = 20
HOPELESS = 10  # how far a spelling's log probability may fall behind the best one's
# English may only choose among what the network finds at least this likely, which is why it
# cannot bend what is clearly written.
DOUBT = 0.004
CLEAR_SPACE = 0.9
MOST_CHOICES = 8  # at one frame


class Hypothesis(NamedTuple):
    spelling: Spelling
    probability: float  # among those that the search found


def segments(probabilities: Array) -> Iterator[slice]:
    """The runs of frames between clear spaces, which can be searched apart."""
    edges = np.flatnonzero(
        np.diff(probabilities[:, SPACE] < CLEAR_SPACE, prepend=False, append=False)
    )
    return (slice(start, stop) for start, stop in edges.reshape(-1, 2).tolist())


def search(
    probabilities: Array, outputs: Sequence[str], english: English | None
) -> list[Hypothesis]:
    """The likeliest first. None begins or ends with a space."""

    @cache
    def prior(spelling: Spelling, is_whole: bool) -> float:
        return english.score("".join(outputs[i] for i in spelling), is_whole) if english else 0

    # For each spelling, the probability of its paths that end in a blank, and of the others.
    beam: dict[Spelling, list[float]] = {(): [1.0, 0.0]}
    for frame in probabilities:
        beam = _extended(beam, frame, outputs)
        scores = {s: math.log(sum(shares) + 1e-300) + prior(s, False) for s, shares in beam.items()}
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:BEAM]
        best = [spelling for spelling in best if scores[spelling] > scores[best[0]] - HOPELESS]
        total = sum(beam[best[0]])  # dividing by it keeps a long line's numbers in range
        beam = {spelling: [share / total for share in beam[spelling]] for spelling in best}

    scores = defaultdict(lambda: -math.inf)
    for spelling, shares in beam.items():
        trimmed = spelling[:-1] if spelling[-1:] == (SPACE,) else spelling
        score = math.log(sum(shares) + 1e-300) + prior(trimmed, True)
        scores[trimmed] = float(np.logaddexp(scores[trimmed], score))
    total = float(np.logaddexp.reduce(list(scores.values())))
    ranked = sorted(scores.items(), key=lambda item: -item[1])
    return [Hypothesis(spelling, math.exp(score - total)) for spelling, score in ranked]


def _extended(
    beam: dict[Spelling, list[float]], frame: Array, outputs: Sequence[str]
) -> dict[Spelling, list[float]]:
    """Every spelling that one more frame can make of those in the beam."""
    choices = [
        c for c in (-frame).argsort()[:MOST_CHOICES].tolist() if frame[c] >= min(DOUBT, frame.max())
    ]
    extended: dict[Spelling, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for choice, probability in zip(choices, frame[choices].tolist(), strict=True):
        for spelling, (after_blank, after_output) in beam.items():
            last = spelling[-1] if spelling else SPACE
            if choice == BLANK or choice == last == SPACE:
                extended[spelling][0] += (after_blank + after_output) * probability
            elif unaccented(outputs[choice]) == unaccented(outputs[last]):
                # The same character goes on, unless a blank has ended it. One frame of e and one
                # of é are not two letters either.
                extended[spelling][1] += after_output * probability * (choice == last)
                extended[*spelling, choice][1] += after_blank * probability
            else:
                extended[*spelling, choice][1] += (after_blank + after_output) * probability
    return extended
