"""Elements by their ids, within one document. No other file or address is ever opened."""

from collections import defaultdict

from hwr.errors import InputError
from hwr.formats.markup import Element


class References:
    def __init__(self, root: Element) -> None:
        self._named: defaultdict[tuple[str, str], list[Element]] = defaultdict(list)
        self._note(root)

    def _note(self, element: Element) -> None:
        if name := element.attributes.get("xml:id") or element.attributes.get("id"):
            self._named[element.tag, name].append(element)
        if element.tag != "annotationXML":
            for child in element.children:
                self._note(child)

    def follow(self, reference: str, *tags: str) -> Element:
        """Early drafts, and the CROHME sets, leave out the "#" and give two kinds one id."""
        for tag in tags:
            if found := self._named.get((tag, reference.strip().removeprefix("#"))):
                if found[1:]:
                    raise InputError(f"More than one {tag} is called {reference[:60]!r}.")
                return found[0]
        raise InputError(f"There is no {tags[0]} called {reference[:60]!r} in this file.")

    def part(self, element: Element, tag: str) -> Element | None:
        """The child with this tag, or the element that an attribute such as "contextRef" names."""
        if child := next(element.find(tag), None):
            return child
        reference = element.attributes.get(f"{tag}Ref")
        if not reference:
            return None
        if reference.lower() == f"#default{tag.lower()}":  # reserved, and says nothing of its own
            return Element(tag, {}, element.line)
        return self.follow(reference, tag)
