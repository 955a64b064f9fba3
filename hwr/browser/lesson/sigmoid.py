"""The sigmoid on its own, and what a network can learn with it and without."""

import numpy as np

from hwr.arrays import Array
from hwr.browser.lesson.traces import Report
from hwr.nn.activations import Sigmoid
from hwr.nn.layers import Dense
from hwr.nn.losses import squared_error
from hwr.nn.network import Network
from hwr.nn.optimisers import Adam
from hwr.nn.training import learn

TABLE = (-10, -2, 0, 2, 10)
TANGENT_REACH = 2


def value_and_slope(z: Array) -> tuple[Array, Array]:
    """σ(z) and σ′(z). The slope is what an error of 1 becomes on its way back."""
    a = Sigmoid().forward(z)
    return a, Sigmoid().backward(z, a, np.ones_like(z))


def tangent(x: float, y: float, slope: float, reach: float) -> list[tuple[float, float]]:
    """The two ends of the line through (x, y) with that slope."""
    return [(x + side, y + side * slope) for side in (-reach, reach)]


def sigmoid_at(z: float) -> Report:
    a, slope = (float(value) for value in value_and_slope(np.array(z, float)))
    return {"z": z, "a": a, "slope": slope, "tangent": tangent(z, a, slope, TANGENT_REACH)}


def sigmoid_chart() -> Report:
    z = np.linspace(-6, 6, 97)
    curve = np.column_stack([z, Sigmoid().forward(z)])
    return {"curve": curve.tolist(), "table": [sigmoid_at(z) for z in TABLE]}


class Hill:
    """A 1 → 4 → 1 network learns to follow points that rise and fall."""

    STEPS = 300
    STEPS_PER_SLICE = 5

    def __init__(self, *, activation: bool) -> None:
        rng = np.random.default_rng(0)
        hidden = Dense(rng.uniform(-1, 1, (1, 4)), rng.uniform(-1, 1, 4))
        output = Dense(rng.uniform(-0.5, 0.5, (4, 1)), np.zeros(1))
        self.network = Network(hidden, *([Sigmoid()] if activation else []), output)
        self.x = np.linspace(-4, 4, 17)[:, None]
        self.target = 0.15 + 0.7 * np.exp(-((self.x - 0.5) ** 2) / 2.5)
        self._optimiser = Adam(self.network.parameters(), rate=0.05)

    def advance(self) -> bool:
        for _ in range(min(self.STEPS_PER_SLICE, self.STEPS - self._optimiser.steps)):
            learn(self.network, self.x, self.target, squared_error, self._optimiser)
        return self._optimiser.steps == self.STEPS

    def report(self) -> Report:
        x = np.linspace(-4, 4, 65)[:, None]
        return {
            "points": np.hstack([self.x, self.target]).tolist(),
            "curve": np.hstack([x, self.network.forward(x)[-1]]).tolist(),
            "miss": float(np.abs(self.network.forward(self.x)[-1] - self.target).mean()),
            "steps": self._optimiser.steps,
        }
