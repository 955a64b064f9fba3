"""The matrix product for the browser, assembled from its source by wabt."""

import tempfile
from pathlib import Path

from hwr.site.files import PACKAGE, SITE, Files, read, write
from hwr.site.tools import cached, run


def kernel(packages: Files) -> Files:
    """The extension module `hwr.nn.kernel`, by its path in the worker."""
    inputs = read(PACKAGE / "nn", "kernel.wat") | {
        "assemble.mjs": (SITE / "assemble.js").read_bytes(),
        "wabt.cjs": packages["wabt/index.js"],
    }
    return cached("kernel", inputs, lambda: _assemble(inputs))


def _assemble(inputs: Files) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write(inputs, folder)
        run("node", "assemble.mjs", folder=folder, purpose="assemble the matrix product")
        return {"hwr/nn/kernel.so": (folder / "kernel.so").read_bytes()}
