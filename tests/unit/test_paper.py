"""Pictures are read from their pixels, whatever the paper, the light and the way up."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from hwr import InputError, Recognizer
from hwr.formats.cutouts import cutout_to_text, cutouts_from_texts
from hwr.measuring.text import edit_distance
from hwr.pictures.filters import resized
from hwr.pictures.picture import Picture
from tests import paper
from tests.browser.writer import on_paper
from tests.unit import scribe
from tests.unit.odd_hand import OWN, TAUGHT

ROWS = "bring the old boat home", "and water the garden", "before the rain comes"
TEXT = "\n".join(ROWS)


def level(text):
    """The scribe's rows slope, each its own way."""
    strokes = scribe.write(text)
    slope, offset = np.polyfit(*np.concatenate(strokes).T, 1) if " " in text else (0, -25)
    return [stroke - np.outer(slope * stroke[:, 0] + offset + 25, (0, 1)) for stroke in strokes]


def page(rows=ROWS, scale=0.5):
    inks = [scribe.moved(level(text), scale=scale) for text in rows]
    return paper.page_of(inks, 180 * scale, 120 * scale)


@pytest.fixture(scope="module")
def reader():
    return Recognizer.starter("text")


@pytest.mark.parametrize("name", paper.SCENES)
def test_the_writing_is_read_and_nothing_else(name, reader):
    text = reader.read(paper.pictured(*page(), paper.SCENES[name]))
    assert edit_distance(TEXT, text) <= 2, text


@pytest.mark.parametrize("name", paper.SCENES)
def test_bare_paper_has_no_words(name, reader):
    assert reader.transcribe(paper.pictured([], (600, 500), paper.SCENES[name])).words == ()


@pytest.mark.parametrize("turns", range(4))
def test_a_page_is_turned_upright_and_its_boxes_lie_on_the_ink_as_given(turns, reader):
    picture = paper.pictured(*page()).rotate(90 * turns, expand=True)
    transcript = reader.transcribe(picture)
    assert transcript.text == TEXT
    assert {word.turns for word in transcript.words} == {turns}
    is_ink = np.asarray(picture.convert("L")) < 128
    for word in transcript.words:
        left, top, right, bottom = np.round(word.box).astype(int)
        assert is_ink[top:bottom, left:right].mean() > 0.05
        is_ink[top - 3 : bottom + 3, left - 3 : right + 3] = False
    assert is_ink.mean() < 2e-4


@pytest.mark.parametrize(("scale", "pen"), [(0.2, 1.5), (2.5, 6), (2.5, 14)])
def test_writing_of_any_size_is_found(scale, pen, reader):
    text = reader.read(paper.pictured(*page(["garden"], scale), paper.Scene(pen=pen)))
    assert edit_distance("garden", text) <= 1, text


def test_long_rows_with_wide_spaces_keep_their_order_on_a_tilted_page(reader):
    rows = [f"{first} and then {second}" for first, second in pairwise(ROWS)] * 2
    picture = paper.pictured(*page(rows, 0.3), paper.SCENES["squared, askew"])
    assert edit_distance("\n".join(rows), reader.read(picture)) <= 8


def test_boxes_are_in_the_pixels_of_a_picture_that_was_shrunk(reader):
    small = paper.pictured(*page(["water"]))
    large = small.resize((small.width * 10, small.height * 10))
    (word,), (enlarged,) = (reader.transcribe(each).words for each in (small, large))
    assert np.divide(enlarged.box, 10) == pytest.approx(word.box, abs=4)


def test_writing_that_touches_the_edges_is_read_whole(reader):
    cover = paper.drawn(*page(), 3)
    assert reader.read(cover.crop(cover.getbbox())) == TEXT


def test_underlines_frames_and_drawings_are_set_aside(reader):
    strokes, (width, height) = page()
    right, bottom = width - 20, height - 100
    underline = [(55, 197), (right - 60, 200)]
    frame = [(25, 100), (right, 104), (right, bottom), (28, bottom), (25, 95)]
    house = np.add([(0, 80), (0, 200), (140, 200), (140, 80), (70, 0), (0, 80)], (width + 60, 130))
    picture = paper.pictured([*strokes, underline, frame, house], (width + 260, height))
    assert reader.read(picture) == TEXT


@pytest.mark.parametrize(
    ("written", "heights", "kept"),
    [
        ("meet on Monday Friday", [164, 171], "meet on Friday"),
        ("water the green small garden", [166], "water the small garden"),
        ("we leave early late today", [166], "we leave late today"),
    ],
)
def test_a_word_that_is_crossed_out_is_left_out(written, heights, kept, reader):
    strokes, size = page([written])
    left, _, right, _ = reader.transcribe(strokes).words[2].box
    lines = [[(left - 5, y), (right + 5, y + 2)] for y in heights]
    assert reader.read(paper.pictured(strokes + lines, size)) == kept


