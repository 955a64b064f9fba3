"""Tells by its content which kind a file of text is, and hands it to that kind's reader."""

import re
from itertools import chain

from hwr.errors import InputError
from hwr.formats import foreign, json_text
from hwr.formats.document import is_document, read_document
from hwr.formats.drawings import Collector, Content, Wanted
from hwr.formats.foreign import NoDrawingsError
from hwr.formats.records import read_records
from hwr.formats.source import Source
from hwr.formats.unipen import Include, is_unipen, read_unipen

_JSON = re.compile(r"\{|\[\s*(?:[\[{\]]|\Z)")  # a chat's export may begin "[12:00] Ann:"
_OUR_JSON = re.compile(r'\A\[\s*\[\s*[\[{]|"(?:strokes|drawings?|points|hwr)"')
_OPENING = 10_000  # characters, within which JSON of ours shows itself
_XML_ROOTS = ("ink", "Gesture", "Gestures")
_INK_TAG = re.compile(rf"<(?:\w+:)?(?:{'|'.join(_XML_ROOTS)})\b")


def parse(source: Source, wanted: Wanted, include: Include = lambda _name, _by: None) -> Content:
    """A project, or at least one drawing. Others' files, sound or not, raise NoDrawingsError."""
    is_ours = True
    try:
        if _is_json(source):
            opening = source.text[source.position : source.position + _OPENING]
            is_ours = bool(_OUR_JSON.search(opening))
        content = _content(source, Collector(wanted), include)
        if content == []:
            raise NoDrawingsError("The file holds no drawings.")
    except NoDrawingsError as error:
        raise NoDrawingsError(f"{source.name}: {error}") from None
    except InputError as error:
        kind = InputError if is_ours else NoDrawingsError
        raise kind(f"{source.name}, line {source.line}: {error}") from None
    return content


def may_hold_ink(data: bytes) -> bool:
    """Whether the file begins as one of ours does, however it goes on."""
    try:
        source = Source(data, "")
        if source.peek() == "<":
            return bool(_INK_TAG.search(source.text))
        return source.peek() in ("{", "[") or is_unipen(source)
    except NoDrawingsError:
        return False
    except InputError:  # too large, or packed
        return True


def _content(source: Source, collector: Collector, include: Include) -> Content:
    if not source.peek():
        raise NoDrawingsError("The file is empty.")
    if _is_json(source):
        return _read_json(source, collector)
    if source.peek() == "<":
        _read_xml(source, collector)
    elif is_unipen(source):
        read_unipen(source, collector, include)
    else:
        raise NoDrawingsError(foreign.by_text(source.text))
    return collector.drawings


def _is_json(source: Source) -> bool:
    return bool(source.peek() and _JSON.match(source.text, source.position))


def _read_json(source: Source, collector: Collector) -> Content:
    values = json_text.values(source)
    if not is_document(first := next(values)):
        read_records(chain([first], values), source, collector)
        return collector.drawings
    content = read_document(first, source, collector)
    for _ in values:
        raise InputError("There is more text after the end of the document.")
    return content


def _read_xml(source: Source, collector: Collector) -> None:
    # Imported here, so that the page's first guess does not wait for them.
    from hwr.formats import gestures, inkml, markup  # noqa: PLC0415

    root = markup.read_markup(source, _XML_ROOTS)
    read = inkml.read_inkml if root.tag == "ink" else gestures.read_gestures
    read(root, source, collector)
