"""What the line network's outputs stand for."""

import string
import unicodedata

_ACCENTED = "àáâãäçèéêëìíîïñòóôõöùúûüÿæœ"
SMALL_LETTERS = string.ascii_lowercase + _ACCENTED + "ß"
CAPITALS = string.ascii_uppercase + _ACCENTED.upper()
SIGNS = string.punctuation + "€£°•«»¿¡"
CHARACTERS = string.digits + SMALL_LETTERS + CAPITALS + SIGNS
UNREADABLE = "\ufffd"

# The first output is the blank of CTC, which a frame gives when it has nothing new to say.
OUTPUTS = ("", " ", UNREADABLE, *CHARACTERS)
SPACE = OUTPUTS.index(" ")


def base_and_accents(character: str) -> tuple[str, str]:
    parts = unicodedata.normalize("NFD", character)
    return parts[0], parts[1:]
