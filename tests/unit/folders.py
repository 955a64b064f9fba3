"""Small pictures, and the folders and zips that hold them."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

from PIL import Image, ImageDraw

LINES = {
    "bar": [(20, 5), (20, 35)],
    "dash": [(5, 20), (35, 20)],
    "vee": [(5, 5), (20, 35), (35, 5)],
}


def picture(shape=None, hand=0):
    """A PNG of one of the shapes, or a blank one."""
    image, file = Image.new("L", (44, 44), "white"), io.BytesIO()
    if shape:
        (x, y), *rest = LINES[shape]
        ImageDraw.Draw(image).line([(x + hand, y + hand), *rest], "black", 2)
    image.save(file, "PNG")
    return file.getvalue()


def pictures(under="", hands=2):
    return {f"{under}{name}/{n}.png": picture(name, n) for name in LINES for n in range(hands)}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def written(folder, files):
    for name, data in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def with_raw_name(raw, content, unicode_path=None, once=None):
    """A zip as tools write it that use a local code page. `once` is the name before a renaming."""
    entry, file = zipfile.ZipInfo("#" * len(raw)), io.BytesIO()
    if unicode_path:
        field = struct.pack("<BI", 1, zlib.crc32(once or raw)) + unicode_path.encode()
        entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(entry, content)
    return file.getvalue().replace(b"#" * len(raw), raw)
