"""A zip gives all of its members under their own names, or says why it cannot."""

import contextlib

import pytest

from hwr import InputError
from hwr.formats.files import read_drawings
from tests.unit.folders import picture, pictures, with_raw_name, zipped

BARE = "[[[1, 2]]]"
DRAWING = '{"label": "%s", "strokes": [[[1, 2]]]}'


def labels(data):
    return [drawing.label for drawing in read_drawings(data, "f")]


@pytest.mark.parametrize(("label", "code_page"), [("а", "cp866"), ("é", "cp850"), ("表", "cp932")])
def test_a_name_in_a_code_page_is_taken_from_the_unicode_path_or_refused(label, code_page):
    path = f"set/{label}/1.json"
    raw = path.encode(code_page)
    assert labels(with_raw_name(raw, BARE, path)) == [label]
    for data in (with_raw_name(raw, BARE), with_raw_name(raw, BARE, path, once=b"other")):
        with pytest.raises(InputError, match="name is in an unknown encoding"):
            labels(data)


def test_an_unknown_encoding_does_no_harm_where_no_label_is_in_it():
    assert labels(with_raw_name("папка/a/рисунок".encode("cp866"), BARE)) == ["a"]
    assert labels(with_raw_name("папка/1".encode("cp866"), DRAWING % "я")) == ["я"]


@pytest.mark.filterwarnings("error::UserWarning")
def test_no_damage_to_the_directory_loses_a_member_unnoticed():
    data = zipped({f"set/{label}.jsonl": DRAWING % label for label in "abc"})
    for at in range(data.index(b"PK\x01\x02"), len(data)):
        for byte in {0, 1, ord("."), ord("/"), 57, 114, 255, data[at] ^ 1}:
            with contextlib.suppress(InputError):
                assert labels(data[:at] + bytes([byte]) + data[at + 1 :]) == [*"abc"], (at, byte)


def test_the_pictures_inside_an_office_document_are_not_taught_as_media():
    with pytest.raises(InputError, match="f: This seems to be an office document"):
        labels(zipped({"[Content_Types].xml": "<Types/>", "word/media/1.png": picture("bar")}))


def test_a_picture_that_is_damaged_past_its_opening_is_left_out():
    large = picture("bar") + bytes(9000) + b"end"
    data = zipped(pictures(hands=1) | {"bar/9.png": large}, method=0).replace(b"\0end", b"\0END")
    with pytest.warns(UserWarning, match="f/bar/9.png: This part of the zip is damaged"):
        assert labels(data) == ["bar", "dash", "vee"]
