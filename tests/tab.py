"""The tab's Python without a browser: the built runtime, under Node."""

import functools
import gzip
import io
import subprocess
import tarfile
import tempfile
from pathlib import Path

from hwr.site.files import matching, under, write
from hwr.site.packages import packages
from hwr.site.release import app
from hwr.site.runtime import runtime


@functools.cache
def worker_files(*, whole=True):
    """Pyodide's folder, and site-packages. Only if `whole` does it hold what comes later."""
    built = runtime(packages()) | app(packages())
    files = matching(built, "pyodide/*")
    files["pyodide/python_stdlib.zip"] = gzip.decompress(files["pyodide/python_stdlib.gzip"])
    for name, archive in matching(built, "*.tgz").items():
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            if whole or ".later." not in name:
                files |= under("site-packages", {e.name: tar.extractfile(e).read() for e in tar})
    return files


def run_in_tab(script, *, whole=True):
    """What the script prints. If it raises, so does this."""
    runner = Path(__file__).with_suffix(".js").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        write(
            worker_files(whole=whole) | {"tab.mjs": runner, "script.py": script.encode()},
            Path(folder),
        )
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
