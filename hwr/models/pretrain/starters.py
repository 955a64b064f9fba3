"""Makes a ready-made set: a few units for each label, which stand for many hands."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from hwr.arrays import Array
from hwr.ink.strokes import Ink
from hwr.ink.trace import NO_SIZE
from hwr.models.default.encoder import Codes, Encoder, unit_length
from hwr.models.default.head import USUAL_EMPHASIS, Head
from hwr.models.default.storing import arrays_of

UNITS = 24
_REACH = 14.0
_HANDICAP = 1.0  # so that, all else being equal, what the user taught wins
_ROUNDS = 15


def starter(
    encoder: Encoder, drawings: Mapping[str, Sequence[Ink]], rng: Generator
) -> dict[str, Array]:
    """The arrays of its file."""
    codes = Codes.joined([_typical(encoder.encode(inks), rng) for inks in drawings.values()])
    owners = np.arange(len(drawings)).repeat(UNITS)
    codes.measures[:, :2] = 0
    ones = np.ones(len(owners))
    no_dots = np.array([NO_SIZE])
    head = Head(codes, owners, 0 * ones, _REACH * ones, _HANDICAP * ones, USUAL_EMPHASIS, no_dots)
    arrays = {name: array.astype(np.float16) for name, array in arrays_of(head).items()}
    return {"labels": np.array(list(drawings)), **arrays}


def _typical(codes: Codes, rng: Generator) -> Codes:
    """The centres of k-means, each with the outline of the drawing that is nearest to it."""
    embeddings = codes.embeddings
    centres = embeddings[rng.integers(len(embeddings), size=1)]
    while len(centres) < UNITS:  # starting far apart gives rare ways of writing a unit too
        gaps = np.maximum(1 - (embeddings @ centres.T).max(axis=1).astype(float), 1e-9)
        centres = np.vstack([centres, rng.choice(embeddings, p=gaps / gaps.sum())])
    for _ in range(_ROUNDS):
        members = (embeddings @ centres.T).argmax(axis=1) == np.arange(UNITS)[:, None]
        centres = unit_length(members @ embeddings + 0.001 * centres)
    return codes.take((centres @ embeddings.T).argmax(axis=1))._replace(embeddings=centres)
