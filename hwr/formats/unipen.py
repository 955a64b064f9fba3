"""UNIPEN 1.0, and the looser form of it in which pendigits and UJI Pen Characters come.

A file is a row of statements, each a keyword in the first column and all the text up to the next.
Runs of points are "components", numbered from 0. A "segment" gives a label to some of them.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from hwr.arrays import Array
from hwr.errors import (
    MAX_DRAWINGS,
    MAX_ENTRY_CHARACTERS,
    MAX_FILE_BYTES,
    MAX_FILE_STROKES,
    MAX_POINTS,
    InputError,
)
from hwr.formats.drawings import Collector
from hwr.formats.source import Source
from hwr.formats.tally import check_amount

# From the name in an .INCLUDE, and that of the file that it stands in, to a file that was given.
Include: TypeAlias = Callable[[str, str], Source | None]

_KEYWORD = re.compile(r"\.[A-Z][A-Z_]+(?!\S)")
_NEXT_STATEMENT = re.compile(r"\n\ufeff?\.[A-Z]")
_SEGMENT = re.compile(r'\s*(\S+)(?:\s+([^\s"]+))?(?:\s+[^\s"]+)?(?:\s+"(.*)")?\s*', re.DOTALL)
_SPAN = re.compile(r"(\d{1,9})(?::(\d{1,9}))?(?:-(\d{1,9})(?::(\d{1,9}))?)?")
_CHARACTER = re.compile("CHAR|DIGIT|LETTER|SYMBOL|GLYPH|GESTURE", re.IGNORECASE)
_MAX_SEGMENTS = 4 * MAX_DRAWINGS  # words and lines are segments too
_MAX_STATEMENTS = 4 * MAX_FILE_STROKES
_MAX_INCLUDES = 100
_INCLUDE = re.compile(r"^\ufeff?\.INCLUDE\s+(.+)", re.MULTILINE)


class _Component(NamedTuple):
    points: Array
    pen_down: bool


@dataclass
class _Segment:
    line: int
    kind: str
    spans: str
    label: str | None
    writer: str | None
    numbered: list[_Component]  # of its whole set, which may still be growing
    following: list[_Component] = field(default_factory=list)


def is_unipen(source: Source) -> bool:
    return source.peek() == "." and bool(_KEYWORD.match(source.text, source.position))


def included_names(source: Source) -> list[str]:
    """Those in the file's opening, which is where they stand."""
    opening = source.text[source.position : MAX_ENTRY_CHARACTERS]
    found = islice(_INCLUDE.finditer(opening), _MAX_INCLUDES)
    return [_file_name(statement[1]) for statement in found]


def read_unipen(source: Source, collector: Collector, include: Include) -> None:
    file = _File(source, include)
    file.read_all(source)
    for segment in file.segments(whole_lines=collector.wants_lines):
        source.line = segment.line
        strokes = [part.points for part in file.parts(segment) if part.pen_down]
        if strokes:  # a space has a segment, but no ink
            collector.add(segment.label, strokes, writer=segment.writer)


