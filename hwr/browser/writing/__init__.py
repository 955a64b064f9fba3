"""The commands behind the Write view. The page sends a line's ink as it stores it."""

from dataclasses import asdict
from functools import cached_property

from hwr.browser.session import Record, Session, ink_fields, line_in
from hwr.browser.writing.characters import at_usual_size, corrected_characters
from hwr.browser.writing.rereading import ShownWord, reread
from hwr.errors import InputError
from hwr.ink.examples import checked_text
from hwr.ink.strokes import ink_from, part_of
from hwr.measuring.text import edit_distance
from hwr.recognizer import Recognizer

_SURE = 0.9
_SHORT = 3  # so few characters do not show how large they are: s and S look the same


class Writing:
    """Holds nothing of the page's, so it works the same after a restart."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def read(
        self, ink: str, words: list[Record], language: str | None, traced: bool = False
    ) -> list[Record]:
        """The words of a line whose ink has changed since it showed these."""
        shown = reread(
            line_in(ink, traced),
            [ShownWord(**word) for word in words],
            lambda strokes: self._session.recognizer.transcribe(strokes, language=language),
        )
        return [asdict(word) for word in shown]

    def to_teach(
        self, ink: str, words: list[Record], index: int, traced: bool = False
    ) -> dict[str, list[Record]]:
        """The lines or the examples that a corrected word makes."""
        recognizer, strokes = self._session.recognizer, line_in(ink, traced)
        shown = [ShownWord(**word) for word in words]
        word = shown[index]
        if recognizer.model.learns_lines:
            part = _with_sure_neighbours(shown, index) if len(word.text) <= _SHORT else [word]
            text = checked_text(" ".join(each.text for each in part))
            own = part_of(strokes, (i for each in part for i in each.strokes))
            return {"lines": [{"text": text} | ink_fields(own)], "examples": []}

        own = tuple(strokes[i] for i in word.strokes)
        # A project with a height gives it to a drawing with none, which would then seem tiny.
        examples, height = [], recognizer.settings.height
        for label, drawing in corrected_characters(own, word.read, word.text, recognizer.labels):
            sized = at_usual_size(drawing, label, recognizer.examples) if height else drawing
            fields = ink_fields(ink_from(sized, traced=traced))
            examples.append({"label": label, "height": height} | fields)
        return {"lines": [], "examples": examples}

    def errors(self, ink: str, text: str, language: str | None) -> list[int]:
        """How many characters of a line that is not yet taught are misread: untaught, and now."""
        if not self._session.recognizer.model.learns_lines:
            raise InputError("Only the text reader learns from whole lines.")
        readers = self._untaught, self._session.recognizer
        return [edit_distance(text, each.read(line_in(ink), language=language)) for each in readers]

    def compared(
        self, ink: str, words: list[Record], language: str | None, traced: bool = False
    ) -> list[Record]:
        """The words, with `untaught` set on those that teaching has made a difference to."""
        readers = self._untaught, self._session.recognizer
        readings = [
            each.transcribe(line_in(ink, traced), language=language).words for each in readers
        ]
        shown = [ShownWord(**word) for word in words]
        for word in shown:
            untaught, taught = (
                " ".join(each.text for each in reading if {*each.strokes} & {*word.strokes})
                for reading in readings
            )
            # A word that has been taught is read right now, so only its first reading counts.
            is_first = word.read == taught or word.taught
            word.untaught = untaught if is_first and untaught != word.read else None
        return [asdict(word) for word in shown]

    @cached_property
    def _untaught(self) -> Recognizer:
        return Recognizer.starter("text")


def _with_sure_neighbours(words: list[ShownWord], index: int) -> list[ShownWord]:
    def is_sure(other: int) -> bool:
        word, first = words[other], words[min(other, index)]
        is_untouched = word.text == word.read and first.gap == " " and not first.typed
        return is_untouched and word.confidence >= _SURE and word.read != words[index].read

    around = range(max(index - 1, 0), min(index + 2, len(words)))
    return [words[other] for other in around if other == index or is_sure(other)]
