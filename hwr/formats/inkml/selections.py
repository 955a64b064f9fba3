"""The ink that a trace, group or view stands for, as a tree with every reference followed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hwr.errors import MAX_FILE_STROKES, MAX_XML_DEPTH, InputError
from hwr.formats.inkml.references import References
from hwr.formats.inkml.traces import Trace
from hwr.formats.markup import Element
from hwr.formats.source import Source

TRACE_DATA = ("trace", "traceGroup", "traceView")
_MAX_VISITS = 4 * MAX_FILE_STROKES  # views of views can multiply a small file without end
_TOO_DEEP = "Views refer to each other in a circle, or too deeply."


@dataclass(frozen=True, eq=False)
class Selection:
    """Some points of a trace, or some members of a group."""

    element: Element
    points: range = range(0)
    members: tuple["Selection", ...] = ()
    size: int = 1  # at most this many selections are in the tree
    depth: int = 1


class Selections:
    def __init__(
        self, references: References, traces: dict[Element, Trace], source: Source
    ) -> None:
        self._references, self._traces, self._source = references, traces, source
        self._known: dict[Element, Selection] = {}
        self._visits = 0

    def of(self, element: Element, depth: int = 0) -> Selection:
        if depth > MAX_XML_DEPTH:
            raise InputError(_TOO_DEEP)
        if element not in self._known:
            self._known[element] = self._resolved(element, depth + 1)
        return self._known[element]

    def within(self, selection: Selection) -> Iterator[Selection]:
        """It, and all that it holds, in order."""
        self.visit(selection.size)
        waiting = [selection]
        while waiting:
            yield (found := waiting.pop())
            waiting.extend(reversed(found.members))

    def visit(self, count: int) -> None:
        self._visits += count
        if self._visits > _MAX_VISITS:
            raise InputError(f"Groups and views name more than {_MAX_VISITS:,} traces in all.")

    def _resolved(self, element: Element, depth: int) -> Selection:
        self._source.line, given = element.line, element.attributes
        if element in self._traces:
            return Selection(element, range(len(self._traces[element].points)))
        if "traceDataRef" in given:
            whole = self.of(self._references.follow(given["traceDataRef"], *TRACE_DATA), depth)
            self._source.line = element.line
            return self._between(whole, _path(given.get("from")), _path(given.get("to")))
        members = tuple(self.of(child, depth) for child in element.find(*TRACE_DATA))
        deepest = 1 + max((member.depth for member in members), default=0)
        if deepest > MAX_XML_DEPTH:
            raise InputError(_TOO_DEEP)
        size = 1 + sum(member.size for member in members)
        return Selection(element, members=members, size=size, depth=deepest)

    def _between(self, whole: Selection, start: list[int], end: list[int]) -> Selection:
        """Each path counts members, level by level, and then points: from 1, with both ends in."""
        if not start and not end:
            return whole
        count = len(whole.members or whole.points)
        first, last = start[0] if start else 1, end[0] if end else count
        if not 1 <= first <= last <= count or (whole.points and (start[1:] or end[1:])):
            raise InputError('A traceView\'s "from" or "to" is outside the ink that it names.')
        if whole.points:
            return replace(whole, points=whole.points[first - 1 : last])
        members = list(whole.members[first - 1 : last])
        self.visit(len(members))
        members[-1] = self._between(members[-1], [], end[1:])
        members[0] = self._between(members[0], start[1:], [])
        return replace(whole, members=tuple(members), size=1 + sum(m.size for m in members))


def _path(text: str | None) -> list[int]:
    if text is not None and not re.fullmatch(r"\s*\d{1,9}\s*(:\s*\d{1,9}\s*){0,99}", text):
        raise InputError(f"{text[:40]!r} is not a place in a trace or group, such as 3 or 2:15.")
    return [int(index) for index in text.split(":")] if text else []
