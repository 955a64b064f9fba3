"""What the default network and the ready-made sets read, through the public class."""

import string

import numpy as np
import pytest

from hwr import Recognizer
from tests.unit.hands import backwards, letter, line, mark, misread, scribble, teach

LETTERS = "abekmstxz"


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.mark.parametrize("each", [1, 3])
def test_it_reads_from_few_examples(each, rng):
    assert misread(teach(letter, LETTERS, each, rng), letter, LETTERS, rng) == []


HABITS = {
    "moved": lambda ink: [s - 1e6 for s in ink],
    "half size": lambda ink: [s / 2 for s in ink],
    "minute": lambda ink: [s * 1e-300 for s in ink],
    "vast": lambda ink: [s * 1e300 for s in ink],
    "backwards": backwards,
    "reordered": lambda ink: ink[::-1],
    "fast": lambda ink: [np.vstack([s[:-1:3], s[-1:]]) for s in ink],
    "slow": lambda ink: [s.repeat(5, axis=0) for s in ink],
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("each", [1, 3])
def test_habits_change_no_answer(habit, each, rng):
    recognizer = teach(letter, LETTERS, each, rng)
    assert misread(recognizer, lambda x, rng: HABITS[habit](letter(x, rng)), LETTERS, rng, 3) == []


def twin(label, rng):
    if label in "oO":
        return letter("o", rng, size=(500 if label == "O" else 250) * rng.uniform(0.9, 1.1))
    if label in "↻↺":
        return (backwards if label == "↻" else list)(letter("0", rng, size=900))
    if label in "+†":
        cross = [line((300, 500), (700, 500), rng), line((500, 300), (500, 700), rng)]
        return cross if label == "+" else cross[::-1]
    return (backwards if label == "←" else list)([line((300, 500), (700, 500), rng)])


@pytest.mark.parametrize("twins", ["oO", "←→", "↻↺", "+†", "oO←→"])
@pytest.mark.parametrize("each", [1, 3])
def test_size_direction_and_order_count_when_nothing_else_differs(twins, each, rng):
    recognizer = teach(twin, twins, each, rng, teach(letter, "km", each, rng))
    assert misread(recognizer, twin, twins, rng) == []


@pytest.mark.parametrize("marks", [".:i!-|/", ".-", ".|"])
@pytest.mark.parametrize("each", [1, 3])
@pytest.mark.parametrize("seed", range(3))
def test_dots_dashes_and_bars(marks, each, seed):
    rng = np.random.default_rng(seed)
    assert misread(teach(mark, marks, each, rng), mark, marks, rng) == []


def test_one_example_holds_its_own_against_hundreds(rng):
    recognizer = teach(letter, "nu", 200, rng, teach(letter, "hvr", 1, rng))
    assert misread(recognizer, letter, "nuhvr", rng) == []


@pytest.mark.parametrize(("labels", "each"), [("a", 1), ("a", 5), ("abe", 3)])
def test_an_untaught_shape_gets_no_label(labels, each, rng):
    recognizer = teach(letter, labels, each, rng)
    assert misread(recognizer, letter, labels, rng) == []
    untaught = [scribble(rng), mark(".", rng), *(letter(x, rng) for x in "kmstxz")]
    assert [recognizer.predict(ink).label for ink in untaught] == [None] * len(untaught)


def test_a_mislabelled_example_does_not_let_everything_in(rng):
    recognizer = teach(letter, "a", 1, rng)
    recognizer.add("a", letter("x", rng))
    assert [recognizer.predict(letter(x, rng)).label for x in "mszt"] == [None] * 4


def test_scores_are_shares_and_split_where_labels_cannot_be_told_apart(rng):
    recognizer = teach(letter, "km", 3, rng)
    for ink in [letter("a", rng) for _ in range(3)]:
        recognizer.add("one", ink)
        recognizer.add("other", ink)
    scores = dict(recognizer.predict(letter("a", rng)).scores)
    assert sum(scores.values()) == pytest.approx(1)
    assert [scores["one"], scores["other"]] == pytest.approx([0.5, 0.5], abs=0.01)
    assert recognizer.predict(letter("k", rng)).scores[0][1] > 0.99


@pytest.mark.parametrize(
    ("name", "labels"), [("digits", string.digits), ("letters", string.ascii_lowercase)]
)
def test_a_ready_made_set_reads_its_labels_and_refuses_scribbles(name, labels, rng):
    recognizer = Recognizer.starter(name)
    assert recognizer.labels == list(labels)
    assert misread(recognizer, letter, labels, rng, 3) == []
    assert {recognizer.predict(scribble(rng)).label for _ in range(30)} == {None}


@pytest.mark.parametrize(
    ("label", "strokes"),
    [
        ("1", [[(500, 200), (500, 800)]]),
        ("1", [[(350, 450), (550, 200), (550, 800)]]),
        ("1", [[(400, 300), (500, 200), (500, 800)], [(380, 800), (620, 800)]]),
        ("4", [[(350, 200), (320, 520), (700, 520)], [(600, 200), (600, 800)]]),
        ("4", [[(600, 800), (600, 200), (280, 600), (720, 600)]]),
        ("7", [[(300, 200), (700, 200), (430, 800)]]),
        ("7", [[(300, 200), (700, 200), (430, 800)], [(400, 500), (720, 500)]]),
        ("9", [[(650, 200), (350, 200), (350, 480), (650, 480), (650, 200), (650, 800)]]),
        ("0", [[(350, 200), (350, 800), (650, 800), (650, 200), (350, 200)]]),
        ("2", [[(350, 200), (650, 200), (650, 500), (350, 500), (350, 800), (650, 800)]]),
    ],
)
def test_digits_ruled_with_a_mouse(label, strokes):
    digits = Recognizer.starter("digits")
    assert [digits.predict(ink).label for ink in (strokes, backwards(strokes))] == [label] * 2


def test_teaching_a_ready_made_set_adds_labels_and_forgets_none(rng):
    recognizer = teach(letter, "xm", 1, rng, Recognizer.starter("digits"))
    labels = string.digits + "xm"
    assert recognizer.labels == list(labels)
    for size in (40, 400):
        assert misread(recognizer, lambda x, rng, s=size: letter(x, rng, s), labels, rng, 3) == []


@pytest.mark.parametrize(("drawn", "meant"), [("z", "3"), ("q", "4"), ("b", "8"), ("o", "O")])
def test_one_correction_fixes_that_mistake(drawn, meant, rng):
    recognizer, ink = Recognizer.starter("digits"), letter(drawn, rng)
    assert recognizer.predict(ink).label != meant
    recognizer.add(meant, ink)
    assert recognizer.predict(ink).label == meant
    assert recognizer.predict([s + rng.normal(0, 2, s.shape) for s in ink]).label == meant


def test_a_correction_counts_after_hundreds_of_examples(rng):
    recognizer, ink = teach(letter, "nu", 100, rng), letter("h", rng)
    recognizer.add("u", ink)
    assert recognizer.predict(ink).label == "u"
