"""In the tab, hwr/site/kernel computes products, ReLUs and Adam's steps, as numpy would."""

import inspect
import itertools
import runpy
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from hwr.nn import activations, optimisers, products
from hwr.nn.products import add_product, matmul
from tests.tab import run_in_tab


def layouts(matrix):
    """The same numbers, laid out in memory in every way."""
    yield matrix
    yield matrix.T.copy().T
    yield matrix[::-1, ::-1].copy()[::-1, ::-1]
    yield np.repeat(np.repeat(matrix, 2, axis=0), 3, axis=1)[::2, ::3]


def check_products():
    """Sizes lie on both sides of the edges of tiles, panels and blocks. The sums are exact."""
    rng, count = np.random.default_rng(0), 0
    sizes = [0, 1, 2, 3, 4, 7], [0, 1, 5, 288, 289, 600], [0, 1, 3, 4, 5, 8, 9, 17]
    shapes = [*itertools.product(*sizes), (256, 3, 9), (257, 289, 9), (515, 5, 3)]
    shapes += itertools.product([1, 2, 32, 33, 257], [1, 2, 289], [48, 80])  # zeros are skipped
    for kind, (m, k, n) in itertools.product([np.float32, np.float64], shapes):
        a, b = rng.integers(-9, 9, (m, k)).astype(kind), rng.integers(-9, 9, (k, n)).astype(kind)
        a *= rng.random(a.shape) < np.linspace(1, 0, m)[:, None]  # from a full row to an empty one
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
    same_rows = np.broadcast_to(b[0], b.shape)
    assert np.allclose(matmul(a[1], same_rows), a[1] @ same_rows)


def check_infinities():
    """Only the kernel is given these. With AVX-512, OpenBLAS fills a row's last vector with zeros,
    and its ∞ × 0 in those unused lanes sets the processor's "invalid" flag, which numpy reports.
    """
    a, b = np.ones((6, 300)), np.ones((300, 13)) * (-1) ** np.arange(13)
    a[0, 0], a[1, 0] = np.nan, np.inf
    expected = np.array([np.nan, np.inf, 300, 300, 300, 300])[:, None] * b[0]
    assert np.array_equal(matmul(a, b), expected, equal_nan=True)


def check_refused(function, right, wrong):
    """The kernel touches no memory but its arrays', and keeps no hold on them."""
    holds = [*map(sys.getrefcount, right)]
    for number in range(len(wrong)):
        try:
            function(*wrong[number])
        except (TypeError, ValueError):
            continue
        raise AssertionError(f"Case {number} was accepted.")
    function(*right)
    assert [*map(sys.getrefcount, right)] == holds


def check_refusals():
    c, a, b = np.zeros((2, 4)), np.ones((2, 3)), np.ones((3, 4))
    locked = np.zeros((2, 4))
    locked.flags.writeable = False
    wrong = [(c, a), (c, a, None), (c, a, a), (c, b, b), (a, a, b), (c, a[0], b), (c[None], a, b)]
    wrong += [(c, a.astype("f"), b), (locked, a, b), (np.zeros((2, 8))[:, ::2], a, b)]
    wrong += [tuple(each.astype(np.float16) for each in (c, a, b))]
    check_refused(add_product, (c, a, b), wrong)
    assert (c == 3).all()


def check_adam(quick_step):
    """Bit for bit, for lengths on both sides of a vector's, and nothing beside the arrays moves."""
    rng = np.random.default_rng(0)
    settings = np.array([0.9, 0.999, 0.01, 1e-8, 1e-30], "f")
    for length in [*range(10), 1001]:
        ours = rng.normal(size=(4, length + 2)).astype("f")
        ours[3] **= 2
        ours[1:, ::3] = 0
        theirs = ours.copy()
        for _ in range(3):
            quick_step(*ours[:, 1:-1], settings)
            optimisers.adam_step(*theirs[:, 1:-1], settings)
        assert ours.tobytes() == theirs.tobytes(), length
    right = [*np.ones((4, 6), "f"), settings]
    odd = np.ones(7, "f"), np.ones(3), np.ones(12, "f")[::2], None
    wrong = [[*right[:i], each, *right[i + 1 :]] for i in range(5) for each in odd]
    check_refused(quick_step, right, [right[:4], *wrong])


