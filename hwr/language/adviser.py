"""A language as the network's adviser, which knows when to keep out.

Any word may be no word of the language at all, but a name, a code or a row of signs, in which every
character costs the same. Text costs the lesser of the two ways, so the language cannot bend those.
And it has no opinion about how long a number is, or where its spaces are.
"""

import string
from typing import Any, TypeAlias

from hwr.language.machine import Machine

WEIGHT = 0.5  # of the language, beside the network's 1
MOST_COST = 8.0  # of one character, however strange
IN_CODE, SPACE_IN_CODE = 4.0, 2.0  # what a character costs in a code
INTO_CODE, OUT_OF_CODE = 4.0, 2.0  # and what it costs to change, between two words
# Without pay for each character, the shortest text would always be the likeliest.
LETTER_PAY, SPACE_PAY, SIGN_PAY = 1.0, 0.5, 1.6
# A stray point changes a number, and it is the least ink of all. So only the network may add one.
DOTS, LEAST_DOT_COST = (".", ","), 0.8
# Within a number a digit always has this pay, a space has none, and the end has this cost.
DIGITS, DIGIT_PAY, NUMBER_END = tuple(string.digits), 0.5, 0.5
MOST_SIGN_COST = 0.8  # after a digit, so that a sum is not bent into a number

# The language's own state; how far it and a code are behind the better of them; and whether the
# last character but for spaces was a digit.
_State: TypeAlias = tuple[Any, float, float, bool]


class Adviser:
    def __init__(self, language: Machine) -> None:
        self._language, self.start = language, (language.start, 0.0, INTO_CODE, False)

    def step(self, state: _State, character: str) -> tuple[_State, float]:
        own, as_words, as_code, in_number = state
        own, cost = self._language.step(own, character)
        is_space, is_letter = character == " ", character.isalpha()
        as_words += min(cost, MOST_COST)
        as_code += SPACE_IN_CODE if is_space else IN_CODE
        cost = min(as_words, as_code)
        as_words, as_code = as_words - cost, as_code - cost
        if is_space:
            as_words, as_code = min(as_words, OUT_OF_CODE), min(as_code, INTO_CODE)

        most = MOST_SIGN_COST if in_number and not is_letter else MOST_COST
        in_number = in_number and (is_space or character in DIGITS)
        pay = LETTER_PAY if is_letter else SPACE_PAY if is_space else SIGN_PAY
        advice = -DIGIT_PAY * (not is_space) if in_number else min(WEIGHT * cost - pay, most)
        after = own, as_words, as_code, in_number or character in DIGITS
        return after, max(advice, LEAST_DOT_COST) if character in DOTS else advice

    def end(self, state: _State) -> float:
        own, as_words, as_code, in_number = state
        cost = min(as_words + self._language.end(own), as_code + SPACE_IN_CODE)
        return NUMBER_END if in_number else WEIGHT * cost
