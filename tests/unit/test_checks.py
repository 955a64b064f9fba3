"""What counts as a drawing and as a label."""

import numpy as np
import pytest

from hwr import InputError
from hwr.ink.examples import Example, Line, checked_label, digest_of
from hwr.ink.strokes import checked_height, checked_ink


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([], "empty"),
        ([[], []], "empty"),
        (None, "list of strokes"),
        ("ab", "list of strokes"),
        ([[1, 2], [3, 4]], "stroke 1 has a point that is not two numbers"),
        ([[[1, 2]], [[1, 2, 3, 4]]], "stroke 2 has a point"),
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
    "label", ["constructor", "<b>x</b>", "👩‍👩‍👧", "שלום", "✍️", "می‌رود", "a b", "x" * 64]
)
def test_labels_stay_as_they_are(label):
    assert checked_label(label) == label


def test_labels_are_trimmed_and_composed():
    assert checked_label("\ufeff\u00a0 e\u0301\r\n") == "\u00e9"


@pytest.mark.parametrize("label", ["", " \t", "x" * 65, "a\nb", "\ud800", 5.5, True, None])
def test_bad_labels_are_refused(label):
    with pytest.raises(InputError, match="label"):
        checked_label(label)


def test_a_key_depends_on_the_ink_alone():
    line = Example.checked("a", [[[0, 0], [1, 1]]])
    assert line.key == Example.checked("b", [[[-0.0, 0], [1.0, 1]]]).key
    assert line.key != Example.checked("a", [[[0, 0]], [[1, 1]]]).key


@pytest.mark.parametrize("blank", ["\u200b", "\u200d \u200c", "\u3164", "\u2800", "\ufe0f", "\xad"])
def test_a_label_that_shows_nothing_is_empty(blank):
    with pytest.raises(InputError, match="The label is empty"):
        checked_label(blank)


@pytest.mark.parametrize("given", [7, 7.0, np.int64(7), np.float32(7), "\u202a7\u200b\u202c"])
def test_what_looks_like_the_same_label_is(given):
    assert checked_label(given) == "7"


@pytest.mark.parametrize(
    "stroke",
    [
        [[1, 2, 1700000000000], [3, 4, 1700000000016]],
        np.array([[1, 2, 0], [3, 4, 16]]),
        [{"x": 1, "y": 2}, {"y": 4, "x": 3, "time": 16}],
    ],
)
def test_points_may_have_times_or_names(stroke):
    assert checked_ink([stroke])[0].tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("height", [0, -1, "300", True, float("nan"), float("inf"), 10**400, [1]])
def test_a_bad_height_is_refused(height):
    with pytest.raises(InputError, match="height must be a number above zero"):
        checked_height(height)


def test_a_lines_text_is_tidied():
    line = Line.checked(" Zoe\u0308 \t said\r\n\r\n10:30\u200b\n", [[[0, 0]]])
    assert line.text == "Zoë said\n10:30"


@pytest.mark.parametrize(
    ("text", "strokes", "cause"),
    [
        ("a", [], "no ink"),
        (" \n", [[[0, 0]]], "text is empty"),
        ("a\0", [[[0, 0]]], "control character"),
        ("a" * 2_001, [[[0, 0]]], "the limit is 2,000"),
        ("a", [[[0, 0]]] * 10_001, "10,001 strokes"),
    ],
)
def test_a_bad_line_is_refused(text, strokes, cause):
    with pytest.raises(InputError, match=cause):
        Line.checked(text, strokes)


def test_the_digest_covers_labels_heights_and_lines():
    dot, other = [[[0, 0]]], [[[0, 1]]]
    facts = [("a", dot), ("b", dot), ("a", other), ("a", dot, 300), ("a", dot, 1000)]
    digests = [digest_of([Example.checked(*fact)]) for fact in facts]
    digests += [digest_of([], [Line.checked(*fact)]) for fact in facts[:3]]
    assert len(set(digests)) == 8
