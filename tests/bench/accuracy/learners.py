"""hwr's networks, and the default one with a part taken out.

A learner takes examples and gives a function from ink to its best label.
"""

from unittest.mock import patch

import numpy as np

from hwr.ink.planes import direction_planes
from hwr.ink.trace import trace
from hwr.models import NETWORKS, new_model
from hwr.models.default import units
from hwr.models.default.encoder import Encoder
from hwr.models.default.head import DIFFERENCES, USUAL_EMPHASIS


def trained(examples, network="default", starter=None):
    model = new_model(network, 0, starter)
    list(model.train(examples))
    return model


def reader(model):
    return lambda ink: model.labels[model.answer(ink).scores.argmax()]


def whole(network):
    return lambda examples: reader(trained(examples, network))


def untrained(examples):
    """The head as it starts, before any gradient descent."""
    model = new_model("default", 0)
    next(step for step in model.train(examples) if step.complete)
    return reader(model)


def without_difference(name):
    emphasis = USUAL_EMPHASIS * np.array([each != name for each in DIFFERENCES])

    def learn(examples):
        with patch.object(units, "USUAL_EMPHASIS", emphasis):
            return reader(trained(examples))

    return learn


class PlanesAlone(Encoder):
    """Hands on the direction planes as they are, in place of an embedding."""

    def encode(self, inks):
        planes = np.array([direction_planes(trace(ink)).ravel() for ink in inks], np.float32)
        return super().encode(inks)._replace(embeddings=planes)


def without_encoder(examples):
    encoder = PlanesAlone(new_model("default", 0).encoder.weights)
    with patch("hwr.models.default.model.shipped_encoder", lambda: encoder):
        return reader(trained(examples))


OURS = {network: whole(network) for network in NETWORKS}
PARTS = {
    "The whole network": whole("default"),
    "No encoder: the planes as they are": without_encoder,
    **{f"No {name} difference": without_difference(name) for name in DIFFERENCES[1:]},
    "No training of the head": untrained,
}
