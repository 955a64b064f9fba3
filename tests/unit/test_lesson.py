"""The lesson's Python: what it trains on, and that its demonstrations show what the text claims."""

import json
import math
import re
from collections import Counter

import numpy as np
import pytest

from hwr import Recognizer
from hwr.browser.lesson import Lesson
from hwr.browser.lesson.examples import syllabus
from hwr.browser.lesson.lines import best_path
from hwr.browser.lesson.tiny import NAMES
from hwr.browser.session import Session
from hwr.ink.examples import Example
from hwr.models.text.alphabet import OUTPUTS
from hwr.site.files import PACKAGE, WEB

DIGITS = list("0123456789")
TINY = {"x1": 0.7, "x2": 0.25, "target": 0.85, "rate": 0.15} | dict(
    zip(NAMES, np.linspace(-1, 1, 9).tolist(), strict=True)
)


def drawing(label, seed=0, scale=1.0, points=6):
    return Example.checked(label, [np.random.default_rng(seed).random((points, 2)) * scale])


def lesson_for(examples=()):
    session = Session()
    session.recognizer.set_examples(examples)
    return Lesson(session)


def finished(lesson, run):
    while not (report := lesson.advance(run))["done"]:
        pass
    return report


def test_with_nothing_taught_both_networks_read_digits_that_they_never_saw():
    chosen = syllabus([])
    assert not {sample.key for sample in chosen.samples} & {e.key for e in chosen.examples}
    lesson = lesson_for()
    course = lesson.open(own=True)
    assert (course["labels"], course["drawings"], course["own"]) == (DIGITS, 50, 0)
    for network, parameters, at_least in [("digits-14x14", 6634, 10), ("letters-12x12", 22176, 9)]:
        finished(lesson, network)
        grids = [lesson.lay_out(strokes)[network]["cells"] for strokes in course["samples"]]
        answers = [lesson.read({network: cells})[network]["largest"] for cells in grids]
        assert sum(answer == digit for digit, answer in enumerate(answers)) >= at_least
        assert course["designs"][network]["parameters"] == parameters


SIGNS = [f"sign {n}" for n in range(300)]


@pytest.mark.parametrize(
    ("taught", "added", "own", "drawings", "omitted"),
    [
        (["★"], ["★"], 1, 51, 0),
        (["9", "b", "a", "b"], ["b", "a"], 4, 53, 0),
        (["7"] * 20, [], 5, 50, 0),
        ([*SIGNS, "9"], SIGNS[:10], 11, 60, 290),
    ],
)
def test_the_readers_labels_join_all_ten_digits(taught, added, own, drawings, omitted):
    lesson = lesson_for(drawing(label, seed) for seed, label in enumerate(taught))
    course = lesson.open(own=True)
    assert course["labels"] == [*DIGITS, *added]
    assert (course["own"], course["drawings"], course["omitted"]) == (own, drawings, omitted)
    assert course["labels"][course["opening"]] == taught[0]
    assert lesson.open(own=False)["labels"] == DIGITS


def test_a_label_with_a_single_drawing_is_learned_at_its_own_output():
    lesson = lesson_for(drawing(label, seed) for seed, label in enumerate(["9", "b", "a"]))
    course = lesson.open(own=True)
    for network in course["designs"]:
        finished(lesson, network)
        for index in map(course["labels"].index, ["9", "b", "a"]):
            cells = lesson.lay_out(course["samples"][index])[network]["cells"]
            assert lesson.read({network: cells})[network]["largest"] == index


