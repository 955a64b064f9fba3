"""The tab's Python without a browser: the built runtime, under Node."""

import functools
import io
import subprocess
import tarfile
import tempfile
from pathlib import Path

from hwr.site.files import under, write
from hwr.site.packages import packages
from hwr.site.release import app
from hwr.site.runtime import runtime


@functools.cache
def worker_files():
    """Pyodide's folder, and site-packages with every archive unpacked into it."""
    built = runtime(packages()) | app(packages())
    files = {name: content for name, content in built.items() if name.startswith("pyodide/")}
    for archive in (content for name, content in built.items() if name.endswith(".tgz")):
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            files |= under("site-packages", {e.name: tar.extractfile(e).read() for e in tar})
    return files


def run_in_tab(script):
    """What the script prints. If it raises, so does this."""
    runner = Path(__file__).with_suffix(".js").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        write(worker_files() | {"tab.mjs": runner, "script.py": script.encode()}, Path(folder))
        result = subprocess.run(
            ["node", "tab.mjs"],
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
            timeout=300,
        )
    assert result.returncode == 0, result.stderr[-4000:]
    return result.stdout
