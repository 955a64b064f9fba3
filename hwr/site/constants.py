"""The limits and rules that the page imports from Python, so that none is typed twice."""

import re
from collections import defaultdict
from importlib import import_module

from hwr.export.bundling import literal
from hwr.site.files import Files, matching

_IMPORT = re.compile(r'^import \{([^}]*)\} from "python:([\w.]+)"', re.MULTILINE)


def constants(page_files: Files) -> Files:
    """A JavaScript module for each Python one that they import from, as the import map names it."""
    wanted: defaultdict[str, set[str]] = defaultdict(set)
    for source in matching(page_files, "*.js").values():
        for names, module in _IMPORT.findall(source.decode()):
            wanted[module].update(re.findall(r"\w+", names))
    return {f"python/{module}.js": _exports(module, names) for module, names in wanted.items()}


def _exports(module: str, names: set[str]) -> bytes:
    values = {name: getattr(import_module(module), name) for name in sorted(names)}
    return "".join(f"export const {name} = {literal(v)};\n" for name, v in values.items()).encode()
