"""Finds the file that UNIPEN's .INCLUDE names, among the given files and nowhere else."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from hwr.formats.layout import shared_depth
from hwr.formats.members import Member


class Includes:
    def __init__(self, members: Iterable[Member]) -> None:
        self._named: defaultdict[str, dict[str, Member]] = defaultdict(dict)
        for member in members:
            path = _plain(member.name)
            self._named[posixpath.basename(path)].setdefault(path, member)

    def find(self, name: str, by: str) -> list[Member]:
        """The one beside the including file, or else the nearest whose paths end in the name.

        A file that was given by itself, or lies beside it, needs only the name's last part.
        """
        name, by = _plain(name), _plain(by)
        here = posixpath.dirname(by)
        others = {p: m for p, m in self._named[posixpath.basename(name)].items() if p != by}
        if beside := others.get(posixpath.normpath(posixpath.join(here, name))):
            return [beside]
        paths = [path for path in others if f"/{path}".endswith(f"/{name.lstrip('./')}")]
        paths = paths or [
            path
            for path, member in others.items()
            if not member.folder or posixpath.dirname(path) == here
        ]
        nearness = {p: shared_depth([p.split("/"), by.split("/")]) for p in paths}
        best = max(nearness.values(), default=0)
        return [others[path] for path in paths if nearness[path] == best]


def _plain(path: str) -> str:
    """The public sets were copied between systems that differ in case and in slashes."""
    return posixpath.normpath(path.replace("\\", "/").lower().removesuffix(".gz"))
