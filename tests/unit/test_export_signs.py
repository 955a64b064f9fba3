"""A Text project's export matches signs as Python does, and no export's order spells a word."""

import numpy as np
import pytest

from hwr import Recognizer
from tests.unit.node import assert_same_guesses, in_node
from tests.unit.scribe import moved, write
from tests.unit.signs import HOUSE, STAR, TICK, TRIANGLE, among_words, drawn
from tests.unit.test_export_text import assert_same_transcripts

SHAPES = {"и": HOUSE, "в": STAR, "а": TICK, "н": TRIANGLE}


def test_a_text_export_learns_a_sign_at_once_as_python_does(tmp_path):
    recognizer = Recognizer.starter("text")
    added = [("house", drawn(HOUSE), 200), ("s", write("s"), 200), ("✓", drawn(TICK), 200)]
    inks = [*(drawn(shape, 1) for shape in SHAPES.values()), *map(write, "sSvA")]
    asked = [(moved(ink, scale=scale), 200) for ink in inks for scale in (1, 2)]
    line = among_words("our", HOUSE, "is here")
    program = """[
        data.added.forEach(([label, ink, height]) => add(label, ink, {height})),
        data.asked.map(([ink, height]) => predict(ink, {height})),
        read(data.line),
        restore(null) ?? labels,
    ]"""
    data = {"added": added, "asked": asked, "line": line}
    _, answers, text, labels = in_node(recognizer, tmp_path, program, data)
    assert labels == recognizer.labels
    for example in added:
        recognizer.add(*example)
    assert_same_guesses(answers, [recognizer.predict(*each) for each in asked])
    assert (answers[0]["label"], text) == ("house", "our house is here")


@pytest.mark.slow
def test_it_reads_signs_in_lines_as_python_does(tmp_path):
    recognizer = Recognizer.starter("text")
    for seed in range(3):
        recognizer.add("star", drawn(STAR, seed))
        recognizer.add("△", drawn(TRIANGLE, seed))
    asked = [write("A start at 4"), among_words("we", STAR, "go")]
    asked += [among_words("2+", TRIANGLE, "=5", gap=15), among_words("I", STAR, "NY", gap=15)]
    answers = in_node(recognizer, tmp_path, "data.map((ink) => transcribe(ink))", asked)
    assert_same_transcripts(answers, [recognizer.transcribe(ink, language="en") for ink in asked])
    assert "△" in answers[2]["text"]


@pytest.mark.parametrize("network", ["default", "digits-14x14"])
def test_characters_are_exported_in_their_own_order(network, tmp_path):
    recognizer = Recognizer(network)
    for label, shape in SHAPES.items():
        recognizer.add(label, drawn(shape))
    asked = [drawn(shape, 1) for shape in SHAPES.values()]
    labels, answers = in_node(recognizer, tmp_path, "[labels, data.map((d) => predict(d))]", asked)
    assert labels == sorted(SHAPES)
    assert_same_guesses(answers, [recognizer.predict(ink) for ink in asked])


def test_the_order_of_the_examples_is_not_exported():
    def classes(word):
        recognizer = Recognizer()
        for seed, label in enumerate(word):
            recognizer.add(label, drawn(SHAPES[label], seed))
        recognizer.train()
        return recognizer.model.portable().arrays["classes"]

    np.testing.assert_equal(classes("иванна"), classes("нанави"))


@pytest.mark.slow
def test_no_list_in_a_text_export_spells_what_was_taught():
    recognizer = Recognizer.starter("text")
    for text in "ив", "ан":
        recognizer.add_line(text, write("ub" if text == "ив" else "aH"))
        list(recognizer.training(further=True))
    settings = recognizer.model.portable().settings
    for labels in recognizer.labels, settings["of_lines"], settings["reader"]["labels"]:
        assert labels[-4:] == sorted(SHAPES)
