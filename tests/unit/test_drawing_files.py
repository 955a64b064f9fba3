"""Drawings from elsewhere, saved as people save them, and damaged as files get damaged."""

import contextlib
import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hwr import InputError
from hwr.errors import MAX_ENTRY_CHARACTERS, MAX_LINE_POINTS
from hwr.formats.drawings import Wanted, new_examples
from hwr.formats.files import read_drawings, writing_of
from hwr.formats.parsing import parse
from hwr.formats.project import project_to_json
from hwr.formats.source import Source
from hwr.ink.examples import Example
from tests.unit.folders import zipped
from tests.unit.sketches import json_lines, plain, records, taught
from tests.unit.test_inkml import FORMULA, SWAPPED, document, view
from tests.unit.test_other_tools import TICK, point_group

RECORDS = records(each=1)
LINES = json_lines(RECORDS)
DOT = [[[1, 2]]]
UNIPEN = b""".VERSION 1.0
.COORD X Y T
.SEGMENT CHARACTER 0:1-2 OK "a"
.PEN_DOWN
1 2 0
3 4 1
.PEN_UP
5 6 2
.PEN_DOWN
7 8 3
"""


def read_writing(data, name):
    return writing_of(parse(Source(data, name), Wanted.WRITING))


def read(data, **options):
    return read_drawings(data, "f", **options)


@pytest.mark.parametrize(
    "data",
    [
        LINES,
        LINES.rstrip(),
        LINES.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf\r\n" + LINES.replace(b"\n", b" \t\r\n\r\n"),
        b"".join(b"\xef\xbb\xbf" + json_lines([record]) for record in RECORDS),
        gzip.compress(LINES[:50]) + gzip.compress(LINES[50:]),
        "".join(json.dumps(record, indent=4, sort_keys=True) for record in RECORDS).encode(),
        json.dumps(RECORDS, indent=2).encode(),
        LINES.replace(b"\n", b" " * MAX_ENTRY_CHARACTERS + b"\n"),
        LINES.decode().replace("\n", "\r\n").encode("utf-16"),
        gzip.compress(LINES.decode().encode("utf-16")),
        b"[\n" + LINES.replace(b"\n", b",\n") + b"]",  # its last line was deleted
        json.dumps({"name": "mine", "drawings": RECORDS}).encode(),
    ],
    ids=range(13),
)
def test_how_json_lines_are_saved_changes_nothing(data):
    assert plain(read(data)) == [(record["label"], record["strokes"]) for record in RECORDS]


@pytest.mark.parametrize(
    ("written", "meant"),
    [(7, "7"), (0, "0"), (7.0, "7"), (" e\u0301 ", "é"), ("a\u2028b", "a\u2028b")],
)
def test_labels_are_text(written, meant):
    assert read(json_lines([{"label": written, "strokes": DOT}]))[0].label == meant


def test_writer_and_split_are_kept():
    (drawing,) = read(json_lines([RECORDS[0] | {"writer": 12, "split": "Test", "speed": "fast"}]))
    assert (drawing.writer, drawing.split) == ("12", "test")


def test_labels_may_be_absent_when_none_is_needed():
    data = json_lines([{"strokes": DOT}, DOT, {"label": 0, "strokes": DOT}])
    assert plain(read(data, labelled=False)) == [(None, DOT), (None, DOT), ("0", DOT)]


@pytest.mark.parametrize("point", [[1, 2], [1, 2, 16], {"x": 1, "y": 2, "t": 16}])
@pytest.mark.parametrize("indent", [None, 2])
def test_bare_drawings_may_stand_alone_or_in_a_list(point, indent):
    bare = [[point]]
    for value, count in [(bare, 1), ([bare] * 2, 2), ({"drawings": [bare] * 3}, 3)]:
        data = json.dumps(value, indent=indent).encode()
        assert plain(read(data, labelled=False)) == [(None, DOT)] * count


def test_a_height_is_given_to_a_drawing_or_to_all():
    drawings = [
        RECORDS[0] | {"height": 2},
        {"word": "a", "drawing": [[[1], [2]]], "height": 3},
        RECORDS[1],
    ]
    assert [drawing.height for drawing in read(json_lines(drawings))] == [2, 3, None]
    gathered = json.dumps({"drawings": drawings, "height": 300}).encode()
    assert [drawing.height for drawing in read(gathered)] == [2, 3, 300]


def test_writing_has_a_lines_limits_and_any_label():
    longest = [[[-1000 / 3, -2000 / 3]] * MAX_LINE_POINTS]
    data = json_lines([{"label": "x" * 65, "strokes": longest}, {"label": [], "strokes": []}])
    assert [sum(map(len, ink)) for ink in read_writing(data, "f")] == [MAX_LINE_POINTS, 0]
    with pytest.raises(InputError, match="line 1: The line has 10,001 strokes"):
        read_writing(json_lines([DOT * 10_001]), "f")


def test_writing_in_a_project_is_all_of_its_ink():
    taught, written = ([{"text": "a", "strokes": DOT * count}] for count in (2, 3))
    project = {"format": "hwr", "version": 2, "drawings": RECORDS[:1], "lines": taught}
    data = json.dumps(project | {"written": written}).encode()
    assert list(map(len, read_writing(data, "f"))) == [1, 2, 3]


