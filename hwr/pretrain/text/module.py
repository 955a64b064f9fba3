"""The line network as PyTorch trains it, with both stems at once."""

import torch
from torch import Tensor, nn

from hwr.ink.strip import COLUMNS_PER_FRAME, LEAST_COLUMNS, PLANES, ROWS
from hwr.pictures import cutout
from hwr.pretrain.network import Residual, module_of
from hwr.pretrain.text.layers import EDGES, STEMS, TRUNK


class LineModule(nn.Module):
    """Reads a band of pen lines and a band of paper lines, end to end."""

    def __init__(self) -> None:
        super().__init__()
        self.pen = module_of(STEMS["pen"], (ROWS, LEAST_COLUMNS, len(PLANES)))
        self.paper = module_of(STEMS["paper"], (cutout.ROWS, LEAST_COLUMNS, 1))
        self.trunk = module_of(TRUNK, (ROWS // 2, LEAST_COLUMNS, EDGES))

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
