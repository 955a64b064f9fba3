"""The line network's description, which ships with its weights, and its module for training."""

from typing import Any

import torch
from torch import Tensor, nn

from hwr.ink.strip import COLUMNS_PER_FRAME, LEAST_COLUMNS, PLANES, ROWS
from hwr.models.text.alphabet import OUTPUTS
from hwr.pictures import cutout
from hwr.pretrain.network import Residual, module_of

_RELU = {"type": "relu"}
_EDGES, _WIDTH = 32, 192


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
    "pen": _over_cells("edges", _EDGES, 5, (2, 2)),
    "paper": [*_over_cells("grain", 16, 5, (2, 2)), *_over_cells("strokes", _EDGES, 3, (2, 2))],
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


class LineModule(nn.Module):
    """Reads a band of pen lines and a band of paper lines, end to end."""

    def __init__(self) -> None:
        super().__init__()
        self.pen = module_of(STEMS["pen"], (ROWS, LEAST_COLUMNS, len(PLANES)))
        self.paper = module_of(STEMS["paper"], (cutout.ROWS, LEAST_COLUMNS, 1))
        self.trunk = module_of(TRUNK, (ROWS // 2, LEAST_COLUMNS, _EDGES))

    def forward(self, planes: Tensor, pixels: Tensor, is_line: Tensor) -> Tensor:
        """Between lines the activations are held at zero, as beyond the ends of a line alone."""
        x = torch.cat([self.pen(planes), self.paper(pixels)], 2)
        frames = is_line.to(x.dtype)[:, None]
        columns = frames.repeat_interleave(COLUMNS_PER_FRAME // 2, 0)
        x = x * columns
        for layer in self.trunk:
            x = layer(x)
            if isinstance(layer, nn.ReLU | Residual):
                x = x * (frames if x.shape[-2] == len(frames) else columns)
        return x[0]
