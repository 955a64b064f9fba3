"""The licences of everything that the site hands out, as one text file."""

from hwr.site.files import SITE, Files, read, root_file, unzipped
from hwr.site.packages import NUMPY_WHEEL

PYODIDE = "Pyodide (its source is at https://github.com/pyodide/pyodide)"


def licences(packages: Files) -> bytes:
    ours = read(SITE / "licences", "*.txt")  # Pyodide's package holds neither of its licences.
    texts = {
        "hwr": root_file("LICENSE").encode(),
        PYODIDE: ours["pyodide.txt"],
        "Python": ours["python.txt"],
        # PyScript, the packages bundled into it, lit-html and idb.
        **{name.rpartition("/")[0]: text for name, text in packages.items() if "/LICENSE" in name},
        **{
            f"numpy: {name.partition('/licenses/')[2]}": text
            for name, text in unzipped(packages[NUMPY_WHEEL]).items()
            if ".dist-info/licenses/" in name
        },
    }
    rule = "=" * 80
    return b"\n\n".join(
        f"{rule}\n{name}\n{rule}\n\n".encode() + text for name, text in texts.items()
    )
