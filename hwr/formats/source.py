"""A file's text, seen through a window of fixed size, so that no file can exhaust memory."""

import gzip
import io
import re
import zlib

from hwr.errors import MAX_FILE_BYTES, InputError

WINDOW = 5_000_000  # characters; the largest drawing fits, however it is indented
_CHUNK = 1_000_000
_BLANK = re.compile(r"[\s\ufeff]*")  # joining files leaves byte-order marks between them


class Source:
    """The text from `position` on is in `text`: at least WINDOW characters, or all the rest."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.text = ""
        self.position = 0
        self.line = 1  # where the thing that is being read begins
        self._line_at_position = 1
        self.ended = False
        # A stray byte may well be in a comment, so it is the readers that judge it.
        self._stream = io.TextIOWrapper(_unpacked(data, name), "utf-8-sig", "surrogateescape")
        self.advance(0)

    def advance(self, position: int) -> None:
        """Moves on to a later position in `text`. Earlier positions lose their meaning."""
        self._line_at_position += self.text.count("\n", self.position, position)
        self.position = position
        if not self.ended and len(self.text) - position < WINDOW:
            wanted = WINDOW + _CHUNK - (len(self.text) - position)
            more = self._stream.read(wanted)
            self.text, self.position = self.text[position:] + more, 0
            self.ended = len(more) < wanted

    def peek(self) -> str:
        """Skips blank space and gives the next character, or "" at the end of the file."""
        while (blank := _BLANK.match(self.text, self.position)) and blank.end() > self.position:
            self.advance(blank.end())
        if self.position < len(self.text):
            self.blame(self.position)
        return self.text[self.position : self.position + 1]

    def blame(self, position: int) -> None:
        """Makes the line of this position the one that a refusal names."""
        self.line = self._line_at_position + self.text.count("\n", self.position, position)


def _unpacked(data: bytes, name: str) -> io.BytesIO | gzip.GzipFile:
    if data.startswith((b"\x1f\x9d", b"PK\x03\x04")):  # the public pen sets come in these
        raise InputError(f"{name}: This is a .Z or .zip archive. Unpack it first.")
    packed = data.startswith(b"\x1f\x8b")
    if len(data) > MAX_FILE_BYTES or (packed and _unpacks_past_limit(data, name)):
        raise InputError(f"{name}: The file holds more than {MAX_FILE_BYTES // 10**6} MB.")
    return gzip.GzipFile(fileobj=io.BytesIO(data)) if packed else io.BytesIO(data)


def _unpacks_past_limit(data: bytes, name: str) -> bool:
    """A trial run that keeps nothing: the size that a gzip file declares cannot be trusted."""
    size, line = 0, 1
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            while size <= MAX_FILE_BYTES and (chunk := stream.read1(_CHUNK)):
                size, line = size + len(chunk), line + chunk.count(b"\n")
    except EOFError:
        raise InputError(f"{name}, line {line}: The gzip file is cut short.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise InputError(f"{name}, line {line}: The gzip file is damaged.") from None
    return size > MAX_FILE_BYTES
