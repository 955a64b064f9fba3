"""The made-up lines that the text reader learns from. None of this needs PyTorch or the sets."""

import json
import random
import string
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageFont

from hwr import Recognizer
from hwr.measuring.text import edit_distance
from hwr.models.text.alphabet import CHARACTERS, OUTPUTS, base_and_accents
from hwr.models.text.composing import composed
from hwr.models.text.glyphs import letterforms
from hwr.models.text.practice import invented_word
from hwr.models.text.sentences import Sentences
from hwr.models.weights import FOLDER, shipped
from hwr.pictures.centre_lines import centre_lines
from hwr.pretrain import text
from hwr.pretrain.sets import Sample
from hwr.pretrain.text.fonts import thinned
from hwr.pretrain.text.layers import STEMS, TRUNK
from hwr.pretrain.text.lines import Scribe
from tests.unit.scribe import PRINTED, write


@pytest.fixture(scope="module")
def sentences():
    rng = random.Random(0)
    words = [invented_word(rng) for _ in range(200)]
    return Sentences(lambda rng: rng.choice(words))


@pytest.fixture(scope="module")
def font(tmp_path_factory):
    """The one that comes with Pillow."""
    path = tmp_path_factory.mktemp("fonts") / "sans/files/sans.ttf"
    path.parent.mkdir(parents=True)
    path.write_bytes(ImageFont.load_default(10).font_bytes)
    return thinned(path)


def test_the_shipped_network_is_the_one_that_the_recipe_builds():
    assert shipped("text").description == {"stems": STEMS, "trunk": TRUNK, "outputs": [*OUTPUTS]}


def test_our_stroke_font_and_the_sentences_have_every_character(sentences):
    assert set(letterforms()["printed"]) == {base_and_accents(c)[0] for c in CHARACTERS}
    assert set(letterforms()["joined"]) == set(string.ascii_letters)
    rng = random.Random(0)
    assert set("".join(sentences.line(30, rng) for _ in range(6000))) == {" ", *CHARACTERS}


def test_a_thick_ring_and_a_blob_become_a_ring_and_a_dot():
    y, x = np.mgrid[:60, :90]
    ring, blob = np.abs(np.hypot(x - 30, y - 30) - 20) < 4, np.hypot(x - 75, y - 10) < 3
    dot, line = sorted(centre_lines(ring | blob), key=len)
    assert np.abs(dot - (75 + 10j)).max() < 2
    assert np.abs(line - (30 + 30j)) == pytest.approx(20, abs=1.5)
    assert line[0] == line[-1]


def test_a_thinned_font_is_readable(font):
    glyphs = [font.glyphs[character] for character in "Readabletext"]
    ink = composed("Readable text", glyphs, PRINTED, np.random.default_rng(0))
    assert Recognizer.starter("text").read(ink) == "Readable text"


@pytest.mark.slow
def test_made_up_lines_say_what_their_labels_do(font, sentences, monkeypatch):
    monkeypatch.setattr("hwr.pretrain.text.lines._PENNED", 20)
    sets = defaultdict(list, uji1=[Sample(c, "a", tuple(write(c))) for c in string.printable[:62]])
    scribe = Scribe(sets, [font, font._replace(is_joined=True)], sentences)
    rng, reader = np.random.default_rng(0), Recognizer.starter("text")
    lines = [scribe.line(length, rng) for length in (1, 20) * 20]
    assert set("".join(label for label, _ in lines)) <= set(OUTPUTS)
    wrong = sum(edit_distance(label, reader.read(ink)) for label, ink in lines)
    assert wrong < 0.15 * sum(len(label) for label, _ in lines)


def test_every_font_is_open_and_credited():
    lock = json.loads((Path(text.__file__).parent / "packages/package-lock.json").read_text())
    fonts = {name.split("/")[-1]: entry for name, entry in lock["packages"].items() if name}
    credits_text = "".join((FOLDER / "CREDITS.txt").read_text().lower().split())
    assert {entry["license"] for entry in fonts.values()} == {"OFL-1.1"}
    assert [name for name in fonts if name.replace("-", "") not in credits_text] == []
