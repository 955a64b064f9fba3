"""Trains the head: each example is hidden in turn, and the others must recognise it."""

from collections.abc import Iterator

import numpy as np

from hwr.arrays import Array, Indices
from hwr.models.default.head import POOLING, SHAPE_EMPHASIS, USUAL_EMPHASIS, Comparison, Head
from hwr.nn.optimisers import Adam

EPOCHS = 20
USUAL_REACH = 14.5

_RATE = 0.2
_SLIPS = 0.02  # some examples are mislabelled or badly drawn, and are not worth bending for
# How firmly each is held to where it began. Hands differ most in how regular their strokes are.
_EMPHASIS_PULL, _BIAS_PULL = np.array([6, 6, 1, 6, 0.5]), 0.5


def descend(head: Head, quiz: Comparison, answers: Indices) -> Iterator[float]:
    """Gradient descent on the head's emphasis and biases. Yields the loss before each step."""
    first_biases = head.biases
    boosts, shifts = parameters = [np.zeros(len(head.emphasis)), np.zeros(len(head.biases))]
    optimiser = Adam(parameters, _RATE)
    for epoch in range(EPOCHS):
        loss, errors = surprise(head.costs(quiz), head.owners[quiz.units], answers)
        loss += (_EMPHASIS_PULL * boosts @ boosts + _BIAS_PULL * shifts @ shifts) / 2
        yield loss / len(answers)

        # The emphasis is learned as a logarithm, which keeps it above zero.
        boost_slopes = np.einsum("ij,ijk->k", errors, quiz.differences) * head.emphasis
        shift_slopes = np.bincount(quiz.units.ravel(), errors.ravel(), len(shifts))
        optimiser.rate = _RATE * (1 - epoch / EPOCHS)
        optimiser.step(
            parameters, [boost_slopes + _EMPHASIS_PULL * boosts, shift_slopes + _BIAS_PULL * shifts]
        )
        head.emphasis = (USUAL_EMPHASIS * np.exp(boosts)).astype(np.float32)
        head.biases = (first_biases + shifts).astype(np.float32)


def surprise(costs: Array, owners: Indices, answers: Indices) -> tuple[float, Array]:
    """The summed cross-entropy of the shortlists' labels, and its slope for each cost."""
    votes = np.exp(POOLING * (costs.min(axis=1, keepdims=True) - costs))
    pools = np.einsum("ijk,ik->ij", owners[:, :, None] == owners[:, None], votes) + 1e-100
    shares = votes / pools  # each unit's part in its label's pool
    chances = shares * pools ** (1 / POOLING)
    chances /= chances.sum(axis=1, keepdims=True)
    is_right = owners == answers[:, None]
    right = (chances * is_right).sum(axis=1, keepdims=True)
    loss = -np.log((right + _SLIPS) / (1 + _SLIPS)).sum()
    return float(loss), (shares * is_right - chances) * right / (right + _SLIPS)


def reach(head: Head, quiz: Comparison, answers: Indices) -> float:
    """How far off a shape may be: further for a hand whose own examples differ more."""
    own = (head.owners[quiz.units] == answers[:, None]) & (head.sized[quiz.units] > 0)
    gaps = np.where(own, quiz.differences @ SHAPE_EMPHASIS + quiz.absent, np.inf).min(axis=1)
    gaps = np.sort(gaps[np.isfinite(gaps)])
    if not len(gaps):
        return USUAL_REACH
    seen = 10 + 0.9 * min(float(gaps[len(gaps) // 2]), 12)
    return (len(gaps) * seen + 4 * USUAL_REACH) / (len(gaps) + 4)
