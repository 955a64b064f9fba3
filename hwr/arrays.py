"""The type of every array of numbers in hwr, and of its source of random ones."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.floating[Any]]
# Points in the plane as complex numbers, x + iy.
Points: TypeAlias = NDArray[np.complexfloating[Any, Any]]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
# Quoted, because numpy.random is slow to load, and a tab makes its first guess before it has it.
Generator: TypeAlias = "np.random.Generator"
