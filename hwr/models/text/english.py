"""A small model of written English: how likely a word is, or the beginning of one.

Known words count by their frequency, and any other by how English its spelling looks, so that
nothing is ruled out. It has no opinion about numbers: a digit or a point more costs nothing.
"""

import math
import re
import string
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from typing import Self

import numpy as np

from hwr.arrays import Array

LETTERS = " '" + string.ascii_lowercase  # the axes of the spelling table; a space ends a word

WEIGHT = 0.6  # of English, beside the network's 1
CHARACTER_BONUS = 2.0  # or the shortest text would always be the most English

# Costs are minus the natural log of a probability.
COST_STEP = 0.25  # to which the words' own are rounded
UNKNOWN_WORD = 4.0
CASES = (
    ("[a-z']+|I('[a-z]+)?", 0.0),
    ("[A-Z][a-z']*", 1.2),
    ("[A-Z']+", 2.5),
    ("(Ma?c|O')[A-Z][a-z]*", 4.0),
)
MIXED_CASE = 7.0
INITIALS, INITIAL = 4.0, 3.5  # for an abbreviation, and for each of its capitals
SPACE = 2.5
NUMBER = 3.0
SIGNS = {".,": 3.0, "-\"'()?!:;": 4.5}
RARE_SIGN, TAUGHT_SIGN = 6.0, 3.0
ABRUPT = 3.5  # a letter against a digit, or hard after a sign that usually ends a word

OWN_SHARE = 0.2  # of what someone writes, that comes from the words that they wrote before
FEW_WORDS = 100  # with so many written, that share is half as large
HASH_BASE, HASHES = 648_055, 1_048_573  # so few, that countless spellings share each
POSSESSIVE = 0.02  # the frequency of a word with 's, as a share of its own

SHORTEST_NAME = 3
LEAST_KNOWN = 0.5  # the share of letters in known words, in a text that is English
MANY_DIGITS = 3  # for each letter, in a text that is mostly numbers

_REMEMBERED_TOKENS = 20_000

ACCENTS = re.compile("[\u0300-\u036f]")
WORD = re.compile("[A-Za-z]+(?:'[A-Za-z]*)?")
NUMERAL = re.compile(r"(?:(?<![A-Za-z.])[-.])?[0-9]+(?:[.,:/-][0-9]+)*")
PARTS = re.compile(f"({WORD.pattern})|({NUMERAL.pattern})|(.)", re.DOTALL)
ABRUPT_PLACES = re.compile(r"[A-Za-z](?=[0-9])|[0-9](?=[A-Za-z])|[.,;:!?)\]|](?=[A-Za-z])")


def unaccented(text: str) -> str:
    """So that "café" is as good a word as "cafe"."""
    return text if text.isascii() else ACCENTS.sub("", unicodedata.normalize("NFD", text))


def words_in(text: str) -> list[str]:
    return WORD.findall(unaccented(text))


def hash_of(word: str) -> int:
    """A writer's own words are known only by this, so that no export spells them out."""
    return reduce(lambda total, code: (total + code) * HASH_BASE % HASHES, word.encode(), 0)


class Lexicon:
    """Words in alphabetical order, so that those with one beginning lie together."""

    def __init__(self, words: Sequence[str], frequencies: Array) -> None:
        self.words, self.frequencies = words, frequencies
        self._totals = np.append(0, frequencies.cumsum())

    def frequency(self, word: str, is_whole: bool) -> float:
        beyond = word + (" " if is_whole else "~")  # these sort before and after every letter
        first, end = bisect_left(self.words, word), bisect_left(self.words, beyond)
        return float(self._totals[end] - self._totals[first])


class English:
    def __init__(self, lexicon: Lexicon, spelling: Array, own_words: Sequence[str] = ()) -> None:
        """`spelling` is the cost of a letter after any two."""
        self.lexicon, self._spelling = lexicon, spelling
        share = OWN_SHARE / (len(own_words) + FEW_WORDS)
        counts = Counter(sorted(map(hash_of, own_words)))
        self.own_frequencies = {key: count * share for key, count in counts.items()}
        self._token_cost = lru_cache(_REMEMBERED_TOKENS)(self._cost)

    @classmethod
    def unpacked(cls, arrays: Mapping[str, Array]) -> Self:
        frequencies = np.exp(-COST_STEP * arrays["costs"].astype(float))
        lexicon = Lexicon(arrays["words"].tobytes().decode().split(), frequencies)
        return cls(lexicon, arrays["spelling"].astype(float))

    def knowing(self, own_words: Sequence[str]) -> Self:
        """With the words of one writer, names and all, as they wrote them."""
        return type(self)(self.lexicon, self._spelling, own_words)

    def suits(self, text: str) -> bool:
        """Whether most letters, names apart, are in known words, or are few among digits."""
        words = [w for w in words_in(text) if not (w.istitle() and len(w) >= SHORTEST_NAME)]
        letters, digits = sum(map(len, words)), sum(map(str.isdecimal, text))
        known = (w for w in words if self._frequency(w.lower(), True) or self._own_frequency(w))
        return sum(map(len, known)) >= LEAST_KNOWN * letters or MANY_DIGITS * letters <= digits

    def score(self, text: str, is_whole: bool) -> float:
        """What English adds to the log probability of a text, or of all that begin with it."""
        *tokens, last = (text := unaccented(text)).split(" ")
        cost = sum(self._token_cost(token, True) + SPACE for token in tokens)
        return CHARACTER_BONUS * len(text) - WEIGHT * (cost + self._token_cost(last, is_whole))

    def _cost(self, token: str, is_whole: bool) -> float:
        cost = ABRUPT * len(ABRUPT_PLACES.findall(token))
        for part in PARTS.finditer(token):
            word, number, sign = part.groups()
            if word:
                cost += self._word_cost(word, is_whole or part.end() < len(token))
            elif number:
                cost += NUMBER + len(number) * CHARACTER_BONUS / WEIGHT
            else:
                rare = RARE_SIGN if sign.isascii() else TAUGHT_SIGN
                cost += next((c for signs, c in SIGNS.items() if sign in signs), rare)
        return cost

    def _word_cost(self, word: str, is_whole: bool) -> float:
        """By the likeliest of the ways in which it could have come about."""
        case = next((cost for case, cost in CASES if re.fullmatch(case, word)), MIXED_CASE)
        return min(
            case + _cost_of(self._frequency(word.lower(), is_whole)),
            case + UNKNOWN_WORD + self._spelling_cost(word.lower(), is_whole),
            INITIALS + INITIAL * len(word) if word.isupper() else math.inf,
            _cost_of(self._own_frequency(word)) if is_whole else math.inf,
        )

    def _own_frequency(self, word: str) -> float:
        return self.own_frequencies.get(hash_of(word), 0)

    def _frequency(self, word: str, is_whole: bool) -> float:
        stem, apostrophe, ending = word.partition("'")
        is_possessive = bool(apostrophe) and ending in {"", "s"}
        possessive = POSSESSIVE * self.lexicon.frequency(stem, True) if is_possessive else 0
        return self.lexicon.frequency(word, is_whole) + possessive

    def _spelling_cost(self, word: str, is_whole: bool) -> float:
        codes = [LETTERS.index(letter) for letter in f"  {word}{' ' * is_whole}"]
        return sum(map(self._spelling.item, zip(codes, codes[1:], codes[2:], strict=False)))


def _cost_of(probability: float) -> float:
    return -math.log(probability) if probability > 0 else math.inf
