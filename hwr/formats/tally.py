"""The limits of one file, which a folder has too, however many files it spreads its ink over."""

from collections.abc import Iterable, Sequence

from hwr.errors import MAX_FILE_POINTS, MAX_FILE_STROKES, MAX_FOLDER_BYTES, InputError
from hwr.ink.examples import check_room
from hwr.ink.strokes import Ink


class TooMuchError(InputError):
    """The files are past a limit together, so leaving one of them out is no cure."""


def check_amount(strokes: int, points: int) -> None:
    """A file of nothing but dots would take many times its own size in memory."""
    if strokes > MAX_FILE_STROKES or points > MAX_FILE_POINTS:
        raise InputError(
            f"A file holds at most {MAX_FILE_STROKES:,} strokes and {MAX_FILE_POINTS:,} points."
        )


class Tally:
    def __init__(self, name: str) -> None:
        self._name = name
        self.labels: set[str] = set()
        self._drawings = self._lines = self._strokes = self._points = self._unpacked = 0

    def add(
        self, labels: Sequence[str | None] = (), inks: Iterable[Ink] = (), lines: int = 0
    ) -> None:
        """`labels` has one entry for each drawing."""
        self.labels.update(filter(None, labels))
        self._drawings += len(labels)
        self._lines += lines
        for ink in inks:
            self._strokes += len(ink)
            self._points += sum(map(len, ink))
        try:
            check_room(self._drawings, self.labels, self._lines)
            check_amount(self._strokes, self._points)
        except InputError as error:
            raise TooMuchError(f"{self._name}: {error}") from None

    def add_text(self, size: int) -> None:
        """A file counts once unpacked, and again each time that it is included."""
        self._unpacked += size
        if self._unpacked > MAX_FOLDER_BYTES:
            most = f"{MAX_FOLDER_BYTES // 10**6:,} MB"
            raise TooMuchError(f"{self._name}: Its files of drawings hold more than {most}.")
