"""A save that is killed or overtaken leaves a whole file, and no litter that lasts."""

import os
import subprocess
import sys

import pytest

from hwr.formats.disk import write_atomically
from hwr.formats.folders import read_paths
from tests.unit.sketches import json_lines, records

KILLED_WHILE_WRITING = """
import os, signal, sys
from hwr.cli import main
os.fsync = lambda _: signal.raise_signal(signal.%s)
main(["convert", "-", "--force", "-o", sys.argv[1]])
"""


def killed(path, signal):
    path.write_bytes(json_lines(records(each=1)))
    command = [sys.executable, "-c", KILLED_WHILE_WRITING % signal, path]
    assert subprocess.run(command, input=json_lines(records()), check=False).returncode
    assert path.read_bytes() == json_lines(records(each=1))


def test_a_command_that_is_told_to_end_leaves_nothing(tmp_path):
    killed(path := tmp_path / "a.jsonl", "SIGTERM")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGKILL.")
def test_what_a_killed_save_leaves_is_in_sight_is_not_read_and_goes_with_the_next(tmp_path):
    killed(path := tmp_path / "a[1].jsonl", "SIGKILL")
    (left,) = set(tmp_path.iterdir()) - {path}
    assert left.name.startswith("a[1].jsonl.")
    assert len(read_paths(tmp_path)) == 4
    write_atomically(other := tmp_path / "a[1].jsonl.old", b"other")
    assert left.exists()
    write_atomically(path, b"new")
    assert set(tmp_path.iterdir()) == {path, other}


def test_of_two_saves_at_once_both_succeed_and_one_is_kept(tmp_path, monkeypatch):
    def overtake(descriptor):
        monkeypatch.undo()
        write_atomically(path, b"second")

    path = tmp_path / ("n" * 250)
    monkeypatch.setattr(os, "fsync", overtake)
    write_atomically(path, b"first")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"second"]
