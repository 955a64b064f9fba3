"""In a line, the matcher has the last say on a sign that stands by itself."""

from collections.abc import Collection

from hwr.ink.strokes import Ink
from hwr.models.model import Model
from hwr.models.signs.settings import LONGEST_DOUBTED
from hwr.models.signs.weighing import odds_at
from hwr.models.text.alphabet import UNREADABLE
from hwr.models.transcript import Word

REMEMBERED_WORDS = 512


class SignSpotter:
    """It finds a sign that the reader has yet to learn, and refuses one that it sees wrongly."""

    def __init__(self, matcher: Model, untaught: Model, signs: Collection[str]) -> None:
        self._matcher, self._untaught, self._signs = matcher, untaught, signs
        self._verdicts: dict[object, tuple[str, float, tuple[str, ...]]] = {}

    def checked(self, word: Word, line: Ink) -> Word:
        if len(word.text) > LONGEST_DOUBTED and word.text not in self._signs:
            return word
        ink = tuple(line[i] for i in word.strokes)
        if not ink:
            return word
        key = word.text, word.confidence, *(stroke.tobytes() for stroke in ink)
        if key not in self._verdicts:
            if len(self._verdicts) == REMEMBERED_WORDS:
                self._verdicts.clear()
            self._verdicts[key] = self._judged(word, ink)
        text, confidence, alternatives = self._verdicts[key]
        return word._replace(text=text, confidence=confidence, alternatives=alternatives)

    def _judged(self, word: Word, ink: Ink) -> tuple[str, float, tuple[str, ...]]:
        text, confidence = word.text, word.confidence
        if text in self._signs:
            plain = self._untaught.transcribe(ink).words
            text = "".join(each.text for each in plain)
            confidence = min(each.confidence for each in plain)
        match = self._matcher.answer(ink)
        sign = self._matcher.labels[match.scores.argmax()]
        readings = [text]
        if match.taught and sign in self._signs:
            odds, against = odds_at(match.distance), 0 if UNREADABLE in text else confidence
            share = odds / (odds + against)
            readings.insert(odds <= against, sign)
            confidence = share * match.scores.max() if odds > against else (1 - share) * confidence
        best, *others = dict.fromkeys([*readings, word.text, *word.alternatives])
        return best, float(confidence), tuple(others)
