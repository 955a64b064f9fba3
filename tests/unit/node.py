"""Runs an exported module under Node."""

import json
import subprocess

import pytest

PROGRAM = """
    import { readFileSync } from "node:fs";
    import * as module from "./module.mjs";
    import { add, labels, predict, read, remove, restore, save, transcribe } from "./module.mjs";
    const data = JSON.parse(readFileSync(0, "utf8"));
    const thrown = (work) => { try { work(); } catch (error) { return String(error); } };
    console.log(JSON.stringify(%s));
"""


def in_node(recognizer, folder, expression, data=None, languages=None):
    """The value of a JavaScript expression, which sees the module's exports and `data`."""
    recognizer.export(folder / "module.mjs", languages=languages)
    command = ["node", "--input-type=module", "--eval", PROGRAM % expression]
    given = json.dumps(data, default=lambda array: array.tolist()).encode()
    return json.loads(subprocess.check_output(command, input=given, cwd=folder))


def assert_same_guesses(answers, guesses):
    assert [answer["label"] for answer in answers] == [guess.label for guess in guesses]
    for answer, guess in zip(answers, guesses, strict=True):
        assert dict(answer["scores"]) == pytest.approx(dict(guess.scores), abs=0.001)
        assert answer["scores"] == sorted(answer["scores"], key=lambda pair: -pair[1])
