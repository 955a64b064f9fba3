"""The hwr package, as the worker gets it."""

from hwr.site.bytecode import beside_source
from hwr.site.files import PACKAGE, SITE, WEB, Files, archives, matching, read
from hwr.site.kernel import kernel
from hwr.site.tools import cached

NOT_FOR_THE_WORKER = ("web", "site", "cli", "pretrain", "__pycache__")
# A first visit begins with the text reader, whose guesses need none of these.
LATER = (
    *(f"hwr/models/weights/{name}.npz" for name in ("encoder", "digits", "letters")),
    *("hwr/browser/lab/*", "hwr/browser/lesson/*", "hwr/export/runtime/*", "hwr/web/*"),
)


def sources() -> Files:
    return matching(_files(), "*.py")


def worker_archives(packages: Files) -> Files:
    """hwr as source, which the lesson shows, and as bytecode, which starts quickly."""
    recipe = read(SITE, "bytecode.py", "inside.js") | read(WEB, "package-lock.json")
    code = sources()
    bytecode = cached("hwr", code | recipe, lambda: beside_source(code, packages))
    return archives("hwr", _files() | bytecode | kernel(packages), later=LATER)


def _files() -> Files:
    folders = [path.name for path in PACKAGE.iterdir() if path.name not in NOT_FOR_THE_WORKER]
    found = read(PACKAGE, "*.py", *(f"{folder}/**/[!.]*" for folder in folders))
    found |= read(PACKAGE, "web/pad/*")  # The export's element is made of it.
    return {f"hwr/{name}": content for name, content in found.items() if "__pycache__" not in name}
