"""Python compiled ahead of time. Compiling in the browser would be half of the start-up time."""

import tempfile
from pathlib import Path, PurePosixPath

from hwr.site.files import SITE, Files, read, write
from hwr.site.tools import run


def without_source(files: Files, packages: Files) -> Files:
    """The files with each module replaced by its bytecode, less docstrings and assertions."""
    others = {name: content for name, content in files.items() if not name.endswith(".py")}
    return others | _compile(files, packages, optimisation=2)


def beside_source(files: Files, packages: Files) -> Files:
    """The bytecode of each module, named as Python looks for it beside the source."""
    paths = {PurePosixPath(name): code for name, code in _compile(files, packages, 0).items()}
    return {
        f"{path.parent}/__pycache__/{path.stem}.cpython-314.pyc": code
        for path, code in paths.items()
    }


def _compile(files: Files, packages: Files, optimisation: int) -> Files:
    pyodide = {name: content for name, content in packages.items() if name.startswith("pyodide/")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write(pyodide | {"compile.mjs": (SITE / "compile.js").read_bytes()}, folder)
        write(files, folder / "sources")
        run("node", "compile.mjs", str(optimisation), folder=folder, purpose="compile Python")
        return read(folder / "sources", "**/*.pyc")
