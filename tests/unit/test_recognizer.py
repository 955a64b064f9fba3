"""The public class, with each of the three networks."""

import pytest

from hwr import Guess, InputError, Recognizer
from hwr.errors import MAX_LABELS
from hwr.models import NETWORKS

DASH, BAR = [[[0, 0], [90, 2]]], [[[0, 0], [3, 90]]]
VEE = [[[0, 0], [40, 90], [80, 0]]]

each_network = pytest.mark.parametrize("network", NETWORKS)


def taught(network, seed=0):
    recognizer = Recognizer(network, seed)
    recognizer.add("-", DASH)
    recognizer.add("|", BAR)
    return recognizer


@each_network
def test_an_example_counts_even_if_train_is_not_called(network):
    recognizer = taught(network)
    assert recognizer.predict(BAR).label == "|"
    recognizer.add("v", VEE)
    label, scores = recognizer.predict(VEE)
    assert label == scores[0][0] == "v"
    assert sorted(dict(scores)) == ["-", "v", "|"]
    assert scores == sorted(scores, key=lambda pair: -pair[1])


@each_network
def test_the_same_seed_gives_the_same_result_however_it_was_reached(network):
    once, twice = taught(network, seed=7), taught(network, seed=7)
    twice.train()
    for recognizer in (once, twice):
        recognizer.add("v", VEE)
    assert once.predict(VEE) == twice.predict(VEE)


@each_network
def test_with_nothing_taught_there_is_no_guess(network):
    recognizer = Recognizer(network)
    recognizer.train()
    assert recognizer.predict(DASH) == Guess(None, [])


def test_past_the_limit_on_labels_only_new_ones_are_refused():
    recognizer = Recognizer()
    for number in range(MAX_LABELS):
        recognizer.add(str(number), DASH)
    with pytest.raises(InputError, match="1,000 labels"):
        recognizer.add("one more", DASH)
    recognizer.add("7", BAR)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Recognizer("best"), "no network 'best'"),
        (lambda: Recognizer(seed=-1), "seed"),
        (lambda: Recognizer.starter("runes"), "no ready-made set 'runes'"),
        (lambda: Recognizer().predict([]), "empty"),
        (lambda: Recognizer().read("text"), "list of strokes"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
