"""Reads a project's file, drawing by drawing, or any other JSON object with "drawings"."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hwr.errors import InputError
from hwr.formats import scanner, version1
from hwr.formats.drawings import FOREIGN, Collector, Drawing, NoDrawingsError, Wanted
from hwr.formats.project import SETTINGS, VERSION, Project, with_heights
from hwr.formats.records import read_list
from hwr.formats.source import Source
from hwr.formats.weights import read_weights
from hwr.ink.strokes import checked_height


def read_document(source: Source, collector: Collector) -> Project | list[Drawing]:
    """A project if the object has a "format". Its keys may come in any order."""
    found: dict[str, Any] = {}
    for key in scanner.keys(source):
        found |= _read_member(key, source, collector)
        if "format" in found and found.get("version", VERSION) > VERSION:
            raise InputError(
                f"The project has version {found['version']}, and this release reads up to "
                f"{VERSION}. Open it with a newer hwr."
            )
    if found.keys().isdisjoint({"format", "drawings"}):
        source.line = 1
        raise NoDrawingsError(FOREIGN)
    if source.peek():
        raise InputError("There is more text after the end of the document.")
    if found.pop("format", None):
        return _project(found)
    return [replace(d, height=d.height or found.get("height")) for d in collector.drawings]


def _project(found: dict[str, Any]) -> Project:
    if not (version := found.pop("version", None)):
        raise InputError('The project needs a "version", which is a whole number from 1.')
    if "drawings" not in found:
        raise InputError('The project has no "drawings".')
    examples = [drawing.example for drawing in found.pop("drawings")]
    project = Project(examples=examples, **found)
    return version1.upgraded(project) if version == 1 else with_heights(project)


def _read_member(key: str, source: Source, collector: Collector) -> dict[str, object]:
    absent = source.peek() == "n"  # null
    if key == "format":
        collector.wanted = Wanted.PROJECT
    if key == "drawings":
        read_list(source, collector)
        return {key: collector.drawings}
    if key == "lines" and not absent:
        for record in _writings(key, source):
            collector.add_line(record["text"], record["strokes"], record.get("errors"))
        return {key: collector.lines}
    if key == "written" and not absent:
        return {key: [collector.written(r["text"], r["strokes"]) for r in _writings(key, source)]}
    if key == "weights" and not absent:
        return {key: read_weights(source)}
    return _checked(key, scanner.whole(scanner.value(source)))


def _writings(key: str, source: Source) -> Iterator[dict[str, Any]]:
    for _ in scanner.items(source):
        record = scanner.value(source)
        if not isinstance(record, dict) or not record.keys() >= {"text", "strokes"}:
            raise InputError(f'Each of the "{key}" needs "text" and "strokes".')
        yield record


def _checked(key: str, value: object) -> dict[str, object]:
    """What to keep of one key. Unknown keys and nulls count as absent."""
    if key == "format":
        if value != "hwr":
            raise NoDrawingsError(f'{FOREIGN} Its "format" is not "hwr".')
        return {key: value}
    if key == "version":
        return {key: value} if type(value) is int and value > 0 else {}
    if key == "height":
        return {key: checked_height(value)}
    if key == "english" and value is not None:
        if not isinstance(value, bool):
            raise InputError('"english" must be true or false.')
        return {key: value}
    if key not in SETTINGS or value is None:
        return {}
    if key == "network" and isinstance(value, dict):  # a design, as the library takes it
        return {key: json.dumps(value)}
    if type(value) is not SETTINGS[key]:
        raise InputError(f'"{key}" must be {"a whole number" if key == "seed" else "text"}.')
    return {key: value}
