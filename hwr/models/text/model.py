"""The text reader as a whole: what it is taught, and what it answers."""

# What only learning needs is imported then, so a tab's first guess need not wait.
# ruff: noqa: PLC0415

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain

import numpy as np

from hwr.arrays import Array
from hwr.ink.examples import Example, Line
from hwr.ink.strokes import Ink
from hwr.ink.taps import tap_if_tiny
from hwr.language.hints import NO_HINTS, Hints, constraint_of
from hwr.language.own_words import words_in
from hwr.models.model import Answer, Model, Portable, Step
from hwr.models.page import Page
from hwr.models.text.alphabet import CHARACTERS, OUTPUTS, SPACE, UNREADABLE
from hwr.models.text.fitting import fitting_words
from hwr.models.text.languages import Codes, codes_for, machine_of
from hwr.models.text.network import layers, probabilities_in, shipped_networks
from hwr.models.text.paper import rows_on, words_on
from hwr.models.text.reader import IsSign, Reader, frames_of, no_sign, passed, renumbered
from hwr.models.text.sizes import Sizes
from hwr.models.text.words import words_of
from hwr.models.text.writer import Writer, changes_in, mark
from hwr.models.transcript import Transcript, Word
from hwr.models.weights import shipped
from hwr.nn.ctc import lone_classes
from hwr.pictures.cutout import side_by_side

VERSION = 2  # of the maths; stored weights of another version are trained afresh

FIRST_LABEL = len(OUTPUTS) - len(CHARACTERS)  # the outputs before it are no labels
LEAST_LONE = 0.02  # ink less likely than this to be one character is several, or none
LONGEST_LONE = 256  # columns; a longer strip is certainly not one
_MOST_WORDS = 10_000  # of the writer's own, the newest


