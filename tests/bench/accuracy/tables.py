"""The measurements. Each takes sets of drawings by name, and yields a table's rows."""

import random
import string
from dataclasses import replace
from itertools import pairwise

import numpy as np

from hwr.measuring.writers import Trial, few_shot
from tests.bench.accuracy.learners import OURS, PARTS, reader, trained
from tests.bench.accuracy.peers import PEERS

SHOTS = 1, 3
ALPHABETS = {"digits": string.digits, "letters": string.ascii_lowercase}
HABITS = {
    "As written": lambda ink: ink,
    "Half the size": lambda ink: tuple(stroke / 2 for stroke in ink),
    "Twice the size": lambda ink: tuple(stroke * 2 for stroke in ink),
    "Backwards": lambda ink: tuple(stroke[::-1] for stroke in ink[::-1]),
    "Strokes in reverse order": lambda ink: ink[::-1],
    "A third of the points": lambda ink: tuple(np.vstack([s[:-1:3], s[-1:]]) for s in ink),
}
BANDS = 0, 0.6, 0.8, 0.95, 0.99, 1.001


def percent(flags):
    flags = list(flags)
    return f"{100 * np.mean(flags):.1f}" if flags else "-"


def error(learn, trials):
    readers = ((learn(trial.taught), trial.tested) for trial in trials)
    return percent(read(e.ink) != e.label for read, tested in readers for e in tested)


def errors(learners, columns):
    yield ["", *columns]
    for name, learn in learners.items():
        yield [name, *(" / ".join(error(learn, t) for t in each) for each in columns.values())]


def own_hand(sets):
    return {name: [few_shot(found, shots, 0) for shots in SHOTS] for name, found in sets.items()}


def other_hand(drawings):
    """Each writer teaches 20 labels at most, once each, and the next writer's drawings are read."""
    hands, rng = {}, random.Random(0)
    for drawing in drawings:
        hands.setdefault(drawing.writer or "", {})[drawing.label] = drawing.example
    for teacher, pupil in pairwise(hands[writer] for writer in sorted(hands)):
        shared = sorted(teacher.keys() & pupil.keys())
        if len(shared) >= min(20, len(teacher)):
            labels = rng.sample(shared, min(20, len(shared)))
            yield Trial(*([hand[label] for label in labels] for hand in (teacher, pupil)))


def peers(sets):
    """Errors in %, with one / three examples a label."""
    return errors(OURS | PEERS, own_hand(sets))


def hands(sets):
    """Errors in % in another person's hand, with one example of each of 20 labels at most."""
    columns = {name: [list(other_hand(drawings))] for name, drawings in sets.items()}
    no_encoder = {name: learn for name, learn in PARTS.items() if name.startswith("No encoder")}
    return errors({"default": OURS["default"]} | no_encoder | PEERS, columns)


def parts(sets):
    """Errors in % without each part of the default network, with one / three examples a label."""
    columns = own_hand(sets)
    name, first = next(iter(columns.items()))
    columns[f"{name}, with backward twins"] = [list(map(with_twins, trials)) for trials in first]
    return errors(PARTS, columns)


def with_twins(trial):
    """Ten of the labels, each with a twin that is the same drawing made backwards."""
    labels = sorted({example.label for example in trial.taught})[:10]
    kept = ([example for example in side if example.label in labels] for side in trial)

    def twin(example):
        return replace(example, label=f"{example.label} back", ink=HABITS["Backwards"](example.ink))

    return Trial(*([*side, *map(twin, side)] for side in kept))


def habits(sets):
    """Errors in % when the tested drawings are changed, with three examples a label."""
    yield ["", *sets]
    columns = [
        [(reader(trained(trial.taught)), trial.tested) for trial in few_shot(drawings, 3, 0)]
        for drawings in sets.values()
    ]
    for name, change in HABITS.items():
        cells = (
            percent(read(change(e.ink)) != e.label for read, tested in column for e in tested)
            for column in columns
        )
        yield [name, *cells]


def untaught(sets):
    """Untaught drawings accepted / taught ones refused, in %."""
    yield ["Taught", *sets]
    for labels, shots in ((1, 1), (1, 3), (3, 3), (13, 1), (13, 3)):
        cells = (refusals(few_shot(drawings, shots, 0), labels) for drawings in sets.values())
        yield [f"{labels} × {shots}", *cells]


def refusals(trials, count):
    accepted, refused, rng = [], [], random.Random(0)
    for taught, tested in trials:
        labels = sorted({example.label for example in taught})
        rng.shuffle(labels)
        for start in range(0, len(labels) - count + 1, count)[:3]:
            known = labels[start : start + count]
            model = trained([example for example in taught if example.label in known])
            far = model.distances([example.ink for example in tested]).min(axis=1) > 1
            is_known = np.array([example.label in known for example in tested])
            accepted += list(~far[~is_known])
            refused += list(far[is_known])
    return f"{percent(accepted)} / {percent(refused)}"


def calibration(sets):
    """The answers of all the sets together, by their best score."""
    trials = (trial for each in own_hand(sets).values() for trials in each for trial in trials)
    scores, is_right = np.array([row for trial in trials for row in confidences(trial)]).T
    yield ["Best score, %", "Answers", "Mean score, %", "Right, %"]
    for low, high in pairwise(BANDS):
        band = (low <= scores) & (scores < high)
        name = f"{100 * low:.0f} to {100 * high:.0f}"
        yield [name, f"{band.sum():,}", percent(scores[band]), percent(is_right[band])]


def confidences(trial):
    model = trained(trial.taught)
    for example in trial.tested:
        scores = model.answer(example.ink).scores
        yield scores.max(), model.labels[scores.argmax()] == example.label


def starters(sets):
    """The ready-made sets on strangers' drawings, in %."""
    yield ["", "Drawings", "Wrong", "Refused", "Mean best score", "Wrong after one example each"]
    for starter, labels in ALPHABETS.items():
        model = trained([], starter=starter)
        for name, drawings in sets.items():
            if {drawing.label for drawing in drawings} != set(labels):
                continue
            answers = [(model.answer(drawing.ink), drawing.label) for drawing in drawings]
            yield [
                f"{starter}, on {name}",
                f"{len(drawings):,}",
                percent(model.labels[a.scores.argmax()] != label for a, label in answers),
                percent(not answer.taught for answer, _ in answers),
                percent(answer.scores.max() for answer, _ in answers),
                error(lambda e, s=starter: reader(trained(e, starter=s)), few_shot(drawings, 1, 0)),
            ]


def strays(sets):
    """Drawings of other labels that a ready-made set accepts, in %."""
    yield ["", *sets]
    for starter in ALPHABETS:
        model = trained([], starter=starter)
        others = (
            [d for d in each if d.label.lower() not in model.labels] for each in sets.values()
        )
        yield [
            starter,
            *(percent(model.answer(d.ink).taught for d in each[::3]) for each in others),
        ]


TABLES = {
    table.__name__: table
    for table in (peers, hands, parts, habits, untaught, calibration, starters, strays)
}
