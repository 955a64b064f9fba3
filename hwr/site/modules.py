"""Following the imports of JavaScript modules and of stylesheets."""

import posixpath
import re

from hwr.site.files import Files
from hwr.site.tools import BuildError

# A statement at the start of a line or, in minified code, straight after another.
STATIC_IMPORT = re.compile(
    r"""(?:^|(?<=;))(?:@import\s*(?:url\()?|import\s*|(?:import|export)\b[\w\s$,*{}]*?\bfrom\s*)"""
    r"""["']([^"']+)["']""",
    re.MULTILINE,
)


def reachable(entries: list[str], files: Files, import_map: dict[str, str]) -> list[str]:
    """The entries and every file that they import before they can run."""
    found = list(entries)
    for name in found:  # The list grows as imports are found.
        for specifier in STATIC_IMPORT.findall(files[name].decode()):
            imported = _resolve(specifier, name, import_map)
            if imported not in files:
                raise BuildError(f"{name} imports {specifier}, which does not exist.")
            if imported not in found:
                found.append(imported)
    return found


def _resolve(specifier: str, importer: str, import_map: dict[str, str]) -> str:
    for name, target in import_map.items():
        if specifier == name or (name.endswith("/") and specifier.startswith(name)):
            return target + specifier.removeprefix(name)
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))
