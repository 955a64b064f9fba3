"""Drawings as files hold them: with a label, a writer and a split, any of which may be absent."""

from collections.abc import Iterable
from dataclasses import dataclass

from hwr.errors import MAX_FILE_POINTS, MAX_FILE_STROKES, InputError
from hwr.formats.scanner import whole
from hwr.formats.source import Source
from hwr.ink.examples import Example, check_room, checked_label
from hwr.ink.strokes import Ink, checked_ink

_NO_LABEL = "The drawing has no label."


@dataclass(frozen=True, eq=False)
class Drawing:
    """Checked ink, and what the file says about it."""

    label: str | None
    ink: Ink
    writer: str | None = None
    split: str | None = None

    @property
    def example(self) -> Example:
        if self.label is None:
            raise InputError(_NO_LABEL)
        return Example(self.label, self.ink)


class Collector:
    """Checks a file's drawings as they arrive, and stops at the first one past a limit."""

    def __init__(self, source: Source, *, labelled: bool) -> None:
        self.drawings: list[Drawing] = []
        self._labelled = labelled
        self._labels: set[str] = set()
        self._strokes = self._points = 0
        self._points_foreseen = source.lists - 2 * MAX_FILE_STROKES  # most lists are points

    def add(
        self, label: object, strokes: object, writer: object = None, split: object = None
    ) -> None:
        self._strokes += len(strokes) if isinstance(strokes, list) else 0
        check_amount(self._strokes, self._points)
        ink = checked_ink(strokes)
        self._points += sum(map(len, ink))
        check_amount(self._strokes, max(self._points, self._points_foreseen))
        split = _tag("split", split)
        drawing = Drawing(self._label(label), ink, _tag("writer", writer), split and split.lower())
        check_room(len(self.drawings) + 1, self._labels)
        self.drawings.append(drawing)

    def _label(self, given: object) -> str | None:
        if not self._labelled and given in (None, ""):
            return None
        if given is None:
            raise InputError(_NO_LABEL)
        label = checked_label(_number_as_text(given))
        self._labels.add(label)
        return label


def check_amount(strokes: int, points: int) -> None:
    """A file of nothing but dots would take many times its own size in memory."""
    if strokes > MAX_FILE_STROKES or points > MAX_FILE_POINTS:
        raise InputError(
            f"A file holds at most {MAX_FILE_STROKES:,} strokes and {MAX_FILE_POINTS:,} points."
        )


def new_examples(present: Iterable[Example], incoming: Iterable[Example]) -> list[Example]:
    """Those of `incoming` whose ink is not there yet, each once. The label it has there stays."""
    seen, new = {example.key for example in present}, []
    for example in incoming:
        if example.key not in seen:
            seen.add(example.key)
            new.append(example)
    return new


def _number_as_text(given: object) -> object:
    """People write the label "7" as 7."""
    return str(whole(given)) if type(whole(given)) is int else given


def _tag(key: str, given: object) -> str | None:
    text = _number_as_text(given)
    if text is not None and not isinstance(text, str):
        raise InputError(f"The {key} must be text or a whole number.")
    return (text or "").strip() or None
