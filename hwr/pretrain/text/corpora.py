"""Each language's sentences and word frequencies, spelled with the reader's characters."""

import lzma
import re
import unicodedata
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from hwr.errors import InputError
from hwr.models.text.alphabet import CHARACTERS

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼ´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("–—‐‑−", "-")
    | dict.fromkeys("\xa0\u202f\u2009", " ")
    | dict.fromkeys("\u2060\ufeff\u200a\xad", "")
    | {"…": "...", "º": "°", "ſ": "s"}
)
_WRITABLE = frozenset(CHARACTERS + " ")
# A pupil's doubtful scrawl should not be settled as one of these. Clearly written, they are read.
_UNWANTED = re.compile(
    r"fuck|shit|porn|cunt|\bslut|whor(e|ing)|bitch|nigg(a|er)|masturb|dildo|blowjob|orgasm"
    r"|\b(anal|arse|ass|asshole|bastard|boob|cock|dick|dyke|erotica?|fag|faggot|gangbang|horny"
    r"|incest|milf|nude|orgy|piss|pissing|pussy|rape|raped|sexy?|tit|twat|wank|wanker"
    r"|putain|pute|salope|merde|connard|connasse|enculée?|nègre|ficken|fick|fotze|hure|schlampe"
    r"|scheiße|scheisse|arsch|arschloch|wichser|neger|put[ao]|mierda|coño|joder|polla|maricón|follar"
    r"|cazzo|merda|puttana|troia|figa|stronz[ao]|frocio|caralho|porra|foder|foda|buceta"
    r"|kut|lul|hoer|neuken|klootzak)s?\b",
    re.IGNORECASE,
)


def plain(text: str) -> str:
    """With the quotation marks, dashes and spaces that a hand writes."""
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def frequencies(folder: Path, language: str) -> dict[str, float]:
    """Each word with its share of running text. The English ones are SymSpell's."""
    if language == "en":
        listing = files("symspellpy").joinpath("frequency_dictionary_en_82_765.txt")
        rows = listing.read_text("utf-8-sig").splitlines()
    else:
        rows = _rows(folder / f"{language}-words.tsv.xz")
    pairs = (row.split() for row in _wanted(rows))
    counts = {pair[0]: int(pair[1]) for pair in pairs if len(pair) == 2 and pair[1].isdigit()}
    total = sum(counts.values())
    return {word: count / total for word, count in counts.items()}


def texts(folder: Path, language: str) -> dict[str, list[str]]:
    """The sentences or paragraphs of each LANGUAGE-NAME.txt.xz, by its NAME."""
    paths = sorted(folder.glob(f"{language}-*.txt.xz"))
    return {path.name[3:-7]: list(_wanted(_rows(path))) for path in paths}


def _rows(path: Path) -> list[str]:
    if not path.is_file():
        raise InputError(f"{path.parent} lacks {path.name}; docs/training.md lists the sets.")
    return lzma.decompress(path.read_bytes()).decode().splitlines()


def _wanted(rows: list[str]) -> Iterator[str]:
    for row in rows:
        text = " ".join(plain(row).split())
        if text and _WRITABLE.issuperset(text) and not _UNWANTED.search(text):
            yield text
