"""The standard library and numpy, cut down to what the worker can come to import.

The build follows every import statement, in functions too, from hwr's own modules onwards. So
whatever hwr imports is there, however seldom it runs, and no list needs to be kept in step.
"""

import re
from collections.abc import Iterable

from hwr.site.bytecode import without_source
from hwr.site.files import SITE, Files, matching, read, unzipped
from hwr.site.imports import imports_of, module_name, reachable
from hwr.site.packages import NUMPY_WHEEL
from hwr.site.tools import cached, log

LAPACK = "numpy.linalg._umath_linalg"

# What is imported where no statement shows it: by compiled code, by PyScript, or by a name in text.
UNSEEN_IMPORTS = (
    *("_ast_unparse", "_pylong", "_strptime", "_sysconfigdata*", "copyreg", "site", "zipimport"),
    *("base64", "hashlib", "html", "json", "secrets", "threading", "encodings*"),
    *("_pyodide*", "pyodide", "pyodide._*", "pyodide.code", "pyodide.ffi", "pyodide.webloop"),
    *("numpy", "numpy._core._[de]*", "numpy._core._internal", "numpy._core._methods"),
    "numpy.random.*",
)
# Functions of the libraries import these for a terminal, a network, a debugger or a test, or in
# place of compiled code that Pyodide has. Together they would bring in nearly everything else.
SHUNNED = {
    *("_pyrepl", "argparse", "code", "doctest", "getopt", "pdb", "pydoc", "rlcompleter"),
    *("email", "http", "ssl", "urllib.request", "pyodide.http", "pyodide.console", "webbrowser"),
    *("concurrent.futures.process", "concurrent.futures.interpreter", "multiprocessing"),
    *("_aix_support", "_ios_support", "_osx_support", "plistlib", "ctypes.util"),
    *("importlib.metadata", "statistics", "tracemalloc", "unittest"),
    *("numpy.core", "numpy.ctypeslib", "numpy.fft", "numpy.matlib", "numpy.polynomial"),
}
NOT_CODE = (
    *("*.dist-info/*", "*/tests/*", "*_tests.*", "*/conftest.py", "*/_examples/*"),
    *("*/_pyinstaller/*", "*/f2py/*", "*/testing/*"),
)
# numpy imports these as it loads. They only add docstrings.
EMPTIED = ("numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py")

_OF_NUMPY = re.compile(rb"\b(?:np|numpy)\.(\w+)")  # numpy imports a subpackage when it is named
_NEEDS_LAPACK = re.compile(
    rb"linalg\b(?!\.norm\b)|\.(polyfit|multivariate_normal)\b|np\.(poly|roots|matrix|matlib)"
)


def wanted_by(sources: Files) -> list[str]:
    """The modules of others that these sources import or, if they are numpy's, mention."""
    names = {name for path, source in sources.items() for name in imports_of(path, source)}
    text = b"\n".join(sources.values())
    names |= {f"numpy.{name.decode()}" for name in _OF_NUMPY.findall(text)}
    names |= {LAPACK} if _NEEDS_LAPACK.search(text) else set()
    return sorted(name for name in names if not name.startswith("hwr."))


def libraries(packages: Files, wanted: Iterable[str]) -> Files:
    """Bytecode and extension modules, for those that are wanted and for all that they import."""
    recipe = read(SITE, "libraries.py", "bytecode.py", "inside.js", "imports.py")
    archives = matching(packages, "pyodide/*", NUMPY_WHEEL)
    files = cached("libraries", archives | recipe, lambda: _compiled(packages))
    code = matching(files, "*.pyc", "*.so")
    roots = {*wanted, *matching({module_name(path): b"" for path in code}, *UNSEEN_IMPORTS)}
    used = reachable(roots, files, SHUNNED)
    if LAPACK not in roots:  # numpy would load it, a seventh of its size, for nothing
        code = {path: content for path, content in code.items() if not _is_lapack(path)}
    return {path: content for path, content in code.items() if module_name(path) in used}


def _is_lapack(path: str) -> bool:
    return module_name(path) == LAPACK and path.endswith(".so")


def _compiled(packages: Files) -> Files:
    log.info("Compiling numpy and the standard library, so that the page starts quickly.")
    files = unzipped(packages["pyodide/python_stdlib.zip"]) | unzipped(packages[NUMPY_WHEEL])
    unused = matching(files, *NOT_CODE)
    code = {name: files[name] for name in matching(files, "*.py", "*.so") if name not in unused}
    # Python prefers an extension module, so an empty one stands in only if that is left out.
    empty = dict.fromkeys([*EMPTIED, f"{LAPACK.replace('.', '/')}.py"], b"")
    return without_source(code | empty, packages)
