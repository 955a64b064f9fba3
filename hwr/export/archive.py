"""The package as a zip, which is how a page can hand over a folder."""

import io
import zipfile

from hwr.export.package import USUAL_NAME, package


def zipped_package(module: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in package(module).items():
            entry = zipfile.ZipInfo(f"{USUAL_NAME}/{path}")
            entry.external_attr = 0o644 << 16  # or a web server may not be allowed to read it
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
