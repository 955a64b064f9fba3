"""The commands behind the Write view."""

from typing import Any

from hwr.browser.session import Session, stored_ink
from hwr.ink.strokes import Ink, Strokes, checked_line
from hwr.reading.reader import LineReader


class Writing:
    """Holds the line on the pad, so that the page sends each stroke only once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ink: Ink = ()
        self._made_for = -1
        self._reader: LineReader

    def read(
        self, kept: int, added: Strokes, corrections: list[tuple[list[int], str]]
    ) -> dict[str, Any]:
        """Reads the first `kept` strokes of the last line, and those `added` to them."""
        session = self._session
        if self._made_for != session.revision:
            self._made_for = session.revision
            self._reader = LineReader(session.model, session.examples)
        self._ink = self._ink[:kept] + checked_line(added)
        self._line = self._reader.read(self._ink, {tuple(s): label for s, label in corrections})
        return {"text": self._line.text, "characters": [c._asdict() for c in self._line.characters]}

    def as_example(self, strokes: list[int]) -> str:
        """A character of the line, enlarged to stand among the examples, as JSON."""
        return stored_ink(self._line.as_taught(tuple(self._ink[i] for i in strokes)))
