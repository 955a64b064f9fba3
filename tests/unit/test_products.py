"""The matrix product is numpy's, here and in the tab, where kernel.wat computes it."""

import inspect
import itertools
import sys

import numpy as np
import pytest

from hwr.nn.products import add_product, matmul
from tests.tab import run_in_tab


def layouts(matrix):
    """The same numbers, laid out in memory in every way."""
    yield matrix
    yield matrix.T.copy().T
    yield matrix[::-1, ::-1].copy()[::-1, ::-1]
    yield np.repeat(np.repeat(matrix, 2, axis=0), 3, axis=1)[::2, ::3]


def check_products():
    """Sizes lie on both sides of a tile's and a panel's edges. Small whole numbers sum exactly."""
    rng, count = np.random.default_rng(0), 0
    sizes = [0, 1, 2, 3, 4, 7], [0, 1, 5, 256, 257, 600], [0, 1, 3, 4, 5, 8, 9, 17]
    for kind, m, k, n in itertools.product([np.float32, np.float64], *sizes):
        a, b = rng.integers(-9, 9, (m, k)).astype(kind), rng.integers(-9, 9, (k, n)).astype(kind)
        expected = a @ b
        for left, right in itertools.product(layouts(a), layouts(b)):
            product = matmul(left, right)
            assert product.dtype == kind
            assert np.array_equal(product, expected), (kind, m, k, n)
            count += 1
        framed = np.ones((m + 2, n), kind)
        add_product(framed[1:-1], a, b)
        assert np.array_equal(framed, 1 + np.pad(expected, [(1, 1), (0, 0)]))
    return count


def check_types():
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 3, 300)), rng.normal(size=(300, 13))
    for left, right in ["ff", "fd", "df", "dd", "?f", "id"]:
        x, y = a.astype(left), b.astype(right)
        product, expected = matmul(x, y), x @ y
        assert (product.dtype, product.shape) == (expected.dtype, expected.shape)
        assert np.abs(product - expected).max() < 500 * np.finfo(expected.dtype).eps
    a[0, 0, 0], a[0, 1, 0] = np.nan, np.inf
    assert np.allclose(matmul(a, b), a @ b, equal_nan=True)
    same_rows = np.broadcast_to(b[0], b.shape)
    assert np.allclose(matmul(a[1], same_rows), a[1] @ same_rows)


def check_refusals():
    """The kernel touches no memory but its matrices', and keeps no hold on them."""
    c, a, b = np.zeros((2, 4)), np.ones((2, 3)), np.ones((3, 4))
    locked = np.zeros((2, 4))
    locked.flags.writeable = False
    holds = [*map(sys.getrefcount, (c, a, b))]
    wrong = [(c, a), (c, a, None), (c, a, a), (c, b, b), (a, a, b), (c, a[0], b), (c[None], a, b)]
    wrong += [(c, a.astype("f"), b), (locked, a, b), (np.zeros((2, 8))[:, ::2], a, b)]
    wrong += [tuple(each.astype(np.float16) for each in (c, a, b))]
    while wrong:
        try:
            add_product(*wrong.pop())
        except (TypeError, ValueError):
            continue
        raise AssertionError(f"Case {len(wrong)} was accepted.")
    add_product(c, a, b)
    assert (c == 3).all()
    assert [*map(sys.getrefcount, (c, a, b))] == holds


def test_the_product_is_numpys():
    check_products()
    check_types()


@pytest.mark.slow
def test_the_kernel_gives_numpys_products_and_refuses_what_does_not_fit():
    functions = map(inspect.getsource, [layouts, check_products, check_types, check_refusals])
    script = [
        "import itertools, sys, numpy as np",
        "from hwr.nn.products import add_product, matmul",
        *functions,
        "check_types(), check_refusals(), print(add_product.__module__, check_products())",
    ]
    assert run_in_tab("\n".join(script)).split() == ["hwr.nn.kernel", "9216"]
