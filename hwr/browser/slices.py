"""Long work in slices, so that a guess never waits long for its turn."""

from collections.abc import Iterator
from time import perf_counter

SLICE_SECONDS = 0.006


def time_slice() -> Iterator[None]:
    """Loop over this to work for one slice. The loop runs at least once."""
    end = perf_counter() + SLICE_SECONDS
    yield
    while perf_counter() < end:
        yield
