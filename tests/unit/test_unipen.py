"""UNIPEN as its definition has it, and as two public sets come."""

import pytest

from hwr import InputError
from hwr.formats.files import read_drawings
from tests.unit.sketches import plain

HEAD = ".VERSION 1.0\n.COORD X Y\n"
INK = ".PEN_DOWN\n0 1\n2 3\n4 5\n.PEN_UP\n9 9\n.PEN_DOWN\n6 7\n8 9\n.PEN_UP\n.PEN_DOWN\n1 1\n"
FIRST, SECOND, THIRD = [[0, -1], [2, -3], [4, -5]], [[6, -7], [8, -9]], [[1, -1]]

PENDIGITS = """.INCLUDE dene.doc
.LEXICON "0" "1" "4"
.HIERARCHY DIGIT

.SEGMENT DIGIT 0-1 ? "4"
.COMMENT 4 12 224
.PEN_DOWN
 10  400
 20  300
.PEN_UP
.DT 100
.PEN_DOWN
 30  100
.PEN_UP
.DT 100

.SEGMENT DIGIT 2 ? "1"
.COMMENT 1 3 17
.PEN_DOWN
 50  60
.PEN_UP
.DT 100
"""

UJI = """.LEXICON "a" "A"
.COMMENT [A] = { "a" , "A" }
.HIERARCHY CHARACTER

.SEGMENT CHARACTER 0 ? "a"
.COMMENT [A]
.PEN_DOWN
 557 844
 550 803
.PEN_UP
.DT 100
"""


def read(text):
    return read_drawings(text.encode("latin-1"), "f")


def segment(spans="0", label="a", kind="CHARACTER"):
    return f'.SEGMENT {kind} {spans} OK "{label}"\n'


@pytest.mark.parametrize(
    ("spans", "strokes"),
    [
        ("0", [FIRST]),
        ("0-2", [FIRST, SECOND]),  # points with the pen up have a number, but leave no ink
        ("3", [THIRD]),  # a component with no points has no number
        ("3,0", [THIRD, FIRST]),
        ("0:1-2:0", [FIRST[1:], SECOND[:1]]),
        ("0:1-0:1", [FIRST[1:2]]),
        ("?", [FIRST, SECOND, THIRD]),
    ],
)
def test_a_segment_picks_components_and_y_is_turned_downward(spans, strokes):
    assert plain(read(HEAD + segment(spans) + INK)) == [("a", strokes)]


def test_segments_may_follow_their_ink():
    assert plain(read(HEAD + INK + segment("2") + segment("0"))) == [
        ("a", [SECOND]),
        ("a", [FIRST]),
    ]


def test_coord_gives_the_order_however_the_lines_are_broken():
    text = ".COORD T Y X\n" + segment() + ".PEN_DOWN 0 1 2\n10 3.5\n+4"
    assert plain(read(text)) == [("a", [[[2, -1], [4, -3.5]]])]


@pytest.mark.parametrize(
    ("written", "meant"),
    [(r"\"", '"'), (r"\\", "\\"), ("two words", "two words"), (r"a\tb", "a b"), (".", ".")],
)
def test_labels_are_unquoted(written, meant):
    assert read(HEAD + segment(label=written) + INK)[0].label == meant


def test_characters_are_taken_and_not_words_strokes_or_spaces():
    others = segment("0-3", "a b", "WORD") + segment("1", " ") + segment("0", "up", "STROKE") * 3
    assert [d.label for d in read(HEAD + others + segment() + segment("2", "b") + INK)] == [
        "a",
        "b",
    ]
    assert [d.label for d in read(HEAD + segment("0-3", "cat", "WORD") + INK)] == ["cat"]


@pytest.mark.parametrize("start", [".START_SET two\n", HEAD])
def test_each_set_or_joined_file_counts_from_zero(start):
    first = HEAD + ".WRITER_ID ann\n" + segment() + INK
    drawings = read(first + start + ".WRITER_ID bob\n" + segment() + ".PEN_DOWN\n1 1\n")
    assert plain(drawings) == [("a", [FIRST]), ("a", [THIRD])]
    assert [drawing.writer for drawing in drawings] == ["ann", "bob"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n\n"])
def test_pendigits(ending):
    drawings = read((PENDIGITS + ".COMMENT Boðaziçi").replace("\n", ending))
    strokes = [[[10, -400], [20, -300]], [[30, -100]]]
    assert plain(drawings) == [("4", strokes), ("1", [[[50, -60]]])]
    assert [drawing.writer for drawing in drawings] == ["f 12", "f 3"]


def test_uji_has_y_downward_and_one_writer_a_file():
    drawings = read(UJI)
    assert plain(drawings) == [("a", [[[557, 844], [550, 803]]])]
    assert drawings[0].writer == "f"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + segment("0-4") + INK, "line 3: The segment names component 4"),
        (HEAD + segment("0-999999999") + INK, "line 3: The segment names component"),
        (HEAD + segment("2-0") + INK, "line 3: '2-0' is not a range"),
        (HEAD + segment("0:1-0:3") + INK, "line 3: .* past the end"),
        (HEAD + segment() + INK.replace("2 3", "2 nan"), "line 6: A point must be 2 finite"),
        (HEAD + segment() + INK.replace("2 3", "2"), "line 6: A point must be 2 finite"),
        (segment() + ".PEN_DOWN\n1 2 0\n3 4 1\n", r"line 3: .* need a \.COORD"),
        (".COORD X T\n" + segment() + INK, "must name X and Y"),
        (HEAD + '.SEGMENT CHARACTER 0 OK "a\n' + INK, "line 3: A segment reads"),
        (HEAD + ".SEGMENT CHARACTER 0\n" + INK, "line 3: The drawing has no label"),
        (HEAD + INK, "no drawings"),
        (".INCLUDE data/w1.dat\n" + segment(), r"may be in 'data/w1\.dat'"),
        (PENDIGITS[: PENDIGITS.index("0\n.PEN_UP")], "cut short"),
        (PENDIGITS[: PENDIGITS.index(".DT")], "line 5: .*cut short"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