class _File:
    """What the statements have said so far."""

    def __init__(self, source: Source, include: Include) -> None:
        self._source, self._include = source, include
        self._open: list[Source] = []  # the file, and those that are being included
        self._missing = ""  # the first that was to be included, and was not given
        self._includes, self._size = 0, source.size
        self._has_own_points = False
        self._origin: str | None = None  # "pendigits" or "uji"
        self._first_keyword = ""
        self._columns: list[str] = []
        self._writer: str | None = None
        self._numbered: list[_Component] = []
        self._segments: list[_Segment] = []
        self._pen_down = False
        self._components = self._points = self._used = 0

    def read_all(self, source: Source) -> None:
        self._open.append(source)
        for keyword, text in _statements(source):
            self._read(keyword, text)
        self._open.pop()

    def _read(self, keyword: str, text: str) -> None:
        self._first_keyword = self._first_keyword or keyword
        match keyword:
            case ".PEN_DOWN" | ".PEN_UP":
                self._pen_down = keyword == ".PEN_DOWN"
                self._component(text)
            case ".SEGMENT":
                self._segment(text)
            case ".COORD":
                self._columns = text.upper().split(maxsplit=20)
            case ".WRITER_ID":
                self._writer = text.strip()
            case ".INCLUDE":
                self._follow(_file_name(text))
            case ".COMMENT":
                self._comment(text)
            case ".START_SET":
                self._numbered = []
            case ".VERSION" if self._segments and self._numbered:  # two files, joined
                self._numbered = []

    def _follow(self, name: str) -> None:
        """Only among the files that were given: a file must not make us read others."""
        self._origin = "pendigits" if name == "dene.doc" else self._origin
        if not (source := self._include(name, self._open[-1].name)):
            self._missing = self._missing or name
            return
        if any(source.name == outer.name for outer in self._open):
            raise InputError(f"{source.name} includes itself.")
        self._includes, self._size = self._includes + 1, self._size + source.size
        if self._includes > _MAX_INCLUDES or self._size > MAX_FILE_BYTES:
            raise InputError(
                f"A file includes at most {_MAX_INCLUDES} others, "
                f"and holds at most {MAX_FILE_BYTES // 10**6} MB with them."
            )
        try:
            self.read_all(source)
        except InputError as error:
            raise InputError(f"In {source.name}, line {source.line}: {error}") from None

    def _comment(self, text: str) -> None:
        """Neither public set declares its writers, nor UJI that its y grows downward."""
        if self._origin == "pendigits" and self._segments:
            if numbers := re.fullmatch(r"\s*\d\s+(\d+)\s+\d+\s*", text):  # digit, writer, count
                self._segments[-1].writer = f"{self._source.name} {numbers[1]}"
        elif self._first_keyword == ".LEXICON" and not self._columns and "[A]" in text:
            self._origin, self._writer = "uji", self._source.name

    def _component(self, text: str) -> None:
        if not text.strip():
            return  # empty components get no number
        x, y = _coordinates(text, self._columns, self._open[-1])
        self._has_own_points |= len(self._open) == 1
        points = np.column_stack([x, y if self._origin == "uji" else 0 - y])
        self._components, self._points = self._components + 1, self._points + len(points)
        check_amount(self._components, self._points)
        self._numbered.append(_Component(points, self._pen_down))
        if self._segments:
            self._segments[-1].following.append(self._numbered[-1])

    def _segment(self, text: str) -> None:
        if not (found := _SEGMENT.fullmatch(text)):
            raise InputError('A segment reads like this: .SEGMENT CHARACTER 0-1 OK "label".')
        if len(self._segments) == _MAX_SEGMENTS:
            raise InputError(f"A file holds at most {_MAX_SEGMENTS:,} segments.")
        kind, spans, quoted = found.groups()
        label = quoted and re.sub(r"\\[tn]|\s|\\(.)", lambda m: m[1] or " ", quoted[:1000])
        line = self._source.line
        self._segments.append(
            _Segment(line, kind, spans or "?", label, self._writer, self._numbered)
        )

    def segments(self, *, whole_lines: bool) -> list[_Segment]:
        """One level: the coarsest, or the characters, or else the finest with labels."""
        if self._origin and self._pen_down:
            raise InputError("The file is cut short: its last stroke has no .PEN_UP.")
        if self._missing and self._segments and not self._has_own_points:
            raise InputError(
                f"The points are not here, and may be in {self._missing!r}. "
                "Give the files that this one includes too, or a folder that holds them all."
            )
        segments = [s for s in self._segments if s.label is None or s.label.strip()]
        labelled = Counter(s.kind for s in segments if s.label) or Counter(s.kind for s in segments)
        kinds = {kind for kind in labelled if _CHARACTER.match(kind)}
        kinds = kinds or {kind for kind, _ in labelled.most_common(1)}
        if whole_lines:
            kinds = {kind for kind, _ in labelled.most_common()[-1:]}
        return [segment for segment in segments if segment.kind in kinds]

    def parts(self, segment: _Segment) -> list[_Component]:
        if segment.spans != "?" and not self._origin:
            spans = re.finditer("[^,]+", segment.spans)
            return [part for span in spans for part in self._span(span[0], segment.numbered)]
        first, _, last, _ = _bounds(segment.spans) if self._origin else (0, 0, 0, 0)
        if len(segment.following) <= last - first:
            raise InputError("Strokes of this segment are missing. Is the file cut short?")
        return segment.following

    def _span(self, span: str, numbered: list[_Component]) -> list[_Component]:
        first, start, last, stop = _bounds(span)
        if last >= len(numbered):
            raise InputError(
                f"The segment names component {last:,}, but there are only {len(numbered):,}, "
                "counted from 0. Is the file cut short?"
            )
        self._used += last - first + 1  # segments may name the same components again and again
        check_amount(self._used, 0)
        parts = numbered[first : last + 1]
        if start >= len(parts[0].points) or (stop or 0) > len(parts[-1].points):
            raise InputError(f"The segment {span} names a point past the end of its component.")
        parts[-1] = parts[-1]._replace(points=parts[-1].points[:stop])
        parts[0] = parts[0]._replace(points=parts[0].points[start:])
        return parts


