"""Gestures of $1 and $N and signature_pad's data in; JSON Lines and charts out."""

import json
import xml.etree.ElementTree as ET

import pytest

from hwr import InputError
from hwr.formats.chart import to_chart
from hwr.formats.drawings import lines_of
from hwr.formats.files import read_drawings, read_file
from hwr.formats.records import to_json_lines
from hwr.ink.examples import Example, Line

TICK = [[0, 60], [30, 100], [100, 0]]
POINTS = "".join(f'<Point X="{x}" Y="{y}" T="0"/>' for x, y in TICK)
SVG = "{http://www.w3.org/2000/svg}"


def read(text):
    drawings = read_drawings(text.encode(), "f", labelled=False)
    return [(d.label, [stroke.tolist() for stroke in d.ink]) for d in drawings]


def point_group(points, **pen):
    return {"penColor": "black", **pen, "points": [{"x": x, "y": y, "time": 0} for x, y in points]}


@pytest.mark.parametrize(
    ("attributes", "label"),
    [
        ('Name="tick01"', "tick"),
        ('Name="left_sq_bracket10" Number="10"', "left_sq_bracket"),
        ('Name="five_point_star~07"', "five_point_star"),
        ('Name="F1~02"', "F1"),
        ('Name="F102" Number="2"', "F1"),
        ('Name="circle_3"', "circle"),
        ('Name="701"', "7"),
        ('Name="10"', "10"),
        ('Name="-01"', "-"),
        ('Name="tick"', "tick"),
        ("", None),
    ],
)
def test_a_gesture_is_labelled_by_its_name_without_the_number(attributes, label):
    assert read(f"<Gesture {attributes}>{POINTS}</Gesture>") == [(label, [TICK])]


def test_a_gesture_has_strokes_and_a_subject():
    dot = '<Point X="1,5" Y="2.5" Pressure="128"/>'
    strokes = f"<Stroke>{POINTS}</Stroke><Stroke>{dot}</Stroke>"
    text = f'<Gesture Name="a~01" Subject="Zoe\u0308">{strokes}</Gesture>'
    assert read(text) == [("a", [TICK, [[1.5, 2.5]]])]
    assert read_drawings(text.encode(), "f")[0].writer == "Zoë"
    with pytest.raises(InputError, match="line 2: A Point needs an X and a Y"):
        read('<Gesture Name="a">\n<Point X="1"/></Gesture>')


@pytest.mark.parametrize("indent", [None, 2])
def test_a_signature_is_one_drawing_however_it_is_kept(indent):
    groups, ink = [point_group(TICK), point_group([[5, 5]])], [TICK, [[5, 5]]]
    version_2 = [[point | {"color": "black"} for point in each["points"]] for each in groups]
    for data, wanted in [
        (groups, [(None, ink)]),
        (version_2, [(None, ink)]),
        ([groups, groups], [(None, ink)] * 2),
        ({"label": "a", "strokes": groups}, [("a", ink)]),
    ]:
        assert read(json.dumps(data, indent=indent)) == wanted


def test_a_damaged_signature_is_refused_for_its_fault():
    with pytest.raises(InputError, match="cut short"):
        read(json.dumps([point_group(TICK)] * 2)[:-9])


def test_named_points_are_not_taken_for_the_strokes_of_one_signature():
    with pytest.raises(InputError, match="JSON of another kind"):
        read(json.dumps([{"name": name, "points": TICK} for name in "ab"]))


def test_signature_pads_eraser_takes_away_earlier_ink_and_leaves_none():
    line = [[x, 0] for x in range(0, 50, 10)]
    eraser = point_group([[20, -30], [20, 30]], compositeOperation="destination-out", maxWidth=5)
    text = json.dumps([point_group(line), eraser, point_group([[20, 0]])])
    assert read(text) == [(None, [line[:2], line[3:], [[20, 0]]])]


def test_json_lines_come_back_exactly():
    ink = Example.checked("a", [[[1 / 3, -0.0], [1e300, 2]], [[5, 5]]]).ink
    taught = [Example('"é\u2028"', ink, 300, "ann", "test"), Line("two\nrows", ink)]
    text = to_json_lines(taught)
    assert text.count("\n") == 2
    content = read_file(text.encode(), "f")
    assert to_json_lines(content) == text
    assert [(line.text, line.key) for line in lines_of(content)] == [("two\nrows", taught[1].key)]
    assert (content[0].label, content[0].writer, content[0].height) == (taught[0].label, "ann", 300)


def test_a_chart_keeps_labels_as_text_and_its_ink_on_their_cards():
    labels = ["<script>&amp;", "a 2", "a 10", "W" * 64, "שלום", "\uffff"]
    inks = [[TICK], [[[7, 7]]], [[[-1e308, 0], [1e308, 1]]]]
    examples = [Example.checked(label, ink, 100) for label in labels[::-1] for ink in inks * 2]
    chart = ET.fromstring(to_chart(examples, "</title>\0").encode())
    assert [text.text for text in chart.iter(f"{SVG}text")] == [
        "</title>\ufffd",
        *labels[:-1],
        "\ufffd",
    ]
    for card in chart.iter(f"{SVG}g"):
        box, paths = card.find(f"{SVG}rect").attrib, card.findall(f"{SVG}path")
        assert len(paths) == 5
        for point in " ".join(path.get("d")[1:-2] for path in paths).split():
            x, y = map(float, point.split(","))
            assert 0 < x < float(box["width"])
            assert 0 < y < float(box["height"])
