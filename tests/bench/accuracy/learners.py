"""hwr's networks, and the default one with a part taken out.

A learner takes examples and gives a function from ink to its best label.
"""

from functools import cache

import numpy as np

from hwr.models import NETWORKS, new_model
from hwr.models.symbols.encoder import Encoder, normalised
from hwr.models.symbols.head import CUES, FEATURES
from hwr.models.symbols.model import Symbols
from hwr.models.weights import shipped


def trained(examples, network="default", starter=None):
    model = new_model(network, 0, starter)
    list(model.train(examples))
    return model


def reader(model):
    return lambda ink: model.labels[model.answer(ink).scores.argmax()]


def whole(network):
    return lambda examples: reader(trained(examples, network))


class Remembering(Encoder):
    """Most rows of the ablation share their embeddings."""

    def embed(self, planes):
        return np.array([self._known(each) for each in planes])

    def _known(self, planes):
        if (key := hash(planes.tobytes())) not in EMBEDDINGS:
            EMBEDDINGS[key] = super().embed(planes[None])[0]
        return EMBEDDINGS[key]


class PlanesAlone(Encoder):
    """Hands on the planes in place of an embedding, blurred to 8 × 8 to forgive a shift."""

    def embed(self, planes):
        cells = np.linspace(0, 7, planes.shape[1])
        blur = np.exp(-((cells - np.arange(8)[:, None]) ** 2), dtype=np.float32)
        blurred = np.sqrt(blur @ planes.transpose(0, 3, 1, 2) ** 2 @ blur.T)
        return normalised(blurred.reshape(len(planes), -1))

    def both_ways(self, ink):
        return [self.embed(super().both_ways(ink)[0])]


def ablated(kind=Remembering, *, without=(), training=True):
    @cache
    def encoder():
        encoder = kind(shipped("encoder"))
        kept = [not name.startswith(without) for name in FEATURES]
        encoder.fitted = encoder.fitted._replace(weights=np.multiply(encoder.fitted.weights, kept))
        return encoder

    def learn(examples):
        model = Symbols(encoder=encoder())
        for step in model.train(examples):
            if step.complete and not training:
                break
        return reader(model)

    return learn


EMBEDDINGS = {}
OURS = {network: whole(network) for network in NETWORKS}
PARTS = {
    "The whole network": ablated(),
    "No encoder: the planes as they are": ablated(PlanesAlone),
    "No training in the tab": ablated(training=False),
    "Neither": ablated(PlanesAlone, training=False),
    **{f"No {cue} cue": ablated(without=(cue,)) for cue in CUES},
    "The embedding alone": ablated(without=CUES),
}
