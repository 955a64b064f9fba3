"""How well a network knows its labels, judged only on examples that it was not trained on."""

from collections import Counter, defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from hwr.ink.examples import Example
from hwr.recognizer import Recognizer

MOST_FOLDS = 5
SURE = 0.8  # a wrong answer with this score casts more doubt on the label than on the network


class Trial(NamedTuple):
    """One example, as read by a network that was trained without it."""

    position: int  # among the examples
    label: str
    answer: str | None
    confidence: float  # the score of the answer
    own_score: float  # the score of the example's label


@dataclass(frozen=True)
class Quality:
    """What the trials say."""

    trials: list[Trial]
    untested: list[str]  # labels with one example: without it, the label would not exist

    def right(self) -> int:
        return sum(trial.answer == trial.label for trial in self.trials)

    def confusion(self) -> Counter[tuple[str, str | None]]:
        """How often each label got each answer."""
        return Counter((trial.label, trial.answer) for trial in self.trials)

    def mixed_up(self) -> list[tuple[tuple[str, ...], int]]:
        """The pairs of labels that were taken for each other, the most often first."""
        mistakes = (t for t in self.trials if t.answer not in {t.label, None})
        return Counter(tuple(sorted((t.label, str(t.answer)))) for t in mistakes).most_common()

    def suspects(self) -> list[Trial]:
        """Examples that look like another label, the surest first."""
        wrong = [t for t in self.trials if t.answer not in {t.label, None} and t.confidence >= SURE]
        return sorted(wrong, key=lambda trial: -trial.confidence)

    def weakest(self) -> str | None:
        """The label that another example would help most."""
        if self.untested:
            return self.untested[0]
        scores = defaultdict(list)
        for trial in self.trials:
            scores[trial.label].append(0 if trial.answer is None else trial.own_score)
        return min(scores, key=lambda label: fmean(scores[label]), default=None)


def cross_validate(recognizer: Recognizer) -> Generator[float, None, Quality]:
    """Holds out each part of the examples in turn. Yields the share done, between short steps.

    It uses the recognizer up, which must be untrained. What that knows already is a ready-made
    set, and one example of such a label is enough to test.
    """
    examples, lines = recognizer.examples, recognizer.lines
    recognizer.set_examples(())
    ready_made = recognizer.labels
    counts = Counter(example.label for example in examples)
    untested = [label for label, n in counts.items() if n == 1 and label not in ready_made]
    folds: dict[int, set[int]] = defaultdict(set)
    for position, turn in enumerate(_turns(examples)):
        if examples[position].label not in untested:
            folds[turn % MOST_FOLDS].add(position)

    trials = []
    for number, held_out in enumerate(folds.values()):
        recognizer.set_examples((e for i, e in enumerate(examples) if i not in held_out), lines)
        for step in recognizer.training_to_guess():
            yield (number + step.done) / len(folds)
        for position in sorted(held_out):
            trials.append(_trial(recognizer, position, examples[position]))
            yield (number + 1) / len(folds)
    return Quality(sorted(trials), untested)


def _trial(recognizer: Recognizer, position: int, example: Example) -> Trial:
    label, guess = example.label, recognizer.predict(example.ink, example.height)
    if label in (scores := dict(guess.scores)):
        return Trial(position, label, guess.label, guess.scores[0][1], scores[label])
    is_right = recognizer.read(example.ink) == label  # It was taught as writing.
    return Trial(position, label, label if is_right else None, is_right, is_right)


def first_of_each(examples: Sequence[Example], total: int) -> list[Example]:
    """About `total` examples, shared evenly among the labels, but two of each if it has them."""
    if len(examples) <= total:
        return list(examples)
    each = max(2, total // len({example.label for example in examples}))
    return [e for e, turn in zip(examples, _turns(examples), strict=True) if turn < each]


def _turns(examples: Sequence[Example]) -> list[int]:
    """For each example, how many of its label came before it."""
    seen: Counter[str] = Counter()
    turns = []
    for example in examples:
        turns.append(seen[example.label])
        seen[example.label] += 1
    return turns
