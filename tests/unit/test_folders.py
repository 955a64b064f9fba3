"""Folders and zips: of pictures, of other tools' files, and of UNIPEN files that include others."""

import gzip
import json
import os
import struct
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from hwr import InputError
from hwr.cli import main
from hwr.formats.files import read_drawings, read_project
from hwr.formats.folders import read_paths
from hwr.formats.layout import places
from hwr.ink.strokes import is_traced
from tests.tab import run_in_tab
from tests.unit.folders import picture, pictures, written, zipped

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

GESTURE = '<Gesture Name="tick01"><Point X="0" Y="1"/></Gesture>'
SIGNATURE = '[{"points": [{"x": 1, "y": 2}]}]'
LABELS = ["bar", "bar", "dash", "dash", "vee", "vee"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def labels(drawings):
    return [drawing.label for drawing in drawings]


def hwr(command, piped=None):
    return CliRunner().invoke(main, command, piped, prog_name="hwr", catch_exceptions=False)


def project_in(path):
    return read_project(Path(path).read_bytes(), path)


@pytest.mark.parametrize(
    ("paths", "wanted"),
    [
        ("set/a set/b", "a b"),
        ("zip/set/a zip/set/b", "a b"),
        ("set/Greek/one set/Latin/one", "Greek/one Latin/one"),
        ("zip/set/a", "a"),
        ("a", "a"),
        ("zip zip/set zip/set/all/a zip/set/all/b", "- - a b"),
        ("set/train/a set/train/b set/Test/a set/val/a", "a:train b:train a:test a:validation"),
        ("set/train set/test", "train test"),
        ("set/train/a set/boat/a", "train/a boat/a"),
    ],
)
def test_a_label_is_the_path_below_the_folder_that_holds_them_all(paths, wanted):
    folders = [tuple(path.split("/")) for path in paths.split()]
    found = places(folders)
    assert [":".join(filter(None, found.get(each, "-"))) for each in folders] == wanted.split()


def test_a_folder_and_its_zip_give_the_same_traced_drawings():
    files = pictures("set/")
    from_zip = read_drawings(zipped(dict(reversed(files.items()))), "any.zip")
    assert labels(from_zip) == LABELS
    assert all(is_traced(drawing.ink) for drawing in from_zip)
    assert [d.example.key for d in read_paths(written("x", files))] == [
        d.example.key for d in from_zip
    ]
    assert labels(read_paths("x/set/vee/", "x/set/bar")) == ["vee", "vee", "bar", "bar"]


def test_zips_as_macos_and_windows_make_them():
    bar, vee = picture("bar"), picture("vee")
    mac = {"set/": b"", "set/e??/1.png": bar, "set/b/1.png": vee, "set/.DS_Store": b"\0\0\0\1Bud1"}
    mac |= {"__MACOSX/set/b/._1.png": b"\0\5\26\7", "set/b/Icon\r": b""}
    assert labels(read_drawings(zipped(mac).replace(b"e??", "e\u0301".encode()), "f")) == ["b", "é"]
    windows = {
        "set\\??\\1.PNG": bar,
        "set\\b\\1.png": vee,
        "set\\b\\Thumbs.db": b"\xd0\xcf",
        "set\\": b"",
    }
    data = zipped(windows).replace(b"\\??\\", "\\é\\".encode())
    assert labels(read_drawings(data, "f")) == ["b", "é"]
    assert labels(read_drawings(zipped({"../../日/1.png": bar, "/b/1.png": vee}), "f")) == [
        "b",
        "日",
    ]


def test_ink_keeps_its_own_label_or_takes_its_folders():
    files = {"a/1.json": SIGNATURE, "a/2.xml.gz": gzip.compress(GESTURE.encode()), "b/1": SIGNATURE}
    assert labels(read_paths(written("set", files))) == ["a", "tick", "b"]
    assert labels(read_paths("set", labelled=False)) == [None, "tick", None]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("bar/blank.png", picture(), "no ink"),
        ("bar/cut.png", picture("bar")[:60], "damaged or cut short"),
        ("cover.png", picture("bar"), "no label"),
        ("LICENSE", "MIT", "plain text"),
        ("README.md", "[![badge](b.svg)](c)", "plain text"),
        ("README.md", "<p align=center>", "not an hwr project"),
        ("labels.json", json.dumps(dict.fromkeys(range(200), 1)), "not an hwr project"),
        ("bar/1.xml", "<annotation/>", "not an hwr project"),
        ("empty.xml", '<Gesture Name="a"/>', "no drawings"),
        ("again.zip", zipped(pictures()), "zip inside"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_holds_no_drawing_is_left_out_and_named(name, data, cause):
    with pytest.warns(UserWarning, match=f"Left out 1 file:\nset/{name}.*{cause}"):
        assert labels(read_paths(written("set", pictures() | {name: data}))) == LABELS


def test_a_picture_beside_labelled_ink_is_no_example():
    with pytest.warns(UserWarning, match="figure.png: It has no label"):
        found = read_paths(written("set", {"1.xml": GESTURE, "docs/figure.png": picture("bar")}))
    assert labels(found) == ["tick"]


def test_links_are_followed_once_and_pipes_are_not_opened():
    written(".", {"set/a/1.xml": GESTURE, "elsewhere/1.xml": GESTURE})
    Path("set/a/up").symlink_to("..")
    Path("set/b").symlink_to("../elsewhere")
    os.mkfifo("set/pipe")
    assert labels(read_paths("set")) == ["tick", "tick"]


def with_field(data, offset, form, value):
    """A zip whose first entry in the table of contents says something else."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + struct.pack(form, value) + data[at + struct.calcsize(form) :]


ONE = zipped({"a/1.xml": GESTURE + " " * 100_000})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "f holds no files"),
        (zipped({"notes.txt": "hello"}), "f holds no drawings. f/notes.txt"),
        (zipped({"a/1.png": picture()}), "f holds no drawings. f/a/1.png: .*no ink"),
        (zipped({"1.xml": GESTURE, "2.xml": GESTURE[:-5]}), "f/2.xml, line 1: .*cut short"),
        (zipped({"1": '{"label": 1, "strokes": [[[1,1]]]}\n[[[1,1]]]'}), "f/1, line 2: .*no label"),
        (zipped({"x" * 65 + "/1.png": picture("bar")}), "limit is 64. Rename its folder"),
        (zipped({f"{n}/1.png": b"\x89PNG" for n in range(1001)}), "f: .*1,000 labels"),
        (ONE[:-30], "damaged or cut short"),
        (with_field(ONE, 8, "<H", 1), "password"),
        (zipped({"1.xml": GESTURE}, zipfile.ZIP_BZIP2), "unusual compression"),
        (with_field(ONE, 24, "<I", 200_000_001), "more than 200 MB once unpacked"),
        (with_field(ONE, 24, "<I", 100), "f/a/1.xml: This part of the zip is damaged"),
        (b"PK\x03\x04" + b"PK\x01\x02" * 200_001, "at most 200,000 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        read_drawings(data, "f")


def test_a_folder_has_the_limits_of_one_file(monkeypatch):
    written("set", {f"{n}.gz": gzip.compress(GESTURE.encode() + b" " * 1000) for n in range(3)})
    for limit, cause in [
        ("hwr.ink.examples.MAX_DRAWINGS", "2 drawings"),
        ("hwr.formats.tally.MAX_FILE_POINTS", "2 points"),
        ("hwr.formats.tally.MAX_FOLDER_BYTES", "hold more than"),
        ("hwr.formats.members.MAX_FOLDER_FILES", "2 entries"),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(limit, 2)
            with pytest.raises(InputError, match=f"^set: .*{cause}"):
                read_paths("set")


INCLUDING = ".VERSION 1.0\n.INCLUDE abc/doc/abc.doc\n.INCLUDE abc/data/w1.dat\n"
UNIPEN_SET = {
    "data/1a/abc/w1.dat": INCLUDING + '.SEGMENT CHARACTER 1 ? "7"\n',
    "data/1b/abc/w1.dat": INCLUDING + '.SEGMENT CHARACTER 0 ? "A"\n',
    "include/abc/doc/ABC.DOC": ".COORD T X Y\n.WRITER_ID ann\n",
    "include/abc/data/w1.dat": ".PEN_DOWN\n0 1 2\n.PEN_DOWN\n0 3 4\n",
    "include/xyz/data/w1.dat": '.SEGMENT CHARACTER 0 ? "x"\n.PEN_DOWN\n5 6\n',
}


def test_includes_are_followed_in_a_folder_a_zip_and_among_loose_files():
    def facts(drawings):
        return [(d.label, d.writer, d.ink[0].tolist()) for d in drawings]

    wanted = [("7", "ann", [[3, -4]]), ("A", "ann", [[1, -2]]), ("x", None, [[5, -6]])]
    assert facts(read_paths(written("set", UNIPEN_SET))) == wanted
    assert facts(read_drawings(zipped(UNIPEN_SET), "f")) == wanted
    assert facts(read_paths(*(f"set/{name}" for name in UNIPEN_SET))) == wanted
    assert facts(read_paths("set/data/1a/abc/w1.dat", "set/include/abc")) == wanted[:1]
    with pytest.raises(InputError, match=r"may be in 'abc/doc/abc\.doc'. Give the files"):
        read_paths("set/data")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a": ".INCLUDE b\n", "b": ".INCLUDE a\n"}, "set/a includes itself"),
        ({"a": ".INCLUDE b\n" * 101, "b": ".COMMENT\n"}, "at most 100 others"),
        (
            {"a": "\n.INCLUDE b\n", "b": ".PEN_DOWN\n1 2\nx\n"},
            "a, line 2: In set/b, line 3: A point",
        ),
        (
            {"a": ".INCLUDE c\n", "x/c": ".PEN_UP\n", "y/c": ".PEN_UP\n"},
            "may mean set/x/c or set/y/c",
        ),
        ({"a": '.INCLUDE ../points\n.SEGMENT CHARACTER 0 ? "a"\n'}, "The points are not here"),
    ],
)
def test_a_bad_include_is_named_and_no_other_file_is_opened(files, cause):
    Path("points").write_text(".PEN_DOWN\n1 2\n")
    with pytest.raises(InputError, match=cause):
        read_paths(written("set", files))


def test_the_commands_take_folders_and_zips():
    files = pictures("train/") | {"test/vee/9.png": picture("vee", 4), "test/vee/0.png": picture()}
    written("set", files)
    for _ in range(2):  # the second time, the output is in the folder
        result = hwr("train set -o set/p.json")
        assert result.stdout == "set/p.json: 6 drawings, 3 labels, default network\n"
        assert "set/test/vee/0.png: The picture has no ink." in result.stderr
    (measure,) = json.loads(hwr("eval - --project set/p.json --json", zipped(files)).stdout)[
        "measures"
    ]
    assert (measure["name"], measure["tested"], measure["wrong"]) == ("test split", 1, 0)
    answer = json.loads(hwr("predict set/p.json set/test --json").stdout)
    assert (answer["label"], answer["file"]) == ("vee", "set/test/vee/9.png")
    assert hwr("predict set/p.json set/train/bar/0.png").stdout == "bar\n"
    assert "Put it in a folder" in hwr("train set/train/bar/0.png -o q.json").stderr


def test_convert_writes_json_lines_or_a_chart_and_destroys_nothing():
    written(".", {"set.zip": zipped(pictures()), "pad.json": SIGNATURE})
    assert hwr("convert set.zip -o a.jsonl").stdout == "a.jsonl: 6 drawings, 3 labels\n"
    assert labels(read_paths("a.jsonl")) == LABELS
    assert hwr("convert pad.json -o -").stdout == '{"strokes": [[[1,2]]]}\n'
    assert [hwr("convert a.jsonl -o a.svg").exit_code for _ in range(2)] == [0, 0]
    assert hwr("convert a.jsonl --to svg -o -").stdout == Path("a.svg").read_text()
    assert "--force" in hwr("convert pad.json -o a.jsonl").stderr
    assert "also an input" in hwr("convert a.jsonl -o a.jsonl --force").stderr


def test_train_takes_lines_by_their_text_or_when_told():
    line = {"strokes": [[[0, 0], [0, 9]], [[9, 0], [9, 9]]]}
    held_back = {"text": "no", "split": "test", "strokes": [[[0, 0]]]}
    for records, option in [
        ([line | {"text": "ll"}, held_back], ""),
        ([line | {"label": "ll"}], "--lines"),
    ]:
        piped = "\n".join(map(json.dumps, records))
        assert hwr(f"train {option} --force -o p.json", piped).exit_code == 0
        project = project_in("p.json")
        assert (project.starter, [each.text for each in project.lines]) == ("text", ["ll"])
    assert json.loads(hwr("convert p.json -o -").stdout) == line | {"text": "ll"}


@pytest.mark.slow
def test_the_tabs_trimmed_python_has_the_codecs_that_zips_and_xml_need():
    xml = '<?xml version="1.0" encoding="windows-1252"?>' + GESTURE.replace("tick", "€")
    files = {
        "??/1": SIGNATURE,
        "b/1": SIGNATURE,
        "c": xml.encode("cp1252"),
        "d": xml.encode("utf-16"),
    }
    data = zipped(files).replace(b"??/1", "é/1".encode())
    script = f"""from hwr.formats.files import read_drawings
print(ascii([drawing.label for drawing in read_drawings({data!r}, "f")]))"""
    assert run_in_tab(script).strip() == ascii(["b", "€", "€", "é"])
