"""The tab has only part of the standard library and of numpy, and that part is enough."""

import base64
import json
import re
import sys

import pytest

from hwr import Recognizer
from hwr.browser.session import stored_form
from hwr.site.files import unzipped
from hwr.site.imports import imports_of, module_name, reachable
from hwr.site.libraries import LAPACK, libraries, wanted_by
from hwr.site.packages import packages
from hwr.site.pypdf import pypdf
from hwr.site.worker import sources
from tests.tab import run_in_tab, worker_files

SOURCE = b"""
import a.b, c as d
from . import e
from ..f import g
if TYPE_CHECKING:
    import never
else:
    import h
try:
    import optional
except ImportError:
    import needed
class Thing:
    def method(self):
        try:
            import later, c
        except ImportError:
            from fallback import i
if __name__ == "__main__":
    import never
"""

ADD_PYPDF = """
import base64
from hwr.browser.commands import handle
handle("documents.add_library", "{{}}", base64.b64decode({}))
"""

IMPORT_ALL = """
import importlib, importlib.util
for name in {modules}:
    importlib.import_module(name)
for name in {named}:
    module, _, last = name.rpartition(".")
    if not (module and hasattr(importlib.import_module(module), last)):
        importlib.import_module(name)
"""

RARE_PATHS = """
import copy, datetime, hwr, io, pickle, pyexpat, traceback, typing, warnings, zipfile
import numpy as np

for encoding in "utf-16", "utf-32", "utf-8-sig", "cp1251", "shift_jis", "iso8859-15", "idna":
    assert "a".encode(encoding).decode(encoding) == "a"
pyexpat.ParserCreate().Parse(b'<?xml version="1.0" encoding="koi8-r"?><a>\\xc1</a>', True)
for method in zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA:
    with zipfile.ZipFile(io.BytesIO(), "w", method) as archive:
        archive.writestr("é", "a")
        assert archive.read("é") == b"a"
assert "export" in hwr.Recognizer.starter("digits").to_module()
assert 10**50_000 // 10**25_000 == 10**25_000
assert datetime.datetime.strptime("2001", "%Y").year == 2001
x = pickle.loads(pickle.dumps(copy.deepcopy(np.random.default_rng().normal(size=(3, 3)))))
assert repr(x) and str(np.dtype("f,i")) and np.median(x) <= np.quantile(np.unique(x), 0.9)
for fault in lambda: x.astype(int).__iadd__(x), lambda: x @ x[:2], lambda: x.shpe:
    try:
        fault(), 1 / 0
    except Exception as error:
        assert not isinstance(error, ImportError) and "Error" in traceback.format_exc()
with warnings.catch_warnings(record=True) as caught:
    np.empty(0).mean()
assert "empty" in warnings.formatwarning(caught[0].message, RuntimeWarning, "hwr/arrays.py", 1)
"""

FIRST_GUESS = """
import json, os, sys
from hwr.browser.commands import handle

def call(command, data=None, **arguments):
    return json.loads(handle(command, json.dumps(arguments), data))["value"]

assert not os.path.exists("/lib/python3.14/site-packages/numpy/random")
for weights, put in (None, []), ({weights!r}, [{record}]):
    call("session.open", weights, settings=dict(network="default", starter="text"))
    call("session.change", put=put, remove=[])
    assert not call("session.train", how="catch-up")["running"]
    print(call("session.guess", strokes={seven}, height=1000)["label"])
    call("session.guess", strokes={seven} * 2)
    call("activity.look", strokes={seven})
    assert weights or not {{*{unneeded}}} & {{*sys.modules}}
    print(call("writing.read", strokes=[[0, "{seven[0]}"]], words=[], language="auto")[0]["text"])
"""
UNNEEDED = [
    *("hwr.formats.json_text", "hwr.pictures.tracing", "hwr.layout.lines", "hwr.models.design"),
    *("hwr.models.segmentation", "hwr.models.text.practice"),
]
SEVEN = [[[200, 200], [600, 200], [350, 800]]]


def test_imports_are_found_in_functions_too_but_not_where_they_never_run():
    assert imports_of("p/q/module.py", SOURCE) == {
        **dict.fromkeys(["a.b", "c", "p.q.e", "p.f.g", "h", "needed"], True),
        **dict.fromkeys(["later", "fallback.i", "optional"], False),
    }


def test_what_is_shunned_is_reached_only_where_it_cannot_be_done_without():
    imports = {
        "a/b": {"c.x": False, "tool.y": False},
        "c/__init__": {"d": True},
        "e": {"tool": True},
    }
    files = {f"{path}.imports": json.dumps(names) for path, names in imports.items()}
    assert reachable(["a.b"], files, {"tool"}) == {"a", "a.b", "c", "c.x", "d"}
    assert reachable(["e"], files, {"tool"}) == {"e", "tool"}
    assert reachable(["tool"], files, {"tool"}) == {"tool"}


def test_hwr_uses_no_more_of_numpys_random_than_the_tab_has():
    used = re.findall(
        rb"\b(?:np|numpy)\.random\b(?:\.| import )(\w+)", b"".join(sources().values())
    )
    assert {b"default_rng"} <= {*used} <= {b"default_rng", b"Generator"}


@pytest.mark.slow
def test_a_library_is_shipped_as_soon_as_any_function_of_hwr_needs_it():
    def shipped(source):
        paths = libraries(packages(), wanted_by({"hwr/new.py": source}))
        return {module_name(path) + path[-3:] * path.endswith(".so") for path in paths}

    extras = {"xml.etree.ElementPath", "statistics", "numpy.fft._pocketfft", f"{LAPACK}.so"}
    assert not shipped(b"np.linalg.norm(x)") & extras
    new = b"def f():\n import xml.etree.ElementTree, statistics\n np.fft.fft(np.linalg.inv(x))"
    assert shipped(new) >= extras


@pytest.mark.slow
def test_in_the_tab_every_import_works_and_so_do_the_libraries_rare_paths():
    ours = [module_name(path) for path in sources() if not path.endswith("__main__.py")]
    standard = map(module_name, unzipped(worker_files()["pyodide/python_stdlib.zip"]))
    # These are for Windows, or are refused by Pyodide as published too.
    foreign = ("encodings.", "_pyodide._core_docs", "ctypes.wintypes")
    named = {name for path, source in sources().items() for name in imports_of(path, source)}
    named = [name for name in named if name.partition(".")[0] in sys.stdlib_module_names]
    modules = [name for name in (*ours, *standard) if not name.startswith(foreign)]
    # The exercises run from their source, in a Python of their own.
    modules = [name for name in modules if not name.startswith("hwr.browser.exercises.")]
    (library,) = pypdf(packages()).values()
    add_pypdf = ADD_PYPDF.format(base64.b64encode(library))
    run_in_tab(add_pypdf + IMPORT_ALL.format(modules=modules, named=sorted(named)) + RARE_PATHS)


@pytest.mark.slow
def test_the_text_reader_guesses_without_the_files_that_come_later():
    taught = Recognizer.starter("text")
    taught.add_line("7", SEVEN)
    taught.train()
    record = {"id": "1", "text": "7", "ink": json.dumps(SEVEN)}
    weights = stored_form(taught.weights()).encode()
    script = FIRST_GUESS.format(weights=weights, record=record, seven=SEVEN, unneeded=UNNEEDED)
    assert run_in_tab(script, whole=False).split() == ["7"] * 4
