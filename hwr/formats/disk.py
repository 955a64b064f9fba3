"""Reading no more than the limit, and writing all or nothing."""

import os
import secrets
import stat
from pathlib import Path
from typing import IO, TypeAlias

from hwr.errors import MAX_FILE_BYTES

AnyPath: TypeAlias = str | os.PathLike[str]


def read_bounded(stream: IO[bytes]) -> bytes:
    """All of the stream, or just enough for the readers to refuse it."""
    return stream.read(MAX_FILE_BYTES + 1)


def write_atomically(path: AnyPath, data: bytes) -> None:
    """Whatever happens, the file has its old content or the new. Links and permissions stay."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device is never replaced
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:  # it may name the temporary file, which means nothing to the caller
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, data: bytes) -> None:
    mode = None
    if target.exists():
        target.open("ab").close()  # renaming alone would overwrite a read-only file
        mode = stat.S_IMODE(target.stat().st_mode)
    temporary = target.with_name(f".hwr-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                temporary.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
