"""A regular expression as a state machine, by Thompson's construction.

`re` checks the syntax, and says which characters a class has. Only groups and repeats are followed
here, from tokens that an export splits in the same way, so that both take the same patterns.
"""

import math
import re
import unicodedata
import warnings
from collections.abc import Iterable
from typing import TypeAlias

from hwr.errors import InputError

LONGEST_PATTERN, MOST_STATES, DEEPEST = 1000, 5000, 30
NOT_A_PATTERN = "The pattern is not a regular expression"
TOO_LARGE = "The pattern is too large. Shorten it, or repeat less."
UNSUPPORTED = (
    "A pattern may have characters, classes, groups, | and repeats, but no look-around, flags,"
    " back-references or word boundaries."
)
# A bracket or bar; a repeat, with its bounds; one character's class; or else what is unsupported.
TOKEN = re.compile(
    r"(\((?:\?:|(?!\?))|[)|])"
    r"|([*+?]|\{(\d+)(,?)(\d*)\})\??"
    r"|(\[\^?(?:\\.|[^\]\\])+\]|\\[dDwWsS]|\\u[0-9a-fA-F]{4}|\\[^0-9a-zA-Z]|(?!\{,)[^\\(\[^$])"
    r"|(.)",
    re.DOTALL,
)
ANCHORS = re.compile(r"^\^|(?<!\\)\$$", re.DOTALL)  # which a full match implies
REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}

# A class; or a part with its least and most repeats; or alternatives, each a list of parts.
_Part: TypeAlias = "str | tuple[_Part, int, int | None] | list[list[_Part]]"
_MATCH = 0


class Pattern:
    """A state is the set of nodes that the text so far can have led to."""

    def __init__(self, pattern: str) -> None:
        # A node either takes one character of a class and leads on, or forks without taking any.
        self._classes: list[re.Pattern[str] | None] = [None]
        self._onward: list[list[int]] = [[]]
        self._steps: dict[tuple[frozenset[int], str], frozenset[int]] = {}
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            self.start = self._reachable([self._built(_parsed(_checked(pattern)), _MATCH)])

    def step(self, state: frozenset[int], character: str) -> tuple[frozenset[int], float]:
        if (state, character) not in self._steps:
            taking = (n for n in state if (kind := self._classes[n]) and kind.fullmatch(character))
            self._steps[state, character] = self._reachable(self._onward[n][0] for n in taking)
        after = self._steps[state, character]
        return after, 0 if after else math.inf

    def end(self, state: frozenset[int]) -> float:
        return 0 if _MATCH in state else math.inf

    def _built(self, part: _Part, then: int) -> int:
        """The first node of this part, whose last ones lead to `then`."""
        if isinstance(part, str):
            return self._node([then], re.compile(part))
        if isinstance(part, list):
            return self._node([self._in_turn(parts, then) for parts in part])
        repeated, least, most = part
        if most is None:
            rest = self._node([then])
            self._onward[rest].append(self._built(repeated, rest))
        else:
            rest = then
            for _ in range(most - least):
                rest = self._node([then, self._built(repeated, rest)])
        return self._in_turn([repeated] * min(least, MOST_STATES), rest)

    def _in_turn(self, parts: list[_Part], then: int) -> int:
        for part in reversed(parts):
            then = self._built(part, then)
        return then

    def _node(self, onward: list[int], kind: re.Pattern[str] | None = None) -> int:
        if len(self._onward) == MOST_STATES:
            raise InputError(TOO_LARGE)
        self._onward.append(onward)
        self._classes.append(kind)
        return len(self._onward) - 1

    def _reachable(self, nodes: Iterable[int]) -> frozenset[int]:
        waiting, found = list(nodes), set()
        while waiting:
            if (node := waiting.pop()) not in found:
                found.add(node)
                waiting += () if self._classes[node] else self._onward[node]
        return frozenset(found)


def _checked(pattern: str) -> str:
    if len(pattern) > LONGEST_PATTERN:
        raise InputError(TOO_LARGE)
    pattern = unicodedata.normalize("NFC", pattern)
    try:
        re.compile(pattern)
    except (OverflowError, RecursionError):
        raise InputError(TOO_LARGE) from None
    except re.error as error:
        raise InputError(f"{NOT_A_PATTERN}: {error}.") from None
    return ANCHORS.sub("", pattern)


def _parsed(pattern: str) -> _Part:
    groups: list[list[list[_Part]]] = [[[]]]  # those that are open, the innermost last
    for mark, repeat, least, comma, most, kind, other in TOKEN.findall(pattern):
        parts = groups[-1][-1]
        if other or (repeat and isinstance(parts[-1], tuple)):
            raise InputError(UNSUPPORTED)
        if kind:
            parts.append(kind)
        elif repeat:
            bounds = REPEATS.get(repeat) or (
                int(least),
                None if comma and not most else int(most or least),
            )
            parts.append((parts.pop(), *bounds))
        elif mark == "|":
            groups[-1].append([])
        elif mark == ")":
            groups[-2][-1].append(groups.pop())
        else:
            groups.append([[]])
        if len(groups) > DEEPEST:
            raise InputError(TOO_LARGE)
    return groups[0]