def test_columns_and_paragraphs_are_parted_by_blank_lines(reader):
    strokes, (width, height) = page()
    beside, below = (scribe.moved(strokes, by) for by in ((width + 60, 0), (0, 400)))
    picture = paper.pictured(strokes + beside + below, (2 * width + 60, height + 400))
    assert reader.read(picture) == "\n\n".join([TEXT] * 3)


@pytest.mark.parametrize("scale", [0.5, 1])
@pytest.mark.parametrize("rows", ["4723", "58", "6", ["42"], ["25", "37"]])
def test_a_few_digits_with_no_other_writing_keep_their_rows(rows, scale, reader):
    assert reader.read(paper.pictured(*page(rows, scale))) == "\n".join(rows)


def test_words_that_run_up_the_margin_come_after_the_rest(reader):
    strokes, (width, height) = page()
    note = scribe.moved(scribe.write("remember this"), (width + 60, 450), 0.5, -np.pi / 2)
    picture = paper.pictured(strokes + note, (width + 120, height))
    assert reader.read(picture) == f"{TEXT}\n\nremember this"


def test_each_paragraph_has_its_own_language(reader):
    french = "le café est très bon", "il a été préparé hier", "à côté de la fenêtre"
    (english, size), (other, _) = page(), page(french)
    picture = paper.pictured(english + scribe.moved(other, (0, 400)), (size[0], size[1] + 400))
    assert reader.read(picture) == TEXT + "\n\n" + "\n".join(french)


def test_a_pattern_or_a_list_steers_the_reading_of_a_picture(reader):
    picture = paper.pictured(*page(["1024"]))
    assert reader.read(picture, pattern=r"\d+") == "1024"
    assert reader.read(picture, words=["cat", "dog"]) == ""


@pytest.mark.slow
def test_a_line_of_a_picture_is_learned_and_kept(tmp_path):
    def written(text):
        with_a_triangle_for_a = scribe.moved(scribe.write(text, own=OWN), scale=0.5)
        return paper.pictured(*paper.page_of([with_a_triangle_for_a], 90))

    taught, unseen = Recognizer.starter("text"), written("a mad cat")
    assert taught.read(unseen, language=None) != "a mad cat"
    for text in TAUGHT:
        assert taught.add_line(text, written(text))
    taught.save(tmp_path / "mine.json")
    opened = Recognizer.load(tmp_path / "mine.json")
    assert opened.trained
    assert opened.read(unseen, language=None) == "a mad cat"


def test_a_picture_that_says_something_else_or_nothing_is_not_learned():
    taught = Recognizer.starter("text")
    assert not taught.add_line("Zürich 1984, QUICKLY!", paper.pictured(*page(["the garden"])))
    with pytest.raises(InputError, match="no ink"):
        taught.add_line("the garden", Image.new("L", (300, 100), 255))


@pytest.mark.parametrize("texts", [[], "AAAA", [7], ["?"], ["AAAA"], ["eJxjAAAAAQAB"]])
def test_damaged_cutouts_are_refused(texts):
    with pytest.raises(InputError, match="damaged"):
        cutouts_from_texts(texts)


def test_a_cutout_that_unpacks_past_the_widest_is_refused():
    with pytest.raises(InputError, match="damaged"):
        cutouts_from_texts([cutout_to_text(np.zeros((64, 100_000), np.uint8))])


def test_symbols_are_taught_and_guessed_from_pictures():
    mine, pictures = Recognizer(), {c: paper.pictured(*page([c], 1)) for c in "XO"}
    for label, picture in pictures.items():
        mine.add(label, picture)
    assert mine.predict(paper.encoded(pictures["O"])).label == "O"
    assert mine.read(paper.pictured(*page(["XOX"], 1))) == "XOX"


def test_symbols_find_no_words_on_a_blank_page_and_refuse_a_texture():
    digits = Recognizer.starter("digits")
    assert digits.read(Image.new("L", (300, 100), 255)) == ""
    with pytest.raises(InputError, match="more ink than a page"):
        digits.read(Image.fromarray(np.random.default_rng(0).random((1700, 1800)) > 0.5))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=60)))
def test_any_pixels_can_be_read(reader, pixels):
    assert all(np.isfinite(word.box).all() for word in reader.transcribe(Picture(pixels)).words)


@pytest.mark.parametrize("factor", [0.13, 0.5, 1, 1.7])
def test_resizing_keeps_the_amount_of_ink(factor):
    pixels = np.random.default_rng(0).integers(256, size=(50, 70), dtype=np.uint8)
    assert resized(pixels, factor).sum() == pytest.approx(pixels.sum() * factor**2, rel=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_a_digit_on_a_row_of_its_own_is_read(reader, seed):
    rows = ["Shopping list", "7", "and more"]
    assert [row for row in reader.read(on_paper(*rows, seed=seed)).splitlines() if row] == rows
