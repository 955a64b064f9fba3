"""Files past the limits are refused, and large ones within them read, in little memory."""

import gzip
import json
import os
import subprocess
import sys

import pytest

from hwr import InputError
from hwr.errors import MAX_DRAWINGS, MAX_FILE_BYTES, MAX_LABELS, MAX_POINTS
from hwr.formats.files import read_drawings

pytestmark = pytest.mark.slow
MB = 10**6
PROJECT = b'{"format": "hwr", "version": 1, '
STROKES = b'{"label": "a", "strokes": '
SEGMENT = b'.SEGMENT CHARACTER 0 ? "a"\n'

READ_UNDER_A_CAP = f"""
import resource, sys
from hwr import InputError
from hwr.formats.files import read_drawings
resource.setrlimit(resource.RLIMIT_AS, ({600 * MB}, {600 * MB}))
try:
    print(len(read_drawings(sys.stdin.buffer.read(), "f")), "drawings")
except InputError as error:
    print(error)
"""


def packed(head, piece, megabytes, tail=b""):
    """A huge file made cheaply: gzip members may be joined."""
    member = gzip.compress(piece * (MB // len(piece)))
    return gzip.compress(head) + member * megabytes + gzip.compress(tail)


def read_under_a_cap(data):
    command = [sys.executable, "-c", READ_UNDER_A_CAP]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves address space
    done = subprocess.run(command, input=data, capture_output=True, env=one_thread, check=False)
    return (done.stdout + done.stderr).decode()


def line(label="a", points=1):
    return json.dumps({"label": label, "strokes": [[[1, 1]] * points]}).encode() + b"\n"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
@pytest.mark.parametrize(
    ("head", "piece", "megabytes", "cause"),
    [
        (b"", b" ", 5_000, "more than 200 MB"),
        (b"", b"[", 199, "25,000,000 points"),
        (PROJECT + b'"notes": ', b'{"a":', 199, "nested too deeply"),
        (b"[", b'["]",', 1, "nested too deeply"),
        (b"[", b"[],", 199, "longer than"),
        (STROKES + b"[", b"[],", 199, "longer than"),
        (STROKES + b"[[", b"[1,1],", 199, "at most 20,000 points"),
        (STROKES + b"[[[", b"1", 199, "too many digits"),
        (b'{"label": "', "😀".encode(), 199, "cut short"),
        (PROJECT + b'"drawings": [', b"[],", 199, "longer than"),
        (PROJECT + b'"drawings": [', STROKES + b"[]},", 35, "1,000,000 strokes"),
        (PROJECT + b'"drawings": [' + STROKES + b"[[", b"[1,1],", 199, "at most 20,000 points"),
        (PROJECT + b'"weights": {"labels": [', b"{},", 199, "longer than"),
        (b"", STROKES + b"[" + b"[]," * 300_000 + b"[[1,1]]]}\n", 9, "line 4: A file holds at"),
        (SEGMENT + b".PEN_DOWN\n", b"1 1\n", 199, "at most 20,000 points"),
        (b"", SEGMENT, 9, "200,000 segments"),
        (SEGMENT, b".PEN_DOWN\n1 1\n", 199, "line 1: A file holds at most 4,000,000 statements"),
        (b"", STROKES + b"[[" + b"[1,1]," * 999 + b"[1,1]]]}\n", 199, "line 1: A file holds at"),
        (b"<ink>", b"<a/>", 51, "at most 50 MB"),
        (b"<ink>", b"<a/>", 49, "at most 500,000 elements"),
        (b"<ink><a", b' b=""', 49, "2,000,000 attributes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_huge_file_is_refused_under_a_cap(head, piece, megabytes, cause):
    assert cause in read_under_a_cap(packed(head, piece, megabytes))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_large_project_is_read_under_a_cap():
    drawing = STROKES + b"[[" + b"[1,1]," * (MAX_POINTS - 1) + b"[1,1]]]},"
    data = packed(PROJECT + b'"drawings": [', drawing, 40, line() + b"]}")
    assert read_under_a_cap(data) == "321 drawings\n"  # as Python lists they would not fit


@pytest.mark.parametrize(
    ("file", "limit", "cause"),
    [
        (lambda n: line() * n, MAX_DRAWINGS, "line 50001: .* 50,000 drawings"),
        (lambda n: b"".join(map(line, range(n))), MAX_LABELS, "line 1001: .* 1,000 labels"),
        (lambda n: line(points=n), MAX_POINTS, "the limit is 20,000"),
        (lambda n: line("x" * n), 64, "the limit is 64"),
    ],
)
def test_the_limit_is_allowed_and_one_more_is_not(file, limit, cause):
    assert read_drawings(file(limit), "f")
    with pytest.raises(InputError, match=cause):
        read_drawings(file(limit + 1), "f")


def test_nesting_is_bounded_long_before_a_browser_runs_out_of_stack():
    def file(extra):
        return line() + b'{"label": "a", "strokes": [[[1, 1]]], "extra": %s}' % extra

    assert read_drawings(file(b"[" * 31 + b"]" * 31), "f")
    assert read_drawings(file(b'"\\"' + b"[" * 99 + b'"'), "f")
    with pytest.raises(InputError, match="nested too deeply"):
        read_drawings(file(b"[" * 32 + b"]" * 32), "f")


def test_a_plain_file_has_the_same_limit():
    with pytest.raises(InputError, match="more than 200 MB"):
        read_drawings(bytes(MAX_FILE_BYTES + 1), "f")


def test_the_largest_drawing_may_be_indented():
    drawing = {"label": "a", "strokes": [[[-1 / 3, -2 / 3]]] * MAX_POINTS}
    project = {"format": "hwr", "version": 1, "drawings": [drawing]}
    assert len(read_drawings(json.dumps(project, indent=4).encode(), "f")[0].ink) == MAX_POINTS


def test_segments_cannot_multiply_a_small_file(monkeypatch):
    monkeypatch.setattr("hwr.formats.tally.MAX_FILE_POINTS", 1_000)
    with pytest.raises(InputError, match=r"line 11: .* 1,000 points"):
        read_drawings(SEGMENT * 99 + b".PEN_DOWN\n" + b"1 1\n" * 100, "f")
