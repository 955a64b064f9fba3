"""The weights that come with hwr: the encoder's, and the units of the ready-made sets."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np

from hwr.arrays import Array
from hwr.models.default.encoder import Encoder

FOLDER = Path(__file__).parent.parent / "weights"


def shipped(name: str) -> dict[str, Array]:
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as arrays:
        return dict(arrays)


@cache
def shipped_encoder() -> Encoder:
    return Encoder(shipped("encoder"))


@cache
def digest(name: str) -> str:
    return hashlib.blake2b((FOLDER / f"{name}.npz").read_bytes(), digest_size=4).hexdigest()
