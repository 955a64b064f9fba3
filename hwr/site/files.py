"""A set of files held in memory, which is what every step of the build takes and gives."""

import gzip
import hashlib
import io
import tarfile
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

Files = dict[str, bytes]  # a relative path with forward slashes -> content

PACKAGE = Path(__file__).parent.parent
SITE = PACKAGE / "site"
WEB = PACKAGE / "web"


def root_file(name: str) -> str:
    """A file from the top of the checkout. An installed hwr has it in this folder instead."""
    folder = SITE if (SITE / name).exists() else PACKAGE.parent
    return (folder / name).read_text(encoding="utf-8")


def read(folder: Path, *patterns: str) -> Files:
    """The files in a folder that match any of the patterns."""
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def matching(files: Files, *patterns: str) -> Files:
    """The files whose paths match any of the patterns, in which * matches slashes too."""
    return {name: files[name] for name in files if any(fnmatchcase(name, p) for p in patterns)}


def fingerprint(files: Files) -> str:
    """A short name that changes with any name or byte of the files."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:12]


def zipped(files: Files) -> bytes:
    """An uncompressed zip archive without dates, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def tarred(files: Files) -> bytes:
    """A gzipped tar archive without dates. Browsers can unpack one much faster than Python can."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(buffer.getvalue(), mtime=0)


def archives(name: str, files: Files, later: tuple[str, ...]) -> Files:
    """Two of them: one to start Python with, and one of what the first guess does not wait for."""
    rest = matching(files, *later)
    first = {path: content for path, content in files.items() if path not in rest}
    return {f"{name}.tgz": tarred(first), f"{name}.later.tgz": tarred(rest)}


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