def test_writing_in_unipen_is_its_coarsest_level():
    data = UNIPEN + b'.SEGMENT CHARACTER 2 OK "b"\n.SEGMENT WORD 0-2 OK "ab"\n'
    assert [[len(stroke) for stroke in ink] for ink in read_writing(data, "f")] == [[2, 1]]


@pytest.mark.parametrize("times", [[], [[0, 16, 33]]], ids=["simplified", "raw"])
def test_quick_draw(times):
    record = {"word": "cat", "key_id": "5", "drawing": [[[1, 2, 3.5], [4, 5, 6], *times]]}
    assert plain(read(json_lines([record]))) == [("cat", [[[1, 4], [2, 5], [3.5, 6]]])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"label": "a", "strokes": [[[0, NaN]]]}', "NaN"),
        (b'{"label": "a", "strokes": [[[0, 1e999]]]}', "infinite"),
        (b'{"label": "a", "strokes": [[[0, null]]]}', "not two numbers"),
        (b'{"label": "a", "strokes": []}', "empty"),
        (b'{"label": " ", "strokes": [[[0, 0]]]}', "label is empty"),
        (b'{"label": "\\u200b", "strokes": [[[0, 0]]]}', "label is empty"),
        (b'{"label": "a", "height": "1", "strokes": [[[0, 0]]]}', "height must be a number"),
        (b'{"label": true, "strokes": [[[0, 0]]]}', "must be text"),
        (b'{"label": "caf\xe9", "strokes": [[[0, 0]]]}', "not UTF-8"),
        (b'{"strokes": [[[0, 0]]]}', "no label"),
        (b'{"label": "a"}', '"strokes"'),
        (b'{"label": "a", "strokes": [[[0, 0]', "not valid JSON"),
        (b'{"label": "a", "strokes": [[[0, 0],', "not valid JSON"),
        (b"{'label': 'a'}", "not valid JSON"),
        (b'{"word": "a", "drawing": [[[0, 1], [0]]]}', "as many x as y"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    with pytest.raises(InputError, match=f"^f, line 6: .*{cause}"):
        read(LINES + b"\n" + line + b"\n" + LINES)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [('{"label": "a", "strokes": [[[0, NaN]]]}', "NaN"), ('{"label": "a" "strokes": 1}', "valid")],
)
@pytest.mark.parametrize("opening", ["[", '{"format": "hwr", "version": 2, "drawings": ['])
def test_a_bad_drawing_in_a_list_is_named_by_its_line(opening, fault, cause):
    rows = ",\n".join([*map(json.dumps, RECORDS), fault, json.dumps(RECORDS[0])])
    with pytest.raises(InputError, match=f"^f, line 6: .*{cause}"):
        read(f"{opening}\n{rows}\n]{'}' * (opening != '[')}".encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"[]", "no drawings"),
        (b"\x89PNG\r\n", "not an hwr project"),
        (b"x,y\n1,2\n", "not an hwr project"),
        (b'{"name": "app", "version": "1.0.0"}', "not an hwr project"),
        (b'{"name": {"first": "A"}, "version": 3}', "not an hwr project"),
        (LINES.decode().encode("utf-16")[:-1], "f: The text is damaged"),
        (b'{"format": "other", "drawings": []}', "not an hwr project"),
        (b'{"drawings": []}', "no drawings"),
        (b'{"drawings": [], "drawings": []}', "'drawings' is there twice"),
        (b"\x1f\x9d\x90", "Unpack it"),
        (gzip.compress(LINES)[:-9], r"line \d: The gzip file is cut short"),
        (gzip.compress(LINES)[:-8] + bytes(8), "gzip file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_merging_doubles_no_drawing():
    a, b, c = (Example.checked("x", [[[n, 0]]]) for n in range(3))
    relabelled = Example.checked("y", [[[-0.0, 0]]])
    assert new_examples([a], [b, relabelled, c, b]) == [b, c]


@pytest.fixture(scope="module")
def samples():
    project = taught().to_project()
    small = {"w": project.weights.arrays["output.biases"]}
    project.weights.arrays.clear()
    project.weights.arrays.update(small)
    quick_draw = json_lines([{"word": "a", "drawing": [[[1, 2], [3, 4], [0, 9]]]}] * 2)
    eraser = point_group(TICK[:1], compositeOperation="destination-out", maxWidth=5)
    return [
        LINES,
        gzip.compress(LINES, mtime=0),
        quick_draw,
        UNIPEN,
        document(SWAPPED + FORMULA + view("0", 'from="2"')).encode(),
        b'<Gesture Name="a01"><Stroke><Point X="1" Y="2"/></Stroke></Gesture>',
        json_lines([{"label": "a", "strokes": [point_group(TICK), eraser]}]),
        zipped({"a/1.jsonl": LINES}),
        project_to_json(project).encode(),
    ]


JUNK = st.binary(max_size=3) | st.sampled_from(
    [*b'[ ] { } " , : - \\ null true NaN 1e999 [] {} "" 0 99999999999 .PEN_UP'.split(), b"\n"]
)


@settings(max_examples=600)
@given(st.data())
def test_damage_raises_only_input_error(samples, data):
    damaged = data.draw(st.sampled_from(samples))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(damaged)))
        damaged = damaged[:at] + data.draw(JUNK) + damaged[at + data.draw(st.integers(0, 9)) :]
    with contextlib.suppress(InputError):
        for drawing in read(damaged):
            assert plain([Example.checked(drawing.label, drawing.ink)]) == plain([drawing])
