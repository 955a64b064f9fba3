"""The shipped languages, as the machine that steers a search."""

from collections.abc import Sequence
from functools import cache

from hwr.language import LANGUAGES
from hwr.language.hints import AUTO
from hwr.language.machine import AnyText, Machine, Weighted
from hwr.language.mixture import Mixture
from hwr.language.ngrams import NGrams
from hwr.language.own_words import WithOwnWords
from hwr.models.weights import FOLDER, read_weights


@cache
def shipped_language(code: str) -> NGrams:
    weights = read_weights(FOLDER / "languages" / f"{code}.npz")
    return NGrams(weights.description["characters"], weights.packed)


def codes_for(language: str | None) -> tuple[str, ...]:
    """The languages to choose among, the likeliest first. A tab may still be fetching some."""
    if language == AUTO:
        return tuple(code for code in LANGUAGES if (FOLDER / f"languages/{code}.npz").exists())
    return (language,) if language else ()


def machine_of(codes: Sequence[str], own_words: Sequence[str] = ()) -> Machine:
    if not codes:
        return AnyText()
    language = _mixture(codes) if len(codes) > 1 else shipped_language(codes[0])
    return Weighted(WithOwnWords(language, own_words) if own_words else language)


def after(text: str, codes: tuple[str, ...]) -> tuple[str, ...]:
    """With the language of this text first, since what follows is likely to be in it too."""
    if len(codes) < 2:
        return codes
    leader = codes[_mixture(codes).leader(text)]
    return leader, *(code for code in LANGUAGES if code in codes and code != leader)


def _mixture(codes: Sequence[str]) -> Mixture:
    return Mixture([shipped_language(code) for code in codes])
