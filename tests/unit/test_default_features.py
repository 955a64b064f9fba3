"""From ink to the numbers that the default network compares."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hwr.ink.distortions import distorted
from hwr.ink.planes import PLANES, direction_planes
from hwr.ink.strokes import checked_ink
from hwr.ink.trace import trace
from hwr.models.default.matching import OUTLINE, ROUTE, outline_gaps, route_gaps
from tests.unit.hands import backwards, letter, teach


def planes(strokes):
    return direction_planes(trace(checked_ink(strokes)))


@pytest.mark.parametrize(
    ("strokes", "plane"),
    [
        ([[(0, 0), (9, 0)]], "horizontal"),
        ([[(0, 0), (9, 9)]], "falling"),
        ([[(0, 0), (0, 9)]], "vertical"),
        ([[(0, 9), (9, 0)]], "rising"),
        ([[(0, 0)]], "dots"),
        ([[(0, 0), (1, 1), (0, 1)], [(0, 50)]], "dots"),
    ],
)
def test_ink_lands_in_its_own_plane(strokes, plane):
    assert PLANES[planes(strokes).sum(axis=(1, 2)).argmax()] == plane


def test_rows_run_downward_and_columns_to_the_right():
    seen = dict(zip(PLANES, planes([[(0, 0), (0, 9), (9, 9)]]), strict=True))
    assert seen["horizontal"].sum(axis=1).argmax() >= 4
    assert seen["vertical"].sum(axis=0).argmax() < 4


def test_planes_ignore_place_size_speed_and_direction():
    ink = letter("k", np.random.default_rng(0))
    changed = [stroke.repeat(3, axis=0) * 1e-7 + 3 for stroke in backwards(ink)]
    assert planes(changed) == pytest.approx(planes(ink), abs=1e-3)
    assert (planes(ink) ** 2).sum() == pytest.approx(1)


def test_a_distorted_copy_is_near_the_ink_but_not_the_same():
    rng = np.random.default_rng(0)
    ink = checked_ink(letter("k", rng))
    copy = distorted(ink, rng)
    assert [stroke.shape for stroke in copy] == [stroke.shape for stroke in ink]
    assert 0.85 < np.vdot(planes(copy), planes(ink)) < 0.999


def squares(a, b):
    return ((a[:, None] - b) ** 2).sum(axis=2)


def nearest_points(a, b):
    return squares(a, b).min(axis=0).mean() + squares(a, b).min(axis=1).mean()


def warping(a, b):
    best = {(-1, -1): 0}
    for (i, j), cost in np.ndenumerate(squares(a, b)):
        if abs(i - j) <= 4:
            ways = (i - 1, j), (i, j - 1), (i - 1, j - 1)
            best[i, j] = cost + min(best.get(way, np.inf) for way in ways)
    return best[len(a) - 1, len(b) - 1] / len(a)


@pytest.mark.parametrize(
    ("fast", "plain", "shape"),
    [(outline_gaps, nearest_points, OUTLINE), (route_gaps, warping, ROUTE)],
)
def test_matching_agrees_with_its_plain_definition(fast, plain, shape):
    rng = np.random.default_rng(0)
    ours, theirs = (rng.normal(size=(*n, *shape)).cumsum(axis=-2) for n in [(2,), (2, 3)])
    expected = [[plain(a, b) for b in row] for a, row in zip(ours, theirs, strict=True)]
    assert fast(ours, theirs) == pytest.approx(np.array(expected))


def check_finite(strokes):
    recognizer = teach(letter, "ab", 1, np.random.default_rng(0))
    assert sum(score for _, score in recognizer.predict(strokes).scores) == pytest.approx(1)
    recognizer.add("odd", strokes)
    assert recognizer.predict(strokes).label == "odd"
    assert all(np.isfinite(array).all() for array in recognizer.model.weights().values())


NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.sampled_from([0, 1, 5e-324])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=5), min_size=1))
def test_any_finite_ink_can_be_read_and_taught(strokes):
    check_finite(strokes)


@pytest.mark.parametrize("shape", [(1, 20_000), (500, 40), (20_000, 1)])
def test_the_largest_drawings_can_be_read_and_taught(shape):
    check_finite(list(np.random.default_rng(0).normal(size=(*shape, 2))))
