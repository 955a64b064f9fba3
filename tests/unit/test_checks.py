"""What counts as a drawing and as a label."""

import numpy as np
import pytest

from hwr import InputError
from hwr.ink.examples import Example, checked_label
from hwr.ink.strokes import checked_ink


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([], "empty"),
        ([[], []], "empty"),
        (None, "list of strokes"),
        ("ab", "list of strokes"),
        ([[1, 2], [3, 4]], "stroke 1 has a point that is not two numbers"),
        ([[[1, 2]], [[1, 2, 3]]], "stroke 2 has a point"),
        ([[["1", "2"]]], "not two numbers"),
        ([["12"]], "not two numbers"),
        ([[[True, 2]]], "not two numbers"),
        ([[[None, 2]]], "not two numbers"),
        ([[[[1], [2]]]], "not two numbers"),
        ([[{1: 2, 3: 4}]], "not two numbers"),
        ([[[1, float("nan")]]], "NaN"),
        ([[[1, float("inf")]]], "infinite"),
        ([[[1, 10**400]]], "too large"),
        ([[[0, 0]] * 10_001] * 2, "20,002 points; the limit is 20,000"),
    ],
)
def test_bad_ink_is_refused_with_its_cause(strokes, cause):
    with pytest.raises(InputError, match=cause):
        checked_ink(strokes)


def test_ink_is_copied_from_lists_tuples_and_arrays():
    array = np.array([[1.0, 2.0]])
    ink = checked_ink([[[1, 2]], [], ((1.0, np.int8(2)),), array])
    array[:] = 0
    assert [stroke.tolist() for stroke in ink] == [[[1, 2]]] * 3


@pytest.mark.parametrize(
    "label", ["constructor", "<b>x</b>", "👩‍👩‍👧", "שלום", "A", "a b", "x" * 64]
)
def test_labels_stay_as_they_are(label):
    assert checked_label(label) == label


def test_labels_are_trimmed_and_composed():
    assert checked_label("\ufeff\u00a0 e\u0301\r\n") == "\u00e9"


@pytest.mark.parametrize("label", ["", " \t", "x" * 65, "a\nb", "\ud800", 5, None])
def test_bad_labels_are_refused(label):
    with pytest.raises(InputError, match="label"):
        checked_label(label)


def test_a_key_depends_on_the_ink_alone():
    line = Example.checked("a", [[[0, 0], [1, 1]]])
    assert line.key == Example.checked("b", [[[-0.0, 0], [1.0, 1]]]).key
    assert line.key != Example.checked("a", [[[0, 0]], [[1, 1]]]).key
