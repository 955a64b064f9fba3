"""Writing the site into a folder without harming anything else that is there."""

import os
from pathlib import Path

from hwr.site.files import Files, write
from hwr.site.release import release
from hwr.site.tools import BuildError

RECORD = ".hwr-site"  # Lists the files that a build wrote, which the next build may replace.


def build(folder: str | os.PathLike[str]) -> None:
    """Write the whole static site into a folder that is new, empty or from an earlier build."""
    folder = Path(folder)
    try:
        earlier = _written_earlier(folder)
        _replace(earlier, release() | {".nojekyll": b""}, folder)
    except OSError as error:
        raise BuildError(f"Cannot build the site: {error}") from error


def _written_earlier(folder: Path) -> set[str]:
    if (folder / RECORD).is_file():
        listed = set((folder / RECORD).read_text(encoding="utf-8").splitlines())
        return listed & {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
    if folder.exists() and any(folder.iterdir()):
        raise BuildError(
            f"{folder} holds files that `hwr build` did not write. Name a new or empty folder."
        )
    return set()


def _replace(earlier: set[str], files: Files, folder: Path) -> None:
    # Recorded first, so that a build that is cut off can be run again.
    write({RECORD: "\n".join(sorted(earlier | files.keys())).encode()}, folder)
    write(files, folder)
    for name in earlier - files.keys():
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            if not any((folder / parent).iterdir()):
                (folder / parent).rmdir()
    write({RECORD: "\n".join(sorted(files)).encode()}, folder)
