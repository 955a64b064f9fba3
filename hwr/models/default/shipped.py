"""The weights that come with hwr: the encoder's, and the units of the ready-made sets."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np

from hwr.arrays import Array
from hwr.models.default.encoder import Encoder
from hwr.models.default.head import Head
from hwr.models.default.storing import head_from

FOLDER = Path(__file__).parent.parent / "weights"


def _arrays(name: str) -> dict[str, Array]:
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as arrays:
        return dict(arrays)


@cache
def shipped_encoder() -> Encoder:
    return Encoder(_arrays("encoder"))


@cache
def shipped_starter(name: str) -> tuple[list[str], Head]:
    """Its labels and its head, which is shared and so must never be changed."""
    arrays = _arrays(name)
    labels = arrays.pop("labels").tolist()
    return labels, head_from(arrays, len(labels), shipped_encoder().width)


@cache
def digest(*names: str) -> str:
    """Changes whenever one of these files does."""
    contents = b"".join((FOLDER / f"{name}.npz").read_bytes() for name in names)
    return hashlib.blake2b(contents, digest_size=6).hexdigest()
