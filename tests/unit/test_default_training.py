"""How the default network learns, and how what it learned is kept."""

from unittest.mock import patch

import numpy as np
import pytest

from hwr import InputError
from hwr.ink.examples import Example
from hwr.ink.strokes import checked_ink
from hwr.models.default import learning
from hwr.models.default.head import DIFFERENCES, MOST_UNITS
from hwr.models.default.model import Default
from hwr.models.default.shipped import FOLDER
from tests.unit.gradients import slopes_by_nudging
from tests.unit.hands import letter


def examples(labels="nhru", each=3, seed=0):
    rng = np.random.default_rng(seed)
    return [Example.checked(label, letter(label, rng)) for _ in range(each) for label in labels]


def trained(taught, model=None):
    model = model or Default(0)
    list(model.train(taught))
    return model


def same(model, other):
    ours, theirs = model.weights(), other.weights()
    return model.labels == other.labels and all(np.array_equal(ours[n], theirs[n]) for n in ours)


@pytest.mark.parametrize("each", [1, 3])
def test_the_loss_falls_and_the_run_ends(each):
    steps = list(Default(0).train(examples(each=each)))
    losses = [step.loss for step in steps if step.loss is not None]
    assert len(losses) == learning.EPOCHS + 1
    assert 0 < losses[-1] < losses[0]
    assert [step.done for step in steps] == sorted(step.done for step in steps)
    assert steps[-1].done == 1


def test_the_loss_never_rises_even_where_there_is_little_to_learn():
    steps = Default(0).train(examples("ox", each=3))
    losses = [step.loss for step in steps if step.loss is not None]
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] < losses[0]


def test_descent_learns_to_heed_size_where_only_that_differs():
    small = examples("os")
    large = [
        Example(e.label.upper(), tuple(1.3 * s for s in e.ink)) for e in examples("os", seed=1)
    ]
    size = DIFFERENCES.index("size")
    heeded, usual = (trained(taught).head.emphasis[size] for taught in (small + large, small))
    assert heeded > 1.2 * usual


def test_the_slopes_are_those_of_the_loss():
    with patch.object(learning, "descend", return_value=[]) as descend:
        trained(examples() + examples("m", 1), Default(0, "letters"))
    head, quiz = descend.call_args.args
    loss, rng = learning.Loss(head, quiz), np.random.default_rng(0)
    boosts, shifts = rng.normal(-1, 0.3, len(head.emphasis)), rng.normal(0, 1, len(head.biases))
    for slopes, parameter in zip(loss(boosts, shifts)[1], (boosts, shifts), strict=True):
        expected = slopes_by_nudging(lambda: loss(boosts, shifts)[0], parameter)
        assert slopes == pytest.approx(expected, abs=1e-5)


def test_every_example_counts_before_the_descent_begins():
    model, taught = Default(0), examples()
    for step in model.train(taught):
        if step.complete:
            assert [model.labels[model.answer(e.ink).scores.argmax()] for e in taught[-4:]] == [
                *"nhru"
            ]


@pytest.mark.parametrize("starter", [None, "digits"])
def test_the_result_does_not_depend_on_earlier_or_dropped_runs(starter):
    taught = examples("nh", MOST_UNITS + 3) + examples("x", 1)
    model = trained(taught[:20], Default(0, starter))
    for steps, earlier in enumerate([taught[::-1], examples("ab"), taught[1:], taught[:-3]], 1):
        list(zip(range(steps), model.train(earlier), strict=False))
    assert same(trained(taught, model), trained(taught, Default(0, starter)))
    assert same(trained([], model), Default(0, starter))


def test_adding_one_example_encodes_only_that_one():
    *taught, new = examples(each=MOST_UNITS + 2)
    model = trained(taught)
    with patch.object(model.encoder, "encode", wraps=model.encoder.encode) as encode:
        trained([*taught, new], model)
        trained([*taught[1:], new], model)
    assert [call.args[0][0] is new.ink for call in encode.call_args_list] == [True]


def test_a_label_has_only_so_many_units():
    head = trained(examples("n", 3 * MOST_UNITS) + examples("u", 2)).head
    assert np.bincount(head.owners).tolist() == [MOST_UNITS, 2]


def test_a_tidy_hand_shortens_the_reach_but_not_that_of_a_lone_example():
    head = trained(examples("n", 20) + examples("u", 1)).head
    assert head.reaches[0] < head.reaches[-1] == learning.USUAL_REACH


def test_neighbours_and_distances_tell_the_same_story_as_the_answer():
    taught = examples("abcdefghk")
    model = trained(taught)
    assert model.neighbours(taught[5].ink)[0][:2] == (taught[5].label, taught[5].key)
    inks = [example.ink for example in examples("akxz", 1, seed=1)]
    nearest = model.distances(inks).min(axis=1)
    assert nearest == pytest.approx([model.neighbours(ink)[0].distance for ink in inks])
    assert [model.answer(ink).taught for ink in inks] == list(nearest <= 1) == [1, 1, 0, 0]


def test_without_size_a_tiny_letter_is_not_taken_for_a_dot():
    model = trained([*examples("ab"), Example.checked(".", [[(5, 5)]])])
    tiny = checked_ink(letter("b", np.random.default_rng(1), size=4))
    distances = model.distances([tiny, checked_ink([[(0, 0)]])], sized=False)
    assert (distances < 1).tolist() == [[0, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize("starter", [None, "letters"])
def test_restored_weights_give_the_same_answers(starter):
    model, fresh = trained(examples(), Default(0, starter)), Default(1, starter)
    fresh.restore(model.labels, model.weights())
    for example in examples("nhx", 1, seed=1):
        assert np.array_equal(fresh.answer(example.ink).scores, model.answer(example.ink).scores)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("embeddings", lambda array: array[:, 1:]),
        ("routes", lambda array: array[1:]),
        ("owners", lambda array: array + 1),
        ("owners", lambda array: array[::-1]),
        ("reaches", np.zeros_like),
        ("biases", lambda array: array * np.nan),
        ("emphasis", lambda array: array * 1e30),
    ],
)
def test_weights_that_do_not_fit_are_refused(name, damage):
    model = trained(examples())
    weights = model.weights()
    with pytest.raises(InputError, match="The weights"):
        model.restore(model.labels, weights | {name: damage(weights[name])})
    assert same(model, trained(examples()))


def test_the_fingerprint_names_the_ready_made_set():
    assert len({Default(0, starter).fingerprint for starter in (None, "digits", "letters")}) == 3


def test_the_shipped_weights_are_small():
    assert 0 < sum(file.stat().st_size for file in FOLDER.iterdir()) <= 1_500_000
