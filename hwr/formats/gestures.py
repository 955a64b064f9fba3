"""The XML of the $1, $N and $P recognizers' logs: a Gesture of Points, or of Strokes of them."""

import re

from hwr.errors import InputError
from hwr.formats.drawings import Collector
from hwr.formats.markup import Element
from hwr.formats.source import Source


def read_gestures(root: Element, source: Source, collector: Collector) -> None:
    for gesture in [root] if root.tag == "Gesture" else root.descendants("Gesture"):
        groups = [gesture, *gesture.descendants("Stroke")]
        strokes = [[_point(point, source) for point in group.find("Point")] for group in groups]
        if any(strokes):
            source.line = gesture.line
            collector.add(_label(gesture), strokes, writer=gesture.attributes.get("Subject"))


def _label(gesture: Element) -> str | None:
    """A name ends in the repetition's number: "arrow01" in $1's logs, and "arrow~01" in $N's."""
    name = gesture.attributes.get("Name", "").strip()[:1000]
    number = re.escape(gesture.attributes.get("Number", "").strip()[:9].zfill(2))
    for ending in (r"~\d+", rf"[ _-]?{number}(?<!00)", r"(?<!\d)[ _-]?\d+", r"\d\d"):
        if found := re.fullmatch(rf"(.+?){ending}", name):
            return found[1]
    return name or None


def _point(point: Element, source: Source) -> list[float]:
    try:  # .NET writes a decimal comma where that is the custom
        return [float(point.attributes[axis].replace(",", ".")) for axis in "XY"]
    except (KeyError, ValueError):
        source.line = point.line
        raise InputError("A Point needs an X and a Y that are numbers.") from None
