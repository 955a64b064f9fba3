"""The line network's description, which ships with its weights."""

from typing import Any

from hwr.models.text.alphabet import OUTPUTS

_RELU = {"type": "relu"}
EDGES, _WIDTH = 32, 192


def _over_cells(name: str, channels: int, kernel: int, stride: tuple[int, int]) -> list[Any]:
    sizes = {"channels": channels, "kernel": [kernel, kernel], "stride": list(stride)}
    return [{"type": "conv2d", "name": name, **sizes}, _RELU]


def _over_frames(name: str, kernel: int, dilation: int = 1) -> list[Any]:
    sizes = {"channels": _WIDTH, "kernel": kernel, "dilation": dilation}
    return [{"type": "conv1d", "name": name, **sizes}, _RELU]


def _residual(layers: list[Any]) -> dict[str, Any]:
    return {"type": "residual", "layers": layers}


# A stem turns a pen's strip, or a cut-out of paper, into the same kind of map of edges.
STEMS = {
    "pen": _over_cells("edges", EDGES, 5, (2, 2)),
    "paper": [*_over_cells("grain", 16, 5, (2, 2)), *_over_cells("strokes", EDGES, 3, (2, 2))],
}
# Five convolutions find pieces of letters. Their columns become frames, four cells apart, and
# eight more look ever further along the line, to some seven characters on either side.
TRUNK = [
    *_over_cells("curves", 48, 3, (1, 1)),
    *_over_cells("parts", 64, 3, (2, 2)),
    _residual(_over_cells("joints", 64, 3, (1, 1))),
    *_over_cells("shapes", 96, 3, (2, 1)),
    _residual(_over_cells("letters", 96, 3, (1, 1))),
    {"type": "columns"},
    *_over_frames("frames", 1),
    *(
        _residual(_over_frames(f"context{n}", 3, dilation))
        for n, dilation in enumerate((1, 2, 4, 8, 1, 2, 3, 1), 1)
    ),
    {"type": "dense", "name": "output", "units": len(OUTPUTS)},
]
