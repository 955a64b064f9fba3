"""The picture of the network at work shows the network's real numbers."""

import numpy as np
import pytest

from hwr import Recognizer
from hwr.browser.activity import Activity
from hwr.browser.session import Session
from hwr.nn.network import Network

VEE = [[[0, 0], [50, 100], [100, 0]]]


def looking_at(recognizer):
    session = Session()
    session.recognizer = recognizer
    return Activity(session).look(VEE)


def test_a_classic_network_shows_its_grid_its_hidden_neurons_and_its_outputs():
    recognizer = Recognizer("digits-14x14")
    assert looking_at(recognizer)["layers"][0]["size"] == 32  # even untaught
    recognizer.add("vee", VEE)
    recognizer.add("bar", [[[0, 0], [0, 100]]])
    seen = looking_at(recognizer)
    assert np.shape(seen["planes"]) == (1, 14, 14)
    assert [(layer["kind"], layer["size"]) for layer in seen["layers"]] == [
        ("neurons", 32),
        ("neurons", 2),
    ]
    scores = dict(recognizer.predict(VEE).scores)
    outputs = [scores[label] / scores["vee"] * 100 for label in recognizer.labels]
    assert np.allclose(np.ravel(seen["layers"][-1]["shown"]), outputs, atol=1)


def test_sums_and_changes_of_shape_are_left_out_and_long_lines_are_pooled():
    rng = np.random.default_rng(0)
    sums = rng.normal(size=(10, 300, 24))
    maps = sums.clip(min=0)

    class Reader:
        def activations(self, strokes):
            columns = maps.transpose(1, 0, 2).reshape(300, 240)
            return [rng.random((20, 600, 5)), sums, maps, columns, rng.random((300, 95))]

    seen = looking_at(Reader())
    assert np.shape(seen["planes"]) == (5, 10, 300)
    first, last = seen["layers"]
    assert (first["kind"], first["size"], np.shape(first["shown"])) == ("maps", 24, (5, 10, 64))
    assert np.max(first["shown"]) >= 99
    assert (last["kind"], last["size"], np.shape(last["shown"])) == ("strips", 95, (14, 1, 64))


@pytest.mark.parametrize("starter", ["text", "digits"])
def test_a_guess_and_its_picture_share_one_pass_through_the_network(starter, monkeypatch):
    passes, forward = [], Network.forward
    monkeypatch.setattr(Network, "forward", lambda *given: passes.append(1) or forward(*given))
    recognizer, seven = Recognizer.starter(starter), [[[0, 0], [40, 0], [15, 60]]]
    guess = recognizer.predict(seven)
    for activation in recognizer.activations(seven):
        activation[:] = 0  # they are the caller's own
    assert (recognizer.predict(seven), len(passes)) == (guess, 1)
    assert recognizer.predict([[[0, 0], [0, 60]]]).label != guess.label
