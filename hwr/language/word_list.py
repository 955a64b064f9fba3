"""A list of allowed answers, as a state machine."""

import math
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from itertools import islice

from hwr.errors import InputError

MOST_WORDS = 200_000
NOT_WORDS = "The words must be a list of texts, with one at least."
TOO_MANY_WORDS = f"The list has more than {MOST_WORDS:,} words."


def checked_words(words: Iterable[str]) -> tuple[str, ...]:
    is_list = isinstance(words, Iterable) and not isinstance(words, str)
    given = tuple(islice(words, MOST_WORDS + 1)) if is_list else ()
    if not given or not all(isinstance(word, str) for word in given):
        raise InputError(NOT_WORDS)
    if len(given) > MOST_WORDS:
        raise InputError(TOO_MANY_WORDS)
    return given


class WordList:
    """A state is the text so far. The words that begin with it lie together in the sorted list."""

    start = ""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(unicodedata.normalize("NFC", " ".join(w.split())) for w in words)

    def step(self, state: str, character: str) -> tuple[str, float]:
        text = state + character
        return text, 0 if self._first_from(text).startswith(text) else math.inf

    def end(self, state: str) -> float:
        return 0 if self._first_from(state) == state else math.inf

    def _first_from(self, text: str) -> str:
        return self._words[min(bisect_left(self._words, text), len(self._words) - 1)]
