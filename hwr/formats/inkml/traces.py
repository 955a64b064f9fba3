"""The text of a trace: points between commas, with a value or a difference for each channel."""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hwr.arrays import Array
from hwr.errors import MAX_LINE_POINTS, InputError
from hwr.formats.inkml.contexts import Format
from hwr.formats.markup import Element

# Values need no space between them where they cannot be read as one, as in "3-5".
_VALUE = re.compile(
    r"""([!'"]?) ?([-+]? ?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|#[0-9A-Fa-f]{1,16})|[TF*?])|\S"""
)
_TRUTHS = {"T": 1.0, "F": 0.0}
_LONGEST_POINT = 2_000  # characters


@dataclass
class Channel:
    """A prefix holds until the next: ! for a value itself, ' for velocity, " for acceleration."""

    value: float
    velocity: float = 0
    acceleration: float = 0
    prefix: str = "!"

    def take(self, prefix: str, word: str) -> float:
        """The channel's next value, or NaN where there is none."""
        self.prefix = prefix or self.prefix
        if word == "?":
            return math.nan
        if self.prefix == "!":
            value = self.value if word == "*" else _number(word)
            self.value, self.velocity = value, value - self.value
            return value
        if self.prefix == '"':
            self.acceleration = self.acceleration if word == "*" else _number(word)
            self.velocity += self.acceleration
        elif word != "*":
            self.velocity = _number(word)
        self.value += self.velocity
        return self.value


class Trace(NamedTuple):
    points: Array  # x rightward and y downward
    pen_down: Array  # for each point
    channels: dict[str, Channel]  # as they end, for a trace that continues this one


def read_trace(element: Element, form: Format, prior: Trace | None) -> Trace:
    if element.text.count(",") > MAX_LINE_POINTS:
        raise InputError(f"A trace has at most {MAX_LINE_POINTS:,} points.")
    kind, names = element.attributes.get("type", "penDown"), list(form.channels)
    contact = [name for name in ("S", "F") if name in names and kind == "indeterminate"][:1]
    channels = {name: _channel(name, form, prior) for name in ["X", "Y", *contact]}
    columns = [(names.index(name), channel) for name, channel in channels.items()]
    least = 1 + max((at for at, _ in columns if at < form.regular), default=0)
    rows = []
    for text in filter(str.strip, element.text.split(",")):
        values = _values(text, least, names)
        rows.append([c.take(*values[at]) if at < len(values) else c.value for at, c in columns])
    table = np.array(rows).reshape(-1, len(columns))
    pen_down = ~np.isnan(table).any(axis=1) & (table[:, 2] > 0 if contact else kind != "penUp")
    with np.errstate(all="ignore"):  # a drawing that is not finite is refused later
        return Trace(table[:, :2] @ form.affine[:, :2].T + form.affine[:, 2], pen_down, channels)


def _channel(name: str, form: Format, prior: Trace | None) -> Channel:
    if prior and name in prior.channels:
        return replace(prior.channels[name])
    try:
        return Channel(_number(form.channels[name].get("default", "0")))
    except (ValueError, OverflowError):
        raise InputError(f"The default of the channel {name} is not a number.") from None


def _values(point: str, least: int, names: list[str]) -> list[tuple[str, str]]:
    """Public sets add a time or drop a force unannounced. Twice the values is a missing comma."""
    point = " ".join(point.strip()[:_LONGEST_POINT].split())
    values = _VALUE.findall(point)
    if not least <= len(values) < 2 * len(names) or ("", "") in values:
        raise InputError(
            f"The point {point[:40]!r} is not {' '.join(names)[:40]}. "
            "Points have commas between them, and other channels need a traceFormat."
        )
    return values


def _number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        word = word.replace(" ", "")
        if "#" in word:
            return float(int(word.replace("#", ""), 16))
        return _TRUTHS[word] if word in _TRUTHS else float(word)
