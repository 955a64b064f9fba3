"""The interface between the search and whatever steers it."""

from collections.abc import Hashable
from typing import Any, Protocol


class Machine(Protocol):
    """Reads text a character at a time. A cost is minus a log probability; infinity forbids."""

    @property
    def start(self) -> Hashable: ...

    def step(self, state: Any, character: str) -> tuple[Hashable, float]:
        """The next state, and what this character costs here."""

    def end(self, state: Any) -> float:
        """What it costs to stop here."""


class AnyText:
    """Has no opinion."""

    start = None

    def step(self, state: None, character: str) -> tuple[None, float]:
        return None, 0

    def end(self, state: None) -> float:
        return 0


class Both:
    """Text must satisfy two machines, whose costs add up."""

    def __init__(self, first: Machine, second: Machine) -> None:
        self._first, self._second = first, second
        self.start = first.start, second.start

    def step(self, state: tuple[Any, Any], character: str) -> tuple[Hashable, float]:
        first, first_cost = self._first.step(state[0], character)
        second, second_cost = self._second.step(state[1], character)
        return (first, second), first_cost + second_cost

    def end(self, state: tuple[Any, Any]) -> float:
        return self._first.end(state[0]) + self._second.end(state[1])
