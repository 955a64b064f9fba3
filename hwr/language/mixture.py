"""Several languages as one machine, which finds out which of them it is reading."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from hwr.language.machine import Machine

OTHER_LANGUAGE = 4.0  # what it costs to be in any language but the first
OUT_OF_THE_RACE = 11.0  # how far a language's cost may fall behind the leader's

# For each language in the race: how far it is behind, its number, and its own state.
_State: TypeAlias = tuple[tuple[float, int, Hashable], ...]

# A row is read again at every stroke, and nearly all of its steps are the same as before.
_remembered = lru_cache(4096)


class Mixture:
    """Text costs what it does in the language that suits it best."""

    def __init__(self, languages: Sequence[Machine]) -> None:
        self._languages = languages
        self.start = tuple((OTHER_LANGUAGE * (n > 0), n, m.start) for n, m in enumerate(languages))

    @_remembered
    def step(self, state: _State, character: str) -> tuple[Hashable, float]:
        steps = []
        for behind, number, own in state:
            after, cost = self._languages[number].step(own, character)
            steps.append((behind + cost, number, after))
        least = min(steps)[0]
        racing = [
            (cost - least, n, own) for cost, n, own in steps if cost < least + OUT_OF_THE_RACE
        ]
        return tuple(racing), least

    @_remembered
    def end(self, state: _State) -> float:
        return min(behind + self._languages[number].end(own) for behind, number, own in state)

    def leader(self, text: str) -> int:
        """The number of the language that suits this text best."""
        state: Any = self.start
        for character in text:
            state = self.step(state, character)[0]
        return int(min(state)[1])
