"""XML as a tree of bounded size, from the standard library's parser. No entity is expanded."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pyexpat import ErrorString, ExpatError, ParserCreate

from hwr.errors import (
    MAX_XML_ATTRIBUTES,
    MAX_XML_BYTES,
    MAX_XML_DEPTH,
    MAX_XML_ELEMENTS,
    InputError,
)
from hwr.formats.foreign import NoDrawingsError, by_text
from hwr.formats.source import STRAY_BYTE, Source


@dataclass(eq=False, slots=True)
class Element:
    tag: str  # without its prefix
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    text: str = ""

    def find(self, *tags: str) -> Iterator["Element"]:
        return (child for child in self.children if child.tag in tags)

    def descendants(self, tag: str) -> Iterator["Element"]:
        for child in self.children:
            if child.tag == tag:
                yield child
            yield from child.descendants(tag)


def read_markup(source: Source, roots: Collection[str]) -> Element:
    """The document's root, which must have one of these tags."""
    if source.size > MAX_XML_BYTES:
        raise InputError(f"An XML file holds at most {MAX_XML_BYTES // 10**6} MB.")
    builder = _Builder(source, roots)
    text = source.text[source.position :]
    data = text.encode(errors="surrogateescape")
    if data.count(b"<") - data.count(b"</") > MAX_XML_ELEMENTS or (
        data.count(b"=") > MAX_XML_ATTRIBUTES
    ):
        raise InputError(
            f"An XML file holds at most {MAX_XML_ELEMENTS:,} elements "
            f"and {MAX_XML_ATTRIBUTES:,} attributes."
        )
    # Editors change the encoding and leave the declaration, so it only settles what is not Unicode.
    return builder.parse(data, None if STRAY_BYTE.search(text) else "utf-8")


class _Builder:
    def __init__(self, source: Source, roots: Collection[str]) -> None:
        self._source, self._roots = source, roots
        self._lines_before = source.line - 1
        self._open: list[tuple[Element, list[str]]] = []
        self._root: Element | None = None

    def parse(self, data: bytes, encoding: str | None) -> Element:
        parser = self._parser = ParserCreate(encoding)
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.SkippedEntityHandler = self._refuse_entities
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.EndElementHandler = self._end
        try:
            parser.Parse(data, True)
        except InputError:
            raise
        except (LookupError, ValueError):
            raise InputError("The XML's encoding cannot be read. Save it as UTF-8.") from None
        except ExpatError as error:
            self._source.line = self._lines_before + error.lineno
            if not self._root:
                raise NoDrawingsError(by_text(self._source.text)) from None
            cause = ErrorString(error.code)
            if cause in ("no element found", "unclosed token", "partial character"):
                raise InputError("The file is cut short.") from None
            raise InputError(f"This is not well-formed XML: {cause}.") from None
        assert self._root
        return self._root

    def _doctype(self, root: str, _system: object, _public: object, declares: int) -> None:
        self._check_root(root)
        if declares:
            self._refuse_entities()

    def _refuse_entities(self, *_: object) -> None:
        self._blame()
        raise InputError("XML with entities or other declarations of its own is not read.")

    def _check_root(self, name: str) -> None:
        if name.rpartition(":")[2] not in self._roots:
            raise NoDrawingsError(by_text(self._source.text))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        element = Element(name.rpartition(":")[2], attributes, self._blame())
        if len(self._open) == MAX_XML_DEPTH:
            raise InputError(f"Elements are nested more than {MAX_XML_DEPTH} deep.")
        if self._open:
            self._open[-1][0].children.append(element)
        else:
            self._check_root(name)
            self._root = element
        self._open.append((element, []))

    def _text(self, text: str) -> None:
        self._open[-1][1].append(text)

    def _end(self, _name: str) -> None:
        element, pieces = self._open.pop()
        element.text = "".join(pieces).strip()

    def _blame(self) -> int:
        self._source.line = self._lines_before + self._parser.CurrentLineNumber
        return self._source.line
