"""Arithmetic for the browser, where numpy has neither BLAS nor SIMD.

It is WebAssembly text, which wabt assembles into the extension module `hwr.nn.kernel`.
"""

import tempfile
from pathlib import Path

from hwr.site.files import Files, read, write
from hwr.site.tools import cached, run

_FOLDER = Path(__file__).parent


def kernel(packages: Files) -> Files:
    """The extension module, by its path in the worker."""
    parts = read(_FOLDER, "extension.wat") | read(_FOLDER, "*.wat")  # imports must come first
    inputs = {
        "kernel.wat": b"".join([b"(module ", *parts.values(), b")"]),
        "assemble.mjs": (_FOLDER / "assemble.js").read_bytes(),
        "wabt.cjs": packages["wabt/index.js"],
    }
    return cached("kernel", inputs, lambda: _assemble(inputs))


def _assemble(inputs: Files) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write(inputs, folder)
        run("node", "assemble.mjs", folder=folder, purpose="assemble the kernel")
        return {"hwr/nn/kernel.so": (folder / "kernel.so").read_bytes()}
