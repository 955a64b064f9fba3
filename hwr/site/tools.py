"""Running npm, pip and Node, and keeping what they make in a cache for each user."""

import contextlib
import logging
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from hwr.site.files import Files, fingerprint, read, write

UNUSED_SECONDS = 30 * 24 * 60 * 60
SEAL = "fingerprint"

log = logging.getLogger("hwr.site")


class BuildError(Exception):
    """The site cannot be built or served. The message names the cause."""


def run(program: str, *arguments: str | Path, folder: Path, purpose: str) -> None:
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"Cannot {purpose}: {program} was not found. Install Node.js 20 or newer.")
    result = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    if result.returncode:
        raise BuildError(f"Cannot {purpose}:\n{result.stderr.strip()[-2000:]}")


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "hwr"


def cached(name: str, inputs: Files, make: Callable[[], Files]) -> Files:
    """What `make` gave for these inputs. It runs again if the kept copy is missing or altered."""
    entry = cache_folder() / f"{name}-{fingerprint(inputs)}"
    files = read(entry, "**/*")
    if files.pop(SEAL, None) == fingerprint(files).encode():
        os.utime(entry)
        return files
    shutil.rmtree(entry, ignore_errors=True)
    files = make()
    _keep(files | {SEAL: fingerprint(files).encode()}, entry)
    return files


def _keep(files: Files, entry: Path) -> None:
    entry.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=entry.parent) as scratch:
        write(files, Path(scratch, "entry"))
        with contextlib.suppress(OSError):  # Another build got there first.
            Path(scratch, "entry").rename(entry)
    for other in entry.parent.glob("*-*"):
        if time.time() - other.stat().st_mtime > UNUSED_SECONDS:
            shutil.rmtree(other, ignore_errors=True)
