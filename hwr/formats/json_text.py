"""Walks through JSON of any size. The standard decoder parses the pieces, one at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from hwr.errors import MAX_POINTS, InputError
from hwr.formats.source import STRAY_BYTE, WINDOW, Source

_MAX_KEYS = 100
_DECODER = json.JSONDecoder()
_LAST_WORD = re.compile(r"[\w.+\\-]{0,32}\s*\Z")
_CUT_SHORT = "The file is cut short."
_TOO_LARGE = (
    f"This entry is longer than {WINDOW:,} characters. A drawing has at most {MAX_POINTS:,} points."
)


def _nested(depth: int) -> str:
    """A pattern for a list or object, whole or cut short, with at most `depth` levels."""
    string = r'"(?:[^"\\]++|\\.?)*+"?'
    inner = f"|{_nested(depth - 1)}" if depth > 1 else ""
    # Before Python 3.11.5, *+ loses its place unless the last choice is the empty one.
    return rf'[\[{{](?:[^"\[\]{{}}]++|{string}{inner}|)*+(?:[\]}}]|\Z)'


# Checked beforehand: in a browser, the decoder would overflow the stack and bring Python down.
_SHALLOW = re.compile(_nested(32))


def value(source: Source) -> Any:
    """The next value, which must fit the window."""
    found, end = _decode(source)
    source.advance(end)
    return found


def preview(source: Source) -> Any:
    """The next value, left unread; None if it is too large or not valid."""
    try:
        return _decode(source)[0]
    except InputError:
        return None


def long_text(source: Source) -> str:
    """The next value, which must be a string with no quotation mark in it, of any length."""
    _expect(source, '"')
    pieces = []
    while (end := source.text.find('"', source.position)) < 0:
        if source.ended:
            raise InputError(_CUT_SHORT)
        pieces.append(source.text[source.position :])
        source.advance(len(source.text))
    pieces.append(source.text[source.position : end])
    source.advance(end + 1)
    if not all(map(str.isascii, pieces)):
        raise InputError("The weights are damaged.")
    text = "".join(pieces)
    try:
        return str(json.loads(f'"{text}"')) if "\\" in text else text
    except ValueError:
        raise InputError("The weights are damaged.") from None


def whole(found: Any) -> Any:
    """JSON has one kind of number, and some programs write 7 as 7.0."""
    return int(found) if isinstance(found, float) and found.is_integer() else found


def items(source: Source) -> Iterator[None]:
    """Stops before each item of a list, for the caller to read it."""
    return _entries(source, "[", "]")


def keys(source: Source) -> Iterator[str]:
    """Gives each key of an object, for the caller to read its value."""
    seen = set()
    for _ in _entries(source, "{", "}"):
        _expect(source, '"', keep=True)
        key = value(source)
        if key in seen:
            raise InputError(f"The key {key[:40]!r} is there twice.")
        seen.add(key)
        if len(seen) > _MAX_KEYS:
            raise InputError(f"An object has more than {_MAX_KEYS} keys.")
        _expect(source, ":")
        yield key


def _entries(source: Source, opening: str, closing: str) -> Iterator[None]:
    _expect(source, opening)
    while source.peek() != closing:  # which forgives the comma left by deleting the last line
        yield
        if source.peek() != closing:
            _expect(source, ",")
    _expect(source, closing)


def _expect(source: Source, mark: str, *, keep: bool = False) -> None:
    found = source.peek()
    if found != mark:
        raise InputError(f"Expected {mark!r} but found {found!r}." if found else _CUT_SHORT)
    if not keep:
        source.advance(source.position + 1)


def _decode(source: Source) -> tuple[Any, int]:
    if not source.peek():
        raise InputError(_CUT_SHORT)
    if source.peek() in "[{" and not _SHALLOW.match(source.text, source.position):
        raise InputError("Lists or objects are nested too deeply, or left unclosed.")
    try:
        found, end = _DECODER.raw_decode(source.text, source.position)
    except json.JSONDecodeError as error:
        raise InputError(_cause(source, error)) from None
    except ValueError:
        raise InputError("A number has too many digits.") from None
    if end - source.position >= WINDOW:
        raise InputError(_TOO_LARGE)
    if not source.text.isascii() and (
        stray := STRAY_BYTE.search(source.text, source.position, end)
    ):
        source.blame(stray.start())
        raise InputError("The text is not UTF-8. Save the file as UTF-8.")
    return found, end


def _cause(source: Source, error: json.JSONDecodeError) -> str:
    ran_out = error.msg.startswith("Unterminated") or _LAST_WORD.match(source.text, error.pos)
    if ran_out and not source.ended:
        return _TOO_LARGE
    # A one-line entry that lacks its end fails only on the next line, which is not to blame.
    if source.text.startswith("\n", source.position + 1):
        source.blame(min(error.pos, len(source.text.rstrip())))
    return _CUT_SHORT if ran_out else f"This is not valid JSON: {error.msg.removesuffix(' at')}."