def _statements(source: Source) -> Iterator[tuple[str, str]]:
    if source.text.count("\n.") > _MAX_STATEMENTS:
        raise InputError(f"A file holds at most {_MAX_STATEMENTS:,} statements.")
    while source.peek():
        following = _NEXT_STATEMENT.search(source.text, source.position)
        end = following.start() if following else len(source.text)
        if end - source.position >= MAX_ENTRY_CHARACTERS:
            raise InputError(
                f"This statement is longer than {MAX_ENTRY_CHARACTERS:,} characters. "
                f"A drawing has at most {MAX_POINTS:,} points."
            )
        statement = source.text[source.position : end]
        keyword = statement.split(maxsplit=1)[0]
        yield keyword, statement[len(keyword) :]
        source.advance(end)


def _file_name(text: str) -> str:
    return text.strip()[:200].partition("\n")[0].strip().strip('"')


def _bounds(span: str) -> tuple[int, int, int, int | None]:
    """From "1:40-3:12": the first component and its first point, the last and its end."""
    found = _SPAN.fullmatch(span)
    if found:
        first, start = int(found[1]), int(found[2] or 0)
        last, stop = int(found[3] or first), int(found[4]) + 1 if found[4] else None
        if (first, start) < (last, stop or math.inf):
            return first, start, last, stop
    raise InputError(f"{span[:40]!r} is not a range of components, such as 2-5 or 1:40-3:12.")


def _coordinates(text: str, columns: list[str], source: Source) -> tuple[Array, Array]:
    names = columns or ["X", "Y"]
    if "X" not in names or "Y" not in names:
        raise InputError("The .COORD statement must name X and Y.")
    numbers, lines = _numbers(text), text.split("\n")
    # Without .COORD, only the lines show how many numbers make a point.
    if numbers is None or len(numbers) % len(names) or not (columns or _all_pairs(lines)):
        for offset, line in enumerate(lines):
            row = _numbers(line) if line else ()
            if row is None or len(row) not in (0, len(names)):
                source.line += offset
                break
        hint = "" if columns else " Other columns need a .COORD statement."
        raise InputError(f"A point must be {len(names)} finite numbers: {' '.join(names)}.{hint}")
    rows = numbers.reshape(-1, len(names))
    return rows[:, names.index("X")], rows[:, names.index("Y")]


def _all_pairs(lines: list[str]) -> bool:
    return all(len(line.split()) in (0, 2) for line in lines)


def _numbers(text: str) -> Array | None:
    try:
        numbers = np.array(text.split(), np.float64)
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None
