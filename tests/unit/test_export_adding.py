"""The exported module learns more examples, and saves and restores them."""

import gzip

import numpy as np
import pytest

from hwr import Recognizer
from hwr.formats.files import read_drawings
from tests.unit.hands import letter
from tests.unit.node import assert_same_guesses, in_node
from tests.unit.sketches import SHAPES, sketch, taught

TICK = [[[0, 60], [30, 100], [100, 0]]]


@pytest.mark.parametrize("starter", [None, "digits"])
def test_adding_in_the_module_is_adding_in_python(starter, tmp_path):
    """With one example a label, for Python has then nothing to learn by gradient descent."""
    recognizer = Recognizer.starter(starter) if starter else Recognizer()
    recognizer.add("T", SHAPES["T"], 200)
    rng = np.random.default_rng(0)
    added = [("o", letter("o", rng, 250), 1000), ("O", letter("o", rng, 500), 1000)]
    added += [(" e\u0301\u200b", letter("e", rng), None), (7, SHAPES["Z"], 200)]
    added += [(".", [[[0, 0], [3, 4]]], 1000)]
    inks = [letter(name, rng, size) for name in "oex" for size in (12, 260, 480)]
    asked = [(ink, height) for ink in [*inks, *SHAPES.values()] for height in (None, 200, 1000)]
    program = """[
        data.added.forEach(([label, ink, height]) => add(label, ink, {height})),
        labels,
        data.asked.map(([ink, height]) => predict(ink, {height})),
    ]"""
    _, labels, answers = in_node(recognizer, tmp_path, program, {"added": added, "asked": asked})
    for example in added:
        recognizer.add(*example)
    assert labels == recognizer.labels
    assert_same_guesses(answers, [recognizer.predict(*each) for each in asked])
    assert {"o", "O", ".", "7"} <= {answer["label"] for answer in answers}


def test_what_was_added_is_saved_removed_and_restored(tmp_path):
    spiral = [[(t * np.cos(t), t * np.sin(t)) for t in np.linspace(0, 16, 90)]]
    program = """(() => {
        const seen = () => [predict(data.spiral).label, labels.join("")];
        const before = seen();
        add("@", data.spiral, {height: 50});
        add("T", data.tee);
        const [after, saved] = [seen(), save()];
        remove("@");
        remove("T");
        const removed = seen();
        restore(saved);
        restore(saved);
        const refused = ["{", "[]", '{"drawings": [{"label": "x"}]}', 7].map(
            (text) => thrown(() => restore(text)),
        );
        const restored = [...seen(), save() === saved];
        restore(null);
        return {before, after, saved, removed, refused, restored, emptied: seen()};
    })()"""
    data = {"spiral": spiral, "tee": sketch("T", np.random.default_rng(0), 3)}
    seen = in_node(taught(Recognizer()), tmp_path, program, data)
    assert seen["before"] == seen["removed"] == seen["emptied"] == [None, "LTVZ"]
    assert [*seen["after"], True] == seen["restored"] == ["@", "LTVZ@", True]
    assert all("not the text that save() gave" in error for error in seen["refused"])
    drawings = read_drawings(seen["saved"].encode(), "saved")
    assert [(each.label, each.height) for each in drawings] == [("@", 50), ("T", None)]


def test_a_bad_example_throws_a_clear_error_and_changes_nothing(tmp_path):
    bad = {
        "null, data": "TypeError: A label must be text",
        "' \\u2800', data": "RangeError: The label is empty",
        "'x'.repeat(65), data": "the limit is 64",
        "'a\\nb', data": "control character",
        "'a', []": "The drawing is empty",
        "'a', data, {height: 0}": "The height must be",
    }
    asked = f"[[{'], ['.join(bad)}]].map((given) => thrown(() => add(...given)))"
    *errors, saved = in_node(taught(Recognizer()), tmp_path, f"[...{asked}, save()]", TICK)
    for error, cause in zip(errors, bad.values(), strict=True):
        assert cause in error
    assert saved == '{"drawings":[]}'


@pytest.mark.parametrize(
    ("make", "can_read", "can_add"),
    [
        (lambda: taught(Recognizer()), False, True),
        (lambda: taught(Recognizer("digits-14x14")), False, False),
        (lambda: Recognizer.starter("text"), True, True),
    ],
    ids=["symbols", "grid", "text"],
)
def test_a_module_says_what_it_cannot_do_and_why(make, can_read, can_add, tmp_path):
    program = """[module.canRead, module.canAdd, thrown(() => restore(save())),
        thrown(() => read(data)), thrown(() => add("x", data))]"""
    *abilities, reading, adding = in_node(make(), tmp_path, program, TICK)
    assert abilities == [can_read, can_add, None]
    assert reading is None if can_read else "Only the export of a Text project" in reading
    assert adding is None if can_add else "learns by gradient descent" in adding


def test_four_gestures_take_at_most_400_kb_gzipped():
    assert len(gzip.compress(taught(Recognizer()).to_module().encode(), 6)) <= 400_000
