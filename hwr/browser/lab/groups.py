"""Choosing a few things so that every kind is among them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import chain, islice, zip_longest
from typing import TypeVar

Thing = TypeVar("Thing")


def grouped(things: Iterable[Thing], kind: Callable[[Thing], Hashable]) -> list[list[Thing]]:
    groups = defaultdict(list)
    for thing in things:
        groups[kind(thing)].append(thing)
    return list(groups.values())


def in_turn(groups: Iterable[list[Thing]], most: int) -> list[Thing]:
    """The first of each group, then the second of each, and so on."""
    return list(islice(filter(None, chain.from_iterable(zip_longest(*groups))), most))
