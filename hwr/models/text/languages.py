"""The shipped languages, as the machine that steers a search."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from hwr.language import LANGUAGES
from hwr.language.adviser import MOST_COST, Adviser
from hwr.language.hints import AUTO
from hwr.language.machine import AnyText, Machine
from hwr.language.mixture import Mixture
from hwr.language.ngrams import NGrams
from hwr.language.own_words import WithOwnWords
from hwr.models.weights import FOLDER, Shipped, read_weights

Codes: TypeAlias = tuple[str, ...]  # of the languages to choose among, the likeliest first

_FOLDER = FOLDER / "languages"
_TELLING, _LONGEST_SAMPLE = 80, 400  # characters
_OTHER_THAN_PAGE = 20  # what it costs a paragraph to be in another language than its page


def language_path(code: str) -> Path:
    return _FOLDER / f"{code}.npz"


def language_file(code: str) -> Shipped:
    return read_weights(language_path(code))


@cache
def shipped_language(code: str) -> NGrams:
    weights = language_file(code)
    return NGrams(weights.packed, **weights.description)


def codes_for(language: str | None) -> Codes:
    """A tab makes do with the languages that have arrived."""
    arrived = os.listdir(_FOLDER)  # noqa: PTH208 (many times as quick, at every move of a pen)
    return tuple(c for c in LANGUAGES if language in {AUTO, c} and f"{c}.npz" in arrived)


def machine_of(codes: Codes, own_words: Sequence[str] = ()) -> Machine:
    if not codes:
        return AnyText()
    language = _mixture(codes) if len(codes) > 1 else shipped_language(codes[0])
    return Adviser(WithOwnWords(language, own_words) if own_words else language)


def after(text: str, codes: Codes) -> Codes:
    """With the language of this text first, since what follows is likely to be in it too."""
    if len(codes) < 2:
        return codes
    leader = codes[_mixture(codes).leader(text)]
    return leader, *(code for code in LANGUAGES if code in codes and code != leader)


def for_paragraphs(texts: Sequence[str], codes: Codes) -> list[Codes]:
    """The one language of each of a page's paragraphs, or all, if there is too little to tell."""
    if len(codes) < 2 or sum(map(len, texts)) < _TELLING:
        return [codes] * len(texts)
    costs = np.array([[_cost(text, shipped_language(c)) for c in codes] for text in texts])
    behind = costs.sum(axis=0) - costs.sum(axis=0).min()
    return [(codes[n],) for n in (costs + np.minimum(behind, _OTHER_THAN_PAGE)).argmin(axis=1)]


def _cost(text: str, language: Machine) -> float:
    state, total = language.start, 0.0
    for character in text[:_LONGEST_SAMPLE]:
        state, cost = language.step(state, character)
        total += min(cost, MOST_COST)
    return total


@cache
def _mixture(codes: Codes) -> Mixture:
    return Mixture([shipped_language(code) for code in codes])