class Text(Model):
    """A strip or a cut-out → line network → a probability for every character at every frame."""

    learns_lines = True

    def __init__(self, seed: int) -> None:
        self.fingerprint = f"text/{VERSION}/{shipped('text').digest}"
        self._seed = seed
        self._adopt(Writer(), ())

    def _adopt(self, writer: Writer, examples: Sequence[Example]) -> None:
        self._writer, self.labels = writer, writer.labels
        self._networks = writer.networks() if writer.changes else shipped_networks()
        self._sizes = Sizes(self.labels, examples)
        self._machine = cache(partial(machine_of, own_words=writer.words))
        self._reader = Reader(self._words)

    def train(self, examples: Sequence[Example], lines: Sequence[Line] = ()) -> Iterator[Step]:
        if examples or lines:
            yield from self._learn(Writer(), examples, lines)
        else:
            self._adopt(Writer(), ())

    def train_further(
        self,
        examples: Sequence[Example],
        lines: Sequence[Line],
        known: int,
        *,
        endless: bool = False,
    ) -> Iterator[Step]:
        """Only what was added takes time, unless something was changed or taken away."""
        if self._writer.learned < {*map(mark, examples), *map(mark, lines)}:
            return self._learn(self._writer, examples, lines)
        return self.train(examples, lines)

    def _learn(
        self, writer: Writer, examples: Sequence[Example], lines: Sequence[Line]
    ) -> Iterator[Step]:
        """Trains a copy, so that the present weights answer until the run has ended."""
        from hwr.models.text.adaptation import Adaptation, Material
        from hwr.models.text.practice import new_labels_in, twin_of

        self._is_cut_short = False
        new, known = (
            Material(
                [example for example in examples if (mark(example) in writer.learned) == is_known],
                [line for line in lines if (mark(line) in writer.learned) == is_known],
            )
            for is_known in (False, True)
        )
        twins: dict[str, int] = {}  # for each new label, the output that it begins as
        for label, ink in new_labels_in(*new, writer.labels).items():
            yield Step(0, complete=False)
            twins[label] = OUTPUTS.index(twin_of(label, ink))
        networks, outputs = writer.networks(list(twins.values())), [*writer.outputs, *twins]
        adaptation = Adaptation(networks, outputs, self._seed + len(writer.learned))
        for step in adaptation.run(new, known):
            yield step
            if self._is_cut_short:
                adaptation.cut_short()
        words = words_in(" ".join(line.text for line in lines))[-_MOST_WORDS:]
        learned = frozenset([*map(mark, examples), *map(mark, lines)])
        # Sorted, or their order would spell the words that brought them.
        new_labels, changes = sorted([*writer.new_labels, *twins]), changes_in(networks)
        order = [outputs.index(label) for label in (*OUTPUTS, *new_labels)]
        changes |= {name: a[..., order] for name, a in changes.items() if name.startswith("output")}
        self._adopt(Writer(tuple(new_labels), changes, tuple(words), learned), examples)
        yield Step(1)

    def can_learn(self, line: Line) -> bool:
        from hwr.models.text.adaptation import loss_if_plausible
        from hwr.models.text.practice import exercises_in

        return None not in map(loss_if_plausible, exercises_in(line, self.labels))

    def cut_short(self) -> None:
        self._is_cut_short = True

    def answer(self, ink: Ink, height: float | None = None) -> Answer:
        ink = tap_if_tiny(ink, height)
        chances = lone_classes(probabilities_in(self._as_one_character(ink)))
        scores = self._sizes.reweighted(chances[FIRST_LABEL:], ink, height)
        unreadable = chances[OUTPUTS.index(UNREADABLE)]
        if scores.sum() > max(LEAST_LONE, unreadable):
            return Answer(scores / (scores.sum() + unreadable), taught=True)
        return Answer(scores, taught=False)  # and they add up to little

    def transcribe(
        self, ink: Ink, hints: Hints = NO_HINTS, is_sign: IsSign = no_sign
    ) -> Transcript:
        codes = codes_for(hints.language)
        if not hints.constrain:
            return self._reader.transcribe(ink, codes, is_sign, is_upright=hints.is_upright)
        if not (rows := [row.strokes for row in self._reader.rows(ink, codes, is_sign)]):
            return Transcript(())
        words = self._search(*self._all_frames(ink, rows), codes, hints)
        return Transcript(tuple(renumbered(word, [*chain(*rows)]) for word in words))

    def transcribe_page(self, page: Page, hints: Hints = NO_HINTS) -> Iterator[Sequence[Word]]:
        codes, search = codes_for(hints.language), partial(self._search, hints=hints)
        if not (hints.constrain and page.rows):
            return rows_on(page, self._networks.paper, search, codes)
        whole = side_by_side([row.cutout for row in page.rows])
        return iter([words_on(whole, self._networks.paper, search, codes)])

    def _words(self, ink: Ink, codes: Codes) -> list[Word]:
        return self._search(*frames_of(self._networks.pen, ink), codes)

    def _search(
        self, frames: Array, places: Array, codes: Codes, hints: Hints = NO_HINTS
    ) -> list[Word]:
        outputs = self._writer.outputs
        if not (constraint := constraint_of(hints)):
            return words_of(frames, places, outputs, self._machine(codes))
        return fitting_words(frames, places, outputs, constraint, self._machine(codes))

    def _all_frames(self, ink: Ink, rows: list[list[int]]) -> tuple[Array, Array]:
        """All the rows as one, with a space between them."""
        outputs, frames, places = self._writer.outputs, list[Array](), list[Array]()
        for row in rows:
            own, at = frames_of(self._networks.pen, tuple(ink[i] for i in row))
            places.append(at + sum(map(len, frames)))
            frames += [own, np.eye(1, len(outputs), SPACE)]
        return np.concatenate(frames[:-1]), np.concatenate(places)

    def activations(self, ink: Ink) -> list[Array]:
        return [batch[0].copy() for batch in self._as_one_character(ink)]

    def _as_one_character(self, ink: Ink) -> list[Array]:
        return passed(self._networks.pen, ink, LONGEST_LONE)[0]

    def portable(self) -> Portable:
        """Without the writer's own words, from which anyone could tell what they wrote."""
        settings = {"layers": layers(), "twins": [twins._asdict() for twins in self._sizes.twins]}
        return Portable("text", settings, self._writer.packed())

    def weights(self) -> dict[str, Array]:
        return self._writer.arrays()

    def restore(
        self, labels: Sequence[str], weights: Mapping[str, Array], examples: Sequence[Example] = ()
    ) -> None:
        self._adopt(Writer.checked(labels, weights), examples)