def test_any_ink_becomes_a_small_copy_that_fits_a_pad():
    dots = Example.checked("dots", [[[n % 100, n // 100]] for n in range(20_000)])
    own = [drawing("vast", scale=1e308), drawing("long", points=20_000), drawing("dot", points=1)]
    for sample in syllabus([*own, dots]).samples:
        points = np.concatenate(sample.ink)
        assert len(points) < 500
        assert 0 < points.min() <= points.max() < 1000


def test_opening_again_keeps_the_training_unless_the_drawings_changed():
    session = Session()
    lesson = Lesson(session)
    lesson.start_trial("small")
    finished(lesson, "digits-14x14")
    lesson.open(own=True)
    assert lesson.advance("digits-14x14")["done"]
    session.recognizer.set_examples([drawing("★")])
    lesson.open(own=True)
    assert lesson.advance("digits-14x14")["epoch"] == 0
    assert lesson.advance("trial") is None


def test_without_an_activation_only_a_straight_line_is_learned():
    lesson, reports = lesson_for(), {}
    for activation in (True, False):
        lesson.start_hill(activation)
        reports[activation] = finished(lesson, "hill")
    assert reports[True]["miss"] < 0.01 < 0.2 < reports[False]["miss"]
    assert np.diff(np.array(reports[False]["curve"])[:, 1], 2) == pytest.approx(0, abs=1e-12)


def trial(first_weights):
    lesson = lesson_for()
    first = np.array(lesson.start_trial(first_weights)["pictures"])
    report = finished(lesson, "trial")
    return report["right"], first, np.array(report["pictures"])


def test_small_random_weights_learn_and_grow_apart():
    right, _, pictures = trial("small")
    assert right == 50
    assert len(np.unique(pictures, axis=0)) == 8


def test_equal_weights_stay_copies_and_fail():
    right, _, pictures = trial("equal")
    assert right <= 10
    assert (pictures == pictures[0]).all()
    assert pictures[0].min() < 0 < pictures[0].max()  # they did learn, all the same thing


def test_huge_weights_stay_noise_and_fail():
    right, first, pictures = trial("huge")
    assert right <= 10
    assert np.corrcoef(first.ravel(), pictures.ravel())[0, 1] > 0.999


@pytest.mark.parametrize("extreme", [{}, *(dict.fromkeys(NAMES, w) for w in (1e5, -1e5))])
def test_the_tiny_networks_slopes_agree_and_a_step_goes_downhill(extreme):
    trace = lesson_for().tiny(TINY | extreme, "w5")
    json.dumps(trace, allow_nan=False)
    for name in NAMES:
        assert trace["gradients"][name] == pytest.approx(trace["nudged"][name]["slope"], abs=1e-7)
    assert trace["change"] == pytest.approx(trace["forecast"], rel=0.01, abs=1e-12)
    assert trace["change"] <= 0


def test_a_press_adds_the_drawing_and_runs_200_epochs_from_the_present_weights():
    lesson = lesson_for()
    strokes = [[[0, 0], [9, 0], [9, 9], [0, 9], [9, 0]]]
    assert lesson.reset_practice()["examples"] == 50
    assert lesson.advance("practice") is None
    first_losses = []
    for label in "556":  # the same drawing is one example, under its newest label
        lesson.start_practice(label, strokes)
        report = finished(lesson, "practice")
        assert (report["examples"], report["right"], len(report["losses"])) == (51, 51, 201)
        assert lesson.read_practice(strokes)["largest"] == int(label)
        first_losses.append(report["losses"][0])
    assert first_losses[1] < first_losses[0] / 50
    assert lesson.start_practice("1", [[[0, 0], [1, 9]]])["examples"] == 52


def test_a_press_does_not_add_a_drawing_that_the_lesson_learns_from_already():
    lesson = lesson_for([drawing("★")])
    star = lesson.open(own=True)["samples"][-1]
    assert lesson.start_practice("★", star)["examples"] == 55
    assert lesson.start_practice("5", star)["examples"] == 56


def test_a_feature_map_moves_with_the_drawing_while_the_grid_network_loses_its_way():
    lesson, upright = lesson_for(), [-1, 0, 1] * 3
    finished(lesson, "digits-14x14")
    right = Counter()
    for digit, strokes in enumerate(lesson.open(own=False)["samples"]):
        cells = lesson.lay_out(strokes)["digits-14x14"]["cells"]
        maps = {shift: lesson.convolve(cells, upright, shift) for shift in (-3, -2, 0, 2, 3)}
        right.update(shift for shift, each in maps.items() if each["reading"]["largest"] == digit)
        still, moved = (np.reshape(maps[shift]["features"], (14, 14)) for shift in (0, 2))
        assert still.max() == 3
        assert (moved[:, 2:-1] == still[:, :-3]).all()
        assert maps[0]["pooled"] == still.reshape(7, 2, 7, 2).max(axis=(1, 3)).ravel().tolist()
    assert right.pop(0) == 10
    assert right.total() <= 4 * 10 / 2


def test_frames_spell_by_merging_repeats_and_then_dropping_blanks():
    for path, text in [("hh·e·l·lo", "hello"), ("hello", "helo"), ("···", "")]:
        outputs = [OUTPUTS.index(output.strip("·")) for output in path]
        assert best_path(np.eye(len(OUTPUTS))[outputs]) == text


def test_a_line_is_shown_as_the_text_reader_reads_it():
    lesson = lesson_for()
    (text, strokes), *_ = lesson.sample_lines()
    line = lesson.read_line(strokes)
    assert line["with_language"][0][0] == Recognizer.starter("text").read(strokes) == text
    assert text in dict(line["unaided"])
    assert len(line["frames"]) == math.ceil(line["columns"] / 4)

    below = [np.add(stroke, (0, 1200)).tolist() for stroke in strokes]
    two_rows = lesson.read_line(strokes + below)
    assert two_rows == line | {"rows_written": 2}


def test_the_default_network_reads_distorted_copies_better_and_knows_strangers():
    lesson = lesson_for()
    course = lesson.open(own=True)
    assert lesson.nearest(course["samples"][0])["neighbours"] == []
    finished(lesson, "default")
    finished(lesson, "digits-14x14")
    misses = {"default": 0, "classic": 0}
    for label, strokes in zip(DIGITS, course["samples"], strict=True):
        nearest = lesson.nearest(strokes)
        assert nearest["default"] == nearest["neighbours"][0]["label"] == label
        assert nearest["neighbours"][0]["distance"] < 1
        for network in misses:
            misses[network] += sum(copy[network] != label for copy in lesson.copies(strokes))
    assert misses["default"] < misses["classic"]
    for _, strokes in course["strangers"]:
        nearest = lesson.nearest(strokes)
        assert nearest["default"] is None
        assert nearest["classic"] in DIGITS
        assert nearest["neighbours"][0]["distance"] > 1


@pytest.mark.parametrize("strokes", [[[[5, 5]]], [[[5, 5], [5, 5]]], [[[0, 5], [1000, 5]]]])
def test_a_tap_or_a_dash_goes_through_every_figure(strokes):
    lesson = lesson_for([Example.checked(".", [[[1, 1]]]), Example.checked("-", strokes)])
    lesson.open(own=True)
    finished(lesson, "default")
    commands = lesson.lay_out, lesson.read_practice, lesson.planes, lesson.copies, lesson.nearest
    for command in (*commands, lesson.read_line):
        assert json.loads(json.dumps(command(strokes), allow_nan=False))


def test_the_excerpts_are_the_packages_code_and_just_those_that_the_page_shows():
    excerpts = lesson_for().sources()
    for excerpt in excerpts.values():
        text = (PACKAGE.parent / excerpt["file"]).read_text(encoding="utf-8")
        assert " ".join(excerpt["code"].split()) in " ".join(text.split())
    page = "".join(path.read_text(encoding="utf-8") for path in WEB.glob("lesson/chapters/*.js"))
    assert [name for name in excerpts if not re.search(rf'\b{name}"?[:,] \d', page)] == []
