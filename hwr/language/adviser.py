"""A language as the network's adviser, which knows when to keep out.

Any word may be no word of the language at all, but a name, a code or a row of signs, in which every
character costs the same. Text costs the lesser of the two ways, so the language cannot bend those.
"""

import math
from collections.abc import Hashable
from typing import Any

from hwr.language.machine import Machine

WEIGHT = 0.5  # of the language, beside the network's 1
MOST_COST = 10.0  # of one character, however strange
IN_CODE, SPACE_IN_CODE = 4.0, 2.0  # what a character costs in a code
INTO_CODE, OUT_OF_CODE = 6.0, 2.0  # and what it costs to change, between two words
# Without pay for each character, the shortest text would always be the likeliest.
LETTER_PAY, SPACE_PAY, SIGN_PAY = 1.0, 0.5, 1.6
# A stray point changes a number, and it is the least ink of all. So only the network may add one.
DOTS, LEAST_DOT_COST = (".", ","), 0.8


class Adviser:
    """A state is the language's own, and how far it and the code are behind the better of them."""

    def __init__(self, language: Machine) -> None:
        self._language, self.start = language, (language.start, 0.0, INTO_CODE)

    def step(self, state: tuple[Any, float, float], character: str) -> tuple[Hashable, float]:
        own, as_words, as_code = state
        own, cost = self._language.step(own, character)
        as_words += min(cost, MOST_COST)
        as_code += SPACE_IN_CODE if character == " " else IN_CODE
        cost = min(as_words, as_code)
        as_words, as_code = as_words - cost, as_code - cost
        if character == " ":
            after = own, min(as_words, OUT_OF_CODE), min(as_code, INTO_CODE)
            return after, WEIGHT * cost - SPACE_PAY
        pay = LETTER_PAY if character.isalpha() else SIGN_PAY
        least = LEAST_DOT_COST if character in DOTS else -math.inf
        return (own, as_words, as_code), max(WEIGHT * cost - pay, least)

    def end(self, state: tuple[Any, float, float]) -> float:
        own, as_words, as_code = state
        return WEIGHT * min(as_words + self._language.end(own), as_code + SPACE_IN_CODE)
