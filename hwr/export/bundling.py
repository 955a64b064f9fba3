"""Joins a JavaScript file and all that it imports into one module, each in a scope of its own.

Besides its neighbours, a file may import a stylesheet, a source that the caller supplies, and
constants of a Python module, which is how no setting comes to be typed twice:

    import { ROWS } from "python:hwr.ink.strip";
"""

import json
import posixpath
import re
from collections.abc import Mapping
from importlib import import_module, resources

import numpy as np

_IMPORT = re.compile(r'^import (\w+|\{[^}]*\}) from "([^"]+)"[^;\n]*;\n', re.MULTILINE)
_TYPE_IMPORT = re.compile(r"^/\*\* @import .*\n", re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const|class) (\w+))", re.MULTILINE)


def bundled(entry: str, supplied: Mapping[str, str]) -> str:
    """Paths are within hwr. Only the entry's exports stay exports."""
    scopes: dict[str, str] = {}

    def linked(source: str, folder: str) -> str:
        def in_place_of(statement: re.Match[str]) -> str:
            names, specifier = statement.groups()
            if specifier.startswith("python:"):
                return _constants(specifier.removeprefix("python:"), re.findall(r"\w+", names))
            names = names.replace(" as ", ": ")
            if specifier in supplied:
                return f"const {names} = {scope(specifier, supplied[specifier], folder)};\n"
            path = posixpath.normpath(posixpath.join(folder, specifier))
            if path.endswith(".css"):
                rules = literal(text_of(path))
                return f"const {names} = new CSSStyleSheet();\n{names}.replaceSync({rules});\n"
            return f"const {names} = {scope(path, text_of(path), posixpath.dirname(path))};\n"

        return _IMPORT.sub(in_place_of, _TYPE_IMPORT.sub("", source))

    def scope(path: str, source: str, folder: str) -> str:
        name = "$" + re.sub(r"\W", "_", path.removeprefix("export/").removesuffix(".js"))
        if name not in scopes:
            exports = ", ".join(export for _, export in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", linked(source, folder))
            scopes[name] = f"const {name} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n"
        return name

    main = linked(text_of(entry), posixpath.dirname(entry))
    return "\n".join([*scopes.values(), main])


def literal(value: object) -> str:
    """As JavaScript, with no "<", so that no label can end a <script> that it is pasted into."""
    if isinstance(value, re.Pattern):
        return f'new RegExp({literal(value.pattern)}, "gsu")'
    return json.dumps(value, default=_plain).replace("<", r"\u003c")


def text_of(path: str) -> str:
    """A file of hwr's own."""
    return resources.files("hwr").joinpath(*path.split("/")).read_text("utf-8")


def _constants(module: str, names: list[str]) -> str:
    values = {name: getattr(import_module(module), name) for name in names}
    return "".join(f"const {name} = {literal(_named(value))};\n" for name, value in values.items())


def _named(value: object) -> object:
    return value._asdict() if isinstance(value, tuple) and hasattr(value, "_asdict") else value


def _plain(value: np.ndarray | np.generic) -> object:
    return value.tolist()
