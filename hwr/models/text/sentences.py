"""Made-up text to practise on: words, names, numbers, codes and signs, in no sensible order."""

import random
import re
import string
from collections.abc import Callable

from hwr.models.text.alphabet import CAPITALS, CHARACTERS, SIGNS, SMALL_LETTERS

# In a pattern, 9 is any digit, A any capital, a any small letter, w a word, W a word with a
# capital, x any character, o an operator and p any sign. Each kind of token has its weight.
_TOKENS = {
    "w": 560,
    "W": 110,
    "U": 12,
    "9 99 99 999 999 9999 9999 99999 999999": 70,
    "9.9 9.99 99.99 99.9 0.999 9,999 99,99 999.99 9.9.9 .99 -9.9 9,999.99": 22,
    "9:99 99:99 9/9 99/99/99 9-9 999-9999 (999) 99-99 $9 $99.99 99% 9.9% #99 +99 99th 9am 9pm": 20,
    "€9 €99 99€ 9,99€ €9.99 £9 £99.99 99° 9°C -9° n°9 N°99 • • • 99.99.9999 9999-99-99": 12,
    "A A. A. AA AA AAA AAAA A.A. A9 A99 9A AA99 A9A9 a a aa Aa.": 45,
    "aaa aaaa aaaaa Aaaaa aaaaaaa Aaaa": 30,
    "w's W's w's wn't w-w w-w W-W l'w d'w": 12.5,
    "www.w.aaa w/w w_w WW w@w.aaa w.aaa w(a) w[9] a:\\w w.w": 12.5,
    "o o - & = + / 9o9 99o9 ao9 aoa (9o9) <9o9> [9oa] {aoa} a^9 9*9 |a| ~9": 30,
    "xx xxx xxxx xxxxx p pp pppp pw wp 9p9 ApA": 35,
}
_PATTERNS = [
    (p, weight / len(kind.split())) for kind, weight in _TOKENS.items() for p in kind.split()
]
_NUMBERS = ("9", "9", "9", "99", "99", "999", "9999", "999999", "9/9", "9.9", "99.99", "99/99/99")
_SIGNS = ("p", "o", "pp", "ppp", "pppp", "ppppp", "p9o9p", "9o9", "paoap", "pwp", "xxx")
_DRESSINGS = {
    "{}": 760, "{},": 70, "{}.": 70, "{};": 12, "{}:": 10, "{}!": 10, "{}?": 10, "{}...": 2,
    '"{}': 12, '{}"': 6, '{}."': 4, '{},"': 4, '{}?"': 2, '{}!"': 2, '"{}"': 5,
    "'{}'": 3, "`{}'": 2, "{}'": 2,
    "({}": 5, "{})": 5, "({})": 6, "[{}]": 3, "{{{}}}": 3, "<{}>": 3, "*{}*": 2, "{}-": 2,
    "«{}": 2, "{}»": 2, "«{}»": 2, "« {} »": 1, "¿{}": 3, "¿{}?": 1, "¡{}": 2, "¡{}!": 1,
}  # fmt: skip
_CLASSES = {
    "9": string.digits,
    "A": 9 * string.ascii_uppercase + CAPITALS,
    "a": 6 * string.ascii_lowercase + SMALL_LETTERS,
    "x": CHARACTERS + string.digits + string.ascii_letters + SIGNS,
    "o": "+-*/=<>^|=+",
    "p": 2 * string.punctuation + SIGNS,
}
_PLACEHOLDER = re.compile(r"www|°C|(th|am|pm)$|[9AaxopwWU]")


class Sentences:
    """Has its words from a function that draws one."""

    def __init__(self, word: Callable[[random.Random], str]) -> None:
        self._word = word

    def line(self, length: int, rng: random.Random) -> str:
        """At least `length` characters, and at most a word more."""
        patterns, weights = zip(*_PATTERNS, strict=True)
        if (kind := rng.random()) < 0.1:  # a sum, an address or a row of codes
            weights = (20, *weights[1:])
        elif kind < 0.18:
            patterns, weights = tuple(rng.sample(_NUMBERS, 2)), (3, 1)
        elif kind < 0.25:
            patterns, weights = _SIGNS, (1,) * len(_SIGNS)
        text = ""
        while len(text) <= length:
            (pattern,) = rng.choices(patterns, weights)
            (dressing,) = rng.choices(list(_DRESSINGS), list(_DRESSINGS.values()))
            token = _PLACEHOLDER.sub(lambda mark: self._filled(mark[0], rng), pattern)
            text += dressing.format(token) + " "
        return rng.choices([text, text.upper(), string.capwords(text)], [82, 12, 6])[0].strip()

    def _filled(self, mark: str, rng: random.Random) -> str:
        if mark in _CLASSES:
            return rng.choice(_CLASSES[mark])
        if mark not in {"w", "W", "U"}:
            return mark
        word = self._word(rng)
        if mark == "W" or word.partition("'")[0] == "i":
            return word.capitalize()
        return word.upper() if mark == "U" else word
