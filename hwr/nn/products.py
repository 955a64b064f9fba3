"""The matrix product, which is nearly all of a network's arithmetic."""

import sys

import numpy as np

from hwr.arrays import Array

# `add_product(c, a, b)` adds `a @ b` to the matrix `c`, which is contiguous and of their type.
if sys.platform == "emscripten":
    # In a browser numpy multiplies one number at a time, and hwr/site/kernel is many times as fast.
    from hwr.nn.kernel import add_product as add_product  # noqa: PLC0414

    def _product(a: Array, b: Array) -> Array:
        kind = a.dtype
        if kind != b.dtype or kind.char not in "fd":
            kind = np.result_type(a, b, np.float32)
            a, b = a.astype(kind, copy=False), b.astype(kind, copy=False)
        product = np.zeros((len(a), b.shape[1]), kind)
        add_product(product, a, b)
        return product

else:
    _product = np.matmul

    def add_product(c: Array, a: Array, b: Array, /) -> None:
        c += a @ b


def matmul(a: Array, b: Array) -> Array:
    """`a @ b`, for floats. In a tab it is quick if `b` is one matrix, and not a stack of them."""
    if b.ndim != 2:
        return a @ b
    product: Array = _product(a if a.ndim == 2 else as_rows(a), b)
    return product if a.ndim == 2 else product.reshape(*a.shape[:-1], b.shape[1])


def as_rows(array: Array) -> Array:
    """The array as a matrix: its last axis stays, and all the others become one."""
    return array.reshape(-1, array.shape[-1])
