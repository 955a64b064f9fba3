"""The files that a user gives: one by one, or in folders and zips. None is read until needed."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hwr.errors import MAX_FILE_BYTES, MAX_FOLDER_FILES, InputError
from hwr.formats.source import is_zip

_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin"}
_UTF_8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # only these unpack in bounded steps
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


@dataclass(frozen=True)
class Folder:
    """A folder or zip."""

    name: str  # for messages
    title: str  # the label of pictures that lie directly in it


@dataclass(frozen=True, eq=False)
class Member:
    path: str  # within its folder, with forward slashes
    read: Callable[[int], bytes]  # up to so many bytes, from the start
    folder: Folder | None = None  # None for a file that was given by itself

    @property
    def name(self) -> str:
        return f"{self.folder.name}/{self.path}" if self.folder else self.path


def of_bytes(data: bytes, name: str) -> list[Member]:
    """The file itself, or what is in it if it is a zip."""
    return _of_zip(data, name) if is_zip(data) else [in_memory(data, name)]


def in_memory(data: bytes, path: str, folder: Folder | None = None) -> Member:
    return Member(path, lambda most: data[:most], folder)


def of_folder(path: str, leaving_out: str | None = None) -> list[Member]:
    """Links are followed, each folder once. Pipes and devices are not files."""
    folder = Folder(path.rstrip("/" + os.sep), Path(path).resolve().name)
    members, seen, count = [], set(), 0
    for parent, folders, names in os.walk(path, onerror=_raise, followlinks=True):
        is_new = (real := Path(parent).resolve()) not in seen
        seen.add(real)
        folders[:] = sorted(name for name in folders if is_new and not _is_litter(name))
        check_count(count := count + len(folders) + len(names), path)
        members += [
            Member(file.relative_to(path).as_posix(), partial(read_start, file), folder)
            for file in (Path(parent, name) for name in names if is_new)
            if file.is_file() and not (leaving_out and file.samefile(leaving_out))
        ]
    return in_order(members, folder)


def read_start(path: str | Path, most: int) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(most)


def in_order(members: Iterable[Member], folder: Folder) -> list[Member]:
    """By path, however a system spells accents, and without what systems leave in folders."""
    kept = [member for member in members if not any(map(_is_litter, member.path.split("/")))]
    if not kept:
        raise InputError(f"{folder.name} holds no files.")
    return sorted(kept, key=lambda member: unicodedata.normalize("NFC", member.path).split("/"))


def check_count(entries: int, name: str) -> None:
    if entries > MAX_FOLDER_FILES:
        raise InputError(f"{name}: A folder or zip holds at most {MAX_FOLDER_FILES:,} entries.")


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _LITTER


def _raise(error: OSError) -> None:
    raise error


def _of_zip(data: bytes, name: str) -> list[Member]:
    """Judged by its table of contents alone. Nothing is ever unpacked onto a disk."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name}: The file holds more than {MAX_FILE_BYTES // 10**6} MB.")
    check_count(data.count(b"PK\x01\x02"), name)  # which opens each entry; zipfile lists them all
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_FAULTS:
        raise InputError(f"{name}: The zip is damaged or cut short.") from None
    if sum(entry.file_size for entry in archive.infolist()) > MAX_FILE_BYTES:
        raise InputError(
            f"{name}: The zip holds more than {MAX_FILE_BYTES // 10**6} MB once unpacked. "
            "Unpack it, and give the folder."
        )
    folder = Folder(name, Path(name).stem)
    return in_order(_entries(archive, folder), folder)


def _entries(archive: zipfile.ZipFile, folder: Folder) -> Iterator[Member]:
    for entry in archive.infolist():
        path = entry.filename
        if not entry.flag_bits & _UTF_8_FLAG:  # macOS writes UTF-8 without saying so
            with suppress(UnicodeError):
                path = path.encode("cp437").decode()
        *parents, file = path.replace("\\", "/").split("/")  # as PowerShell writes them
        if not file:
            continue
        if entry.flag_bits & _ENCRYPTED_FLAG or entry.compress_type not in _METHODS:
            raise InputError(
                f"{folder.name}: The zip has a password, or an unusual compression. "
                "Unpack it, and give the folder."
            )
        path = "/".join([*(part for part in parents if part not in ("", ".", "..")), file])
        yield Member(path, partial(_unpack, archive, entry, f"{folder.name}/{path}"), folder)


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, most: int) -> bytes:
    """Never more than the entry declares, so that a false size is caught by the checksum."""
    try:
        with archive.open(entry) as file:
            return file.read(min(most, entry.file_size + 1))
    except _ZIP_FAULTS:
        raise InputError(f"{name}: This part of the zip is damaged.") from None