def check_gate(gate):
    rng, relu = np.random.default_rng(0), activations.ReLU()
    for length in [*range(10), 1001]:
        out, values, x = rng.integers(-2, 3, (3, length + 2)).astype("f")
        expected = [out[0], *(values * (x > 0))[1:-1], out[-1]]
        gate(out[1:-1], values[1:-1], x[1:-1])
        assert np.array_equal(out, expected), length
    for x in layouts(rng.normal(size=(5, 7)).astype("f")):
        assert np.array_equal(relu.forward(x), np.maximum(x, 0))
        assert np.array_equal(relu.backward(x, x, x + 1), np.where(x > 0, x + 1, 0))
    right = [*np.ones((3, 6), "f")]
    odd = np.ones(7, "f"), np.ones(3), np.ones(12, "f")[::2], None
    wrong = [[*right[:i], each, *right[i + 1 :]] for i in range(3) for each in odd]
    check_refused(gate, right, [right[:2], *wrong])


def test_the_product_is_numpys():
    check_products()
    check_types()


@pytest.mark.slow
def test_the_kernel_gives_numpys_results_and_refuses_what_does_not_fit():
    checks = check_products, check_types, check_infinities, check_refusals, check_adam, check_gate
    script = [
        "import itertools, sys, numpy as np",
        "from hwr.nn import activations, kernel, optimisers, products",
        "from hwr.nn.products import add_product, matmul",
        *map(inspect.getsource, [layouts, check_refused, *checks]),
        "assert add_product is kernel.add_product and products._product is not np.matmul",
        "assert optimisers._quick_adam_step is kernel.adam_step",
        "assert activations._gate is kernel.gate",
        "check_adam(kernel.adam_step), check_gate(kernel.gate), check_refusals()",
        "check_types(), check_infinities(), print(check_products())",
    ]
    assert run_in_tab("\n".join(script)).split() == ["10272"]


def start_with_kernel(module, monkeypatch, **functions):
    """The module's names, after it has run as in a browser whose kernel has these functions."""
    monkeypatch.setitem(sys.modules, "hwr.nn.kernel", SimpleNamespace(**functions))
    with monkeypatch.context() as browser:
        browser.setattr(sys, "platform", "emscripten")
        return runpy.run_path(module.__file__)


@pytest.mark.parametrize(
    ("is_wrong", "is_used"),
    [
        (lambda _: False, True),
        (lambda a: a.dtype == np.float32, False),
        (lambda a: a.dtype == np.float64, False),
        (lambda a: len(a) == 1, False),
        (lambda a: a.shape[1] == 1, False),
        (lambda a: a.shape == (2, 9), False),
    ],
)
def test_a_browser_that_gets_a_product_wrong_does_without_the_kernel(
    is_wrong, is_used, monkeypatch
):
    def add_product(c, a, b):
        c += a @ b
        c[-1, -1] += is_wrong(a) / 100

    started = start_with_kernel(products, monkeypatch, add_product=add_product)
    assert (started["_product"] is not np.matmul) == is_used
    assert (started["add_product"] is add_product) == is_used


@pytest.mark.parametrize("error", [0, 1e-6])
def test_a_browser_that_gets_adams_step_wrong_does_without_the_kernel(error, monkeypatch):
    def adam_step(parameter, *rest):
        optimisers.adam_step(parameter, *rest)
        parameter[2] += error

    started = start_with_kernel(optimisers, monkeypatch, adam_step=adam_step)
    assert (started["_quick_adam_step"] is adam_step) == (error == 0)


@pytest.mark.parametrize("error", [0, 1e-6])
def test_a_browser_that_gets_a_relu_wrong_does_without_the_kernel(error, monkeypatch):
    def gate(out, values, x):
        out[:] = values * (x > 0) + error

    assert (start_with_kernel(activations, monkeypatch, gate=gate)["_gate"] is gate) == (error == 0)
