"""The test split and other hands: nothing is read by a network that has learned from it."""

from dataclasses import replace

import numpy as np
import pytest

from hwr import Recognizer
from hwr.formats.project import Project
from hwr.ink.examples import Example
from hwr.measuring.unseen import measure_unseen
from tests.unit.sketches import sketch


def hand(writer, labels="LTV", shapes=None, split=None):
    """Two drawings of each label, in the given shapes."""
    rng = np.random.default_rng([*str(writer).encode(), len(split or "")])
    return [
        replace(Example.checked(label, sketch(shape, rng)), writer=writer, split=split)
        for label, shape in zip(labels * 2, (shapes or labels) * 2, strict=True)
    ]


def project(examples, network="default"):
    return Recognizer.from_project(Project(network=network, examples=examples))


def measured(examples):
    run = measure_unseen(project(examples))
    shares = []
    while True:
        try:
            shares.append(next(run))
        except StopIteration as end:
            assert shares == sorted(shares)
            return end.value


def counts(tally):
    return tally.right, tally.tested, tally.left_out


@pytest.mark.parametrize("network", ["default", "digits-14x14"])
def test_the_test_split_is_saved_and_changes_no_answer(network, tmp_path):
    taught, kept_back = hand("ann"), hand("bob", "LZ", "TZ", "test")
    with_it, without = project(kept_back + taught, network), project(taught, network)
    with_it.save(tmp_path / "p.json")
    loaded = Recognizer.load(tmp_path / "p.json")
    assert loaded.trained
    assert [(e.writer, e.split) for e in loaded.examples[3:5]] == [("bob", "test"), ("ann", None)]
    for example in kept_back:
        assert loaded.predict(example.ink) == without.predict(example.ink)


def test_a_writer_with_shapes_of_their_own_gets_no_credit_for_them():
    usual = [example for writer in [None, *"abcde"] for example in hand(writer)]
    unseen = measured(usual + hand("odd", "LTV", "LTZ"))
    assert counts(unseen.writers.pop("odd")) == (4, 6, 0)
    assert [counts(tally) for tally in unseen.writers.values()] == [(6, 6, 0)] * 6
    assert counts(unseen.test_split) == (0, 0, 0)


def test_a_label_or_ink_that_would_not_be_a_fair_test_is_left_out():
    ann = hand("ann")
    unseen = measured(ann + hand("bob", "LZ") + [replace(ann[1], writer="bob", split="test")])
    assert counts(unseen.writers["bob"]) == (2, 2, 3)
    assert counts(unseen.writers["ann"]) == (2, 2, 4)
    assert counts(unseen.test_split) == (0, 0, 1)


def test_the_test_split_of_a_known_writer_is_no_other_hand():
    ann = hand("ann", "LT", "LZ") + hand("ann", "LT", "LZ", "test")
    unseen = measured(ann + hand("bob", "LT") + hand("cy", "LT", "TL", "test"))
    assert counts(unseen.test_split) == (4, 8, 0)
    assert unseen.writers["cy"].mistakes == {("L", "T"): 2, ("T", "L"): 2}
    assert unseen.writers["ann"].tested == 8
    assert unseen.writers["ann"].right < 8
    assert measured(ann).writers == {}
