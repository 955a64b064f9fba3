"""A network's description as a PyTorch module, and that module's weights as `nn` takes them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

Description = Sequence[Mapping[str, Any]]

_KERNEL_SIZE = 0.08  # the root mean square that weight decay holds a kernel near
_QUIET = 0.2


class Convolution(nn.Module):
    """Channels last, as in `nn`, and with batch normalisation, which `arrays` folds away."""

    def __init__(self, layer: Mapping[str, Any], inputs: int) -> None:
        super().__init__()
        self.name, self.is_1d = layer["name"], layer["type"] == "conv1d"
        kernel = (1, layer["kernel"]) if self.is_1d else tuple(layer["kernel"])
        dilation = layer.get("dilation", 1)
        self.convolution = nn.Conv2d(
            inputs,
            layer["channels"],
            kernel,
            stride=tuple(layer.get("stride", (1, 1))),
            padding=(kernel[0] // 2 * dilation, kernel[1] // 2 * dilation),
            dilation=dilation,
            bias=False,
        ).to(memory_format=torch.channels_last)
        self.normalisation = nn.BatchNorm2d(layer["channels"])

    def forward(self, x: Tensor) -> Tensor:
        x = x[:, None] if self.is_1d else x
        y = self.normalisation(self.convolution(x.permute(0, 3, 1, 2))).permute(0, 2, 3, 1)
        return y.squeeze(1) if self.is_1d else y

    def arrays(self) -> tuple[Tensor, Tensor]:
        norm = self.normalisation
        gains = norm.weight / (norm.running_var + norm.eps).sqrt()
        weights = self.convolution.weight.permute(2, 3, 1, 0) * gains
        return weights[0] if self.is_1d else weights, norm.bias - norm.running_mean * gains


class Dense(nn.Linear):
    def __init__(self, layer: Mapping[str, Any], inputs: int) -> None:
        super().__init__(inputs, layer["units"])
        self.name = layer["name"]

    def arrays(self) -> tuple[Tensor, Tensor]:
        return self.weight.T, self.bias


class Residual(nn.Sequential):
    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class Columns(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return x.transpose(1, 2).flatten(2)


class MaxPool(nn.MaxPool2d):
    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)


def module_of(layers: Description, shape: Sequence[int]) -> nn.Sequential:
    """Untrained, for inputs of `shape`, which leaves out the batch."""
    modules, x = nn.Sequential(), torch.zeros(1, *shape)
    for layer in layers:
        modules.append(_layer(layer, x.shape[1:]).eval())
        x = modules[-1](x)
    return modules.train()


def _layer(layer: Mapping[str, Any], shape: Sequence[int]) -> nn.Module:
    match layer["type"]:
        case "conv1d" | "conv2d":
            return Convolution(layer, shape[-1])
        case "dense":
            return Dense(layer, shape[-1])
        case "residual":
            return Residual(*module_of(layer["layers"], shape))
        case "maxpool":
            return MaxPool(layer["size"])
        case other:
            return {"relu": nn.ReLU, "flatten": nn.Flatten, "columns": Columns}[other]()


def arrays_of(module: nn.Module) -> dict[str, np.ndarray]:
    """Every layer's weights and biases, by the names that the description gives them."""
    return {
        f"{layer.name}.{kind}": array.detach().contiguous().numpy().copy()
        for layer in module.modules()
        if isinstance(layer, Convolution | Dense)
        for kind, array in zip(("weights", "biases"), layer.arrays(), strict=True)
    }


@torch.no_grad()
def start_from(module: nn.Module, arrays: Mapping[str, np.ndarray], *inputs: Tensor) -> None:
    """The reverse of `arrays_of`. The inputs give batch normalisation its statistics.

    A convolution that `arrays` lacks starts quiet, so that a new residual block changes little.
    """
    hooks = []
    for layer in module.modules():
        if isinstance(layer, Convolution | Dense):
            names = f"{layer.name}.weights", f"{layer.name}.biases"
            given = [torch.from_numpy(arrays[name]) for name in names if name in arrays]
            if isinstance(layer, Convolution):
                hooks.append(layer.normalisation.register_forward_pre_hook(_fitting(layer, given)))
            elif given:
                layer.weight[:], layer.bias[:] = given[0].T, given[1]
    module.eval()(*inputs)
    for hook in hooks:
        hook.remove()


def _fitting(layer: Convolution, given: Sequence[Tensor]) -> Callable[..., None]:
    """Sets the kernel, and gives the hook that makes normalisation undo what it does."""
    kernel = layer.convolution.weight
    if given:
        kernel[:] = (given[0][None] if layer.is_1d else given[0]).permute(3, 2, 0, 1)
    gains = kernel.square().mean((1, 2, 3)).sqrt().clamp(min=1e-8) / _KERNEL_SIZE
    kernel /= gains[:, None, None, None]

    def fit(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_var[:], norm.running_mean[:] = variance, mean
        norm.weight[:] = gains * (variance + norm.eps).sqrt() if given else _QUIET
        norm.bias[:] = given[1] + gains * mean if given else 0

    return fit


def quantised(arrays: Mapping[str, np.ndarray], levels: int = 127) -> dict[str, np.ndarray]:
    """Weights as whole numbers from -`levels` to `levels`, with a scale for each output."""
    packed = dict(arrays)
    for name, array in arrays.items():
        if name.endswith(".weights"):
            largest = np.abs(array).reshape(-1, array.shape[-1]).max(axis=0)
            packed[f"{name}.scales"] = scales = np.maximum(largest, 1e-12) / levels
            packed[name] = np.round(array / scales).astype(np.int8)
    return packed
