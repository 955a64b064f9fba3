"""A head as named arrays, and back."""

from collections.abc import Mapping

import numpy as np

from hwr.arrays import Array
from hwr.errors import InputError
from hwr.models.default.encoder import Codes
from hwr.models.default.head import DIFFERENCES, Head
from hwr.models.default.matching import OUTLINE, ROUTE

_LARGEST = 1e4  # far beyond anything learned, and small enough that no sum overflows


def arrays_of(head: Head) -> dict[str, Array]:
    arrays = head.codes._asdict() | {
        name: getattr(head, name)
        for name in ("owners", "sized", "reaches", "biases", "emphasis", "dot_size")
    }
    return {name: array.astype(np.float32) for name, array in arrays.items()}


def head_from(arrays: Mapping[str, Array], labels: int, width: int) -> Head:
    """Raises InputError unless these are a head for so many labels and embeddings so wide."""
    units = np.size(arrays.get("owners", ()))
    shapes = {
        "embeddings": (units, width),
        "outlines": (units, *OUTLINE),
        "routes": (units, *ROUTE),
        "measures": (units, 3),
        **dict.fromkeys(("owners", "sized", "reaches", "biases"), (units,)),
        "emphasis": (len(DIFFERENCES),),
        "dot_size": (1,),
    }
    if {name: array.shape for name, array in arrays.items()} != shapes:
        raise InputError("The weights do not have the shapes of the default network.")
    if not all((np.abs(array) < _LARGEST).all() for array in arrays.values()):
        raise InputError("The weights hold a number that is too large.")
    *codes, owners, sized, reaches, biases, emphasis, dot_size = (
        arrays[name].astype(np.float32) for name in shapes
    )
    in_order = set(owners.tolist()) == set(range(labels)) and (np.diff(owners) >= 0).all()
    if not (units and in_order and set(sized.tolist()) <= {0, 1} and reaches.min() > 0):
        raise InputError("The weights do not give every label its units.")
    return Head(Codes(*codes), owners.astype(np.intp), sized, reaches, biases, emphasis, dot_size)
