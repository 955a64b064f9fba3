"""Made-up lines of the kind that notes have and books lack: numbers, sums, addresses and codes."""

import random
import re
import string
from collections.abc import Iterator, Sequence

# 9 is a digit, A a capital, a a small letter, w a word, o an operator, x a variable, u a unit,
# d a domain, p any sign, and ~ a space. Each kind has its weight.
_PATTERNS = {
    "9 99 99 999 9999 9999 99999 999999 99999999 9~9 9~99~99 99~99~99~99 999~9999 9~9/9": 30,
    "9.9 9.99 99.99 9,9 9,99 99,99 9,999 9.999 99,999 999.99 0.999 -9 -9.9 +9 9.9.9": 12,
    "9:99 99:99 99.99.9999 99/99/9999 9/9/99 99/99 9/9 9999-99-99 99-99 9-9 99h99 9am 9pm": 10,
    "$9 $99 $9.99 $999,999 €9 €99 €9.99 99€ 9,99€ 99~€ £9 £99 £9.99 99% 9.9% 99~% #99 n°9": 10,
    "9u 99u 999u 9~u 99~u 9.9~u 99°C 99° -9° 9x 9th 99th": 6,
    "(999)~999-9999 999-9999 999-999-9999 +99~999~999999 99999-9999": 3,
    "A A. A.A. AA AAA AAAA A9 A99 9A AA99 AA-999 A9A~9A9 AA9~9AA a aa aaa 9a a9 a)": 12,
    "www.w.d www.w.d w.d w@w.d w.w@w.d https://w.d/w http://www.w.d w_w w.txt w.pdf @w #w": 6,
    "9~o~9 99~o~9~=~99 9o9=99 x~=~9 x=9 9x~o~9~=~99 x^9 (x~o~9) f(x) xox x~o~x = = + & / -": 10,
    "•~w -~w *~w 9.~w 9)~w w: w; w! w? (w) (w~w) [w] {w} <w> \"w\" 'w' w/w w-w w... w~->~w": 14,
    "p p pp pw wp p9 9p": 4,
}
_CLASSES = {
    "9": string.digits,
    "A": string.ascii_uppercase,
    "a": string.ascii_lowercase,
    "o": "+-+-*/x<>",
    "x": "xxxyyabcnz",
    "u": ("kg", "g", "mg", "km", "m", "cm", "mm", "l", "ml", "h", "min", "s"),
    "d": ("com", "com", "com", "org", "net", "edu"),
    "p": string.punctuation + "€£°•«»",
    "~": " ",
}
_PLACEHOLDER = re.compile(r"www|https?|txt|pdf|[ap]m$|.")
_COUNTRIES = {"en": "co.uk"}  # the others' domains are their codes


def lines(sentences: Sequence[str], language: str, count: int, rng: random.Random) -> Iterator[str]:
    """Each has some made-up things among scraps of real sentences."""
    words = re.findall(r"\b[a-z]{3,}\b", " ".join(rng.choices(sentences, k=5000))) or ["a"]
    classes = _CLASSES | {
        "w": words,
        "d": (*_CLASSES["d"], *[_COUNTRIES.get(language, language)] * 2),
    }

    def made_up() -> str:
        (kind,) = rng.choices(list(_PATTERNS), list(_PATTERNS.values()))
        pattern = rng.choice(kind.split())
        return _PLACEHOLDER.sub(lambda mark: rng.choice(classes.get(mark[0], [mark[0]])), pattern)

    for _ in range(count):
        scrap = rng.choice(sentences).split()
        parts = scrap[rng.randrange(len(scrap)) :][: rng.randrange(4)]
        for _ in range(rng.randint(1, 4)):
            parts.insert(
                rng.choice([0, len(parts)]), made_up() + rng.choice(["", "", "", "", ",", "."])
            )
        yield " ".join(parts)
