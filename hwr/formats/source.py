"""A file's text, seen through a window of fixed size, so that no file can exhaust memory."""

import gzip
import io
import json
import re
import zlib
from collections import Counter

from hwr.errors import MAX_FILE_BYTES, InputError

WINDOW = 10_000_000  # characters; the longest line of writing fits, with every digit of its points
_CHUNK = 1_000_000
STRAY_BYTE = re.compile("[\udc80-\udcff]")  # as the text holds one that is not UTF-8
_BLANK = re.compile(r"[\s\ufeff]*")  # joining files leaves byte-order marks between them


class Source:
    """The text from `position` on is in `text`: at least WINDOW characters, or all the rest."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.size, marks = _survey(data, name)
        # Rough counts, by which a hopeless file is refused without being read to its end.
        self.lists, self.statements = marks[b"["], marks[b"\n."]
        self.text = ""
        self.position = 0
        self.line = 1  # where the thing that is being read begins
        self._line_at_position = 1
        self.ended = False
        # A stray byte may well be in a comment, so it is the readers that judge it.
        encoding = json.detect_encoding(_open(data).read(4))
        self._stream = io.TextIOWrapper(_open(data), encoding, "surrogateescape")

    def advance(self, position: int) -> None:
        """Moves on to a later position in `text`. Earlier positions lose their meaning."""
        self._line_at_position += self.text.count("\n", self.position, position)
        self.position = position
        if not self.ended and len(self.text) - position < WINDOW:
            wanted = WINDOW + _CHUNK - (len(self.text) - position)
            try:
                more = self._stream.read(wanted)
            except UnicodeError:
                raise InputError("The text is damaged, or is not UTF-8 or UTF-16.") from None
            self.text, self.position = self.text[position:] + more, 0
            self.ended = len(more) < wanted

    def peek(self) -> str:
        """Skips blank space and gives the next character, or "" at the end of the file."""
        self.advance(self.position)
        while (blank := _BLANK.match(self.text, self.position)) and blank.end() > self.position:
            self.advance(blank.end())
        if self.position < len(self.text):
            self.blame(self.position)
        return self.text[self.position : self.position + 1]

    def rest(self) -> str:
        """All the text from `position` on. The caller has judged `size`."""
        pieces = []
        while self.position < len(self.text):
            pieces.append(self.text[self.position :])
            self.advance(len(self.text))
        return "".join(pieces)

    def blame(self, position: int) -> None:
        """Makes the line of this position the one that a refusal names."""
        self.line = self._line_at_position + self.text.count("\n", self.position, position)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _open(data: bytes) -> io.BytesIO | gzip.GzipFile:
    stream = io.BytesIO(data)
    return gzip.GzipFile(fileobj=stream) if data.startswith(b"\x1f\x8b") else stream


def _survey(data: bytes, name: str) -> tuple[int, Counter[bytes]]:
    """A quick pass that keeps nothing, since the size that gzip declares cannot be trusted."""
    if data.startswith(b"\x1f\x9d"):  # the public pen sets come in these
        raise InputError(f"{name}: This is a .Z archive. Unpack it first.")
    if is_zip(data):
        raise InputError(f"{name}: This is a zip, where one file is needed.")
    stream, size, marks = _open(data), 0, Counter[bytes]()
    try:
        while max(size, len(data)) <= MAX_FILE_BYTES:
            if not (chunk := stream.read1(_CHUNK)):
                return size, marks
            size += len(chunk)
            marks.update({mark: chunk.count(mark) for mark in (b"\n", b"[", b"\n.")})
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        line, fault = marks[b"\n"] + 1, "cut short" if isinstance(error, EOFError) else "damaged"
        raise InputError(f"{name}, line {line}: The gzip file is {fault}.") from None
    raise InputError(f"{name}: The file holds more than {MAX_FILE_BYTES // 10**6} MB.")
