"""PyScript, Pyodide and numpy, cut down to what the page uses."""

import json
from fnmatch import fnmatchcase

from hwr.site.bytecode import without_source
from hwr.site.files import SITE, Files, read, tarred, under, unzipped, zipped
from hwr.site.packages import NUMPY_WHEEL
from hwr.site.tools import cached, log

PYSCRIPT_FOLDER = "@pyscript/core/dist/"
# PyScript loads all of its plug-ins, whether or not a page uses them.
PYSCRIPT = (
    *("core.js", "core-*", "toml-V*"),
    *("deprecations-manager-*", "donkey-*", "error-*", "py-editor-*", "py-game-*", "py-terminal-*"),
)
UNUSED_IN_NUMPY = (
    *("*.dist-info/*", "*/tests/*", "*.pyi", "*.pxd", "*.a", "*.h", "*.c", "*.ini", "*.pc"),
    *("*_tests.*", "*/conftest.py", "*/_examples/*", "*/_pyinstaller/*", "*/f2py/*", "*/testing/*"),
)
UNUSED_IN_STANDARD_LIBRARY = (
    *("_pyrepl/*", "_pydecimal.py", "dbm/*", "doctest.py", "email/*", "ftplib.py", "http/*"),
    *("imaplib.py", "mailbox.py", "multiprocessing/*", "pdb.py", "poplib.py", "pydoc*"),
    *("smtplib.py", "sqlite3/*", "unittest/*", "wsgiref/*", "xml/*", "xmlrpc/*"),
)


def runtime(packages: Files) -> Files:
    recipe = read(SITE, "runtime.py", "bytecode.py", "compile.js", "files.py")
    return cached("runtime", packages | recipe, lambda: _prepare(packages))


def pyscript(packages: Files) -> Files:
    """PyScript's modules, by their names alone."""
    patterns = tuple(PYSCRIPT_FOLDER + pattern for pattern in PYSCRIPT)
    return {
        name.removeprefix(PYSCRIPT_FOLDER): content
        for name, content in packages.items()
        if _matches(name, patterns)
    }


def _prepare(packages: Files) -> Files:
    log.info("Compiling numpy and the standard library, so that the page starts quickly.")

    def trimmed(archive: str, unused: tuple[str, ...]) -> Files:
        files = unzipped(packages[archive])
        used = {name: content for name, content in files.items() if not _matches(name, unused)}
        return without_source(used, packages)

    lock = json.loads(packages["pyodide/pyodide-lock.json"]) | {"packages": {}}
    return {
        **under("pyscript", pyscript(packages)),
        **{name: content for name, content in packages.items() if name.startswith("pyodide/")},
        "pyodide/pyodide-lock.json": json.dumps(lock).encode(),
        "pyodide/python_stdlib.zip": zipped(
            trimmed("pyodide/python_stdlib.zip", UNUSED_IN_STANDARD_LIBRARY)
        ),
        "numpy.tgz": tarred(trimmed(NUMPY_WHEEL, UNUSED_IN_NUMPY)),
    }


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
