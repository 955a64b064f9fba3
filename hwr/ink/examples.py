"""A drawing with its label: what a network learns from."""

import hashlib
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from hwr.errors import MAX_DRAWINGS, MAX_LABEL_LENGTH, MAX_LABELS, InputError
from hwr.ink.strokes import Ink, checked_ink


@dataclass(frozen=True, eq=False)
class Example:
    """A checked label and checked ink."""

    label: str
    ink: Ink

    @classmethod
    def checked(cls, label: object, strokes: object) -> "Example":
        return cls(checked_label(label), checked_ink(strokes))

    @cached_property
    def key(self) -> int:
        """A number that only identical ink shares, whatever its label, on any machine."""
        digest = hashlib.blake2b(digest_size=16)
        for stroke in self.ink:
            digest.update(len(stroke).to_bytes(4) + (stroke + 0.0).tobytes())  # -0.0 + 0.0 is 0.0
        return int.from_bytes(digest.digest())


def digest_of(examples: Iterable[Example]) -> str:
    """A short text that changes whenever a drawing or a label does."""
    listing = "\n".join(f"{example.key:x} {example.label}" for example in examples)
    return hashlib.blake2b(listing.encode(), digest_size=16).hexdigest()


def checked_label(label: object) -> str:
    """The label trimmed and in Unicode's composed form, so that what looks equal is equal."""
    if not isinstance(label, str):
        raise InputError(f"A label must be text, not {type(label).__name__}.")
    text = unicodedata.normalize("NFC", label.replace("\ufeff", "").strip())
    if not text:
        raise InputError("The label is empty.")
    if len(text) > MAX_LABEL_LENGTH:
        raise InputError(
            f"The label has {len(text):,} characters; the limit is {MAX_LABEL_LENGTH}."
        )
    if any(unicodedata.category(character) in {"Cc", "Cs"} for character in text):
        raise InputError(f"The label {text!r} holds a control character or a broken one.")
    return text


def check_room(drawings: int, labels: Collection[str]) -> None:
    """Refuses a project that would hold more than the limits allow."""
    if drawings > MAX_DRAWINGS:
        raise InputError(f"A project holds at most {MAX_DRAWINGS:,} drawings.")
    if len(labels) > MAX_LABELS:
        raise InputError(f"A project holds at most {MAX_LABELS:,} labels.")
