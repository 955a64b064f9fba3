"""A trained network as one JavaScript module that needs nothing else."""

import json
import re
from collections.abc import Mapping
from importlib import resources
from types import ModuleType
from typing import NamedTuple

import numpy as np

from hwr.arrays import Array
from hwr.errors import MAX_POINTS, InputError
from hwr.formats.weights import array_to_data
from hwr.ink import planes, trace
from hwr.ink.grids import FINE
from hwr.models.classic import Classic
from hwr.models.default import head, matching
from hwr.models.default.model import Default
from hwr.models.model import Model

HEADING = "// A handwriting recognizer, exported by hwr."
_IMPORT = re.compile(
    r'^(?:import|/\*\* @import) [^;*]*? from "\./(\w+)\.js"(?:;| \*/)\n', re.MULTILINE
)

_MODULE = """\
{heading} Its code is under the MIT licence.
//
//   import {{ predict }} from "./this-file.js";
//   const {{ label, scores }} = predict([[[0, 0], [5, 9], [10, 0]]]);

{runtime}

/**
 * Every label that a guess can have.
 * @type {{readonly string[]}}
 */
export const labels = Object.freeze({labels});

/**
 * Reads one character. Throws a TypeError or a RangeError if `strokes` is not a drawing.
 * @param {{Strokes}} strokes A list of strokes, each a list of [x, y], in any unit, y downward.
 * @returns {{Guess}}
 */
export function predict(strokes) {{
  return guess(strokes, {max_points}, labels, network);
}}

const network = {name}Network({settings}, {{
{arrays}
}});
"""


class _Port(NamedTuple):
    """`runtime/NAME.js` has a function `NAMENetwork`, which takes these settings and arrays."""

    name: str
    settings: Mapping[str, object]
    arrays: Mapping[str, Array]


def to_module(model: Model) -> str:
    """The module's source, all in ASCII, so that it survives being served with any charset."""
    if not model.labels:
        raise InputError("There is nothing to export: no label has been taught.")
    port = _port(model)
    parts: dict[str, str] = {}
    _gather("guess", parts)
    _gather(port.name, parts)
    return _MODULE.format(
        heading=HEADING,
        runtime="\n\n".join(parts.values()),
        labels=_literal(model.labels),
        max_points=MAX_POINTS,
        name=port.name,
        settings=_literal(port.settings),
        arrays="\n".join(f"  {name}: {_numbers(array)}," for name, array in port.arrays.items()),
    )


def _port(model: Model) -> _Port:
    if isinstance(model, Default):
        constants = _constants(trace, planes, matching, head) | {"LEGS": matching.ROUTE[0]}
        fixed = model.encoder.weights | {"shape_emphasis": head.SHAPE_EMPHASIS}
        return _Port("default", constants, model.weights() | fixed)
    assert isinstance(model, Classic)
    recipe = model.recipe
    grid = {"size": recipe.size, "margin": recipe.margin, "thickness": recipe.thickness}
    return _Port("classic", grid | {"fine": FINE}, model.weights())


def _constants(*modules: ModuleType) -> dict[str, float]:
    """The numbers that these modules name, so that the runtime needs no copy of them."""
    return {
        name.lstrip("_"): value
        for module in modules
        for name, value in vars(module).items()
        if name.isupper() and isinstance(value, int | float)
    }


def _gather(name: str, parts: dict[str, str]) -> None:
    """Adds one file of the runtime, after those that it imports, as part of a single module."""
    if name not in parts:
        source = (resources.files("hwr.formats") / "runtime" / f"{name}.js").read_text("ascii")
        for needed in _IMPORT.findall(source):
            _gather(needed, parts)
        parts[name] = re.sub("(?m)^export ", "", _IMPORT.sub("", source)).strip()


def _literal(value: object) -> str:
    """With no "<", so that no label can end a <script> that the module is pasted into."""
    return json.dumps(value).replace("<", r"\u003c")


def _numbers(array: Array) -> str:
    """In the fewest bits that lose nothing."""
    with np.errstate(over="ignore"):
        forms = (array.astype(f"float{bits}") for bits in (16, 32, 64))
        exact = next(form for form in forms if np.array_equal(form, array))
    return f'decode({8 * exact.itemsize}, "{array_to_data(exact)["data"]}")'
