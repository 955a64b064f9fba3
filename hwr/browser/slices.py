"""Long work in slices, so that a guess never waits long for its turn."""

from collections.abc import Iterator
from time import perf_counter

SLICE_SECONDS = 0.006
LONG_SLICE_SECONDS = 0.022  # while nobody draws: each pause between slices costs a millisecond


def time_slice(*, long: bool = False) -> Iterator[None]:
    """Loop over this to work for one slice. The loop runs at least once."""
    end = perf_counter() + (LONG_SLICE_SECONDS if long else SLICE_SECONDS)
    yield
    while perf_counter() < end:
        yield
