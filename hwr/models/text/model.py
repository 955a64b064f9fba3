"""The text reader as a whole: what it is taught, and what it answers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from hwr.arrays import Array
from hwr.ink.examples import Example, Line
from hwr.ink.strip import strip
from hwr.ink.strokes import Ink
from hwr.ink.taps import tap_if_tiny
from hwr.models.model import Answer, LastPass, Model, Portable, Step
from hwr.models.text.adaptation import Adaptation, Material
from hwr.models.text.alphabet import CHARACTERS, OUTPUTS, UNREADABLE
from hwr.models.text.english import English, words_in
from hwr.models.text.network import (
    probabilities,
    probabilities_in,
    shipped_english,
    shipped_network,
)
from hwr.models.text.practice import labels_in, twin_of
from hwr.models.text.reader import Reader
from hwr.models.text.sizes import Sizes
from hwr.models.text.words import words_of
from hwr.models.text.writer import Writer, changes_in, mark
from hwr.models.transcript import Transcript, Word
from hwr.models.weights import shipped
from hwr.nn.ctc import lone_classes

VERSION = 1  # of the maths; stored weights of another version are trained afresh

FIRST_LABEL = len(OUTPUTS) - len(CHARACTERS)  # the outputs before it are no labels
LEAST_LONE = 0.02  # ink less likely than this to be one character is several, or none
LONGEST_LONE = 256  # columns; a longer strip is certainly not one
_MOST_WORDS = 10_000  # of the writer's own, the newest


class Text(Model):
    """Strokes → strip → line network → a probability for every character at every frame."""

    learns_lines = True

    def __init__(self, seed: int) -> None:
        self.fingerprint = f"text/{VERSION}/{shipped('text').digest}"
        self._seed = seed
        self._adopt(Writer(), ())

    def _adopt(self, writer: Writer, examples: Sequence[Example]) -> None:
        self._writer, self.labels = writer, writer.labels
        self._network = writer.network() if writer.changes else shipped_network()
        self._as_one_character = LastPass(self._forward)
        self._sizes = Sizes(self.labels, examples)
        self._readers: dict[bool, Reader] = {}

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
        self._is_cut_short = False
        new, known = (
            Material(
                [example for example in examples if (mark(example) in writer.learned) == is_known],
                [line for line in lines if (mark(line) in writer.learned) == is_known],
            )
            for is_known in (False, True)
        )
        twins: dict[str, int] = {}  # for each new label, the output that it begins as
        for label, ink in _new_labels(new, writer.labels).items():
            yield Step(0, complete=False)
            twins[label] = OUTPUTS.index(twin_of(label, ink))
        network, outputs = writer.network(list(twins.values())), [*writer.outputs, *twins]
        adaptation = Adaptation(network, outputs, self._seed + len(writer.learned))
        for step in adaptation.run(new, known):
            yield step
            if self._is_cut_short:
                adaptation.cut_short()
        words = words_in(" ".join(line.text for line in lines))[-_MOST_WORDS:]
        learned = frozenset([*map(mark, examples), *map(mark, lines)])
        # Sorted, or their order would spell the words that brought them.
        new_labels, changes = sorted([*writer.new_labels, *twins]), changes_in(network)
        order = [outputs.index(label) for label in (*OUTPUTS, *new_labels)]
        changes |= {name: a[..., order] for name, a in changes.items() if name.startswith("output")}
        self._adopt(Writer(tuple(new_labels), changes, tuple(words), learned), examples)
        yield Step(1)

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

    def transcribe(self, ink: Ink, english: bool = True) -> Transcript:
        if english not in self._readers:
            language = shipped_english().knowing(self._writer.words) if english else None
            self._readers[english] = Reader(partial(self._words, language))
        return self._readers[english].transcribe(ink)

    def _words(self, english: English | None, ink: Ink) -> list[Word]:
        seen = strip(ink).padded()
        return words_of(
            seen, probabilities(self._network, seen.planes), self._writer.outputs, english
        )

    def activations(self, ink: Ink) -> list[Array]:
        return [batch[0].copy() for batch in self._as_one_character(ink)]

    def _forward(self, ink: Ink) -> list[Array]:
        return self._network.forward(strip(ink).planes[None, :, :LONGEST_LONE])

    def portable(self) -> Portable:
        english, stored = shipped_english().knowing(self._writer.words), shipped("english").packed
        settings = {
            "layers": shipped("text").description["layers"],
            "twins": [twins._asdict() for twins in self._sizes.twins],
            "words": ",".join(english.lexicon.words),  # which compress better as text than as bytes
            "own_words": list(english.own_frequencies.items()),
        }
        arrays = {name: stored[name] for name in ("costs", "spelling")}
        return Portable("text", settings, self._writer.packed() | arrays)

    def weights(self) -> dict[str, Array]:
        return self._writer.arrays()

    def restore(
        self, labels: Sequence[str], weights: Mapping[str, Array], examples: Sequence[Example] = ()
    ) -> None:
        self._adopt(Writer.checked(labels, weights), examples)


def _new_labels(material: Material, labels: Sequence[str]) -> dict[str, Ink | None]:
    """Each with a drawing of it, unless it comes only in lines."""
    drawn = {example.label: example.ink for example in material.examples}
    text = " ".join(line.text for line in material.lines)
    present = {" ", *labels}
    found = [*drawn, *labels_in(text, [*labels, *drawn])]
    return {label: drawn.get(label) for label in found if label not in present}
