"""The labels, and splits, that folders give to what lies in them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

Parents = tuple[str, ...]  # the folders that a file is in, outermost first

_SPLITS = {"train": "train", "training": "train", "test": "test", "testing": "test"}
_SPLITS |= dict.fromkeys(("val", "valid", "validation"), "validation")


class Place(NamedTuple):
    label: str
    split: str | None = None


def places(folders: Collection[Parents]) -> dict[Parents, Place]:
    """A label is a folder's path below the one that holds them all, as in "Greek/alpha".

    Files that lie beside the labels' folders, as a cover picture does, get none.
    """
    if len(folders) < 2:
        return {folder: Place(folder[-1]) for folder in folders}
    shared = shared_depth(folders)
    inner = [folder for folder in folders if folder[shared:]]
    if len(inner) < len(folders):
        return places(inner)
    if not all(f[shared].lower() in _SPLITS and f[shared + 1 :] for f in folders):
        return {folder: Place("/".join(folder[shared:])) for folder in folders}
    labels = places({folder[shared + 1 :] for folder in folders})
    return {
        folder: Place(labels[rest].label, _SPLITS[folder[shared].lower()])
        for folder in folders
        if (rest := folder[shared + 1 :]) in labels
    }


def shared_depth(paths: Iterable[Sequence[str]]) -> int:
    """How many folders, from the outermost, all the paths have in common."""
    levels = zip(*paths, strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
