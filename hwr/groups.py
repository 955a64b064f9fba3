"""Sorting things into kinds, and choosing a few so that every kind is among them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import chain, islice, zip_longest
from typing import TypeVar

Thing = TypeVar("Thing")
Kind = TypeVar("Kind", bound=Hashable)


def grouped(things: Iterable[Thing], kind: Callable[[Thing], Kind]) -> dict[Kind, list[Thing]]:
    """The kinds come in the order in which they first appear."""
    groups = defaultdict(list)
    for thing in things:
        groups[kind(thing)].append(thing)
    return dict(groups)


def in_turn(groups: Iterable[list[Thing]], most: int) -> list[Thing]:
    """The first of each group, then the second of each, and so on."""
    return list(islice(filter(None, chain.from_iterable(zip_longest(*groups))), most))
