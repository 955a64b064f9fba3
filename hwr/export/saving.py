"""Writes an export. The name that it is given says whether that is one module or a package."""

import os
from pathlib import Path

from hwr.errors import InputError
from hwr.export.module import HEADING
from hwr.export.package import DESCRIPTION, package
from hwr.formats.disk import AnyPath, write_atomically
from hwr.formats.overwriting import save_module

_MODULE_SUFFIXES = (".js", ".mjs")


def is_package(path: AnyPath, force: bool) -> bool:
    """Refuses a name of another format, such as model.onnx, unless forced onto such a file."""
    name, suffix = os.fspath(path), Path(path).suffix.lower()
    if name.endswith(("/", os.sep)) or Path(path).is_dir():
        return True
    if suffix and suffix not in _MODULE_SUFFIXES and not (force and Path(path).exists()):
        raise InputError(
            f"{name}: hwr exports JavaScript, not {suffix}. End the name in .js or .mjs for one "
            "module, or in / for a package."
        )
    return not suffix and not Path(path).exists()


def save_export(path: AnyPath, module: str, force: bool) -> None:
    if not is_package(path, force):
        save_module(path, module, force)
    elif force or is_replaceable(path):
        save_package(path, module)
    else:
        raise InputError(f"{path} holds other files. Choose another path, or pass force=True.")


def save_package(path: AnyPath, module: str) -> None:
    """Other files in the folder stay."""
    folder = Path(path)
    files = package(module, folder.resolve().name)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():  # the manifest first, so that a write can be taken up again
        write_atomically(folder / name, content)


def is_replaceable(path: AnyPath) -> bool:
    """Whether it holds nothing, or an earlier export."""
    place = Path(path)
    if place.is_dir():
        manifest = place / "package.json"
        is_ours = manifest.is_file() and DESCRIPTION.encode() in manifest.read_bytes()
        return is_ours or not any(place.iterdir())
    if not place.is_file():
        return True
    with place.open("rb") as file:
        return file.read(len(HEADING)) in (b"", HEADING.encode())
