"""Trains the head: each example is hidden in turn, and the others must recognise it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hwr.arrays import Array, Indices
from hwr.models.default.head import MOST_UNITS, POOLING, SHAPE_EMPHASIS, Comparison, Head
from hwr.nn.optimisers import Adam

EPOCHS = 20
USUAL_REACH = 14.5

_SHARED_REACH = 1.05  # such a unit keeps one outline for all of its examples
_RATE = 0.2
_SLIPS = 0.02  # some examples are mislabelled or badly drawn, and are not worth bending for
_ALARM, _ALARM_FADING = 40, 0.25
# How firmly each is held to where it began. Hands differ most in how regular their strokes are.
_EMPHASIS_PULL, _BIAS_PULL = np.array([4, 4, 0.7, 4, 0.4]), 0.5


class Quiz(NamedTuple):
    """Drawings that the head is asked about, one a row."""

    comparison: Comparison
    answers: Indices  # the right labels


class Loss:
    """How badly the head does in a quiz, given its boosts and shifts.

    A boost multiplies an emphasis by e^boost, which keeps it above zero. A shift adds to a bias.
    """

    def __init__(self, head: Head, quiz: Quiz) -> None:
        self._units, self._differences = quiz.comparison.units, quiz.comparison.differences
        self._offsets = head.biases[self._units] + quiz.comparison.absent
        self._emphasis = head.emphasis
        owners = head.owners[self._units]
        self._same_label = (owners[:, :, None] == owners[:, None]).astype(float)
        self._is_right = owners == quiz.answers[:, None]

        # A unit that answers to other labels' examples will raise false alarms. This part of the
        # loss needs no second example of a label.
        first_costs = self._differences @ head.emphasis + self._offsets
        shares = 1 / np.bincount(head.owners)[quiz.answers]
        alarms = _ALARM * shares[:, None] * np.exp(-_ALARM_FADING * first_costs) * ~self._is_right
        self._alarms = self._by_unit(alarms, len(head.biases))

    def __call__(self, boosts: Array, shifts: Array) -> tuple[float, list[Array]]:
        """The loss, and its slopes for the boosts and the shifts."""
        emphasis = self._emphasis * np.exp(boosts)
        costs = self._differences @ emphasis + self._offsets + shifts[self._units]
        surprised, errors = self.surprise(costs)
        alarms = self._alarms * np.exp(-_ALARM_FADING * shifts)
        boost_pulls, shift_pulls = _EMPHASIS_PULL * boosts, _BIAS_PULL * shifts
        loss = surprised + alarms.sum() + (boost_pulls @ boosts + shift_pulls @ shifts) / 2
        return float(loss), [
            np.einsum("ij,ijk->k", errors, self._differences) * emphasis + boost_pulls,
            self._by_unit(errors, len(shifts)) - _ALARM_FADING * alarms + shift_pulls,
        ]

    def surprise(self, costs: Array) -> tuple[float, Array]:
        """The cross-entropy among each shortlist's labels, and its slope for each cost."""
        votes = np.exp(POOLING * (costs.min(axis=1, keepdims=True) - costs))
        pools = np.einsum("ijk,ik->ij", self._same_label, votes) + 1e-100
        shares = votes / pools  # each unit's part in its label's pool
        chances = shares * pools ** (1 / POOLING)
        chances /= chances.sum(axis=1, keepdims=True)
        right = (chances * self._is_right).sum(axis=1, keepdims=True)
        surprises = np.log((1 + _SLIPS) / (right + _SLIPS))
        # A lone example, once hidden, has no right answer to find.
        surprise = surprises[right > 0].sum()
        return float(surprise), (shares * self._is_right - chances) * right / (right + _SLIPS)

    def _by_unit(self, values: Array, units: int) -> Array:
        return np.bincount(self._units.ravel(), values.ravel(), units).astype(float)


def descend(head: Head, quiz: Quiz) -> Iterator[float]:
    """Gradient descent on the emphasis and biases. Yields the first loss, then each step's."""
    loss, first_emphasis, first_biases = Loss(head, quiz), head.emphasis, head.biases
    parameters: list[Array] = [np.zeros(len(head.emphasis)), np.zeros(len(head.biases))]
    value, slopes = loss(*parameters)
    optimiser, rate = Adam(parameters, _RATE), _RATE
    yield max(value, 0) / len(quiz.answers)
    for epoch in range(EPOCHS):
        boosts, shifts = moved = [parameter.copy() for parameter in parameters]
        optimiser.rate = rate * (1 - epoch / EPOCHS)
        optimiser.step(moved, slopes)
        new_value, new_slopes = loss(boosts, shifts)
        if new_value > value:  # it overshot: stay, shed the momentum, and take shorter steps
            optimiser, rate = Adam(parameters, rate), rate / 2
        else:
            parameters, value, slopes = moved, new_value, new_slopes
            head.emphasis = (first_emphasis * np.exp(boosts)).astype(np.float32)
            head.biases = (first_biases + shifts).astype(np.float32)
        yield max(value, 0) / len(quiz.answers)


def reaches(head: Head, quiz: Quiz) -> Array:
    """For each unit. A label's only example must stretch further, and so must shared units."""
    reach = _reach(head, quiz)
    counts = np.bincount(head.owners, head.sized)[head.owners]
    taught = np.where(counts == 1, max(reach, USUAL_REACH), reach)
    taught[counts == MOST_UNITS] *= _SHARED_REACH
    return np.where(head.sized, taught, head.reaches).astype(np.float32)


def _reach(head: Head, quiz: Quiz) -> float:
    """How far off a shape may be: further for a hand whose own examples differ more."""
    units, differences, absent, *_ = quiz.comparison
    own = (head.owners[units] == quiz.answers[:, None]) * head.sized[units]
    gaps = np.where(own, differences @ SHAPE_EMPHASIS + absent, np.inf).min(axis=1)
    gaps = np.sort(gaps[np.isfinite(gaps) & (gaps > 0.01)])  # a pasted copy shows no hand
    if not len(gaps):
        return USUAL_REACH
    # The median, a cap and a few imagined ordinary examples keep an odd one from opening the door.
    seen = 10 + 0.9 * min(float(gaps[len(gaps) // 2]), 12)
    return (len(gaps) * seen + 4 * USUAL_REACH) / (len(gaps) + 4)
