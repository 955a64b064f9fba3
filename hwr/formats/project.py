"""The project file: drawings, labels, network and weights in one JSON document."""

from dataclasses import dataclass, field

from hwr.arrays import Array
from hwr.ink.examples import Example


@dataclass(frozen=True)
class Weights:
    """What a network learned."""

    fingerprint: str  # of the network that can use them
    trained_on: str  # the digest of the examples that they were learned from
    labels: list[str]
    arrays: dict[str, Array]


@dataclass(frozen=True)
class Project:
    """All that a project file holds."""

    name: str = ""
    network: str = "default"
    starter: str | None = None
    seed: int = 0
    text: str = ""
    examples: list[Example] = field(default_factory=list)
    weights: Weights | None = None
