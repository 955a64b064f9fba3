"""Several languages as one machine, which finds out which of them it is reading."""

import math
from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias

from hwr.language.machine import Machine, cost_of

OUT_OF_THE_RACE = 11.0  # how far a language's cost may fall behind the leader's
OTHER_LANGUAGE = 4.0  # what it costs to be in any language but the expected one

# For each language in the race: its machine, its state, and how far it is behind.
_State: TypeAlias = tuple[tuple[Machine, Hashable, float], ...]


class Mixture:
    """Text costs what it does in the language that suits it best."""

    def __init__(self, languages: Mapping[str, Machine], expected: str) -> None:
        self._languages, self._expected = languages, expected
        self.start: _State = tuple(
            (machine, machine.start, self._handicap(code)) for code, machine in languages.items()
        )

    def step(self, state: _State, character: str) -> tuple[_State, float]:
        steps: list[tuple[Machine, Any, float]] = []
        least = math.inf
        for machine, own, behind in state:
            after, cost = machine.step(own, character)
            steps.append((machine, after, behind + cost))
            least = min(least, behind + cost)
        racing = [(m, own, cost - least) for m, own, cost in steps if cost < least + OUT_OF_THE_RACE]
        return tuple(racing), least

    def end(self, state: _State) -> float:
        return min(behind + machine.end(own) for machine, own, behind in state)

    def language_of(self, text: str) -> str:
        costs = {c: self._handicap(c) + cost_of(m, text) for c, m in self._languages.items()}
        return min(costs, key=costs.__getitem__)

    def _handicap(self, code: str) -> float:
        return OTHER_LANGUAGE * (code != self._expected)
