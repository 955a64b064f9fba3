"""A folder has the limits of one file, however many files its drawings are spread over."""

from collections.abc import Iterable, Sequence

from hwr.errors import MAX_FOLDER_BYTES, InputError
from hwr.formats.drawings import check_amount
from hwr.ink.examples import check_room
from hwr.ink.strokes import Ink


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
            raise InputError(f"{self._name}: {error}") from None

    def add_text(self, size: int) -> None:
        """A file counts once unpacked, and again each time that it is included."""
        self._unpacked += size
        if self._unpacked > MAX_FOLDER_BYTES:
            most = f"{MAX_FOLDER_BYTES // 10**6:,} MB"
            raise InputError(f"{self._name}: Its files of drawings hold more than {most}.")
