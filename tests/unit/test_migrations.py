"""The migration of files and that of browser storage agree on what version 2 held."""

import json
from dataclasses import replace

import pytest

from hwr import Recognizer
from hwr.formats.files import read_project
from hwr.formats.project import project_to_json
from hwr.ink.strokes import is_traced
from tests.unit.page import in_page_modules

LINE = [[10, 5], [40, 90]]
ZIGZAG = [[10, 5], [10.01, 5], [10, 5], [10.01, 5], *LINE]
JITTER = [[10, 5], [11, 5], [10, 5], [11, 5], *LINE]
STORED = [
    {"label": "traced", "strokes": [ZIGZAG, [[7, 7]], ZIGZAG]},
    {"label": "ring\u200b", "strokes": [JITTER]},
    {"label": "\u200b", "strokes": [LINE]},
]
UPGRADED = [
    ["traced", True, [LINE, [[7, 7]], LINE]],
    ["ring", False, [JITTER]],
    ["U+200B", False, [LINE]],
]


def in_file(version, **members):
    return read_project(json.dumps({"format": "hwr", "version": version, **members}).encode(), "f")


def in_storage(expression, given):
    program = 'import * as migrations from "./storage-migrations.js";'
    program += "const { asStored, upgraded, withFirstPassage } = migrations;"
    return in_page_modules(f"{program} console.log(JSON.stringify({expression}));", given)


def facts(examples):
    return [[e.label, is_traced(e.ink), [s.tolist() for s in e.ink]] for e in examples]


def test_a_zigzag_becomes_the_field_and_a_shaking_pen_does_not():
    assert facts(in_file(2, drawings=STORED).examples) == UPGRADED
    records = [
        {"label": each["label"], "ink": json.dumps(each["strokes"], separators=(",", ":"))}
        for each in STORED
    ]
    found = in_storage("given.map((record) => upgraded('examples', record))", records)
    assert [[r["label"], r.get("traced", False), json.loads(r["ink"])] for r in found] == UPGRADED


def test_lines_and_written_ink_lose_their_zigzags_too():
    writing = [{"text": "l", "strokes": [ZIGZAG]}]
    project = in_file(2, drawings=[], lines=writing, written=writing, text="l")
    again = read_project(project_to_json(project).encode(), "f")
    for each in (*again.lines, *again.written):
        assert (is_traced(each.ink), each.ink[0].tolist()) == (True, LINE)


def test_in_version_3_points_are_only_points():
    assert facts(in_file(3, drawings=STORED[:1]).examples) == [
        ["traced", False, STORED[0]["strokes"]]
    ]
    record = {"label": "a", "ink": json.dumps([ZIGZAG], separators=(",", ":")), "height": None}
    assert in_storage("upgraded('examples', asStored({ record: given }))", record) == record


def test_a_classic_network_keeps_what_it_learned_from_traced_drawings():
    then = Recognizer("digits-14x14")
    then.add("traced", [ZIGZAG])
    then.add("dash", [[[0, 0], [50, 0]]])
    document = json.loads(project_to_json(then.to_project())) | {"version": 2}
    now = Recognizer.from_project(in_file(**document))
    assert is_traced(now.examples[0].ink)
    assert now.trained
    assert now.predict([LINE]) == then.predict([LINE])
    edited = replace(now.to_project(), examples=[replace(e, ink=(*e.ink,)) for e in now.examples])
    assert not Recognizer.from_project(edited).trained


@pytest.mark.parametrize(("english", "language"), [(False, None), (True, "auto")])
def test_english_becomes_a_language(english, language):
    assert in_file(2, drawings=[], english=english).language == language
    project = in_storage("upgraded('projects', given)", {"english": english, "height": None})
    assert project == {"language": language, "height": None}


def test_the_text_of_version_1_stays_deleted():
    expression = """(() => {
        const [first] = withFirstPassage(given, []);
        return [first.text, withFirstPassage(given, [asStored({ ...first, record: null })])];
    })()"""
    assert in_storage(expression, {"id": "p", "text": "old"}) == ["old", []]
