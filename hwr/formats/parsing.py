"""Tells by its content which kind a file of text is, and hands it to that kind's reader."""

import re

from hwr.errors import InputError
from hwr.formats import scanner
from hwr.formats.document import read_document
from hwr.formats.drawings import FOREIGN, Collector, Content, NoDrawingsError, Wanted
from hwr.formats.records import read_records
from hwr.formats.source import Source
from hwr.formats.unipen import Include, is_unipen, read_unipen

_OUR_JSON = re.compile(r'\A\[\s*\[\s*[\[{]|"(?:strokes|drawings?|points|hwr)"')
_OPENING = 10_000  # characters, within which JSON of ours shows itself
_XML_ROOTS = ("ink", "Gesture", "Gestures")
_INK_TAG = re.compile(rf"<(?:\w+:)?(?:{'|'.join(_XML_ROOTS)})\b")


def parse(source: Source, wanted: Wanted, include: Include = lambda _name, _by: None) -> Content:
    """A project, or at least one drawing. Others' files, sound or not, raise NoDrawingsError."""
    is_ours = True
    try:
        if source.peek() in ("{", "["):
            opening = source.text[source.position : source.position + _OPENING]
            is_ours = bool(_OUR_JSON.search(opening))
        content = _content(source, Collector(source, wanted), include)
        if content == []:
            raise NoDrawingsError("The file holds no drawings.")
    except InputError as error:
        kind = type(error) if is_ours else NoDrawingsError
        raise kind(f"{source.name}, line {source.line}: {error}") from None
    return content


def may_hold_ink(data: bytes) -> bool:
    """Whether the file begins as one of ours does, however it goes on."""
    try:
        source = Source(data, "")
        if source.peek() == "<":
            return bool(_INK_TAG.search(source.text))
        return source.peek() in ("{", "[") or is_unipen(source)
    except InputError:  # too large, or packed
        return True


def _content(source: Source, collector: Collector, include: Include) -> Content:
    first = source.peek()
    if first == "{" and _is_document(scanner.preview(source)):
        return read_document(source, collector)
    if first in ("{", "["):
        read_records(source, collector)
    elif first == "<":
        _read_xml(source, collector)
    elif is_unipen(source):
        read_unipen(source, collector, include)
    else:
        opening = source.text[source.position :][:20].partition("\n")[0]
        raise NoDrawingsError(
            f"{FOREIGN} It begins {opening!r}." if first else "The file is empty."
        )
    return collector.drawings


def _is_document(first: dict[str, object] | None) -> bool:
    """What is too large or too damaged to preview is best judged key by key."""
    return first is None or ("strokes" not in first and bool(first.keys() & {"format", "drawings"}))


def _read_xml(source: Source, collector: Collector) -> None:
    # Imported here, so that the page's first guess does not wait for them.
    from hwr.formats import gestures, inkml, markup  # noqa: PLC0415

    root = markup.read_markup(source, _XML_ROOTS)
    read = inkml.read_inkml if root.tag == "ink" else gestures.read_gestures
    read(root, source, collector)
