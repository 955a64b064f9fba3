"""The two classic networks are the ones that the docs describe."""

from dataclasses import replace

import numpy as np
import pytest

from hwr.ink.examples import Example
from hwr.models.grid import DIGITS, LETTERS, Grid
from hwr.nn.losses import squared_error
from hwr.nn.optimisers import GradientDescent
from hwr.nn.training import learn

SHAPES = [[[[0, 0], [9, 0]]], [[[0, 0], [0, 9]]], [[[0, 0], [5, 9], [9, 0]]]]


def examples(labels):
    return [Example.checked(*pair) for pair in zip(labels, SHAPES, strict=False)]


def untrained(design, labels):
    model = Grid(design, seed=0)
    next(model.train(examples(labels)))
    return model


def test_letters_has_no_biases_and_starts_below_a_tenth():
    weights = untrained(LETTERS, "abc").network.parameters()
    assert [w.shape for w in weights] == [(144, 144), (144, 3)]
    assert all(0 <= w.min() < 0.01 and 0.09 < w.max() < 0.1 for w in weights)


@pytest.mark.parametrize(("labels", "outputs"), [("17", 10), ("1x", 2)])
def test_digits_has_biases_and_ten_outputs_for_digits(labels, outputs):
    weights = untrained(DIGITS, labels).network.parameters()
    assert [w.shape for w in weights] == [(196, 32), (32,), (32, outputs), (outputs,)]
    assert abs(weights[0].mean()) < 0.005


@pytest.mark.parametrize(("design", "rate"), [(LETTERS, 0.3), (DIGITS, 0.15)])
def test_training_is_plain_gradient_descent(design, rate):
    taught = examples("a" if design.shuffled else "abc")
    quick, plain = (
        Grid(replace(design, epochs=5), seed=0),
        untrained(design, [e.label for e in taught]),
    )
    steps = list(quick.train(taught))
    for _ in range(5):
        losses = []
        for example, target in zip(taught, np.eye(len(taught)), strict=True):
            x = design.grid(example.ink).reshape(1, -1)
            descent = GradientDescent(rate)
            losses.append(learn(plain.network, x, target[None], squared_error, descent))
    assert steps[-1].loss == pytest.approx(np.mean(losses))
    for name, weights in quick.weights().items():
        np.testing.assert_allclose(weights, plain.weights()[name], atol=1e-12)


@pytest.mark.parametrize(("design", "epochs"), [(LETTERS, 300), (DIGITS, 200)])
def test_a_run_reports_the_first_loss_and_one_for_each_epoch(design, epochs):
    steps = list(Grid(design, seed=0).train(examples("abc")))
    losses = [step.loss for step in steps if step.loss is not None]
    assert len(losses) == epochs + 1
    assert losses[-1] < losses[0] / 2
    assert steps[-1].done == 1


def test_further_training_goes_on_from_the_present_weights():
    model, taught = Grid(DIGITS, seed=0), examples("123")
    last = list(model.train(taught))[-1].loss
    first = next(s.loss for s in model.train_further(taught, (), known=3) if s.loss is not None)
    assert first == pytest.approx(last, rel=0.1)
