"""How well a project's network reads its test drawings, and hands that it has never seen."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from hwr.formats.drawings import new_examples
from hwr.groups import grouped
from hwr.ink.examples import Example
from hwr.measuring.quality import MOST_FOLDS
from hwr.recognizer import Recognizer


@dataclass
class Tally:
    """The answers to some drawings. A "not taught" counts as wrong."""

    right: int = 0
    left_out: int = 0  # because that very ink was taught, or its label was not
    mistakes: Counter[tuple[str, str | None]] = field(default_factory=Counter)  # (drawn, read)

    @property
    def tested(self) -> int:
        return self.right + self.mistakes.total()

    def count(self, label: str, answer: str | None) -> None:
        if answer == label:
            self.right += 1
        else:
            self.mistakes[label, answer] += 1


@dataclass
class Unseen:
    """The writer None stands for all the drawings that name none."""

    test_split: Tally = field(default_factory=Tally)
    writers: dict[str | None, Tally] = field(default_factory=dict)  # none, or two or more


def measure_unseen(project: Recognizer) -> Generator[float, None, Unseen]:
    """Yields the share done, between short steps. The project must be trained, and stays so.

    It reads its test split itself, and the writers that it has not learned from. The others are
    held out in turn, some at a time, from a new network with the same settings. That learns no
    lines, since a line does not say whose it is.
    """
    unseen, learned = Unseen(), project.training_examples
    hands = grouped(project.examples, lambda example: example.writer)
    if len(hands) > 1:
        unseen.writers = {writer: Tally() for writer in hands}
    seen = {example.writer for example in learned} | ({None} if project.lines else set())
    known = [writer for writer in unseen.writers if writer in seen]
    folds = [known[start::MOST_FOLDS] for start in range(min(MOST_FOLDS, len(known)))]

    def tallies(example: Example) -> list[Tally]:
        is_stranger = unseen.writers and example.writer not in seen
        return [unseen.test_split, *([unseen.writers[example.writer]] if is_stranger else [])]

    kept_back = [(e, tallies(e)) for e in project.examples if e.is_for_testing]
    for done in _read(project, kept_back):
        yield done / (len(folds) + 1)

    fresh = Recognizer.from_project(project.settings)
    for number, fold in enumerate(folds, 1):
        fresh.set_examples(e for e in learned if e.writer not in fold)
        for step in fresh.training_to_guess():
            yield (number + 0.8 * step.done) / (len(folds) + 1)
        asked = [(e, [unseen.writers[writer]]) for writer in fold for e in hands[writer]]
        for done in _read(fresh, asked):
            yield (number + 0.8 + 0.2 * done) / (len(folds) + 1)
    return unseen


def _read(
    recognizer: Recognizer, asked: Sequence[tuple[Example, Iterable[Tally]]]
) -> Iterator[float]:
    """Counts each example's answer in its tallies. Yields the share done."""
    labels = set(recognizer.labels)
    new = set(new_examples(recognizer.training_examples, (example for example, _ in asked)))
    for done, (example, tallies) in enumerate(asked, 1):
        if example in new and example.label in labels:
            answer = recognizer.predict(example.ink, example.height).label
            for tally in tallies:
                tally.count(example.label, answer)
        else:
            for tally in tallies:
                tally.left_out += 1
        yield done / len(asked)
