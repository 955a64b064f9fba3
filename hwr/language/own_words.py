"""A language that also knows the words which one writer has used, names and all."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Any

from hwr.language.machine import Machine

_SHARE = 0.2  # of what someone writes, that comes from the words that they wrote before
_FEW_WORDS = 100  # with so many written, that share is half as large


def words_in(text: str) -> list[str]:
    return ["".join(run) for is_word, run in groupby(text, str.isalpha) if is_word]


class WithOwnWords:
    """A state is the language's own, the word so far, and what that has cost."""

    def __init__(self, language: Machine, words: Sequence[str]) -> None:
        self._language, self.start = language, (language.start, "", 0.0)
        share = _SHARE / (len(words) + _FEW_WORDS)
        self._costs = {word: -math.log(count * share) for word, count in Counter(words).items()}

    def step(self, state: tuple[Any, str, float], character: str) -> tuple[Hashable, float]:
        inner, word, spent = state
        inner, cost = self._language.step(inner, character)
        if character.isalpha():
            return (inner, word + character, spent + cost), cost
        return (inner, "", 0.0), cost - self._refund(word, spent)

    def end(self, state: tuple[Any, str, float]) -> float:
        return self._language.end(state[0]) - self._refund(*state[1:])

    def _refund(self, word: str, spent: float) -> float:
        return max(spent - self._costs.get(word, math.inf), 0)
