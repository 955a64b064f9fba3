"""The accuracy benchmark runs, and its peers are fair ones."""

import numpy as np
import pytest
from click.testing import CliRunner

from hwr.ink.examples import Example
from tests.bench.accuracy import tables
from tests.bench.accuracy.__main__ import TABLES, main
from tests.bench.accuracy.peers import PEERS
from tests.unit.hands import backwards, letter
from tests.unit.sketches import json_lines, records


@pytest.mark.parametrize(("peer", "heeds_direction"), [("$P", False), ("DTW", True)])
def test_a_peer_reads_clean_letters(peer, heeds_direction):
    rng, labels = np.random.default_rng(0), [*"akmstz"]
    read = PEERS[peer]([Example.checked(x, letter(x, rng)) for x in labels])
    assert [read(letter(x, rng, size=9)) for x in labels] == labels
    assert ([read(backwards(letter(x, rng))) for x in labels] != labels) == heeds_direction


def test_every_table_is_made_from_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "OURS", {"default": tables.OURS["default"]})
    (tmp_path / "shapes.jsonl").write_bytes(json_lines(records(4, writer="ann")))
    (tmp_path / "notes.md").write_text("Not drawings.")
    result = CliRunner().invoke(main, [str(tmp_path)], catch_exceptions=False)
    assert result.stdout.count("|---|\n") == len(TABLES)
    assert "| default | 0.0 / 0.0 |" in result.stdout
    assert "Skipping notes.md" in result.stderr


def test_signs_are_fitted_on_some_writers_and_measured_on_others(tmp_path):
    for name, writers in ("shapes", 12), ("signs", 12):
        rows = [row for n in range(writers) for row in records(2, n, writer=f"w{n:02}")[::4]]
        named = [row | {"label": "corner"} for row in rows] if name == "signs" else rows
        (tmp_path / f"{name}.jsonl").write_bytes(json_lines(named))
    arguments = [str(tmp_path), "--table", "signs", "--table", "weighing"]
    printed = CliRunner().invoke(main, arguments, catch_exceptions=False).stdout
    assert "| Text: errors, 1 / 3 examples | 0.0 / - |" in printed
    assert "\n| 4 | " in printed  # an L and a corner of each of the two writers who are left
