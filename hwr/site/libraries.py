"""The standard library and numpy, cut down to what the worker can come to import.

The build follows every import statement, in functions too, from hwr's own modules onwards. So
whatever hwr imports is there, however seldom it runs, and no list needs to be kept in step.
"""

import re
from collections.abc import Iterable

from hwr.site.bytecode import compiled, compiler, without_source
from hwr.site.files import Files, matching, unzipped
from hwr.site.imports import imports_of, module_name, reachable
from hwr.site.packages import NUMPY_WHEEL
from hwr.site.tools import cached, log

LAPACK = "numpy.linalg._umath_linalg"

# What is imported where no statement shows it: by compiled code, or by a name in text.
UNSEEN_IMPORTS = (
    *("_ast_unparse", "_pylong", "_strptime", "_sysconfigdata*", "copyreg", "site", "zipimport"),
    *("asyncio", "base64", "hashlib", "json", "secrets", "threading", "encodings*"),
    *("_pyodide*", "pyodide", "pyodide._*", "pyodide.code", "pyodide.ffi"),
    *("numpy", "numpy._core._[de]*", "numpy._core._internal", "numpy._core._methods"),
    *("numpy.random._bounded_integers", "numpy.random._common", "numpy.random._pcg64"),
    *("numpy.random", "numpy.random.bit_generator"),
)
# Functions of the libraries import these for a terminal, a network, a debugger or a test, or in
# place of compiled code that Pyodide has. Together they would bring in nearly everything else.
SHUNNED = {
    *("_pyrepl", "argparse", "code", "doctest", "getopt", "pdb", "pydoc", "rlcompleter"),
    *("email", "http", "ssl", "urllib.request", "pyodide.http", "pyodide.console", "webbrowser"),
    *("concurrent.futures.process", "concurrent.futures.interpreter", "multiprocessing"),
    *("_aix_support", "_ios_support", "_osx_support", "plistlib", "ctypes.util"),
    *("importlib.metadata", "py_compile", "tarfile"),
    *("socket", "statistics", "subprocess", "tracemalloc", "unittest"),
    *("numpy.core", "numpy.ctypeslib", "numpy.fft", "numpy.matlib", "numpy.polynomial"),
}
NOT_CODE = (
    *("*.dist-info/*", "*/tests/*", "*_tests.*", "*/conftest.py", "*/_examples/*"),
    *("*/_pyinstaller/*", "*/f2py/*", "*/testing/*"),
)
# Modules that are imported for nothing, and the source that takes their place.
STAND_INS = {
    # These only add docstrings.
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
    # Python prefers an extension module, so this counts only if that is left out.
    f"{LAPACK.replace('.', '/')}.py": b"",
    # Two fifths of it are older generators, which `default_rng` only asks whether its seed is.
    "numpy/random/__init__.py": b"from ._generator import Generator, default_rng\nRandomState = ()",
    # Python has these built in.
    "_pydatetime.py": b"",
    "importlib/_bootstrap.py": b"",
    "importlib/_bootstrap_external.py": b"",
    # No traceback here is coloured, and its themes take longer to load than any other module.
    "_colorize.py": b"""
from types import SimpleNamespace
class Plain:
    def __getattr__(self, part): return ""
def get_theme(**_): return SimpleNamespace(traceback=Plain())
def can_colorize(**_): return False
""",
    # Nothing of ours awaits, and Pyodide would load some forty modules for its event loop.
    "asyncio/__init__.py": b"def get_event_loop(): raise RuntimeError('There is no event loop.')",
    "pyodide/_nodesock_transport.py": b"",
    "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
}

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
    inputs = matching(packages, NUMPY_WHEEL) | {"left out": repr(NOT_CODE).encode()}
    files = cached("libraries", inputs | compiler(packages), lambda: _compiled(packages))
    files |= compiled("stand-ins", STAND_INS, packages)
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
    return without_source(code, packages)
