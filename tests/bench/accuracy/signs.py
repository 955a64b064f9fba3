"""Text projects that are taught signs, beside Empty ones, and the fit of the weighing."""

import random
from functools import cache

import numpy as np

from hwr import Recognizer
from hwr.groups import grouped
from hwr.measuring.writers import few_shot
from hwr.models.signs.settings import RESIZED_SIGN
from tests.bench.accuracy.learners import trained
from tests.bench.accuracy.tables import SHOTS, percent

# The sets' names for shapes that are characters. A circle, a tick and a triangle stay signs.
NAMED_CHARACTERS = {
    *("asterisk", "exclamation_point", "line", "caret", "question_mark"),
    *(f"{side}_{kind}" for side in ("left", "right") for kind in ("curly_brace", "sq_bracket")),
    *("Barline", "Common-Time", "Dot", "Sharp"),
}
CHARACTERS_A_SIGN = 5  # how many are drawn in a Text project, for each drawing of a sign


def divided(sets):
    """The sets of signs, and the drawings of the sets that hold only characters."""
    characters = {d: None for each in sets.values() if _are_characters(each) for d in each}
    signs = {
        name: [d for d in each if len(d.label) > 1 and d.label not in NAMED_CHARACTERS]
        for name, each in sets.items()
    }
    return {name: each for name, each in signs.items() if each}, list(characters)


def _are_characters(drawings):
    return all(len(drawing.label) == 1 for drawing in drawings)


def one_of_each(drawings, rng):
    return [rng.choice(alike) for alike in grouped(drawings, lambda d: d.label).values()]


def project(starter, examples):
    recognizer = Recognizer.starter(starter) if starter else Recognizer()
    recognizer.set_examples(example.for_training for example in examples)
    return recognizer


def signs(sets):
    """Text projects that are taught signs, beside Empty ones, in %."""
    of_signs, characters = divided(sets)
    trials = {name: [few_shot(each, n, 0) for n in SHOTS] for name, each in of_signs.items()}
    yield ["", *trials]

    def row(name, measure):
        cells = ([percent(measure(each)) for each in by_shots] for by_shots in trials.values())
        return [name, *map(" / ".join, cells)]

    for name, starter in ("Empty", None), ("Text", "text"):
        yield row(f"{name}: errors, 1 / 3 examples", lambda each, s=starter: _errors(s, each))
    yield row("Text: characters lost, 1 / 3 examples", lambda each: _lost(each, characters))
    for name, starter in ("Empty", None), ("Text", "text"):
        columns = [_three_taught(starter, by_shots[-1]) for by_shots in trials.values()]
        for number, what in enumerate(
            ("taught refused", "untaught as a sign", "untaught accepted")
        ):
            if starter or number < 2:
                yield [f"{name}, 3 × 3: {what}", *(percent(each[number]) for each in columns)]


def _errors(starter, trials):
    for taught, tested in trials:
        recognizer = project(starter, taught)
        yield from (recognizer.predict(e.ink).scores[0][0] != e.label for e in tested)


def _lost(trials, characters):
    """Of those that were read right before the signs were taught."""
    rng = random.Random(0)
    for taught, _ in trials:
        recognizer = project("text", taught)
        asked = filter(_is_read_right, one_of_each(characters, rng))
        yield from (recognizer.predict(d.ink).label != d.label for d in asked)


@cache
def _is_read_right(drawing):
    return _untaught().predict(drawing.ink).label == drawing.label


@cache
def _untaught():
    return Recognizer.starter("text")


def _three_taught(starter, trials):
    refused, as_sign, accepted, rng = [], [], [], random.Random(0)
    for taught, tested in trials:
        labels = sorted({example.label for example in taught})
        known = rng.sample(labels, min(3, len(labels)))
        recognizer = project(starter, [example for example in taught if example.label in known])
        for example in tested:
            label = recognizer.predict(example.ink).label
            if example.label in known:
                refused.append(label is None)
            else:
                as_sign.append(label in known)
                accepted.append(label is not None)
    return refused, as_sign, accepted


def weighing(sets):
    """The values for hwr/models/signs/settings.py, fitted on writers that no other table tests."""
    of_signs, characters = divided(sets)
    rng, rows = random.Random(0), []
    for each in of_signs.values():
        for taught, tested in (trial for n in SHOTS for trial in few_shot(each, n, 0)):
            matcher = trained(taught)
            for drawings, is_sign in (tested[::2], 1), (one_of_each(characters, rng), 0):
                weight = (1 if is_sign else CHARACTERS_A_SIGN) / max(len(drawings), 1)
                rows += [(*_evidence(matcher, d.ink), is_sign, weight) for d in drawings]
    disputed, distances, certainties, are_signs, weights = np.array(rows).T
    steepness, even = _fitted(distances, certainties, are_signs, weights * disputed)
    yield ["Drawings in dispute", "EVEN_DISTANCE", "STEEPNESS"]
    yield [f"{disputed.sum():,.0f}", f"{even:.2f}", f"{steepness:.1f}"]


def _evidence(matcher, ink):
    match, guess = matcher.answer(ink), _untaught().predict(ink)
    distance = match.distance + RESIZED_SIGN * match.resized
    return match.taught and guess.label is not None, distance, guess.scores[0][1]


def _fitted(distances, certainties, are_signs, weights):
    """Logistic regression, over a grid: there are only two numbers."""

    def loss(pair):
        steepness, even = pair
        logits = steepness * (even - distances) - np.log(certainties + 1e-9)
        return weights @ np.logaddexp(0, np.where(are_signs, -logits, logits))

    grid = ((s, even) for s in np.arange(1, 20, 0.5) for even in np.arange(0, 1.2, 0.01))
    return min(grid, key=loss)
