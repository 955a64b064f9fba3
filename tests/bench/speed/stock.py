"""The yardstick for opening: PyScript, Pyodide and numpy as published, importing numpy."""

from hwr.site.files import under
from hwr.site.packages import NUMPY_WHEEL, packages
from hwr.site.release import service_worker
from hwr.site.runtime import pyscript

PAGE = """<!doctype html>
<title>Stock</title>
<link rel="icon" href="data:,">
<script type="py" worker src="./stock/main.py" config="./stock/pyscript.toml"></script>
<script type="module">
  import { whenDefined } from "./stock/pyscript/core.js";
  const { xworker } = await whenDefined("py");
  await xworker.ready;
  if (await xworker.sync.version()) window.openedAfter = performance.now();
  navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
  document.body.append("Ready for offline use");
</script>
"""
CONFIG = """
interpreter = "./pyodide/pyodide.mjs"
sync_main_only = true
[files]
"./numpy.whl" = "/lib/python3.14/site-packages/*"
"""
MAIN = """
import numpy
version = lambda: numpy.__version__
__export__ = ["version"]
"""


def stock_site():
    fetched = packages()
    runtime = {
        name: fetched[name] for name in fetched if name.startswith(("pyodide/", NUMPY_WHEEL))
    }
    ours = {"pyscript.toml": CONFIG.encode(), "main.py": MAIN.encode()}
    files = under("stock", runtime | under("pyscript", pyscript(fetched)) | ours)
    files["index.html"] = PAGE.encode()
    return files | {"service-worker.js": service_worker("stock", files)}
