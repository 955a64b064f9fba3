"""The project file: drawings, labels, network and weights in one JSON document."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from hwr.errors import MAX_FILE_BYTES, InputError
from hwr.formats import scanner
from hwr.formats.drawings import Collector
from hwr.formats.records import read_list
from hwr.formats.source import Source
from hwr.formats.weights import Weights, read_weights, weights_from_data, weights_to_data
from hwr.ink.examples import Example

__all__ = [
    "FOREIGN",
    "SETTINGS",
    "Project",
    "Weights",
    "project_to_json",
    "read_document",
    "weights_from_data",
    "weights_to_data",
]

VERSION = 1
FOREIGN = "This is not an hwr project, JSON Lines of drawings, Quick, Draw! or UNIPEN, in UTF-8."
SETTINGS = {"name": str, "network": str, "starter": str, "seed": int, "text": str}
_NEEDLESS_DECIMAL = re.compile(r"(?<!-0)\.0\b")  # -0 would come back as the integer 0


@dataclass(frozen=True)
class Project:
    """All that a project file holds."""

    name: str = ""
    network: str = "default"
    starter: str | None = None
    seed: int = 0
    text: str = ""
    examples: list[Example] = field(default_factory=list)
    weights: Weights | None = None


def project_to_json(project: Project) -> str:
    """The file's text, one drawing a line. Weights that would make it too large are left out."""
    settings = {key: getattr(project, key) for key in SETTINGS} | {"seed": int(project.seed)}
    members = _members({"format": "hwr", "version": VERSION} | settings)
    members.append('"drawings": ' + _block("[]", map(_drawing, project.examples), 2))
    if project.weights:
        members.append(f'"weights": {_weights(project.weights)}')
    text = _block("{}", members, 1) + "\n"
    if project.weights and len(text.encode()) > MAX_FILE_BYTES:
        return project_to_json(replace(project, weights=None))
    return text


def _drawing(example: Example) -> str:
    strokes = json.dumps([stroke.tolist() for stroke in example.ink], separators=(",", ":"))
    return f'{{"label": {_json(example.label)}, "strokes": {_NEEDLESS_DECIMAL.sub("", strokes)}}}'


def _weights(weights: Weights) -> str:
    data = weights_to_data(weights)
    arrays = _block("{}", _members(data.pop("arrays")), 3)
    return _block("{}", [*_members(data), f'"arrays": {arrays}'], 2)


def _members(values: dict[str, Any]) -> list[str]:
    return [f"{_json(key)}: {_json(value)}" for key, value in values.items()]


def _block(brackets: str, entries: Iterable[str], depth: int) -> str:
    lines = ",\n".join("  " * depth + entry for entry in entries)
    return f"{brackets[0]}\n{lines}\n{'  ' * (depth - 1)}{brackets[1]}" if lines else brackets


def _json(value: object) -> str:
    """Readable in any script. Only half of an emoji, which UTF-8 cannot hold, is escaped."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def read_document(source: Source) -> Project:
    """Reads a project drawing by drawing. Its keys may come in any order."""
    found: dict[str, Any] = {}
    for key in scanner.keys(source):
        if key == "drawings":
            collector = Collector(source, labelled=True)
            read_list(source, collector)
            found["examples"] = [drawing.example for drawing in collector.drawings]
        elif key == "weights" and source.peek() != "n":
            found[key] = read_weights(source)
        else:
            found |= _checked(key, scanner.whole(scanner.value(source)))
        if "format" in found and found.get("version", VERSION) > VERSION:
            raise InputError(
                f"The project has version {found['version']}, and this release reads up to "
                f"{VERSION}. Open it with a newer hwr."
            )
    if not found.pop("format", None):
        source.line = 1
        raise InputError(FOREIGN)
    if not found.pop("version", None):
        raise InputError('The project needs a "version", which is a whole number from 1.')
    if "examples" not in found:
        raise InputError('The project has no "drawings".')
    if source.peek():
        raise InputError("There is more text after the end of the project.")
    return Project(**found)


def _checked(key: str, value: object) -> dict[str, object]:
    """What to keep of one key. Unknown keys and nulls count as absent."""
    if key == "format":
        if value != "hwr":
            raise InputError(FOREIGN)
        return {key: value}
    if key == "version":
        return {key: value} if type(value) is int and value > 0 else {}
    if key not in SETTINGS or value is None:
        return {}
    if type(value) is not SETTINGS[key]:
        raise InputError(f'"{key}" must be {"a whole number" if key == "seed" else "text"}.')
    return {key: value}
